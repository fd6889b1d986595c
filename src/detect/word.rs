//! The kernel for grids of up to 64 bytes, the standard board among them: one word per player.

use fearless_simd::Simd;

use super::{Chunk, Ending, LOWER_CASE, Layout, Scan, Side};
use crate::board::Coord;
use crate::line::{Direction, Line};

pub struct Masks {
    stride: u32,
    /// Turns a bit's index into its row by a multiplication, as division would dominate the scan.
    stride_reciprocal: u32,
    connect: u32,
    cells: u64,
    line_feeds: u64,
    returns: u64,
    /// The shift from one cell to the next, and all ones if a line fits that way, by direction.
    steps: [u32; 4],
    fits: [u64; 4],
}

impl Masks {
    pub fn new(layout: Layout, connect: usize) -> Option<Self> {
        let (size, stride) = (layout.size, layout.stride());
        if layout.span() > 64 || stride >= 64 {
            return None;
        }
        let row_starts = (0..size.rows).fold(0u64, |starts, row| starts | 1 << (row * stride));
        let line_feeds = row_starts >> 1;
        let fits = Direction::ALL.map(|direction| direction.fits(size, connect));
        Some(Self {
            stride: stride as u32,
            stride_reciprocal: (1u32 << 16).div_ceil(stride as u32),
            connect: connect.min(64) as u32,
            cells: row_starts * ((1 << size.cols) - 1),
            line_feeds,
            returns: if layout.ending == Ending::CrLf { line_feeds >> 1 } else { 0 },
            steps: std::array::from_fn(|way| {
                if fits[way] { Direction::ALL[way].step(stride) as u32 } else { 0 }
            }),
            fits: fits.map(|fits| if fits { u64::MAX } else { 0 }),
        })
    }

    #[inline(always)]
    pub fn scan<S: Simd>(&self, simd: S, text: &[u8]) -> Option<Scan> {
        let chunk = Chunk::load(simd, text);
        let empty = chunk.empty() & self.cells;
        let taken = self.cells & !empty;
        let first = letter_at(text, taken);
        let first_discs = chunk.letter(first) & taken;
        let second = letter_at(text, taken & !first_discs);
        let second_discs = chunk.letter(second) & taken & !first_discs;

        let is_clean = (first_discs | second_discs == taken)
            & first.is_ascii_alphabetic()
            & second.is_ascii_alphabetic()
            & (self.line_feeds & !chunk.equal(b'\n') == 0)
            & (self.returns & !chunk.equal(b'\r') == 0);
        if !is_clean {
            return None;
        }
        Some(Scan {
            sides: [self.side(first, first_discs), self.side(second, second_discs)],
            floating: taken & (empty >> self.stride) != 0,
        })
    }

    #[inline(always)]
    fn side(&self, letter: u8, discs: u64) -> Side {
        // Each round doubles the length of the runs whose first cells `starts` marks.
        let mut starts = self.fits.map(|fits| discs & fits);
        let mut length = 1;
        while length < self.connect {
            let more = length.min(self.connect - length);
            for (starts, step) in starts.iter_mut().zip(self.steps) {
                *starts &= *starts >> (more * step);
            }
            length += more;
        }
        let any = starts[0] | starts[1] | starts[2] | starts[3];
        let (offset, lowest) = (any.trailing_zeros(), any & any.wrapping_neg());
        let ways =
            (0..4).fold(0u32, |ways, way| ways | u32::from(starts[way] & lowest != 0) << way);
        let row = (offset * self.stride_reciprocal) >> 16;
        let start = Coord { row: row as usize, col: (offset - row * self.stride) as usize };
        let line = Line { start, direction: Direction::ALL[ways.trailing_zeros() as usize % 4] };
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
