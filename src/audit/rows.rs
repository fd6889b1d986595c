//! Turning one file's findings into a piece of the report.

use std::path::Path;

use super::{Config, Tally};
use crate::escape;
use crate::finding::{Finding, Problem};
use crate::format::{ReadError, Record};
use crate::key::{Answer, AnswerId, FileAnswers};
use crate::report::{self, PathField, Row};
use crate::symbol::Victor;

/// Consecutive rows, with all that they add to the run, so that dropping them leaves no trace.
#[derive(Default)]
pub struct Rows {
    pub bytes: Vec<u8>,
    pub tally: Tally,
    pub answered: Vec<AnswerId>,
}

impl Rows {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), ..Self::default() }
    }

    /// Moves all of `later` to the end.
    pub fn append(&mut self, later: &mut Self) {
        self.bytes.append(&mut later.bytes);
        self.answered.append(&mut later.answered);
        self.tally.add(&later.tally);
        later.tally.clear();
    }

    /// Adds the error row for an answer that met no board.
    pub fn add_unanswered(&mut self, config: &Config, answer: &Answer) {
        let path = PathField::new(answer.path.as_str().into(), config.is_for_terminal);
        let message = format!("line {} of the key names a board that was not found", answer.line);
        self.add(
            config,
            &Row {
                path: &path,
                number: answer.board,
                line: None,
                outcome: Err(&message),
                expected: Some(answer.victor),
            },
        );
    }

    #[inline(always)]
    fn add(&mut self, config: &Config, row: &Row<'_>) {
        self.tally.count(row);
        report::write_row(&mut self.bytes, row, &config.columns);
    }
}

/// What all the rows of one file have in common.
pub struct Reporter<'a> {
    pub config: &'a Config,
    path: PathField<'a>,
    answers: Option<FileAnswers<'a>>,
}

impl<'a> Reporter<'a> {
    pub fn new(config: &'a Config, path: &'a Path) -> Self {
        let text = escape::path(path);
        let answers = config.key.as_ref().map(|key| key.for_file(&text));
        Self { config, path: PathField::new(text, config.is_for_terminal), answers }
    }

    /// About how many bytes a row takes.
    pub fn row_bytes(&self) -> usize {
        self.path.text().len() + 64
    }

    pub fn add_record(&self, rows: &mut Rows, record: &Record) {
        let judged = record
            .reading
            .as_ref()
            .map(|entry| (entry.line, Finding::of_entry(entry, &self.config.criteria)));
        match (judged, record.number) {
            (Ok((line, Ok(finding))), number) => {
                self.add_finding(rows, number.unwrap_or(1), line, finding)
            }
            (Ok((_, Err(error))), number) => self.add_error(rows, number, &error),
            (Err(error), number) => self.add_error(rows, number, error),
        }
    }

    #[inline(always)]
    pub fn add_finding(&self, rows: &mut Rows, number: u64, line: u64, mut finding: Finding) {
        let expected = self.expected(rows, number);
        finding.problems.add_if(
            Problem::Mismatch,
            expected.is_some_and(|expected| !expected.agrees_with(finding.verdict.victor())),
        );
        rows.add(
            self.config,
            &Row {
                path: &self.path,
                number: Some(number),
                line: Some(line),
                outcome: Ok(&finding),
                expected,
            },
        );
    }

    pub fn add_error(&self, rows: &mut Rows, number: Option<u64>, error: &ReadError) {
        let expected = self.expected(rows, number.unwrap_or(1));
        rows.add(
            self.config,
            &Row {
                path: &self.path,
                number,
                line: error.board_line,
                outcome: Err(&error.message),
                expected,
            },
        );
    }

    #[inline(always)]
    fn expected(&self, rows: &mut Rows, number: u64) -> Option<Victor> {
        self.answers?
            .for_board(number)
            .inspect(|(id, _)| rows.answered.push(*id))
            .last()
            .map(|(_, victor)| victor)
    }
}
