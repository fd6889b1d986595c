//! The orders in which files list a board's cells.
//!
//! ```text
//! a b c      RowsFromTop      a b c d e f      ColumnsFromBottom   d a e b f c
//! d e f      RowsFromBottom   d e f a b c      ColumnsFromTop      a d b e c f
//! ```

use crate::board::{Coord, Size};
use crate::record::Setting;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    RowsFromTop,
    ColumnsFromBottom,
    RowsFromBottom,
    ColumnsFromTop,
}

impl Order {
    /// Every order, with the most common first. Guessing tries them in this sequence.
    pub const ALL: [Self; 4] =
        [Self::RowsFromTop, Self::ColumnsFromBottom, Self::RowsFromBottom, Self::ColumnsFromTop];

    pub fn is_by_columns(self) -> bool {
        matches!(self, Self::ColumnsFromBottom | Self::ColumnsFromTop)
    }

    /// The index in the file's list of the cell at this coordinate, whose row counts from the top.
    pub fn place(self, Coord { row, col }: Coord, size: Size) -> usize {
        let height = size.rows - 1 - row;
        match self {
            Self::RowsFromTop => row * size.cols + col,
            Self::RowsFromBottom => height * size.cols + col,
            Self::ColumnsFromBottom => col * size.rows + height,
            Self::ColumnsFromTop => col * size.rows + row,
        }
    }

    /// The settings that select this order. The default needs none, and `ColumnsFromTop` has no flag.
    pub fn settings(self) -> Vec<Setting> {
        match self {
            Self::ColumnsFromBottom => vec![Setting::ByColumns],
            Self::RowsFromBottom => vec![Setting::BottomFirst],
            Self::RowsFromTop | Self::ColumnsFromTop => Vec::new(),
        }
    }

    /// The size of a board that is listed as `groups` rows or columns, each of `cells` cells.
    pub fn size(self, groups: usize, cells: usize) -> Size {
        if self.is_by_columns() {
            Size { rows: cells, cols: groups }
        } else {
            Size { rows: groups, cols: cells }
        }
    }
}
