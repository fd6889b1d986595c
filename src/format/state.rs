//! What a reader remembers from one record to the next.
//!
//! Most of what it needs is in the file's dialect, which never changes. The few things that can change along a file
//! are here. For example, a line `connect: 5` holds for all the boards after it.

use super::container::json::Nesting;
use crate::board::Size;
use crate::record::{Emptiness, Legend, Symbol};

/// With a [`Dialect`](super::Dialect), this is all that a reader knows at the start of a record. It is small and
/// mostly set by the last few records, so a thread that starts in the middle of a file usually arrives at the right
/// state by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParserState {
    /// The length of a winning line, from the last line such as `connect: 5`.
    pub connect: Option<usize>,
    /// The last board's symbol for an empty cell, if that symbol could also have been a disc, as `0` could.
    pub empty: Option<Symbol>,
    /// The size of the last grid that was read without an error.
    pub size: Option<Size>,
    /// Whether the good grid before that one had the same size.
    pub is_size_repeated: bool,
    /// The number of discs on the last grid. A nearby line that lists a board with the same number only repeats the
    /// grid, and is not reported as a board that was left out.
    pub discs: usize,
    /// The JSON lists and objects that are open.
    pub nesting: Nesting,
}

impl ParserState {
    /// Remembers which symbol was the empty cell on the board just read.
    #[inline]
    pub fn note_legend(&mut self, legend: &Legend) {
        if let Some(empty) = legend.empty {
            self.empty = (empty.emptiness() != Emptiness::Certain).then_some(empty);
        }
    }

    pub fn note_size(&mut self, size: Size) {
        self.is_size_repeated = self.size.replace(size) == Some(size);
    }
}
