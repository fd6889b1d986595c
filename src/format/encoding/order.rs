//! The orders in which files list a board's cells.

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
    /// The likeliest first.
    pub const ALL: [Self; 4] =
        [Self::RowsFromTop, Self::ColumnsFromBottom, Self::RowsFromBottom, Self::ColumnsFromTop];

    pub fn is_by_columns(self) -> bool {
        matches!(self, Self::ColumnsFromBottom | Self::ColumnsFromTop)
    }

    /// Where in the list the cell at `at` is.
    pub fn place(self, Coord { row, col }: Coord, size: Size) -> usize {
        let height = size.rows - 1 - row;
        match self {
            Self::RowsFromTop => row * size.cols + col,
            Self::RowsFromBottom => height * size.cols + col,
            Self::ColumnsFromBottom => col * size.rows + height,
            Self::ColumnsFromTop => col * size.rows + row,
        }
    }

    /// What a caller could say to get this order.
    pub fn settings(self) -> Vec<Setting> {
        match self {
            Self::ColumnsFromBottom => vec![Setting::ByColumns],
            Self::RowsFromBottom => vec![Setting::BottomFirst],
            Self::RowsFromTop | Self::ColumnsFromTop => Vec::new(),
        }
    }

    /// The size of a board that is listed as so many `groups`, each of so many `cells`.
    pub fn size(self, groups: usize, cells: usize) -> Size {
        if self.is_by_columns() {
            Size { rows: cells, cols: groups }
        } else {
            Size { rows: groups, cols: cells }
        }
    }
}
