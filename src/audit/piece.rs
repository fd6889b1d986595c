//! Judging one file's readings into a piece of the report.

use std::borrow::Cow;
use std::path::Path;

use rayon::prelude::*;

use super::chunks::Helpers;
use super::config::Config;
use super::key::{Answer, AnswerId, FileAnswers};
use super::large_board;
use super::sink::{Flagged, Row, Sink};
use super::solvers::Solvers;
use super::tally::Tally;
use crate::input::escape;
use crate::record::{Claim, Fault, Finding, Judge, Problem, ReadError, Reading};

/// Consecutive rows, with all that they add to the run, so that dropping them leaves no trace.
#[derive(Default)]
pub struct Piece {
    pub bytes: Vec<u8>,
    pub tally: Tally,
    pub answered: Vec<AnswerId>,
    pub flagged: Vec<Flagged>,
}

impl Piece {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), ..Self::default() }
    }

    #[inline(always)]
    fn count<'a>(&mut self, row: &Row<'_>, config: &Config, path: impl FnOnce() -> Cow<'a, str>) {
        self.tally.count(row);
        if self.flagged.len() < config.choice.kept_flagged && row.is_flagged() {
            self.flagged.push(Flagged::of(&path(), row));
        }
    }

    /// Adds the error row for an answer that met no board.
    pub fn add_unanswered(&mut self, config: &Config, sink: &impl Sink, answer: &Answer) {
        let error = Fault::Unanswered(answer.line).of_file();
        let row = Row {
            number: answer.board,
            line: None,
            outcome: Err(&error),
            record: None,
            expected: Some(answer.winner),
        };
        self.count(&row, config, || answer.path.as_str().into());
        sink.add(&mut self.bytes, &sink.file(answer.path.as_str().into()), &row);
    }
}

/// What all the rows of one file have in common.
pub struct Reporter<'a, S: Sink> {
    pub config: &'a Config,
    pub helpers: &'a Helpers,
    sink: &'a S,
    path: &'a Path,
    file: S::File<'a>,
    answers: Option<FileAnswers<'a>>,
    /// About how many bytes a row takes.
    pub row_bytes: usize,
}

impl<'a, S: Sink> Reporter<'a, S> {
    pub fn new(config: &'a Config, helpers: &'a Helpers, sink: &'a S, path: &'a Path) -> Self {
        let name = escape::path(path);
        let answers = config.key.as_ref().map(|key| key.for_file(&name));
        Self {
            config,
            helpers,
            sink,
            answers,
            path,
            row_bytes: name.len() + 64,
            file: sink.file(name),
        }
    }

    /// Whether the file needs no row if it has no board. It does if the key expects a board in it.
    pub fn may_skip(&self) -> bool {
        self.config.choice.skips_other && self.answers.as_ref().is_none_or(FileAnswers::is_empty)
    }

    /// Adds a row for each of `readings`, which follow so many `boards` in their file.
    pub fn add(&self, piece: &mut Piece, readings: &[Reading], mut boards: u64) {
        let numbered = readings.iter().map(|reading| {
            boards += u64::from(reading.line().is_some());
            (reading, boards)
        });
        self.add_numbered(piece, numbered);
    }

    #[inline(always)]
    pub fn add_numbered<'r>(
        &self,
        piece: &mut Piece,
        readings: impl Iterator<Item = (&'r Reading, u64)>,
    ) {
        if let Some(solvers) = &self.config.solvers {
            return self.add_solved(piece, &readings.collect::<Vec<_>>(), solvers);
        }
        let mut judge = Judge::new(&self.config.criteria);
        for (reading, number) in readings {
            // Kept apart from the rest, this finding is never copied, which saves a tenth of a clean grid's time.
            if let Reading::Scanned(scanned) = reading
                && !self.config.criteria.legal
            {
                self.add_row(
                    piece,
                    reading,
                    number,
                    &mut Ok(Finding::of_scan(scanned.size, &scanned.scan, &scanned.legend)),
                );
                continue;
            }
            let mut outcome = match large_board::check_legality(reading, &self.config.criteria) {
                Ok(()) => judge.judge(reading),
                Err(error) => Err(error),
            };
            self.add_row(piece, reading, number, &mut outcome);
        }
    }

    /// Each board is a task of its own, since one may cost a million times another.
    #[inline(never)]
    fn add_solved(&self, piece: &mut Piece, readings: &[(&Reading, u64)], solvers: &Solvers) {
        let criteria = &self.config.criteria;
        let solve = |(reading, _): &(&Reading, u64)| {
            large_board::check_legality(reading, criteria)?;
            solvers.solve(Judge::new(criteria).judge(reading)?, reading.record(), criteria)
        };
        let outcomes: Vec<_> = match self.helpers.pool() {
            Some(pool) => pool.install(|| readings.par_iter().with_max_len(1).map(solve).collect()),
            None => readings.iter().map(solve).collect(),
        };
        for ((reading, number), mut outcome) in readings.iter().zip(outcomes) {
            self.add_row(piece, reading, *number, &mut outcome);
        }
    }

    #[inline(always)]
    fn add_row(
        &self,
        piece: &mut Piece,
        reading: &Reading,
        number: u64,
        outcome: &mut Result<Finding, ReadError>,
    ) {
        let (line, record) = (reading.line(), reading.record());
        let number = line.map(|_| number);
        let expected = self.expected(piece, number.unwrap_or(1));
        if let (Ok(finding), Some(expected)) = (&mut *outcome, expected) {
            finding.problems.add_if(Problem::Mismatch, !expected.agrees_with(finding.winner));
        }
        let choice = &self.config.choice;
        if choice.writes_cells
            && outcome.as_ref().is_ok_and(|finding| !choice.only_flagged || finding.is_flagged())
            && let Err(error) = large_board::check_cells(reading, piece.bytes.len())
        {
            *outcome = Err(error);
        }
        let row = Row { number, line, outcome: outcome.as_ref(), record, expected };
        piece.count(&row, self.config, || escape::path(self.path));
        if !self.config.choice.only_flagged || row.is_flagged() {
            self.sink.add(&mut piece.bytes, &self.file, &row);
        }
    }

    #[inline(always)]
    fn expected(&self, piece: &mut Piece, number: u64) -> Option<Claim> {
        let answers = self.answers.as_ref()?.for_board(number);
        answers.inspect(|(id, _)| piece.answered.push(*id)).last().map(|(_, winner)| winner)
    }
}
