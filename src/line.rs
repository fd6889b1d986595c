//! Straight runs of cells.

use crate::board::{Coord, Size};

/// How many discs in a row win, unless a file or a flag says otherwise.
pub const USUAL_CONNECT: usize = 4;

/// The way a line runs from its first cell. The order breaks ties in the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Horizontal,
    Vertical,
    DiagonalDown,
    /// Walked from its top right, which comes first in reading order.
    DiagonalUp,
}

impl Direction {
    pub const ALL: [Self; 4] =
        [Self::Horizontal, Self::Vertical, Self::DiagonalDown, Self::DiagonalUp];

    pub fn name(self) -> &'static str {
        match self {
            Self::Horizontal => "horizontal",
            Self::Vertical => "vertical",
            Self::DiagonalDown => "diagonal-down",
            Self::DiagonalUp => "diagonal-up",
        }
    }

    /// Rows down and columns right, from one cell to the next.
    pub fn delta(self) -> (usize, isize) {
        match self {
            Self::Horizontal => (0, 1),
            Self::Vertical => (1, 0),
            Self::DiagonalDown => (1, 1),
            Self::DiagonalUp => (1, -1),
        }
    }

    /// The distance from one cell to the next in a flat array whose rows lie `stride` apart.
    pub fn step(self, stride: usize) -> usize {
        let (down, right) = self.delta();
        (down * stride).wrapping_add_signed(right)
    }

    /// Whether `length` cells in this direction fit anywhere on a board.
    pub fn fits(self, size: Size, length: usize) -> bool {
        let (down, right) = self.delta();
        (down == 0 || length <= size.rows) && (right == 0 || length <= size.cols)
    }
}

/// Where a line starts and how it runs. The smallest line is the one that the report names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    pub start: Coord,
    pub direction: Direction,
}

impl Line {
    /// The cell `steps` from the start. Off the left edge, its column wraps past every board's width.
    pub fn cell(self, steps: usize) -> Coord {
        let (down, right) = self.direction.delta();
        Coord {
            row: self.start.row + steps * down,
            col: self.start.col.wrapping_add_signed(steps as isize * right),
        }
    }

    pub fn cells(self, length: usize) -> impl Iterator<Item = Coord> {
        (0..length).map(move |steps| self.cell(steps))
    }

    /// Whether the first `length` cells all lie on the board.
    pub fn fits(self, size: Size, length: usize) -> bool {
        let end = self.cell(length - 1);
        end.row < size.rows && end.col < size.cols
    }
}
