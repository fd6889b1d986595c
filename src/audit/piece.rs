//! Judging one file's readings into a piece of the report.

use std::path::Path;

use super::config::Config;
use super::key::{Answer, AnswerId, FileAnswers};
use super::sink::{Row, Sink};
use super::tally::Tally;
use crate::input::escape;
use crate::record::{Claim, Fault, Judge, Problem, Reading};

/// Consecutive rows, with all that they add to the run, so that dropping them leaves no trace.
#[derive(Default)]
pub struct Piece {
    pub bytes: Vec<u8>,
    pub tally: Tally,
    pub answered: Vec<AnswerId>,
}

impl Piece {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), ..Self::default() }
    }

    /// Adds the error row for an answer that met no board.
    pub fn add_unanswered(&mut self, sink: &impl Sink, answer: &Answer) {
        let error = Fault::Unanswered(answer.line).of_file();
        let row = Row {
            number: answer.board,
            line: None,
            outcome: Err(&error),
            expected: Some(answer.winner),
        };
        self.tally.count(&row);
        sink.add(&mut self.bytes, &sink.file(answer.path.as_str().into()), &row);
    }
}

/// What all the rows of one file have in common.
pub struct Reporter<'a, S: Sink> {
    pub config: &'a Config,
    sink: &'a S,
    file: S::File<'a>,
    answers: Option<FileAnswers<'a>>,
    /// About how many bytes a row takes.
    pub row_bytes: usize,
}

impl<'a, S: Sink> Reporter<'a, S> {
    pub fn new(config: &'a Config, sink: &'a S, path: &'a Path) -> Self {
        let path = escape::path(path);
        let answers = config.key.as_ref().map(|key| key.for_file(&path));
        Self { config, sink, answers, row_bytes: path.len() + 64, file: sink.file(path) }
    }

    /// Adds a row for each of `readings`, which follow so many `boards` in their file.
    pub fn add(&self, piece: &mut Piece, readings: &[Reading], mut boards: u64) {
        let mut judge = Judge::new(&self.config.criteria);
        for reading in readings {
            let line = reading.line();
            boards += u64::from(line.is_some());
            let number = line.map(|_| boards);
            let expected = self.expected(piece, number.unwrap_or(1));
            let mut outcome = judge.judge(reading);
            if let (Ok(finding), Some(expected)) = (&mut outcome, expected) {
                finding.problems.add_if(Problem::Mismatch, !expected.agrees_with(finding.winner));
            }
            let row = Row { number, line, outcome: outcome.as_ref(), expected };
            piece.tally.count(&row);
            self.sink.add(&mut piece.bytes, &self.file, &row);
        }
    }

    #[inline(always)]
    fn expected(&self, piece: &mut Piece, number: u64) -> Option<Claim> {
        let answers = self.answers?.for_board(number);
        answers.inspect(|(id, _)| piece.answered.push(*id)).last().map(|(_, winner)| winner)
    }
}
