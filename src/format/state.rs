//! The little that a record can inherit from those before it.

use super::container::json::Nesting;
use crate::board::Size;
use crate::record::{Emptiness, Legend, Symbol};

/// With a [`Dialect`](super::Dialect), this is all that a reader knows at the start of a record.
/// It depends only on the last few records, which is why a chunk needs no neighbour.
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
    /// The discs on the last grid, which tell a repeat of it in another form from a board that was left out.
    pub discs: usize,
    pub nesting: Nesting,
}

impl ParserState {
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
