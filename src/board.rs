//! A rectangle of cells, which need not be a position that anyone could have played.

use std::fmt;
use std::ops::{Index, IndexMut};

/// One of the two sides. Which symbol or colour it has is up to the caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    A,
    B,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    /// Who makes move number `ply`, counted from 0, when `self` starts.
    pub fn after(self, ply: usize) -> Self {
        if ply.is_multiple_of(2) { self } else { self.other() }
    }

    /// The byte that stands for this player in [`Board::text`].
    pub fn letter(self) -> u8 {
        [b'A', b'B'][self]
    }
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}

/// A disc, or `None` for an empty cell.
pub type Cell = Option<Player>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub const STANDARD: Self = Self { rows: 6, cols: 7 };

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

/// A cell's place, counted from 0 at the top left. Ordered as one reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Coord {
    pub row: usize,
    pub col: usize,
}

/// The byte for an empty cell, in [`Board::text`] and in clean grids.
pub const EMPTY: u8 = b'.';

/// One flat array of cells, stored as a clean grid so that files and boards share one kernel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    text: Vec<u8>,
}

impl Board {
    pub fn empty(size: Size) -> Self {
        let mut text = vec![EMPTY; size.rows * (size.cols + 1)];
        text.iter_mut().skip(size.cols).step_by(size.cols + 1).for_each(|end| *end = b'\n');
        Self { size, text }
    }

    pub fn from_fn(size: Size, mut cell: impl FnMut(Coord) -> Cell) -> Self {
        let mut board = Self::empty(size);
        for (row, line) in board.text.chunks_exact_mut(size.cols + 1).enumerate() {
            for (col, byte) in line[..size.cols].iter_mut().enumerate() {
                *byte = byte_for(cell(Coord { row, col }));
            }
        }
        board
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The rows as lines of [`EMPTY`] and [`Player::letter`], each ending in a line feed.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn get(&self, at: Coord) -> Cell {
        self.get_at(self.index(at))
    }

    /// The cell at an index into [`Self::text`] that is not a line's end.
    pub fn get_at(&self, index: usize) -> Cell {
        match self.text[index] {
            EMPTY => None,
            letter if letter == Player::A.letter() => Some(Player::A),
            _ => Some(Player::B),
        }
    }

    pub fn set(&mut self, at: Coord, cell: Cell) {
        let index = self.index(at);
        self.text[index] = byte_for(cell);
    }

    /// Whether a disc lies at `at` with an empty cell right below it.
    pub fn floats(&self, at: Coord) -> bool {
        let below = Coord { row: at.row + 1, ..at };
        below.row < self.size.rows && self.get(at).is_some() && self.get(below).is_none()
    }

    /// The distance in [`Self::text`] from one row to the next.
    pub fn stride(&self) -> usize {
        self.size.cols + 1
    }

    pub fn index(&self, at: Coord) -> usize {
        debug_assert!(at.row < self.size.rows && at.col < self.size.cols);
        at.row * self.stride() + at.col
    }
}

#[inline]
fn byte_for(cell: Cell) -> u8 {
    [Player::A.letter(), Player::B.letter(), EMPTY][cell.map_or(2, |player| player as usize)]
}
