//! JSON and JSON Lines, including Kaggle ConnectX episodes and OpenSpiel states.

mod board;
mod records;
mod search;
mod sniff;
mod value;

use std::collections::VecDeque;

use self::records::{Record, Records};
use self::search::{Notes, Search};
pub use self::sniff::is_json;
use self::sniff::{has_line_each, is_long_list};
use self::value::Value;
use super::legend::{Doubt, Legends};
use super::{Entry, Options, ReadError, Reading, SAMPLE_BYTES};
use crate::limits::JSON_RECORD_BOARDS;
use crate::source::Input;
use crate::symbol::Victor;

/// So many records without a board, before any with one, are reported as one file without a board.
const MOST_BOARDLESS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    TopLevel,
    InList,
    Finished,
}

pub struct Reader<'a> {
    records: Records<'a>,
    place: Place,
    options: &'a Options,
    legends: Legends,
    ready: VecDeque<Reading>,
    /// Until a board turns up, errors for records without one wait in `ready`.
    has_found_board: bool,
}

impl<'a> Reader<'a> {
    pub fn new(mut text: Input<'a>, options: &'a Options) -> Self {
        let start = text.peek(SAMPLE_BYTES);
        let is_line_each = has_line_each(start);
        let place = if !is_line_each && is_long_list(start, options) {
            Place::InList
        } else {
            Place::TopLevel
        };
        let mut records = Records::new(text);
        records.is_line_each = is_line_each;
        if place == Place::InList {
            records.peek_value();
            records.take();
        }
        Self {
            records,
            place,
            options,
            legends: Legends::new(options.symbols),
            ready: VecDeque::new(),
            has_found_board: false,
        }
    }

    fn read_record(&mut self) {
        if self.place == Place::InList && self.records.peek_value() == Some(b']') {
            self.records.take();
            self.place = Place::TopLevel;
        }
        match self.records.next() {
            Some(Ok(record)) => self.search(&record),
            Some(Err(error)) => self.finish(Some(error)),
            None => {
                let message = || {
                    format!(
                        "line {}: invalid JSON: the file ends inside a list",
                        self.records.line()
                    )
                };
                let unclosed = (self.place == Place::InList).then(|| ReadError::of_file(message()));
                let failure = self.records.take_failure().or(unclosed);
                self.finish(failure);
            }
        }
    }

    fn finish(&mut self, failure: Option<ReadError>) {
        if !self.has_found_board {
            self.ready.clear();
        }
        self.ready.extend(failure.map(Err));
        self.place = Place::Finished;
    }

    fn search(&mut self, record: &Record) {
        let value = match Value::parse(&record.text) {
            Ok(value) => value,
            Err(error) => return self.refuse_syntax(record, &error),
        };
        let (before, options) = (self.ready.len(), self.options);
        let (mut line, mut counted) = (record.line, 0);
        let mut found = |board: Value<'_>, notes| {
            let offset = board.text().as_ptr().addr() - record.text.as_ptr().addr();
            line += memchr::memchr_iter(b'\n', &record.text.as_bytes()[counted.min(offset)..offset])
                .count() as u64;
            counted = offset;
            if self.ready.len() - before <= JSON_RECORD_BOARDS {
                let reading = self.read_board(board, notes, line);
                self.ready.push_back(reading);
            }
        };
        Search { options, found: &mut found }.record(value);

        self.has_found_board |= self.ready.len() > before;
        if self.ready.len() == before && (self.has_found_board || before < MOST_BOARDLESS) {
            self.ready
                .push_back(Err(ReadError::at(record.line, "no board found in this JSON record")));
        } else if self.ready.len() - before > JSON_RECORD_BOARDS {
            self.ready.truncate(before);
            self.ready.push_back(Err(ReadError::at(
                record.line,
                format_args!(
                    "the JSON record is too large: the limit is {JSON_RECORD_BOARDS} boards"
                ),
            )));
        }
    }

    fn refuse_syntax(&mut self, record: &Record, error: &serde_json::Error) {
        let text = error.to_string();
        let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
        let line = record.line + error.line().saturating_sub(1) as u64;
        self.ready.push_back(Err(
            ReadError::at(line, format_args!("invalid JSON: {cause}")).in_board_at(record.line)
        ));
        self.has_found_board = true;
        // Without lines or a list to go by, what follows may be the inside of the broken value.
        if !self.records.is_line_each && (self.place == Place::TopLevel || error.is_eof()) {
            self.place = Place::Finished;
        }
    }

    fn read_board(&mut self, value: Value<'_>, notes: Notes, line: u64) -> Reading {
        let mut sheet = board::sheet(value, &notes, self.options)
            .map_err(|cause| ReadError::at(line, cause))?;
        let is_flipped = notes.bottom_first || self.options.bottom_first;
        if is_flipped {
            sheet.flip();
        }
        let (board, legend) = self.legends.read(&sheet).map_err(|doubt| match doubt {
            Doubt::Stray(_, at) => {
                let row = if is_flipped { sheet.size().rows - 1 - at.row } else { at.row };
                ReadError::at(
                    line,
                    format_args!("in row {row} at index {}, {}", at.col, doubt.cause()),
                )
            }
            Doubt::MaybeEmpty(_) => ReadError::at(line, doubt.cause()),
        })?;
        // A `winner` key may hold a name or a seat number, which the board cannot contradict.
        let is_comparable = |claim: &Victor| match claim {
            Victor::One(symbol) => legend.player(*symbol).is_some(),
            _ => true,
        };
        let claim = notes.claim.map(|claim| legend.claim(claim)).filter(is_comparable);
        Ok(Entry {
            connect: notes.connect,
            first: notes.first,
            claim,
            ..Entry::new(line, board, legend)
        })
    }
}

impl Iterator for Reader<'_> {
    type Item = Reading;

    fn next(&mut self) -> Option<Reading> {
        while self.place != Place::Finished && (self.ready.is_empty() || !self.has_found_board) {
            self.read_record();
        }
        self.ready.pop_front()
    }
}
