//! The kernel for grids of any size: one long bit string per player, searched 512 bits at a time.

use fearless_simd::{prelude::*, u64x8};

use super::{Chunk, LOWER_CASE, Layout, Scan, Side};
use crate::line::{Direction, Line};

/// Words in one vector.
const LANES: usize = 8;

/// Zero words after each plane, so that a shifted vector can be loaded from any bit in it.
const PADDING: usize = 2 * LANES;

/// A bit string per player, with a bit for every byte of the grid. Reused from grid to grid.
#[derive(Default)]
pub struct Planes([Vec<u64>; 2]);

impl Planes {
    /// Scans `text`, which is exactly one grid. Only discs in the first `own_rows` rows are counted.
    /// A letter that appears only below them is not reported.
    #[inline(always)]
    pub fn scan<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        layout: Layout,
        own_rows: usize,
        connect: usize,
    ) -> Option<Scan> {
        let letters = self.fill(simd, text, layout)?;
        let own_bits = (own_rows * layout.stride()).min(text.len());
        let mut scan = Scan { floating: self.has_floating_disc(simd, layout), ..Scan::default() };
        for ((side, plane), letter) in scan.sides.iter_mut().zip(&self.0).zip(letters) {
            let discs = count_ones(plane, own_bits);
            if discs > 0 {
                *side = Side { letter, discs, line: first_line(simd, plane, layout, connect) };
            }
        }
        Some(scan)
    }

    /// Sets the planes from `text` and gives their letters, or `None` if the grid is not clean.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, text: &[u8], layout: Layout) -> Option<[u8; 2]> {
        let words = text.len().div_ceil(64);
        for plane in &mut self.0 {
            plane.resize(words + PADDING, 0);
            plane[words..].fill(0);
        }
        let [first, second] = &mut self.0;
        let mut letters = Letters::default();
        let mut controls = 0;
        let (whole, rest) = text.as_chunks::<64>();
        for ((bytes, first), second) in whole.iter().zip(first.iter_mut()).zip(second.iter_mut()) {
            let chunk = Chunk::load(simd, bytes);
            controls += chunk.control().count_ones() as usize;
            [*first, *second] = letters.discs(chunk, bytes)?;
        }
        if !rest.is_empty() {
            let chunk = Chunk::load(simd, rest);
            controls += chunk.control().count_ones() as usize - (64 - rest.len());
            [first[words - 1], second[words - 1]] = letters.discs(chunk, rest)?;
        }

        // With every line end in its place, a matching count leaves no control byte for a cell.
        let mut ends_in_place = true;
        for row in 0..layout.size.rows - 1 {
            ends_in_place &=
                layout.ending.starts(&text[row * layout.stride() + layout.size.cols..]);
        }
        (ends_in_place && controls == text.len() - layout.size.cells())
            .then_some(letters.upper_case)
    }

    #[inline(always)]
    fn has_floating_disc<S: Simd>(&self, simd: S, layout: Layout) -> bool {
        let [first, second] = &self.0;
        let stride = layout.stride();
        let above_last_row = (layout.size.rows - 1) * stride;
        for start in (0..above_last_row).step_by(64 * LANES) {
            let taken = load(simd, first, start) | load(simd, second, start);
            let below = load(simd, first, start + stride) | load(simd, second, start + stride);
            if let Some(bit) = lowest_bit(taken & !below) {
                return start + bit < above_last_row;
            }
        }
        false
    }
}

/// The letters met so far.
#[derive(Default)]
struct Letters {
    upper_case: [u8; 2],
    /// All ones for each letter met.
    met: [u64; 2],
}

impl Letters {
    /// Each letter's bits in `chunk`, or `None` if it holds a third letter or some other mark.
    #[inline(always)]
    fn discs<S: Simd>(&mut self, chunk: Chunk<S>, bytes: &[u8]) -> Option<[u64; 2]> {
        let not_discs = chunk.empty() | chunk.control();
        loop {
            let first = chunk.letter(self.upper_case[0]) & self.met[0];
            let second = chunk.letter(self.upper_case[1]) & self.met[1];
            let unknown = !(not_discs | first | second);
            if unknown == 0 {
                return Some([first, second]);
            }
            let byte = bytes[unknown.trailing_zeros() as usize];
            match self.met {
                _ if !byte.is_ascii_alphabetic() => return None,
                [0, _] => (self.upper_case[0], self.met[0]) = (byte & !LOWER_CASE, u64::MAX),
                [_, 0] => (self.upper_case[1], self.met[1]) = (byte & !LOWER_CASE, u64::MAX),
                _ => return None,
            }
        }
    }
}

#[inline(always)]
fn first_line<S: Simd>(simd: S, plane: &[u64], layout: Layout, connect: usize) -> Option<Line> {
    let mut first: Option<(usize, Direction)> = None;
    for direction in Direction::ALL {
        if !direction.fits(layout.size, connect) {
            continue;
        }
        let step = direction.step(layout.stride());
        let room = layout.span() - (connect - 1) * step;
        let before = first.map_or(room, |(offset, _)| offset.min(room));
        // The literal lets the compiler unroll the usual game.
        let found = match connect {
            4 => first_run(simd, plane, before, step, 4),
            _ => first_run(simd, plane, before, step, connect),
        };
        if let Some(offset) = found {
            first = Some((offset, direction));
        }
    }
    first.map(|(offset, direction)| layout.line_at(offset, direction))
}

/// The lowest offset under `before` that starts `length` set bits lying `step` apart.
#[inline(always)]
fn first_run<S: Simd>(
    simd: S,
    plane: &[u64],
    before: usize,
    step: usize,
    length: usize,
) -> Option<usize> {
    for vector in 0..before.div_ceil(64 * LANES) {
        let word = vector * LANES;
        let mut starts = u64x8::from_slice(simd, &plane[word..word + LANES]);
        for cell in 1..length {
            starts &= load(simd, &plane[word..], cell * step);
            if cell % 8 == 0 && is_zero(starts) {
                break;
            }
        }
        if let Some(bit) = lowest_bit(starts) {
            return Some(word * 64 + bit).filter(|offset| *offset < before);
        }
    }
    None
}

/// The 512 bits of `plane` that start at bit `offset`.
#[inline(always)]
fn load<S: Simd>(simd: S, plane: &[u64], offset: usize) -> u64x8<S> {
    let (words, shift) = (&plane[offset / 64..][..=LANES], (offset % 64) as u32);
    let (low, high) =
        (u64x8::from_slice(simd, &words[..LANES]), u64x8::from_slice(simd, &words[1..]));
    // In two steps, because a shift by 64 is not defined.
    (low >> shift) | ((high << 1) << (63 - shift))
}

#[inline(always)]
fn is_zero<S: Simd>(bits: u64x8<S>) -> bool {
    bits.simd_eq(0).all_true()
}

#[inline(always)]
fn lowest_bit<S: Simd>(bits: u64x8<S>) -> Option<usize> {
    if is_zero(bits) {
        return None;
    }
    let lane = bits.iter().position(|word| *word != 0)?;
    Some(lane * 64 + bits[lane].trailing_zeros() as usize)
}

/// How many of the first `bits` bits are set.
#[inline(always)]
fn count_ones(plane: &[u64], bits: usize) -> usize {
    let mut count = (plane[bits / 64] & ((1 << (bits % 64)) - 1)).count_ones() as usize;
    for word in &plane[..bits / 64] {
        count += word.count_ones() as usize;
    }
    count
}
