//! The kernel's input and output: the layout of a grid's bytes, where a large grid's bytes come from, and the result of
//! a scan.

use std::ops::Range;

use crate::board::geometry::{Coord, Direction, Line, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnding {
    Lf,
    CrLf,
}

impl LineEnding {
    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Lf => b"\n",
            Self::CrLf => b"\r\n",
        }
    }
}

/// Where a clean grid's cells lie among its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridLayout {
    pub size: Size,
    pub ending: LineEnding,
}

impl GridLayout {
    /// Bytes from one row to the next.
    pub fn stride(self) -> usize {
        self.size.cols + self.ending.bytes().len()
    }

    /// Bytes from the first cell to the last, which leaves out the last line end.
    pub fn span(self) -> usize {
        (self.size.rows - 1) * self.stride() + self.size.cols
    }

    /// The line whose first cell is at byte `offset` of the grid.
    pub fn line_at(self, offset: usize, direction: Direction) -> Line {
        Line {
            start: Coord { row: offset / self.stride(), col: offset % self.stride() },
            direction,
        }
    }
}

/// What a scan found for one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Side {
    /// The player's letter in upper case. It means nothing when `discs` is 0.
    pub letter: u8,
    pub discs: usize,
    /// The player's first winning line in reading order.
    pub line: Option<Line>,
}

/// What a scan found on one grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scan {
    pub sides: [Side; 2],
    /// Whether any disc has an empty cell right below it.
    pub floating: bool,
}

impl Scan {
    pub fn discs(&self) -> usize {
        self.sides[0].discs + self.sides[1].discs
    }

    pub fn has_line(&self) -> bool {
        self.sides.iter().any(|side| side.line.is_some())
    }

    /// Whether the disc counts differ by more than one, which alternating turns cannot give.
    pub fn counts_are_off(&self) -> bool {
        self.sides[0].discs.abs_diff(self.sides[1].discs) > 1
    }
}

/// A grid's bytes, which need not all be in memory.
pub trait Bytes: Sync {
    /// The bytes in `range`, copied to `buffer` if need be, or `None` if they cannot be had.
    fn part<'a>(&'a self, range: Range<usize>, buffer: &'a mut Vec<u8>) -> Option<&'a [u8]>;

    /// A hint that `range` will not be wanted again soon.
    fn release(&self, _range: Range<usize>) {}
}

impl Bytes for &[u8] {
    fn part<'a>(&'a self, range: Range<usize>, _: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        self.get(range)
    }
}
