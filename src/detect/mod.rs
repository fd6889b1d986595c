//! Finding lines, disc counts and floating discs in one pass over a clean grid.
//!
//! A clean grid is lines of equal length that hold `.` and at most two letters. The kernel turns its
//! bytes into one bit string per letter. Line ends stay in as guard bits that no player owns, so a
//! run found by shifting never wraps round an edge.

mod bands;
#[cfg(any(test, feature = "internals"))]
pub mod plain;
mod planes;
#[cfg(test)]
mod tests;
mod word;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

pub use self::bands::Text;
use crate::board::{Board, Coord, EMPTY, Player, Size};
use crate::line::{Direction, Line};

/// The bit that tells an ASCII letter's lower case from its upper case.
const LOWER_CASE: u8 = 0x20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Lf,
    CrLf,
}

impl Ending {
    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Lf => b"\n",
            Self::CrLf => b"\r\n",
        }
    }
}

/// Where a clean grid's cells lie among its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: Size,
    pub ending: Ending,
}

impl Layout {
    /// Bytes from one row to the next.
    pub fn stride(self) -> usize {
        self.size.cols + self.ending.bytes().len()
    }

    /// Bytes from the first cell to the last, which leaves out the last line end.
    pub fn span(self) -> usize {
        (self.size.rows - 1) * self.stride() + self.size.cols
    }

    fn line_at(self, offset: usize, direction: Direction) -> Line {
        Line {
            start: Coord { row: offset / self.stride(), col: offset % self.stride() },
            direction,
        }
    }
}

/// What one letter has on a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Side {
    /// In upper case. It means nothing when `discs` is 0.
    pub letter: u8,
    pub discs: usize,
    /// Its first line in reading order.
    pub line: Option<Line>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scan {
    pub sides: [Side; 2],
    pub floating: bool,
}

impl Scan {
    pub fn discs(&self) -> usize {
        self.sides[0].discs + self.sides[1].discs
    }

    pub fn has_line(&self) -> bool {
        self.sides.iter().any(|side| side.line.is_some())
    }

    pub fn counts_are_off(&self) -> bool {
        self.sides[0].discs.abs_diff(self.sides[1].discs) > 1
    }
}

/// Scans a board. The sides are indexed by [`Player`].
pub fn scan(board: &Board, connect: usize) -> Scan {
    Scanner::new(Layout { size: board.size(), ending: Ending::Lf }, connect).scan_board(board)
}

/// The kernel, prepared for grids of one layout.
pub struct Scanner {
    layout: Layout,
    connect: usize,
    level: Level,
    /// Present if a whole grid fits one machine word.
    word: Option<word::Masks>,
}

impl Scanner {
    pub fn new(layout: Layout, connect: usize) -> Self {
        Self { layout, connect, level: Level::new(), word: word::Masks::new(layout, connect) }
    }

    /// Scans the grid at the start of `text`, or gives `None` if it is not clean.
    /// The sides come in the order in which their letters appear.
    pub fn scan(&self, text: &[u8]) -> Option<Scan> {
        let mut found = None;
        self.scan_each([text].into_iter(), |_, scan| found.replace(scan).is_none());
        found
    }

    /// Scans the grid at the start of each text and passes it to `accept` with its index, up to the first
    /// that is not clean or not accepted. Gives how many were accepted.
    ///
    /// `accept` is compiled into the vector loop, which spares a small board a third of its cost.
    #[inline(always)]
    pub fn scan_each<'a>(
        &self,
        texts: impl Iterator<Item = &'a [u8]>,
        mut accept: impl FnMut(usize, Scan) -> bool,
    ) -> usize {
        let span = self.layout.span();
        let texts = texts.take_while(|text| text.len() >= span);
        match &self.word {
            Some(masks) => dispatch!(self.level, simd => masks.scan_each(simd, texts, accept)),
            None => texts
                .enumerate()
                .take_while(|(index, text)| {
                    self.scan_in_bands(text).is_some_and(|scan| accept(*index, scan))
                })
                .count(),
        }
    }

    fn scan_board(&self, board: &Board) -> Scan {
        let scan = self.scan(board.text()).expect("a board is stored as a clean grid");
        let side = |player: Player| {
            let found = scan
                .sides
                .into_iter()
                .find(|side| side.discs > 0 && side.letter == player.letter());
            found.unwrap_or(Side { letter: player.letter(), ..Side::default() })
        };
        Scan { sides: Player::BOTH.map(side), ..scan }
    }
}

/// 64 bytes of a grid, answering questions with one bit per byte.
#[derive(Clone, Copy)]
struct Chunk<S: Simd>(u8x64<S>);

impl<S: Simd> Chunk<S> {
    /// Loads the start of `text`. Bytes past its end read as 0.
    #[inline(always)]
    fn load(simd: S, text: &[u8]) -> Self {
        if let Some(bytes) = text.first_chunk::<64>() {
            return Self(u8x64::load_array_ref(simd, bytes));
        }
        let mut padded = [0; 64];
        padded[..text.len()].copy_from_slice(text);
        Self(u8x64::load_array(simd, padded))
    }

    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        self.0.simd_eq(byte).to_bitmask()
    }

    #[inline(always)]
    fn empty(self) -> u64 {
        self.equal(EMPTY)
    }

    /// The bytes that are `letter` in either case.
    #[inline(always)]
    fn letter(self, letter: u8) -> u64 {
        (self.0 | LOWER_CASE).simd_eq(letter | LOWER_CASE).to_bitmask()
    }

    #[inline(always)]
    fn control(self) -> u64 {
        self.0.simd_lt(b' ').to_bitmask()
    }
}
