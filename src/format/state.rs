//! What a reader remembers from one record to the next.
//!
//! Most of what it needs is in the file's dialect, which never changes. The few things that can change along a file
//! are here. For example, a line `connect: 5` holds for all the boards after it.

use crate::board::Size;
use crate::record::{Emptiness, Legend, Symbol};

/// With a [`dialect`](super::dialect), this is all that a reader knows at the start of a record. It is small and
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
    /// The [profile](super::leftover::profile) of the last board.
    pub profile: u64,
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

/// The objects and the list that have been opened around the next record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Nesting {
    pub open_objects: usize,
    /// Whether a list is open inside those.
    pub is_in_list: bool,
}
