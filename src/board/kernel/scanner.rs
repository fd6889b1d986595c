//! The kernel's entry point. It chooses the one-word or the banded scan by the grid's size, and the SIMD instructions
//! by the processor.

use fearless_simd::{Level, dispatch};

use super::bands::{BAND_BYTES, Bands};
#[cfg(feature = "cli")]
use super::scan::Bytes;
use super::scan::{GridLayout, LineEnding, Scan, Side};
use super::word::Masks;
use crate::board::cells::{Board, Player};
use crate::board::geometry::Size;

/// Scans a board. The sides are indexed by [`Player`].
pub fn scan(board: &Board, connect: usize) -> Scan {
    Scanner::for_boards(board.size(), connect).scan_board(board)
}

/// The kernel, prepared for grids of one layout.
#[derive(Clone)]
pub struct Scanner {
    layout: GridLayout,
    connect: usize,
    pub(super) level: Level,
    pub(super) band_bytes: usize,
    /// Present if a whole grid fits one machine word.
    word: Option<Masks>,
}

impl Scanner {
    pub fn new(layout: GridLayout, connect: usize) -> Self {
        let connect = connect.max(1);
        Self {
            layout,
            connect,
            level: Level::new(),
            band_bytes: BAND_BYTES,
            word: Masks::new(layout, connect),
        }
    }

    pub fn for_boards(size: Size, connect: usize) -> Self {
        Self::new(GridLayout { size, ending: LineEnding::Lf }, connect)
    }

    /// The same scanner with other SIMD instructions than the processor's best.
    #[cfg(any(test, feature = "internals"))]
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    pub fn size(&self) -> Size {
        self.layout.size
    }

    pub fn connect(&self) -> usize {
        self.connect
    }

    /// Scans the grid at the start of `text`, or gives `None` if it is not clean.
    /// The sides come in the order in which their letters appear.
    #[inline(always)]
    pub fn scan(&self, text: &[u8]) -> Option<Scan> {
        if text.len() < self.layout.span() {
            return None;
        }
        match &self.word {
            Some(masks) => dispatch!(self.level, simd => masks.scan_text(simd, text)),
            None => self.bands().scan(&text),
        }
    }

    /// Scans the grids that start every `step` bytes of `text`, and calls `take` with the text from each grid on and
    /// its scan. Stops at a grid that is not clean, when `take` returns `false`, or when fewer than `step` or 64 bytes
    /// are left. Does nothing unless a grid fits one word.
    #[inline(always)]
    pub fn scan_each(
        &self,
        mut text: &[u8],
        step: usize,
        mut take: impl FnMut(&[u8], Scan) -> bool,
    ) {
        let Some(masks) = &self.word else { return };
        dispatch!(self.level, simd => {
            while text.len() >= step.max(64)
                && let Some(scan) = masks.scan_text(simd, text)
                && take(text, scan)
            {
                text = &text[step..];
            }
        });
    }

    /// Like [`Self::scan`], for text that the threads of the current rayon pool fetch band by band.
    #[cfg(feature = "cli")]
    pub fn scan_in_parallel(&self, text: &dyn Bytes) -> Option<Scan> {
        self.bands().scan_in_parallel(text)
    }

    fn bands(&self) -> Bands {
        Bands {
            layout: self.layout,
            connect: self.connect,
            level: self.level,
            band_bytes: self.band_bytes,
        }
    }

    /// Scans `board`, with the sides indexed by [`Player`]. The scanner must come from [`Self::for_boards`].
    #[inline]
    pub fn scan_board(&self, board: &Board) -> Scan {
        if let Some(masks) = &self.word {
            return dispatch!(self.level, simd => masks.scan_board(simd, board));
        }
        let scan = self.bands().scan(&board.text()).expect("a board is stored as a clean grid");
        let side = |player: Player| {
            let is_theirs = |side: &Side| side.discs > 0 && side.letter == player.letter();
            let found = scan.sides.into_iter().find(is_theirs);
            found.unwrap_or(Side { letter: player.letter(), ..Side::default() })
        };
        Scan { sides: Player::BOTH.map(side), ..scan }
    }
}
