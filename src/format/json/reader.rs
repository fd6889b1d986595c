//! Reading JSON record by record. A value that is too long to be one is opened, and its items are the records.

use super::board;
use super::cutter::{Cut, Cutter};
use super::notes::Notes;
use super::search::{BOARD_KEYS, Search, is_whole_board};
use super::value::{Object, Value};
use crate::format::batch::Batch;
use crate::format::carry::Carry;
use crate::format::sample::SAMPLE_BYTES;
use crate::format::text::Text;
use crate::record::{Fault, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each line is a record, whole or not.
    Lines,
    /// Each top-level value is a record.
    Values,
    /// The value at this offset is opened.
    Opened(u64),
}

#[derive(Clone, Debug)]
pub struct Dialect {
    pub shape: Shape,
    /// What the objects around the records say.
    pub notes: Notes,
    /// Whether the sample has boards, so that a record without one is an error.
    pub has_boards: bool,
    /// How a record in a list begins, up to its first cell or value.
    pub opening: Vec<u8>,
}

impl Dialect {
    /// Gives `false` at the end of the text.
    pub fn read(&self, text: &mut Text<'_>, carry: &mut Carry, batch: &mut Batch<'_>) -> bool {
        let cutter = Cutter { text, is_line_each: self.shape == Shape::Lines };
        let mut reader = Reader { dialect: self, cutter, carry, batch };
        let mut cut = Cut::default();
        while !reader.batch.is_full(reader.cutter.text.position()) {
            if reader.step(&mut cut).is_none() {
                return false;
            }
        }
        true
    }

    /// A guess at where in `text` a record in a list starts.
    pub fn next_item(&self, text: &[u8]) -> Option<usize> {
        let follows_comma = |start: &usize| text[..*start].trim_ascii_end().ends_with(b",");
        memchr::memmem::find_iter(text, &self.opening).find(follows_comma)
    }
}

struct Reader<'a, 't, 'b> {
    dialect: &'a Dialect,
    cutter: Cutter<'a, 't>,
    carry: &'a mut Carry,
    batch: &'a mut Batch<'b>,
}

