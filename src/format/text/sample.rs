//! A sample is the start of a file, which is looked at to decide how the file is written.
//!
//! It borrows the bytes and consumes nothing, so it can be read any number of times, once for each guess.

use super::comments::is_blank_or_comment;
use super::lines::TextLine;
use super::window::{Text, TextPosition};
use crate::format::pattern::Pattern;

/// How much of a file's start is looked at, unless a format has reason to look further.
pub const SAMPLE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub bytes: &'a [u8],
    pub start: TextPosition,
    /// Whether the sample is the whole rest of the file.
    pub is_whole: bool,
    /// The `--match` pattern that cuts each line down, if any.
    pub filter: Option<&'a Pattern>,
}

impl<'a> Sample<'a> {
    /// The next `most_bytes` of `text`, or all that is left. It does not advance `text`.
    pub fn of(text: &'a mut Text<'_>, most_bytes: usize) -> Self {
        let length = text.peek(most_bytes + 1).len();
        let is_whole = length <= most_bytes && text.is_all_at_hand();
        Self {
            bytes: &text.at_hand()[..length.min(most_bytes)],
            start: text.position(),
            is_whole,
            filter: text.filter.as_ref(),
        }
    }

    /// A sample of only the first `bytes` of this one.
    pub fn first(self, bytes: usize) -> Self {
        let is_whole = self.is_whole && self.bytes.len() <= bytes;
        Self { bytes: &self.bytes[..self.bytes.len().min(bytes)], is_whole, ..self }
    }

    /// A new [`Text`] that reads the sample from its start.
    pub fn text(self) -> Text<'a> {
        let mut text = Text::part(self.bytes, self.start, self.is_whole);
        text.set_filter(self.filter.cloned());
        text
    }

    /// The lines that are neither blank nor comments. A last line that the sample cuts short is left out.
    pub fn lines(self) -> impl Iterator<Item = TextLine> {
        self.lines_with_comments().filter(|line| !is_blank_or_comment(&line.text))
    }

    /// Like [`Self::lines`], but with the blank lines and the comments.
    pub fn lines_with_comments(self) -> impl Iterator<Item = TextLine> {
        let mut text = self.text();
        std::iter::from_fn(move || {
            let mut line = TextLine::default();
            line.read(&mut text).then_some(line)
        })
    }
}
