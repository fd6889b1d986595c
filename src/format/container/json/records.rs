//! Going from record to record. A value that is too long to be one is opened, and its items are the records.

use super::lists::is_whole_board;
use super::scanner::{JsonScanner, ScannedValue};
use super::value::JsonValue;
use super::walk::BOARD_KEYS;
use crate::board::Size;
use crate::format::text::sample::SAMPLE_BYTES;
use crate::format::text::window::Text;
use crate::record::{Fault, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each line is a record, whole or not.
    Lines,
    /// Each top-level value is a record.
    Values,
    /// The value at this offset is opened.
    Opened(u64),
    /// Some lines of a log have an object after their own words.
    InLines,
}

/// What has been opened around the next record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Nesting {
    pub open_objects: usize,
    /// Whether a list is open inside those.
    pub is_in_list: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonEvent {
    /// A list or an object was opened or closed.
    Bracket,
    Record,
    /// A member of an open object, as an object of its own.
    Member,
}

pub struct Records<'a, 't> {
    pub shape: Shape,
    pub scanner: JsonScanner<'a, 't>,
    pub nesting: &'a mut Nesting,
    /// The size of a board that is a flat list.
    pub size: Size,
}

impl Records<'_, '_> {
    /// `None` at the end of the text.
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
            && opens(self.scanner.text.peek(SAMPLE_BYTES), &key, self.size)
        {
            self.nesting.is_in_list = byte == b'[';
            self.nesting.open_objects += usize::from(byte == b'{');
            return self.scanner.take().map(|_| JsonEvent::Bracket);
        }
        self.scanner.next(value).then(|| value.put_under(key)).map(|()| JsonEvent::Member)
    }
}

/// Whether the member whose value starts `text` is longer than that, and is an object or a list of records.
fn opens(text: &[u8], key: &str, size: Size) -> bool {
    let mut value = ScannedValue::default();
    let mut next_in = |bytes: &[u8]| {
        let is_scanned =
            JsonScanner { text: &mut Text::whole(bytes), is_line_each: false }.next(&mut value);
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
