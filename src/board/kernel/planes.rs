//! The kernel for grids of any size. It makes a [`Plane`] for each player, and searches it for lines 512 cells at a
//! time.

use fearless_simd::{mask8x64, prelude::*, u8x64, u64x8};

use super::plane::{Plane, STRIPES, is_zero, ones};
use super::scan::{GridLayout, LineEnding, Scan, Side};
use super::vector::{BLOCK_BYTES, LOWER_CASE, Vector, padded};
use crate::board::line::{Direction, Line};

/// A plane for each player. Reused from grid to grid.
#[derive(Default)]
pub struct Planes([Plane; 2]);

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
        let letters = find_letters(simd, text)?;
        let cells = self.fill(simd, text, letters, reach(layout, connect));
        // If every line end is in place and the count of valid cells is complete, there can be no other byte.
        if cells != layout.size.cells() || !has_line_ends(text, layout) {
            return None;
        }
        let own_bytes = (own_rows * layout.stride()).min(text.len());
        let mut scan = Scan { floating: self.has_floating_disc(simd, layout), ..Scan::default() };
        for ((side, plane), letter) in scan.sides.iter_mut().zip(&self.0).zip(letters) {
            let discs = plane.count_before(simd, own_bytes);
            if discs > 0 {
                *side = Side { letter, discs, line: first_line(simd, plane, layout, connect) };
            }
        }
        Some(scan)
    }

    /// Sets the planes from `text`, and returns how many of its bytes are one of `letters` or an empty cell.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, text: &[u8], letters: [u8; 2], reach: usize) -> usize {
        let [firsts, seconds] = &mut self.0;
        let (firsts, seconds) = (firsts.reset(text.len(), reach), seconds.reset(text.len(), reach));
        let stripe_blocks = firsts.len();
        // The end is padded beforehand, because a call in the loop would push its vectors out of their registers.
        let (whole, rest) = text.as_chunks();
        let ends = [padded(rest), [0; BLOCK_BYTES]];
        let text_block =
            |index| whole.get(index).unwrap_or(&ends[usize::from(index > whole.len())]);

        let mut cells = u64x8::splat(simd, 0);
        for (block, (first_out, second_out)) in firsts.iter_mut().zip(seconds).enumerate() {
            let [mut first, mut second, mut empty] = [u8x64::splat(simd, 0); 3];
            for stripe in (0..STRIPES).rev() {
                let chunk = Vector::load(simd, text_block(stripe * stripe_blocks + block));
                first = push_bit(first, chunk.letter(letters[0]));
                second = push_bit(second, chunk.letter(letters[1]));
                empty = push_bit(empty, chunk.empty());
            }
            (*first_out, *second_out) = (first.to_array(), second.to_array());
            cells += ones(first | second | empty);
        }
        for plane in &mut self.0 {
            plane.fill_margin(simd);
        }
        cells.reduce_sum() as usize
    }

    #[inline(always)]
    fn has_floating_disc<S: Simd>(&self, simd: S, layout: GridLayout) -> bool {
        let ([first, second], stride) = (&self.0, layout.stride());
        let (here, below) =
            ([first.ahead(0), second.ahead(0)], [first.ahead(stride), second.ahead(stride)]);
        let first_floating = first.first_marked(
            #[inline(always)]
            |block| {
                let taken = here[0].load(simd, block) | here[1].load(simd, block);
                taken & !(below[0].load(simd, block) | below[1].load(simd, block))
            },
        );
        // The last row has nothing below it either.
        first_floating.is_some_and(|offset| offset < (layout.size.rows - 1) * stride)
    }
}

/// How many bytes past a cell the scan looks: to the cell below it, or to the end of a line that starts there.
fn reach(layout: GridLayout, connect: usize) -> usize {
    let longest = steps(layout, connect).into_iter().flatten().max().unwrap_or(0);
    layout.stride().max((connect - 1) * longest)
}

/// The bytes from one cell to the next in each of [`Direction::ALL`], or `None` where no line fits on the grid.
#[inline(always)]
fn steps(layout: GridLayout, connect: usize) -> [Option<usize>; 4] {
    Direction::ALL.map(|direction| {
        direction.fits(layout.size, connect).then(|| direction.step(layout.stride()))
    })
}

