//! The kernel for grids of up to 64 bytes, such as the standard board. Each player's discs fit one `u64`, with a bit
//! for each byte of the grid.

use fearless_simd::{prelude::*, u64x8};

use super::scan::{GridLayout, LineEnding, Scan, Side};
use super::vector::{LOWER_CASE, Vector};
use crate::board::cells::{Board, Player};
use crate::board::geometry::{Coord, Direction, Line};

/// The number of fraction bits in `Masks::stride_reciprocal`.
const RECIPROCAL_BITS: u32 = 16;

/// What the one-word scan precomputes for a layout and a line length.
#[derive(Clone)]
pub struct Masks {
    stride: u32,
    /// `1 / stride` in fixed point. It turns a bit's index into its row without a division, which would dominate the
    /// scan.
    stride_reciprocal: u32,
    connect: u32,
    /// The bytes that must be cells, line feeds and carriage returns.
    cells: u64,
    line_feeds: u64,
    returns: u64,
    /// The shift from one cell to the next in each of the four directions, repeated for the second player.
    steps: [u64; 8],
    /// In the same order: all ones if a line in that direction fits on the board, and otherwise 0.
    fits: [u64; 8],
}

impl Masks {
    /// Returns `None` if the grid does not fit one word.
    pub fn new(layout: GridLayout, connect: usize) -> Option<Self> {
        let (size, stride) = (layout.size, layout.stride());
        if layout.span() > 64 || stride >= 64 {
            return None;
        }
        let row_starts = (0..size.rows).fold(0u64, |starts, row| starts | 1 << (row * stride));
        let line_feeds = row_starts >> 1;
        let fits = Direction::ALL.map(|direction| direction.fits(size, connect));
        Some(Self {
            stride: stride as u32,
            stride_reciprocal: (1u32 << RECIPROCAL_BITS).div_ceil(stride as u32),
            connect: connect.min(64) as u32,
            cells: row_starts * ((1 << size.cols) - 1),
            line_feeds,
            returns: if layout.ending == LineEnding::CrLf { line_feeds >> 1 } else { 0 },
            steps: std::array::from_fn(|lane| {
                if fits[lane % 4] { Direction::ALL[lane % 4].step(stride) as u64 } else { 0 }
            }),
            fits: std::array::from_fn(|lane| if fits[lane % 4] { u64::MAX } else { 0 }),
        })
    }

    /// Scans the grid at the start of `text`, or returns `None` if it is not clean.
    #[inline(always)]
    pub fn scan_text<S: Simd>(&self, simd: S, text: &[u8]) -> Option<Scan> {
        let chunk = Vector::load(simd, text);
        let empty = chunk.empty().to_bitmask() & self.cells;
        let taken = self.cells & !empty;
        let first = letter_at(text, taken);
        let first_discs = chunk.letter(first).to_bitmask() & taken;
        let second = letter_at(text, taken & !first_discs);
        let second_discs = chunk.letter(second).to_bitmask() & taken & !first_discs;

        let is_clean = (first_discs | second_discs == taken)
            & first.is_ascii_alphabetic()
            & second.is_ascii_alphabetic()
            & (self.line_feeds & !chunk.equal(b'\n').to_bitmask() == 0)
            & (self.returns & !chunk.equal(b'\r').to_bitmask() == 0);
        if !is_clean {
            return None;
        }
        Some(self.scan(simd, [first, second], [first_discs, second_discs]))
    }

    #[inline(always)]
    pub fn scan_board<S: Simd>(&self, simd: S, board: &Board) -> Scan {
        let (cells, [a, b]) = (Vector::load(simd, board.text()), Player::BOTH.map(Player::letter));
        self.scan(simd, [a, b], [cells.equal(a).to_bitmask(), cells.equal(b).to_bitmask()])
    }

    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, letters: [u8; 2], [a, b]: [u64; 2]) -> Scan {
        let starts = self.line_starts(simd, a, b);
        Scan {
            sides: [self.side(letters[0], a, &starts[..4]), self.side(letters[1], b, &starts[4..])],
            floating: (a | b) & ((self.cells & !(a | b)) >> self.stride) != 0,
        }
    }

    /// The first cells of all lines, for each player and direction at once.
    #[inline(always)]
    fn line_starts<S: Simd>(&self, simd: S, a: u64, b: u64) -> [u64; 8] {
        let mut starts =
            u64x8::load_array(simd, [a, a, a, a, b, b, b, b]) & u64x8::load_array(simd, self.fits);
        let mut shifts = u64x8::load_array(simd, self.steps);
        // Each round doubles the length of the runs whose first cells `starts` marks.
        let mut length = 1;
        while 2 * length <= self.connect {
            starts &= starts >> shifts;
            shifts += shifts;
            length *= 2;
        }
        if length < self.connect {
            starts &=
                starts >> (u64x8::load_array(simd, self.steps) * u64::from(self.connect - length));
        }
        starts.to_array()
    }

    /// Builds one player's result. `starts` marks the first cells of their lines in each of the four directions.
    #[inline(always)]
    fn side(&self, letter: u8, discs: u64, starts: &[u64]) -> Side {
        let any = starts[0] | starts[1] | starts[2] | starts[3];
        let (offset, lowest) = (any.trailing_zeros(), any & any.wrapping_neg());
        let directions = (0..4).fold(0u32, |directions, index| {
            directions | u32::from(starts[index] & lowest != 0) << index
        });
        let row = (offset * self.stride_reciprocal) >> RECIPROCAL_BITS;
        let start = Coord { row: row as usize, col: (offset - row * self.stride) as usize };
        let line =
            Line { start, direction: Direction::ALL[directions.trailing_zeros() as usize % 4] };
        Side {
            letter: letter & !LOWER_CASE,
            discs: discs.count_ones() as usize,
            line: (any != 0).then_some(line),
        }
    }
}

/// The byte at the lowest bit of `places`, or any letter if there is none.
#[inline(always)]
fn letter_at(text: &[u8], places: u64) -> u8 {
    if places == 0 { b'A' } else { text[places.trailing_zeros() as usize] }
}
