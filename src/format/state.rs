//! The little that a record can inherit from those before it.

use crate::board::Size;
use crate::record::{Emptiness, Legend, Symbol};

/// With a [`Dialect`](super::Dialect), this is all that a reader knows at the start of a record.
/// In a regular file it never changes, which is why a chunk needs no neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParserState {
    /// From the last line such as `connect: 5`.
    pub connect: Option<usize>,
    /// The last board's empty symbol, if that symbol could have been a disc.
    pub empty: Option<Symbol>,
    /// The size of the last sound grid.
    pub size: Option<Size>,
    /// Whether the sound grid before that had the same size.
    pub is_size_repeated: bool,
    /// How many JSON objects are open around the next record.
    pub open_objects: usize,
    /// Whether a JSON list is open inside those.
    pub is_in_list: bool,
}

impl ParserState {
    pub fn is_in_json(&self) -> bool {
        self.is_in_list || self.open_objects > 0
    }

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
