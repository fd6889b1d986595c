//! Going from record to record. A value that is too long to be one is opened, and its items are the records.

use super::cutter::{Cut, Cutter};
use super::search::{BOARD_KEYS, is_whole_board};
use super::value::Value;
use crate::format::options::Options;
use crate::format::state::ParserState;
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A list or an object was opened or closed.
    Bracket,
    Record,
    /// A member of an open object, as an object of its own.
    Member,
}

pub struct Records<'a, 't> {
    pub shape: Shape,
    pub cutter: Cutter<'a, 't>,
    pub state: &'a mut ParserState,
    pub options: &'a Options,
}

impl Records<'_, '_> {
    /// `None` at the end of the text.
    pub fn step(&mut self, cut: &mut Cut) -> Option<Step> {
        let Some(byte) = self.cutter.peek_value() else {
            return self
                .state
                .is_in_json()
                .then(|| self.fail("the file ends inside a list or an object"))?;
        };
        let is_to_open = self.shape == Shape::Opened(self.cutter.text.position().offset);
        match byte {
            b']' if self.state.is_in_list => self.state.is_in_list = false,
            _ if self.state.is_in_list => return self.cutter.next(cut).then_some(Step::Record),
            b'}' if self.state.open_objects > 0 => self.state.open_objects -= 1,
            _ if self.state.open_objects > 0 => return self.member(cut),
            b'[' if is_to_open => self.state.is_in_list = true,
            b'{' if is_to_open => self.state.open_objects = 1,
            _ => return self.cutter.next(cut).then_some(Step::Record),
        }
        self.cutter.take().map(|_| Step::Bracket)
    }

    fn fail(&mut self, cause: &str) -> Option<Step> {
        let text = &mut *self.cutter.text;
        if !text.is_cut_off() {
            text.fail(Fault::InvalidJson(cause.to_owned()).of_file_at(text.position().line));
        }
        None
    }

    /// Cuts a member of an open object, or opens it if it is a long list of records or wraps one.
    fn member(&mut self, cut: &mut Cut) -> Option<Step> {
        let key = self.cutter.key();
        let (Some(key), Some(byte)) = (key, self.cutter.peek_value()) else {
            return self.fail("expected a key and a value");
        };
        if self.state.open_objects < limits::JSON_DEPTH
            && opens(self.cutter.text.peek(SAMPLE_BYTES), &key, self.options)
        {
            self.state.is_in_list = byte == b'[';
            self.state.open_objects += usize::from(byte == b'{');
            return self.cutter.take().map(|_| Step::Bracket);
        }
        self.cutter.next(cut).then(|| cut.put_under(key)).map(|()| Step::Member)
    }
}

/// Whether the member whose value starts `text` is longer than that, and is an object or a list of records.
fn opens(text: &[u8], key: &str, options: &Options) -> bool {
    let mut cut = Cut::default();
    let mut next_in = |bytes: &[u8]| {
        let is_cut = Cutter { text: &mut Text::whole(bytes), is_line_each: false }.next(&mut cut);
        Value::parse(&cut.json).ok().filter(|_| is_cut).map(|value| is_whole_board(value, options))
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
