//! A window that slides over bytes, the same whether they are all in memory or arrive from a stream.

use std::borrow::Cow;
use std::io::{self, Read};

/// The least that one refill asks of a stream.
const REFILL: usize = 64 << 10;

pub struct Input<'a> {
    window: Cow<'a, [u8]>,
    consumed: usize,
    /// `None` once there is nothing more to read.
    stream: Option<Box<dyn Read + Send + 'a>>,
    failure: Option<io::Error>,
}

impl<'a> Input<'a> {
    pub fn whole(bytes: &'a [u8]) -> Self {
        Self { window: Cow::Borrowed(bytes), consumed: 0, stream: None, failure: None }
    }

    pub fn stream(stream: impl Read + Send + 'a) -> Self {
        Self { stream: Some(Box::new(stream)), ..Self::whole(&[]) }
    }

    /// The next `wanted` bytes. Fewer means that the input ends, or fails, after them.
    #[inline]
    pub fn peek(&mut self, wanted: usize) -> &[u8] {
        let bytes = self.peek_at_least(wanted);
        &bytes[..wanted.min(bytes.len())]
    }

    /// Like [`Self::peek`], but with whatever else is at hand.
    #[inline]
    pub fn peek_at_least(&mut self, wanted: usize) -> &[u8] {
        if self.stream.is_some() && self.window.len() - self.consumed < wanted {
            self.refill(wanted);
        }
        &self.window[self.consumed..]
    }

    /// Moves past `count` bytes that have been peeked at.
    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.consumed += count;
    }

    /// Whether the bytes at hand stop short of the input's true end.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.failure.take()
    }

    #[cold]
    fn refill(&mut self, wanted: usize) {
        let Some(stream) = &mut self.stream else { return };
        let window = self.window.to_mut();
        window.drain(..std::mem::take(&mut self.consumed));
        let missing = (wanted - window.len()).max(REFILL);
        let reserved = window.try_reserve_exact(missing).map_err(io::Error::from);
        let result = reserved.and_then(|()| stream.take(missing as u64).read_to_end(window));
        if !result.as_ref().is_ok_and(|count| *count == missing) {
            self.stream = None;
            self.failure = result.err();
        }
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.peek_at_least(1).read(buffer)?;
        self.consume(count);
        match self.failure.take_if(|_| count == 0 && !buffer.is_empty()) {
            Some(failure) => Err(failure),
            None => Ok(count),
        }
    }
}
