//! [`Board`] and [`Player`], and a board as text for the library's API. Files are read by `format` instead.
//!
//! A board is any rectangle of cells, and need not be a position that a game can reach. It is stored as text, one line
//! for each row, which is the "clean grid" form that the kernel scans.

use std::fmt::{self, Write};
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use smallvec::SmallVec;

use super::geometry::{Coord, Size};

/// One of the two sides. Which symbol or colour it has is up to the caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Starts a [`Game`](crate::Game).
    A,
    /// Moves second in a [`Game`](crate::Game).
    B,
}

impl Player {
    /// Both players, in order.
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    /// Whose turn it is after this many moves, when `self` starts.
    #[must_use]
    pub fn after(self, moves: usize) -> Self {
        if moves.is_multiple_of(2) { self } else { self.other() }
    }

    /// The byte that stands for this player in [`Board::text`].
    pub(crate) fn letter(self) -> u8 {
        b'A' + self as u8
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

/// The byte for an empty cell, in [`Board::text`] and in clean grids.
pub const EMPTY: u8 = b'.';

/// A board's text is padded to at least this many bytes, so that the kernel can load a small one as one vector.
const VECTOR: usize = 64;

/// A rectangle of cells. Its discs may float, and both players may have a line.
///
/// It displays as rows of `.`, `A` and `B`, top row first, and parses from the same.
///
/// ```
/// let board: fourscan::Board = "..../.O../.XX.".parse()?;
/// assert_eq!(board.to_string(), "....\n.B..\n.AA.\n");
/// # Ok::<(), fourscan::BoardError>(())
/// ```
#[derive(PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// The rows as lines of `.`, `A` and `B`, padded with line feeds to [`VECTOR`] bytes. This is a clean grid, so the
    /// same kernel scans both files and boards.
    text: SmallVec<[u8; VECTOR]>,
}

// A derived `Clone` would copy the text byte by byte.
impl Clone for Board {
    #[inline]
    fn clone(&self) -> Self {
        let text = match <[u8; VECTOR]>::try_from(&self.text[..]) {
            Ok(inline) => SmallVec::from_buf(inline),
            Err(_) => SmallVec::from_slice(&self.text),
        };
        Self { size: self.size, text }
    }
}

impl Board {
    /// A board with no discs.
    ///
    /// # Panics
    ///
    /// If `size` has no cells.
    pub fn empty(size: Size) -> Self {
        Self::from_rows(size, |_, row| row.fill(EMPTY))
    }

    /// The board that has `cell(at)` at each place, asked for in reading order.
    ///
    /// ```
    /// use fourscan::{Board, Player, Size};
    ///
    /// let mine = [[0, 0, 0], [1, 2, 0]];
    /// let players = [None, Some(Player::A), Some(Player::B)];
    /// let board = Board::from_fn(Size { rows: 2, cols: 3 }, |at| players[mine[at.row][at.col]]);
    /// assert_eq!(board.to_string(), "...\nAB.\n");
    /// ```
    ///
    /// # Panics
    ///
    /// If `size` has no cells.
    pub fn from_fn(size: Size, mut cell: impl FnMut(Coord) -> Option<Player>) -> Self {
        Self::from_rows(size, |row, bytes| {
            for (col, byte) in bytes.iter_mut().enumerate() {
                *byte = Self::byte_for(cell(Coord { row, col }));
            }
        })
    }

    /// Builds a board row by row. `fill` gets each row's index and bytes, and must set them all by [`Self::byte_for`].
    #[inline]
    pub(crate) fn from_rows(size: Size, mut fill: impl FnMut(usize, &mut [u8])) -> Self {
        assert!(size.rows > 0 && size.cols > 0, "a {size} board has no cells");
        let mut text = match size.rows * (size.cols + 1) {
            ..=VECTOR => SmallVec::from_buf([b'\n'; VECTOR]),
            len => SmallVec::from_elem(b'\n', len),
        };
        let mut rest = &mut text[..];
        for row in 0..size.rows {
            fill(row, &mut rest[..size.cols]);
            rest = &mut rest[size.cols + 1..];
        }
        Self { size, text }
    }

    #[inline]
    pub(crate) fn byte_for(cell: Cell) -> u8 {
        cell.map_or(EMPTY, Player::letter)
    }

    /// Its height and width.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose disc lies at `at`, if any does.
    ///
    /// # Panics
    ///
    /// If `at` is not on the board.
    #[inline]
    pub fn get(&self, at: Coord) -> Option<Player> {
        self.get_at(self.index(at))
    }

    /// Puts a disc at `at`, or takes one away, whatever lies below it.
    ///
    /// ```
    /// use fourscan::{Board, Coord, Player, Size};
    ///
    /// let mut board = Board::empty(Size { rows: 1, cols: 3 });
    /// board.set(Coord { row: 0, col: 2 }, Some(Player::A));
    /// assert_eq!(board.to_string(), "..A\n");
    /// ```
    ///
    /// # Panics
    ///
    /// If `at` is not on the board.
    #[inline]
    pub fn set(&mut self, at: Coord, cell: Option<Player>) {
        let index = self.index(at);
        self.text[index] = Self::byte_for(cell);
    }

    /// The rows as lines of [`EMPTY`] and [`Player::letter`]. More line feeds may follow them.
    #[inline]
    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    /// Like [`Self::text`]. The caller must change only cells, to bytes from [`Self::byte_for`].
    #[inline]
    pub(crate) fn text_mut(&mut self) -> &mut [u8] {
        &mut self.text
    }

