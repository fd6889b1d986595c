//! [`Text`], the buffer through which every reader sees a file.
//!
//! It has one interface for a file that is all in memory, for a stream such as a pipe or a gzip decoder, and for a
//! part of a file such as a sample or a chunk. A reader peeks at the bytes ahead and then advances past those that it
//! has used. The bytes that are in memory and not yet consumed are said to be *at hand*.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};
use std::sync::{Arc, OnceLock};

use crate::record::ReadError;

/// The fewest bytes that one refill asks of a stream.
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
    /// The file ends where the window does.
    Nothing,
    Stream(Box<dyn Read + Send + 'a>),
    /// The file goes on, but this `Text` covers only a part of it.
    Unseen,
    /// Like `Unseen`, and a reader has tried to peek past the end. What it read last may be incomplete.
    Overrun,
    /// A failure, which ends the reading.
    Failure(ReadError),
}

/// A window that slides over a file's bytes, and keeps count of the offset and the line.
pub struct Text<'a> {
    window: Cow<'a, [u8]>,
    /// The offset of the window's first byte.
    base: u64,
    /// How many bytes of the window have been read.
    consumed: usize,
    line: u64,
    /// The earliest offset that [`Self::go_to`] may be given, if that is before the current one.
    pinned: Option<u64>,
    beyond: StreamState<'a>,
    budget: Option<&'a MemoryBudget>,
}

impl<'a> Text<'a> {
    pub fn whole(bytes: &'a [u8]) -> Self {
        Self::part(bytes, TextPosition::START, true)
    }

    /// A part of a file, which begins at `start`. `is_last` says whether the file ends where `bytes` does.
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
        }
    }

    pub fn stream(stream: impl Read + Send + 'a) -> Self {
        Self { beyond: StreamState::Stream(Box::new(stream)), ..Self::whole(&[]) }
    }

    pub fn with_budget(self, budget: Option<&'a MemoryBudget>) -> Self {
        Self { budget, ..self }
    }

    /// The text that the reader from `wrap` makes of this one, with the same budget.
    pub fn through<R: Read + Send + 'a>(self, wrap: impl FnOnce(Self) -> R) -> Self {
        Self { budget: self.budget, ..Self::stream(wrap(self)) }
    }

    /// Calls `look`, and goes back to where the text was unless it finds something.
    pub fn attempt<T>(&mut self, look: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (start, outer) = (self.position(), self.pinned);
        self.pinned = outer.or(Some(start.offset));
        let found = look(self);
        if found.is_none() {
            self.go_to(start);
        }
        self.pinned = outer;
        found
    }

    /// Call this before holding `bytes` of memory for something read from this text. It blocks if that is over the
    /// memory budget.
    #[inline]
    pub fn reserve_memory(&self, bytes: usize) {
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

    /// The bytes that are in memory and not yet consumed. It never reads from the stream.
    #[inline]
    pub fn at_hand(&self) -> &[u8] {
        &self.window[self.consumed..]
    }

    /// Consumes `bytes` bytes that have been peeked at. `lines` is the number of line ends among them.
    #[inline]
    pub fn advance(&mut self, bytes: usize, lines: u64) {
        self.consumed += bytes;
        self.line += lines;
    }

    #[inline]
    pub fn position(&self) -> TextPosition {
        TextPosition { offset: self.base + self.consumed as u64, line: self.line }
    }

    /// Keeps the bytes from `offset` on in memory, so that a reader can read ahead and then [`Self::go_to`] back.
    /// `None` releases them. Returns the offset that was pinned before.
    pub fn pin(&mut self, offset: Option<u64>) -> Option<u64> {
        std::mem::replace(&mut self.pinned, offset)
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

    /// Whether the text has failed, or a reader has run into the end of a part of the file. Either way, the last
    /// thing that was read may be incomplete.
    pub fn is_cut_off(&self) -> bool {
        matches!(self.beyond, StreamState::Overrun | StreamState::Failure(_))
    }

    /// Ends the text at the current position, and stores `error` for [`Self::take_failure`].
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

    /// Drops the bytes that are no longer needed, and reads from the stream until `wanted` bytes are at hand.
    #[cold]
    fn refill(&mut self, wanted: usize) {
        if matches!(self.beyond, StreamState::Unseen) {
            self.beyond = StreamState::Overrun;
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

/// A decoder such as gzip reads from another [`Text`]. If `error` wraps that text's own error, it is unwrapped.
fn failure_to_read(error: io::Error) -> ReadError {
    error.downcast().unwrap_or_else(|error| ReadError::io("read the file", error))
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
        if self.peek_at_least(1).is_empty()
            && let Some(failure) = self.take_failure()
        {
            return Err(io::Error::other(failure));
        }
        Ok(self.at_hand())
    }

    fn consume(&mut self, count: usize) {
        self.consumed += count;
    }
}

/// How many bytes a reader may hold without waiting. Clones share one grant.
#[derive(Clone)]
pub struct MemoryBudget {
    bytes: usize,
    /// Set once the limit has been lifted.
    turn: Arc<OnceLock<()>>,
}

impl MemoryBudget {
    pub fn new(bytes: usize) -> Self {
        Self { bytes, turn: Arc::default() }
    }

    /// Lifts the limit for good, and wakes any reader that is waiting.
    pub fn grant(&self) {
        let _ = self.turn.set(());
    }

    /// Returns at once if `bytes` is within the budget, and otherwise blocks until [`Self::grant`] is called.
    #[inline]
    pub fn reserve(&self, bytes: usize) {
        if bytes > self.bytes {
            self.turn.wait();
        }
    }
}
