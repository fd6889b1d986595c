//! Stepping through a JSON file one record at a time.
//!
//! Usually each top-level value is read whole. But a file may be one huge value, such as
//! `{"rows": 6, "games": [{...}, {...}, ...]}`, which should not be held in memory. Such a value is *opened*: its
//! opening bracket is consumed, and its members or items are then read one by one. [`Nesting`] tracks what is open.

use super::lists::is_whole_board;
use super::scanner::{JsonScanner, ScannedValue};
use super::value::JsonValue;
use super::walk::BOARD_KEYS;
use crate::board::Size;
use crate::format::text::sample::SAMPLE_BYTES;
use crate::format::text::window::Text;
use crate::record::{Fault, limits};

/// How the records of a JSON file are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each line is a record, even if it is damaged. This is JSON Lines.
    Lines,
    /// Each top-level value is a record.
    Values,
    /// The value at this offset in the file is too long to read whole, and is opened.
    Opened(u64),
    /// The file is a log in which some lines have an object, as in `12:00 INFO {"board": ...}`.
    InLines,
}

/// The objects and the list that have been opened around the next record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Nesting {
    pub open_objects: usize,
    /// Whether a list is open inside those.
    pub is_in_list: bool,
}

/// What [`JsonRecords::step`] has read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonEvent {
    /// A list or an object was opened or closed.
    Bracket,
    /// A top-level value, or an item of an open list.
    Record,
    /// A member of an open object, wrapped as `{"key": value}`.
    Member,
}

pub struct JsonRecords<'a, 't> {
    pub shape: Shape,
    pub scanner: JsonScanner<'a, 't>,
    pub nesting: &'a mut Nesting,
    /// The size of a board that is a flat list.
    pub size: Size,
}

impl JsonRecords<'_, '_> {
    /// Reads the next bracket, record or member, and puts the last two in `value`. `None` at the end or on a failure.
    pub fn step(&mut self, value: &mut ScannedValue) -> Option<JsonEvent> {
        let Some(byte) = self.scanner.peek_value() else {
            let is_open = *self.nesting != Nesting::default();
            return if is_open {
                self.fail("the file ends inside a list or an object")
            } else {
                None
            };
        };
        let is_to_open = self.shape == Shape::Opened(self.scanner.text.position().offset);
        match byte {
            b']' if self.nesting.is_in_list => self.nesting.is_in_list = false,
            _ if self.nesting.is_in_list => {
                return self.scanner.next(value).then_some(JsonEvent::Record);
            }
            b'}' if self.nesting.open_objects > 0 => self.nesting.open_objects -= 1,
            _ if self.nesting.open_objects > 0 => return self.member(value),
            b'[' if is_to_open => self.nesting.is_in_list = true,
            b'{' if is_to_open => self.nesting.open_objects = 1,
            _ => return self.scanner.next(value).then_some(JsonEvent::Record),
        }
        self.scanner.take().map(|_| JsonEvent::Bracket)
    }

    /// Ends the text with an error, unless it has only been cut off. Always returns `None`.
    fn fail(&mut self, cause: &str) -> Option<JsonEvent> {
        let text = &mut *self.scanner.text;
        if !text.is_cut_off() {
            text.fail(Fault::InvalidJson(cause.to_owned()).of_file_at(text.position().line));
        }
        None
    }

    /// Takes a member of an open object, or opens it if it is a long list of records or wraps one.
    fn member(&mut self, value: &mut ScannedValue) -> Option<JsonEvent> {
        let key = self.scanner.key();
        let (Some(key), Some(byte)) = (key, self.scanner.peek_value()) else {
            return self.fail("expected a key and a value");
        };
        if self.nesting.open_objects < limits::JSON_DEPTH
            && should_open(self.scanner.text.peek(SAMPLE_BYTES), &key, self.size)
        {
            self.nesting.is_in_list = byte == b'[';
            self.nesting.open_objects += usize::from(byte == b'{');
            return self.scanner.take().map(|_| JsonEvent::Bracket);
        }
        if !self.scanner.next(value) {
            return None;
        }
        value.put_under(key);
        Some(JsonEvent::Member)
    }
}

/// Whether to open the member with this `key`, whose value starts `text`. It is opened if it does not end within
/// `text`, and is an object or a list of records.
fn should_open(text: &[u8], key: &str, size: Size) -> bool {
    let mut value = ScannedValue::default();
    // Whether the first value in `bytes` is a whole board. `None` if that value is cut off or invalid.
    let mut next_in = |bytes: &[u8]| {
        let is_scanned = JsonScanner { text: &mut Text::whole(bytes), one_value_per_line: false }
            .next(&mut value);
        JsonValue::parse(&value.json)
            .ok()
            .filter(|_| is_scanned)
            .map(|value| is_whole_board(value, size))
    };
    let is_boards = BOARD_KEYS.iter().any(|name| name.eq_ignore_ascii_case(key));
    match text {
        _ if next_in(text).is_some() => false,
        [b'{', ..] => true,
        [b'[', items @ ..] if is_boards => next_in(items) == Some(true),
        [b'[', items @ ..] => {
            items.trim_ascii_start().starts_with(b"{") || next_in(items) == Some(true)
        }
        _ => false,
    }
}
