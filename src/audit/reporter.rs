//! Turns one file's readings into rows of the report. The [`Reporter`] judges each board, solves it and compares it
//! with the key if asked to, and has the sink format the row into a [`RowBuffer`].

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::chunks::Helpers;
use super::config::Config;
use super::key::{Answer, AnswerId, FileAnswers};
use super::large_board;
use super::sink::{AnswerRow, AnyRow, Card, Row, Sink};
use super::solver_pool::SolverPool;
use super::tally::Tally;
use super::totals::{Count, Grouping};
use crate::input::escape;
use crate::record::review::{ReviewedGame, ReviewedMove};
use crate::record::{
    Claim, Fault, Finding, Judge, PrintedAnswer, Problem, Problems, ReadError, Reading, Seats,
    WinnerWord,
};

/// About how many bytes a row takes besides its path.
const ROW_BYTES_WITHOUT_PATH: usize = 64;

/// Consecutive rows of the report, together with all their effects on the run's counts. Nothing is counted until the
/// writer takes the buffer, so dropping it leaves no trace.
#[derive(Default)]
pub struct RowBuffer {
    /// The rows as the sink formatted them.
    pub bytes: Vec<u8>,
    pub tally: Tally,
    /// The key's answers that these rows used.
    pub answered: Vec<AnswerId>,
    /// Rows drawn for the HTML page.
    pub cards: Vec<Card>,
    /// What these rows add to the totals by folder or player.
    pub counts: Vec<Count>,
}

impl RowBuffer {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), ..Self::default() }
    }

    /// Draws and adds a card, unless the page has no room for it.
    #[inline(always)]
    fn add_card(&mut self, config: &Config, card: impl FnOnce() -> Card) {
        if self.cards.len() < config.cards_wanted.load(Relaxed) {
            self.cards.push(card());
        }
    }

    /// About how many bytes it holds.
    pub fn size(&self) -> usize {
        self.bytes.len() + size_of_val(&self.counts[..]) + size_of_val(&self.answered[..])
    }

    /// Adds the error row for an `answer` in the key that matched no board.
    pub fn add_unanswered(&mut self, config: &Config, sink: &impl Sink, answer: &Answer) {
        let error = Fault::Unanswered(answer.line).of_file();
        let row = Row {
            number: answer.board,
            line: None,
            outcome: Err(&error),
            record: None,
            expected: Some(Seats::UNKNOWN.winner(answer.winner)),
        };
        self.tally.count(&row);
        self.add_card(config, || sink.card(&answer.path, AnyRow::Board(&row)));
        if config.grouping.is_none() {
            sink.add(&mut self.bytes, &sink.file(answer.path.as_str().into()), &row);
        }
    }
}

/// Makes the rows of one file, and holds what they have in common.
pub struct Reporter<'a, S: Sink> {
    pub config: &'a Config,
    pub helpers: &'a Helpers,
    sink: &'a S,
    path: &'a Path,
    file: S::File<'a>,
    /// The key's answers for this file, if there is a key.
    answers: Option<FileAnswers<'a>>,
    /// With totals by folder, the index of the folder that holds this file, if any does.
    folder: Option<usize>,
    /// About how many bytes a row takes.
    pub row_bytes: usize,
}

impl<'a, S: Sink> Reporter<'a, S> {
    pub fn new(config: &'a Config, helpers: &'a Helpers, sink: &'a S, path: &'a Path) -> Self {
        let name = escape::path(path);
        let answers = config.key.as_ref().map(|key| key.for_file(&name));
        let folder = if let Some(Grouping::Folder(folders)) = &config.grouping {
            folders.containing(&name)
        } else {
            None
        };
        Self {
            config,
            helpers,
            sink,
            answers,
            folder,
            path,
            row_bytes: name.len() + ROW_BYTES_WITHOUT_PATH,
            file: sink.file(name),
        }
    }

    /// Whether the file may be skipped if it has no board. It may not if the key has an answer for it.
    pub fn may_skip(&self) -> bool {
        self.config.choice.skips_boardless_files
            && self.answers.as_ref().is_none_or(FileAnswers::is_empty)
    }

    /// Counts the file as skipped, because it has no board.
    pub fn skip(&self, rows: &mut RowBuffer) {
        rows.tally.count_skipped(&escape::path(self.path));
    }

    /// Counts the file itself. Call this after adding its rows.
    pub fn add_file(&self, rows: &mut RowBuffer) {
        rows.tally.files += 1;
        if let Some(Grouping::Folder(_)) = self.config.grouping {
            let patterns =
                self.answers.as_ref().map_or(Vec::new(), |answers| answers.patterns.clone());
            rows.counts
                .push(self.folder.map_or(Count::Ungrouped, |folder| Count::File(folder, patterns)));
        }
    }

    /// Adds the row of a file that has no board, by comparing the `answers` that it prints with the key.
    pub fn add_answers(&self, rows: &mut RowBuffer, answers: Vec<PrintedAnswer>) {
        let expected = self.expected(rows, 1).map(|word| Seats::UNKNOWN.winner(word));
        let mut problems = Problems::default();
        problems.add_if(
            Problem::Mismatch,
            expected.is_some_and(|key| answers.iter().any(|answer| !answer.agrees_with(key))),
        );
        problems.add_if(Problem::NoAnswer, answers.is_empty());
        let (row, is_flagged) = (AnswerRow { answers, expected, problems }, !problems.is_empty());
        rows.tally.count_answer(&row);
        if is_flagged {
            rows.add_card(self.config, || {
                self.sink.card(&escape::path(self.path), AnyRow::Answer(&row))
            });
        }
        if self.config.grouping.is_some() {
            self.count_in_folder(rows, is_flagged, expected);
        } else if is_flagged || !self.config.choice.only_flagged {
            self.sink.add_other(&mut rows.bytes, &self.file, AnyRow::Answer(&row));
        }
    }

