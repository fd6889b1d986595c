//! Places on a board: its [`Size`], the [`Coord`] of a cell, and the [`Line`] and [`Direction`] of a win.

use std::fmt;

/// A board's height and width. It displays as `6x7`, rows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Size {
    /// The standard board: six rows and seven columns.
    pub const STANDARD: Self = Self { rows: 6, cols: 7 };

    /// How many cells there are.
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// Every cell, in reading order.
    pub fn coords(self) -> impl Iterator<Item = Coord> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Coord { row, col }))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// A cell's position, counted from 0 at the top left. Coordinates sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coord {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub col: usize,
}

/// How many discs in a row win, unless a file or a flag says otherwise.
pub const USUAL_CONNECT: usize = 4;

/// The way a line runs from its first cell. The order breaks ties in the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// As wide as the other fields of a `Line`, so that a `Line` has no padding and is copied word by word.
#[repr(usize)]
pub enum Direction {
    /// To the right.
    Horizontal,
    /// Downwards.
    Vertical,
    /// Like `\`.
    DiagonalDown,
    /// Like `/`, walked from its top right, which comes first in reading order.
    DiagonalUp,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] =
        [Self::Horizontal, Self::Vertical, Self::DiagonalDown, Self::DiagonalUp];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Horizontal => "horizontal",
            Self::Vertical => "vertical",
            Self::DiagonalDown => "diagonal-down",
            Self::DiagonalUp => "diagonal-up",
        }
    }

    /// Rows down and columns right, from one cell to the next.
    pub(crate) fn delta(self) -> (usize, isize) {
        match self {
            Self::Horizontal => (0, 1),
            Self::Vertical => (1, 0),
            Self::DiagonalDown => (1, 1),
            Self::DiagonalUp => (1, -1),
        }
    }

    /// The distance from one cell to the next in a flat array whose rows lie `stride` apart.
    pub(crate) fn step(self, stride: usize) -> usize {
        let (down, right) = self.delta();
        (down * stride).wrapping_add_signed(right)
    }

    /// Whether `length` cells in this direction fit anywhere on a board.
    pub(crate) fn fits(self, size: Size, length: usize) -> bool {
        let (down, right) = self.delta();
        (down == 0 || length <= size.rows) && (right == 0 || length <= size.cols)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A line's first cell and its direction. If a player has several, the report names the one that sorts first.
///
/// ```
/// use fourscan::{Board, Coord, Direction, Line, Player, Verdict};
///
/// let line = Line { start: Coord { row: 1, col: 0 }, direction: Direction::Horizontal };
/// assert_eq!("OOO./XXXX".parse::<Board>()?.verdict(4), Verdict::Win(Player::A, line));
/// # Ok::<(), fourscan::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    /// Its first cell in reading order.
    pub start: Coord,
    /// The direction from `start` to the other cells.
    pub direction: Direction,
}

impl Line {
    /// The cell `steps` from the start. Past the left edge, the column wraps round to a number that is on no board.
    pub(crate) fn cell(self, steps: usize) -> Coord {
        let (down, right) = self.direction.delta();
        Coord {
            row: self.start.row + steps * down,
            col: self.start.col.wrapping_add_signed(steps as isize * right),
        }
    }

    pub(crate) fn cells(self, length: usize) -> impl Iterator<Item = Coord> {
        (0..length).map(move |steps| self.cell(steps))
    }

    /// Whether the first `length` cells all lie on the board.
    #[cfg(any(test, feature = "internals"))]
    pub(crate) fn fits(self, size: Size, length: usize) -> bool {
        let end = self.cell(length - 1);
        end.row < size.rows && end.col < size.cols
    }
}
