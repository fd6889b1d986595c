//! The [`Sink`] trait, by which the audit has its rows formatted, and the kinds of row that a sink is given.

use std::borrow::Cow;
use std::sync::Arc;

use super::duplicates::Original;
use super::grouping::Group;
use super::key::TestId;
use super::marks::Outcome;
use super::totals::Share;
use crate::record::review::ReviewedGame;
use crate::record::{
    Claim, Details, Finding, GameResult, OutputEnd, PrintedAnswer, Problem, Problems, ReadError,
    Record,
};

/// All that is known about one board, or about why a file has none.
pub struct Row<'a> {
    /// The board's number in its file, from 1.
    pub number: Option<u64>,
    pub line: Option<u64>,
    pub outcome: Result<&'a Finding, &'a ReadError>,
    /// `None` for an error, and for a board whose cells were not kept.
    pub record: Option<&'a Record>,
    /// The earlier row that has this position, if it is a duplicate.
    pub repeats: Option<&'a Original>,
    /// The winner that the answer key expects, if it has one for this board.
    pub expected: Option<Claim>,
}

impl Row<'_> {
    /// The players' names and the kept fields. An error has them too, if its record could be split into fields.
    pub fn details(&self) -> Option<&Arc<Details>> {
        match self.outcome {
            Ok(_) => self.record?.details.as_ref(),
            Err(error) => error.details.as_ref(),
        }
    }

    /// How its game ended. `None` for an error.
    pub fn result(&self) -> Option<GameResult<'_>> {
        Some(GameResult::of(self.outcome.ok()?, self.record))
    }

    /// What the row says about the test that it answers.
    pub fn test_outcome(&self) -> Outcome {
        let Ok(finding) = self.outcome else { return Outcome::Failed };
        let has = |problem| finding.problems.contains(problem);
        if has(Problem::NoAnswer)
            && self.record.is_none_or(|record| record.answers().next().is_none())
        {
            Outcome::Silent
        } else if has(Problem::Mismatch) || has(Problem::NoAnswer) {
            Outcome::Failed
        } else if finding.is_flagged() {
            Outcome::Flawed
        } else {
            Outcome::Passed
        }
    }

    /// Whether the row is an error, or its finding is flagged.
    pub fn is_flagged(&self) -> bool {
        self.outcome.ok().is_none_or(Finding::is_flagged)
    }
}

/// The row of a program's output that is judged only by what it prints, for one board of the key.
pub struct AnswerRow<'a> {
    /// The board's number, if the test has several.
    pub number: Option<u64>,
    pub answers: &'a [PrintedAnswer],
    pub output_end: &'a OutputEnd,
    /// The fields from the file's path.
    pub details: Option<&'a Arc<Details>>,
    pub expected: Option<Claim>,
    pub problems: Problems,
}

impl AnswerRow<'_> {
    /// What the row says about the test that it answers.
    pub fn test_outcome(&self) -> Outcome {
        match (self.answers, self.problems.is_empty()) {
            ([], _) => Outcome::Silent,
            (_, true) => Outcome::Passed,
            (_, false) => Outcome::Failed,
        }
    }
}

#[derive(Clone, Copy)]
pub enum AnyRow<'a> {
    Board(&'a Row<'a>),
    Answer(&'a AnswerRow<'a>),
    /// The moves of a game that has been reviewed, and the row that an audit gives that game.
    Game(&'a ReviewedGame, &'a Row<'a>),
}

/// A row with what the HTML page needs to lead to it from the totals.
#[derive(Clone, Copy)]
pub struct PageRow<'a> {
    pub path: &'a str,
    pub row: AnyRow<'a>,
    /// The group that its file or one of its fields puts it in.
    pub group: Option<&'a Group>,
    /// The test that it answers.
    pub test: Option<TestId>,
    /// How its game and its moves count for each group.
    pub shares: &'a [(Group, Share)],
}

/// Turns rows into bytes, on whichever thread judged them. The pipeline puts the bytes in order.
pub trait Sink: Send + Sync + 'static {
    /// What all the rows of one file have in common.
    type File<'a>: Sync;

    /// Prepares what the rows of the file at `path` share. It is called once for each file.
    fn file<'a>(&self, path: Cow<'a, str>) -> Self::File<'a>;

    /// Appends a board's row to `out`. This is the hot path.
    fn add(&self, out: &mut Vec<u8>, file: &Self::File<'_>, row: &Row<'_>);

    /// Appends the other kinds of row, for which speed matters less.
    fn add_other(&self, out: &mut Vec<u8>, file: &Self::File<'_>, row: AnyRow<'_>);

    /// Draws `row` for the HTML page, as JSON.
    fn card(&self, row: PageRow<'_>) -> String;
}