    /// Adds the rows of a game that has been reviewed.
    pub fn add_game(&self, rows: &mut RowBuffer, game: &ReviewedGame) {
        let Config { choice, grouping, .. } = self.config;
        rows.tally.count_game(game);
        if !choice.only_flagged || game.moves.iter().any(ReviewedMove::is_flagged) {
            rows.add_card(self.config, || {
                self.sink.card(&escape::path(self.path), AnyRow::Game(game))
            });
        }
        if grouping.is_some() {
            rows.counts.extend(Count::of_moves(game));
        }
        if !choice.only_totals {
            self.sink.add_other(&mut rows.bytes, &self.file, AnyRow::Game(game));
        }
    }

    fn count_in_folder(&self, rows: &mut RowBuffer, is_flagged: bool, expected: Option<Claim>) {
        let is_passed = !is_flagged && (expected.is_some() || self.config.key.is_none());
        rows.counts.extend(self.folder.map(|folder| Count::Row { folder, is_passed, is_flagged }));
    }

    /// Adds a row for each of `readings`, which come after `boards` boards in their file.
    pub fn add(&self, rows: &mut RowBuffer, readings: &[Reading], mut boards: u64) {
        let numbered = readings.iter().map(|reading| {
            boards += u64::from(reading.line().is_some());
            (reading, boards)
        });
        self.add_numbered(rows, numbered);
    }

    /// Adds a row for each reading, which is paired with its board's number in the file.
    #[inline(always)]
    pub fn add_numbered<'r>(
        &self,
        rows: &mut RowBuffer,
        readings: impl Iterator<Item = (&'r Reading, u64)>,
    ) {
        if let Some(solvers) = &self.config.solvers {
            return self.add_solved(rows, &readings.collect::<Vec<_>>(), solvers);
        }
        let mut judge = Judge::new(&self.config.criteria);
        for (reading, number) in readings {
            // A scanned grid has a branch of its own so that its finding is never copied. That saves a tenth of the
            // time for clean grids.
            if let Reading::Scanned(scanned) = reading
                && !self.config.criteria.legal
            {
                self.add_row(
                    rows,
                    reading,
                    number,
                    &mut Ok(Finding::of_scan(
                        scanned.size,
                        &scanned.scan,
                        &scanned.legend,
                        self.config.criteria.no_gravity,
                    )),
                );
                continue;
            }
            let mut outcome = match large_board::check_legality(reading, &self.config.criteria) {
                Ok(()) => judge.judge(reading),
                Err(error) => Err(error),
            };
            self.add_row(rows, reading, number, &mut outcome);
        }
    }

    /// Judges and solves `readings` on the helper threads, and adds their rows in order. Each board is a separate task,
    /// since one may cost a million times as much as another.
    #[inline(never)]
    fn add_solved(&self, rows: &mut RowBuffer, readings: &[(&Reading, u64)], solvers: &SolverPool) {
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
            self.add_row(rows, reading, *number, &mut outcome);
        }
    }

    /// Compares the `outcome` of one reading with the key, counts it, and writes its row if that is wanted.
    #[inline(always)]
    fn add_row(
        &self,
        rows: &mut RowBuffer,
        reading: &Reading,
        number: u64,
        outcome: &mut Result<Finding, ReadError>,
    ) {
        let (line, record) = (reading.line(), reading.record());
        let number = line.map(|_| number);
        let expected =
            self.expected(rows, number.unwrap_or(1)).map(|word| reading.seats().winner(word));
        if let (Ok(finding), Some(expected)) = (&mut *outcome, expected) {
            let is_mismatch = match record.filter(|_| self.config.answer.is_some()) {
                Some(record) => record.answers().any(|answer| !answer.agrees_with(expected)),
                None => !expected.agrees_with(finding.winner),
            };
            finding.problems.add_if(Problem::Mismatch, is_mismatch);
        }
        let choice = &self.config.choice;
        if choice.writes_cells
            && outcome.as_ref().is_ok_and(|finding| !choice.only_flagged || finding.is_flagged())
            && let Err(error) = large_board::check_cells(reading, rows.bytes.len())
        {
            *outcome = Err(error);
        }
        let row = Row { number, line, outcome: outcome.as_ref(), record, expected };
        rows.tally.count(&row);
        if row.is_flagged() {
            rows.add_card(self.config, || {
                self.sink.card(&escape::path(self.path), AnyRow::Board(&row))
            });
        }
        match self.config.grouping {
            None if choice.only_flagged && !row.is_flagged() => {}
            Some(Grouping::Mover) if choice.only_totals => {}
            None | Some(Grouping::Mover) => self.sink.add(&mut rows.bytes, &self.file, &row),
            Some(Grouping::Folder(_)) => self.count_in_folder(rows, row.is_flagged(), expected),
            Some(Grouping::Player) => rows.counts.push(Count::of_game(&row)),
        }
    }

    /// The winner that the key expects for board `number`, if any. Marks every matching answer as used.
    #[inline(always)]
    fn expected(&self, rows: &mut RowBuffer, number: u64) -> Option<WinnerWord> {
        let answers = self.answers.as_ref()?.for_board(number);
        answers.inspect(|(id, _)| rows.answered.push(*id)).last().map(|(_, winner)| winner)
    }
}
