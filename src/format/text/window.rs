//! A window that slides over a file's text, the same whether that is all in memory or arrives from a stream.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};
use std::sync::{Arc, OnceLock};

use super::budget::MemoryBudget;
use crate::format::pattern::Pattern;
use crate::record::ReadError;

/// The least that one refill asks of a stream.
const REFILL: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextPosition {
    pub offset: u64,
    /// The number of the line that `offset` is on.
    pub line: u64,
}

impl TextPosition {
    pub const START: Self = Self { offset: 0, line: 1 };
}

/// What lies past the end of the window.
enum StreamState<'a> {
    Nothing,
    Stream(Box<dyn Read + Send + 'a>),
    /// More of the file, which is not at hand.
    Unseen,
    /// The same, and a reader has asked for it.
    Missed,
    /// A failure, which ends the reading.
    Failure(ReadError),
}

pub struct Text<'a> {
    window: Cow<'a, [u8]>,
    /// The offset of the window's first byte.
    base: u64,
    consumed: usize,
    line: u64,
    /// The earliest offset that [`Self::go_to`] may be given, if that is before the current one.
    pinned: Option<u64>,
    beyond: StreamState<'a>,
    budget: Option<&'a MemoryBudget>,
    /// What is kept of each line by those who read line by line.
    pub(in crate::format) filter: Option<Pattern>,
    /// Where a decoder leaves an error that lies after the text, and so spoils none of it. Readers ignore it.
    pub trailing_error: Option<Arc<OnceLock<ReadError>>>,
}

impl<'a> Text<'a> {
    pub fn whole(bytes: &'a [u8]) -> Self {
        Self::part(bytes, TextPosition::START, true)
    }

    /// The part of a file that lies at `start`.
    pub fn part(bytes: &'a [u8], start: TextPosition, is_last: bool) -> Self {
        let beyond = if is_last { StreamState::Nothing } else { StreamState::Unseen };
        let TextPosition { offset: base, line } = start;
        Self {
            window: Cow::Borrowed(bytes),
            base,
            consumed: 0,
            line,
            pinned: None,
            beyond,
            budget: None,
            filter: None,
            trailing_error: None,
        }
    }

    pub fn stream(stream: impl Read + Send + 'a) -> Self {
        Self { beyond: StreamState::Stream(Box::new(stream)), ..Self::whole(&[]) }
    }

    pub fn with_budget(self, budget: &'a MemoryBudget) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// Returns once so many `bytes` may be held for what is read from this text.
    #[inline]
    pub fn make_room(&self, bytes: usize) {
        self.budget.inspect(|budget| budget.reserve(bytes));
    }

    /// The next `wanted` bytes. Fewer means that the text ends, or fails, after them.
    #[inline]
    pub fn peek(&mut self, wanted: usize) -> &[u8] {
        let bytes = self.peek_at_least(wanted);
        &bytes[..wanted.min(bytes.len())]
    }

    /// Like [`Self::peek`], but with whatever else is at hand.
    #[inline]
    pub fn peek_at_least(&mut self, wanted: usize) -> &[u8] {
        if self.window.len() - self.consumed < wanted
            && !matches!(self.beyond, StreamState::Nothing)
        {
            self.refill(wanted);
        }
        self.at_hand()
    }

    #[inline]
    pub fn at_hand(&self) -> &[u8] {
        &self.window[self.consumed..]
    }

    /// Moves past `bytes` that have been peeked at, among which `lines` end.
    #[inline]
    pub fn advance(&mut self, bytes: usize, lines: u64) {
        self.consumed += bytes;
        self.line += lines;
    }

    #[inline]
    pub fn position(&self) -> TextPosition {
        TextPosition { offset: self.base + self.consumed as u64, line: self.line }
    }

    /// Keeps the bytes from `offset` on, so that a reader can look ahead and come back.
    /// Gives the offset that was pinned before.
    pub fn pin(&mut self, offset: Option<u64>) -> Option<u64> {
        std::mem::replace(&mut self.pinned, offset)
    }

    /// Gives the filter that was set before.
    pub(in crate::format) fn set_filter(&mut self, filter: Option<Pattern>) -> Option<Pattern> {
        std::mem::replace(&mut self.filter, filter)
    }

    /// Moves to a place that is pinned or at hand.
    pub fn go_to(&mut self, position: TextPosition) {
        self.consumed = self.window.len().min((position.offset - self.base) as usize);
        self.line = position.line;
    }

    /// Whether the bytes at hand are the last, with nothing lost after them.
    pub fn is_all_at_hand(&self) -> bool {
        matches!(self.beyond, StreamState::Nothing)
    }

    /// Whether what was read may rest on an end of the text that is not the file's.
    pub fn is_cut_off(&self) -> bool {
        matches!(self.beyond, StreamState::Missed | StreamState::Failure(_))
    }

    /// Ends the text here, for a reason that [`Self::take_failure`] gives.
    pub fn fail(&mut self, error: ReadError) {
        match &mut self.window {
            Cow::Borrowed(bytes) => *bytes = &bytes[..self.consumed],
            Cow::Owned(bytes) => bytes.truncate(self.consumed),
        }
        self.beyond = StreamState::Failure(error);
    }

    pub fn failure(&self) -> Option<&ReadError> {
        match &self.beyond {
            StreamState::Failure(error) => Some(error),
            _ => None,
        }
    }

    pub fn take_failure(&mut self) -> Option<ReadError> {
        let error = self.failure()?.clone();
        self.beyond = StreamState::Nothing;
        Some(error)
    }

    #[cold]
    fn refill(&mut self, wanted: usize) {
        if matches!(self.beyond, StreamState::Unseen) {
            self.beyond = StreamState::Missed;
        }
        let StreamState::Stream(stream) = &mut self.beyond else { return };
        let window = self.window.to_mut();
        let spent = self.pinned.map_or(self.consumed, |pinned| (pinned - self.base) as usize);
        window.drain(..spent);
        self.base += spent as u64;
        self.consumed -= spent;

        let missing = (self.consumed + wanted - window.len()).max(REFILL);
        self.budget.inspect(|budget| budget.reserve(window.len() + missing));
        let reserved = window.try_reserve_exact(missing).map_err(io::Error::from);
        match reserved.and_then(|()| stream.take(missing as u64).read_to_end(window)) {
            Ok(count) if count == missing => {}
            Ok(_) => self.beyond = StreamState::Nothing,
            Err(error) => self.beyond = StreamState::Failure(failure_to_read(error)),
        }
    }
}

/// An error that has come through a decoder from the [`Text`] below it keeps its own words.
fn failure_to_read(error: io::Error) -> ReadError {
    error.downcast().unwrap_or_else(|error| ReadError::io("read the file", &error))
}

impl Read for Text<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consumed += count;
        Ok(count)
    }
}

impl BufRead for Text<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        match self.peek_at_least(1).is_empty().then(|| self.take_failure()).flatten() {
            Some(failure) => Err(io::Error::other(failure)),
            None => Ok(self.at_hand()),
        }
    }

    fn consume(&mut self, count: usize) {
        self.consumed += count;
    }
}