fn has_line_ends(text: &[u8], layout: GridLayout) -> bool {
    let mut rows = text.chunks_exact(layout.stride());
    match layout.ending {
        LineEnding::Lf => rows.all(|row| matches!(row, [.., b'\n'])),
        LineEnding::CrLf => rows.all(|row| matches!(row, [.., b'\r', b'\n'])),
    }
}

/// The first two distinct letters in `text`, in upper case, or `None` if a character other than `.` or a control
/// character comes before them. If there are fewer than two, letters that do not occur fill the gaps.
#[inline(always)]
fn find_letters<S: Simd>(simd: S, text: &[u8]) -> Option<[u8; 2]> {
    let mut first = None;
    for bytes in text.chunks(BLOCK_BYTES) {
        let chunk = Vector::load(simd, bytes);
        let mut marks = !((chunk.empty() | chunk.control()).to_bitmask());
        if let Some(first) = first {
            marks &= !chunk.letter(first).to_bitmask();
        }
        while marks != 0 {
            let letter = Some(*bytes.get(marks.trailing_zeros() as usize)?)
                .filter(u8::is_ascii_alphabetic)?
                & !LOWER_CASE;
            match first.replace(letter) {
                Some(first) => return Some([first, letter]).filter(|_| first != letter),
                None => marks &= !chunk.letter(letter).to_bitmask(),
            }
        }
    }
    let first = first.unwrap_or(b'A');
    Some([first, if first == b'Z' { b'A' } else { b'Z' }])
}

/// Moves each byte of `bits` up by one bit, and sets its lowest from `mask`.
#[inline(always)]
fn push_bit<S: Simd>(bits: u8x64<S>, mask: mask8x64<S>) -> u8x64<S> {
    // A true lane is -1.
    bits + bits - mask.to_vector().bitcast::<u8x64<S>>()
}

/// The first line of `connect` discs in `plane`, in reading order.
#[inline(always)]
fn first_line<S: Simd>(simd: S, plane: &Plane, layout: GridLayout, connect: usize) -> Option<Line> {
    let steps = steps(layout, connect);
    let offset = match (connect, steps) {
        (4, [Some(a), Some(b), Some(c), Some(d)]) => first_four(simd, plane, [a, b, c, d]),
        _ => first_run(simd, plane, steps, connect),
    }?;
    // The search merges the four directions, which is cheaper than telling them apart in every block.
    let is_line = |step| (1..connect).all(|cell| plane.has(offset + cell * step));
    let direction = steps.iter().position(|step| step.is_some_and(is_line))?;
    Some(layout.line_at(offset, Direction::ALL[direction]))
}

/// The lowest offset that starts `length` discs lying one of `steps` apart.
#[inline(always)]
fn first_run<S: Simd>(
    simd: S,
    plane: &Plane,
    steps: [Option<usize>; 4],
    length: usize,
) -> Option<usize> {
    plane.first_marked(
        #[inline(always)]
        |block| {
            let mut starts = u8x64::splat(simd, 0);
            for step in steps.iter().flatten() {
                let mut run = plane.ahead(0).load(simd, block);
                for cell in 1..length {
                    run &= plane.ahead(cell * step).load(simd, block);
                    if cell % 8 == 0 && is_zero(run) {
                        break;
                    }
                }
                starts |= run;
            }
            starts
        },
    )
}

/// [`first_run`] for four in a row in all four directions, unrolled and with no bounds checks in its loop.
#[inline(always)]
fn first_four<S: Simd>(simd: S, plane: &Plane, steps: [usize; 4]) -> Option<usize> {
    let discs = plane.ahead(0);
    let mut lines = [[discs; 3]; 4];
    for (line, step) in lines.iter_mut().zip(steps) {
        *line = [plane.ahead(step), plane.ahead(2 * step), plane.ahead(3 * step)];
    }
    plane.first_marked(
        #[inline(always)]
        |block| {
            let mut threes = u8x64::splat(simd, 0);
            for [second, third, fourth] in &lines {
                threes |=
                    second.load(simd, block) & third.load(simd, block) & fourth.load(simd, block);
            }
            discs.load(simd, block) & threes
        },
    )
}
