//! [`Size`] and [`Coord`]: a board's dimensions, and the position of a cell on it.

use std::fmt;

/// A board's height and width. It displays as `6x7`, rows first.
///
/// ```
/// assert_eq!(fourscan::Size { rows: 4, cols: 5 }.to_string(), "4x5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Size {
    /// The standard board: six rows and seven columns.
    ///
    /// ```
    /// assert_eq!(fourscan::Size::STANDARD, fourscan::Size { rows: 6, cols: 7 });
    /// ```
    pub const STANDARD: Self = Self { rows: 6, cols: 7 };

    /// How many cells there are.
    ///
    /// ```
    /// assert_eq!(fourscan::Size::STANDARD.cells(), 42);
    /// ```
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// Every cell, in reading order.
    ///
    /// ```
    /// use fourscan::{Coord, Size};
    ///
    /// assert_eq!(Size::STANDARD.coords().nth(8), Some(Coord { row: 1, col: 1 }));
    /// ```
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
///
/// ```
/// use fourscan::Coord;
///
/// assert!(Coord { row: 0, col: 6 } < Coord { row: 1, col: 0 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coord {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub col: usize,
}
