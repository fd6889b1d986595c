//! The kernel for grids of any size. It makes a "plane" for each player, a long bit string with one bit for each byte
//! of the grid, and searches it for lines 512 bits at a time.

use fearless_simd::{prelude::*, u64x8};

use super::scan::{GridLayout, LineEnding, Scan, Side};
use super::vector::{LOWER_CASE, Vector};
use crate::board::line::{Direction, Line};

/// Words in one vector.
const LANES: usize = 8;

/// Zero words after each plane, so that a shifted vector can be loaded from any bit in it.
const PADDING: usize = 2 * LANES;

/// A bit string per player, with a bit for every byte of the grid. Reused from grid to grid.
#[derive(Default)]
pub struct Planes([Vec<u64>; 2]);

impl Planes {
    /// Scans `text`, which is exactly one grid, or returns `None` if it is not clean. Only discs in the first
    /// `own_rows` rows are counted, and a letter that appears only below them is not reported.
    #[inline(always)]
    pub fn scan<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        layout: GridLayout,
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
    fn fill<S: Simd>(&mut self, simd: S, text: &[u8], layout: GridLayout) -> Option<[u8; 2]> {
        let words = text.len().div_ceil(64);
        for plane in &mut self.0 {
            plane.resize(words + PADDING, 0);
            plane[words..].fill(0);
        }
        let [first, second] = &mut self.0;
        let letters = find_letters(simd, text)?;
        let mut cells = 0;

        let (whole, rest) = text.as_chunks::<64>();
        for ((bytes, first), second) in whole.iter().zip(first.iter_mut()).zip(second.iter_mut()) {
            [*first, *second] = discs(Vector::load(simd, bytes), letters, &mut cells);
        }
        if !rest.is_empty() {
            [first[words - 1], second[words - 1]] =
                discs(Vector::load(simd, rest), letters, &mut cells);
        }

        // If every line end is in place and the count of valid cells is complete, there can be no other byte.
        let mut rows = text.chunks_exact(layout.stride());
        let has_line_ends = match layout.ending {
            LineEnding::Lf => rows.all(|row| matches!(row, [.., b'\n'])),
            LineEnding::CrLf => rows.all(|row| matches!(row, [.., b'\r', b'\n'])),
        };
        (has_line_ends && cells == layout.size.cells()).then_some(letters)
    }

    #[inline(always)]
    fn has_floating_disc<S: Simd>(&self, simd: S, layout: GridLayout) -> bool {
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

/// The first two distinct letters in `text`, in upper case, or `None` if a character other than `.` or a control
/// character comes before them. If there are fewer than two, letters that do not occur fill the gaps.
#[inline(always)]
fn find_letters<S: Simd>(simd: S, text: &[u8]) -> Option<[u8; 2]> {
    let mut first = None;
    for bytes in text.chunks(64) {
        let chunk = Vector::load(simd, bytes);
        let mut marks = !(chunk.empty() | chunk.control());
        if let Some(first) = first {
            marks &= !chunk.letter(first);
        }
        while marks != 0 {
            let letter = Some(*bytes.get(marks.trailing_zeros() as usize)?)
                .filter(u8::is_ascii_alphabetic)?
                & !LOWER_CASE;
            match first.replace(letter) {
                Some(first) => return Some([first, letter]).filter(|_| first != letter),
                None => marks &= !chunk.letter(letter),
            }
        }
    }
    let first = first.unwrap_or(b'A');
    Some([first, if first == b'Z' { b'A' } else { b'Z' }])
}

/// Each letter's bits in `chunk`. Adds to `cells` how many of its bytes are those letters or empty.
#[inline(always)]
fn discs<S: Simd>(chunk: Vector<S>, letters: [u8; 2], cells: &mut usize) -> [u64; 2] {
    let (first, second) = (chunk.letter(letters[0]), chunk.letter(letters[1]));
    *cells += (first | second | chunk.empty()).count_ones() as usize;
    [first, second]
}

/// The first line of `connect` set bits in `plane`, in reading order.
#[inline(always)]
fn first_line<S: Simd>(simd: S, plane: &[u64], layout: GridLayout, connect: usize) -> Option<Line> {
    let mut first: Option<(usize, Direction)> = None;
    for direction in Direction::ALL {
        if !direction.fits(layout.size, connect) {
            continue;
        }
        let step = direction.step(layout.stride());
        let room = layout.span() - (connect - 1) * step;
        let before = first.map_or(room, |(offset, _)| offset.min(room));
        let found = match connect {
            4 => first_four(simd, plane, before, step),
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

/// [`first_run`] for four in a row, with no bounds checks in its loop.
#[inline(always)]
fn first_four<S: Simd>(simd: S, plane: &[u64], before: usize, step: usize) -> Option<usize> {
    let vectors = before.div_ceil(64 * LANES);
    let firsts = &plane.as_chunks::<LANES>().0[..vectors];
    let [second, third, fourth] = [
        Shifted::new(plane, step, vectors),
        Shifted::new(plane, 2 * step, vectors),
        Shifted::new(plane, 3 * step, vectors),
    ];
    for (vector, first) in firsts.iter().enumerate() {
        let starts = u64x8::load_array_ref(simd, first)
            & second.get(simd, vector)
            & third.get(simd, vector)
            & fourth.get(simd, vector);
        if let Some(bit) = lowest_bit(starts) {
            return Some(vector * 64 * LANES + bit).filter(|offset| *offset < before);
        }
    }
    None
}

/// A view of a plane that starts at any bit offset, and is read as whole vectors.
struct Shifted<'a> {
    low: &'a [[u64; LANES]],
    high: &'a [[u64; LANES]],
    shift: u32,
}

impl<'a> Shifted<'a> {
    #[inline(always)]
    fn new(plane: &'a [u64], offset: usize, vectors: usize) -> Self {
        let from = |word: usize| &plane[word..].as_chunks().0[..vectors];
        // If `offset` is a multiple of 64, both halves are the same word, which avoids an invalid shift by 64.
        Self {
            low: from(offset / 64),
            high: from(offset.div_ceil(64)),
            shift: (offset % 64) as u32,
        }
    }

    #[inline(always)]
    fn get<S: Simd>(&self, simd: S, vector: usize) -> u64x8<S> {
        let (low, high) = (
            u64x8::load_array_ref(simd, &self.low[vector]),
            u64x8::load_array_ref(simd, &self.high[vector]),
        );
        (low >> self.shift) | (high << (self.shift.wrapping_neg() % 64))
    }
}

/// The 512 bits of `plane` that start at bit `offset`.
#[inline(always)]
fn load<S: Simd>(simd: S, plane: &[u64], offset: usize) -> u64x8<S> {
    Shifted::new(plane, offset, 1).get(simd, 0)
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