impl Reader<'_, '_, '_> {
    /// `None` at the end of the text.
    fn step(&mut self, cut: &mut Cut) -> Option<()> {
        let Some(byte) = self.cutter.peek_value() else {
            if self.carry.is_in_json() && !self.cutter.text.is_cut_off() {
                self.fail("the file ends inside a list or an object");
            }
            return None;
        };
        let is_to_open = self.dialect.shape == Shape::Opened(self.cutter.text.position().offset);
        match byte {
            b']' if self.carry.is_in_list => self.carry.is_in_list = false,
            _ if self.carry.is_in_list => return self.record(cut),
            b'}' if self.carry.open_objects > 0 => self.carry.open_objects -= 1,
            _ if self.carry.open_objects > 0 => return self.member(cut),
            b'[' if is_to_open => self.carry.is_in_list = true,
            b'{' if is_to_open => self.carry.open_objects = 1,
            _ => return self.record(cut),
        }
        self.cutter.take().map(drop)
    }

    fn fail(&mut self, cause: &str) {
        let text = &mut *self.cutter.text;
        text.fail(Fault::InvalidJson(cause.to_owned()).of_file_at(text.position().line));
    }

    fn record(&mut self, cut: &mut Cut) -> Option<()> {
        self.cutter.next(cut).then_some(())?;
        let before = self.batch.readings.len();
        self.search(cut, self.carry.is_in_list);
        if self.batch.readings.len() == before
            && self.dialect.has_boards
            && !self.cutter.text.is_cut_off()
        {
            self.batch.push(Err(Fault::NoBoardInRecord.at(cut.line)));
        }
        Some(())
    }

    /// Reads a member of an open object, or opens it if it is a long list of boards or wraps one.
    fn member(&mut self, cut: &mut Cut) -> Option<()> {
        let key = self.cutter.key();
        let (Some(key), Some(byte)) = (key, self.cutter.peek_value()) else {
            if !self.cutter.text.is_cut_off() {
                self.fail("expected a key and a value");
            }
            return None;
        };
        if opens(self.cutter.text.peek(SAMPLE_BYTES), &key, self.batch)
            && self.carry.open_objects < limits::JSON_DEPTH
        {
            self.carry.is_in_list = byte == b'[';
            self.carry.open_objects += usize::from(byte == b'{');
            return self.cutter.take().map(drop);
        }
        self.cutter.next(cut).then_some(())?;
        cut.put_under(key);
        let stated = Object::parse(&cut.json).map(|member| self.dialect.notes.with(&member));
        let rules = |notes: &Notes| {
            (notes.rows, notes.cols, self.batch.options.connect_given(notes.connect))
        };
        if stated.is_ok_and(|stated| rules(&stated) != rules(&self.dialect.notes)) {
            self.batch.push(Err(Fault::LateRules.of_file_at(cut.line)));
        }
        self.search(cut, false);
        Some(())
    }

    /// Adds the boards in `cut`. An item of a list of boards may be a bare string.
    fn search(&mut self, cut: &Cut, is_item: bool) {
        let (before, options, notes) =
            (self.batch.readings.len(), self.batch.options, &self.dialect.notes);
        let (mut line, mut counted) = (cut.line, 0);
        let mut found = |board: Value<'_>, notes: &Notes| {
            let offset = board.text().as_ptr().addr() - cut.json.as_ptr().addr();
            line += memchr::memchr_iter(b'\n', &cut.json.as_bytes()[counted.min(offset)..offset])
                .count() as u64;
            counted = offset;
            if self.batch.readings.len() - before <= limits::JSON_RECORD_BOARDS {
                let lifted =
                    cut.lifted.as_ref().filter(|(at, _)| *at == offset).map(|(_, cells)| cells);
                self.batch.push(board::record(board, lifted, line, notes, options, self.carry));
            }
        };
        let mut search = Search { options, found: &mut found };
        let parsed = match cut.json.as_bytes().first() {
            Some(b'{') => Object::parse(&cut.json).map(|object| search.object(&object, notes)),
            Some(b'"') if is_item => {
                Value::parse(&cut.json).map(|value| search.boards(value, notes))
            }
            _ => Value::parse(&cut.json).map(|value| search.record(value, notes)),
        };
        if let Err(error) = parsed {
            self.refuse_syntax(cut, &error);
        } else if self.batch.readings.len() - before > limits::JSON_RECORD_BOARDS {
            self.batch.readings.truncate(before);
            self.batch.push(Err(Fault::CrowdedRecord.at(cut.line)));
        }
    }

    fn refuse_syntax(&mut self, cut: &Cut, error: &serde_json::Error) {
        let text = error.to_string();
        let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
        let line = cut.line + error.line().saturating_sub(1) as u64;
        let error_row = Fault::InvalidJson(cause.to_owned()).at(line).in_board_at(cut.line);
        // Without lines or a list to go by, what follows may be the inside of the broken value.
        if !self.cutter.is_line_each && (!self.carry.is_in_list || error.is_eof()) {
            self.cutter.text.fail(error_row);
        } else {
            self.batch.push(Err(error_row));
        }
    }
}

/// Whether the member whose value starts `text` is longer than that, and is an object or a list of records.
fn opens(text: &[u8], key: &str, batch: &Batch<'_>) -> bool {
    let mut cut = Cut::default();
    let mut next_in = |bytes: &[u8]| {
        let is_cut = Cutter { text: &mut Text::whole(bytes), is_line_each: false }.next(&mut cut);
        Value::parse(&cut.json)
            .ok()
            .filter(|_| is_cut)
            .map(|value| is_whole_board(value, batch.options))
    };
    let is_boards = BOARD_KEYS.iter().any(|name| name.eq_ignore_ascii_case(key));
    match text {
        _ if next_in(text).is_some() => false,
        [b'{', ..] => true,
        [b'[', items @ ..] if is_boards => next_in(items) == Some(true),
        [b'[', items @ ..] => items.trim_ascii_start().starts_with(b"{"),
        _ => false,
    }
}