    /// The cell at an index into [`Self::text`] that is not a line's end.
    #[inline]
    pub(crate) fn get_at(&self, index: usize) -> Cell {
        match self.text[index] {
            EMPTY => None,
            letter if letter == Player::A.letter() => Some(Player::A),
            _ => Some(Player::B),
        }
    }

    /// How many discs each player has.
    pub(crate) fn disc_counts(&self) -> [usize; 2] {
        Player::BOTH.map(|player| memchr::memchr_iter(player.letter(), &self.text).count())
    }

    /// The player who made the first of `moves`, which are the columns that gave this board. `None` if there are none.
    pub(crate) fn starter(&self, moves: &[usize]) -> Option<Player> {
        self.get(Coord { row: self.size.rows - 1, col: *moves.first()? })
    }

    /// Gives each player the other's discs.
    pub(crate) fn swap_players(&mut self) {
        let [a, b] = Player::BOTH.map(Player::letter);
        self.text_mut()
            .iter_mut()
            .filter(|cell| [a, b].contains(cell))
            .for_each(|cell| *cell ^= a ^ b);
    }

    /// Where a disc that is dropped in `col` comes to rest. `None` if the column is full or off the board.
    pub(crate) fn landing(&self, col: usize) -> Option<Coord> {
        let rows = if col < self.size().cols { self.size().rows } else { 0 };
        (0..rows).map(|row| Coord { row, col }).take_while(|at| self.get(*at).is_none()).last()
    }

    /// Whether a disc lies at `at` with an empty cell right below it.
    pub(crate) fn floats(&self, at: Coord) -> bool {
        let below = Coord { row: at.row + 1, ..at };
        below.row < self.size.rows && self.get(at).is_some() && self.get(below).is_none()
    }

    /// The distance in [`Self::text`] from one row to the next.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.size.cols + 1
    }

    #[inline]
    pub(crate) fn index(&self, at: Coord) -> usize {
        assert!(at.row < self.size.rows && at.col < self.size.cols, "a cell is off the board");
        at.row * self.stride() + at.col
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = &self.text[..self.size.rows * self.stride()];
        rows.iter().try_for_each(|byte| f.write_char(char::from(*byte)))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({})", self.to_string().trim_end().replace('\n', "/"))
    }
}

/// Why a list of rows is not a board. Rows and columns count from 0.
///
/// ```
/// let error = "XO/X".parse::<fourscan::Board>().unwrap_err();
/// assert!(matches!(error, fourscan::BoardError::Ragged { row: 1, .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are no rows, or the first row has no cells.
    #[error("the board is empty")]
    Empty,
    /// A row is not as long as the first.
    #[error("row {row} has {found} cells, but row 0 has {expected}")]
    #[non_exhaustive]
    Ragged {
        /// The row that differs.
        row: usize,
        /// Its length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
    /// A cell is not `.` or one of the board's two letters. [`find_winner`](crate::find_winner) takes any two, but
    /// [`str::parse`] only A and B, X and O, or R and Y.
    #[error(
        "row {row}, column {col}: {found:?} is neither '.' nor one of the two letters that this board may have"
    )]
    #[non_exhaustive]
    Symbol {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        col: usize,
        /// What it holds.
        found: char,
    },
}

/// The usual pairs of letters. The first of each pair is the player who starts.
pub const USUAL_PAIRS: [[char; 2]; 3] = [['A', 'B'], ['X', 'O'], ['R', 'Y']];

/// Reads rows with line ends or `/` between them. A cell is `.`, or in either case one of `A` and `B`,
/// `X` and `O`, or `R` and `Y`, of which the first is [`Player::A`]. For anything else there is
/// [`read`](crate::read).
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let rows: Vec<_> = text.trim().split(['\n', '/']).map(str::trim).collect();
        let pair_of =
            |c: char| USUAL_PAIRS.into_iter().find(|pair| pair.contains(&c.to_ascii_uppercase()));
        let letters = text.chars().find_map(pair_of).unwrap_or(USUAL_PAIRS[0]);
        from_rows(&rows, &mut letters.to_vec())
    }
}

/// Builds a board from `rows`, top row first. `letters` holds the upper-case letters of players A and B. If it has
/// fewer than two, the missing ones are added as they appear.
pub fn from_rows(rows: &[impl AsRef<str>], letters: &mut Vec<char>) -> Result<Board, BoardError> {
    let cols = rows.first().map(|row| row.as_ref().len()).filter(|cols| *cols > 0);
    let cols = cols.ok_or(BoardError::Empty)?;
    for (row, text) in rows.iter().map(AsRef::as_ref).enumerate() {
        for (col, found) in text.chars().enumerate().filter(|(_, c)| *c != char::from(EMPTY)) {
            if !letters.contains(&found.to_ascii_uppercase()) {
                letters.push(found.to_ascii_uppercase());
            }
            if !found.is_ascii_alphabetic() || letters.len() > 2 {
                return Err(BoardError::Symbol { row, col, found });
            }
        }
        if text.len() != cols {
            return Err(BoardError::Ragged { row, found: text.len(), expected: cols });
        }
    }
    Ok(Board::from_fn(Size { rows: rows.len(), cols }, |at| {
        let letter = char::from(rows[at.row].as_ref().as_bytes()[at.col]).to_ascii_uppercase();
        letters.iter().position(|known| *known == letter).map(|index| Player::BOTH[index])
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_is_the_same_player_whatever_else_the_board_has() {
        for text in ["../B.", "..\r\no.\r\n", "\n  ..\n  Y.\n"] {
            assert_eq!(text.parse::<Board>().unwrap().to_string(), "..\nB.\n");
        }
        assert_eq!("XR".parse::<Board>(), Err(BoardError::Symbol { row: 0, col: 1, found: 'R' }));
    }
}
