//! The kernel for grids of any size. It makes a [`Plane`] for each player, and searches it for lines 512 cells at a time.
//!
//! A plane has a bit for each byte of a grid, laid out so that a step along a line takes no shift. The grid's text is
//! cut into eight stripes of equal length, which are laid on top of each other: bit `s` of the plane's byte `i` stands
//! for byte `i` of stripe `s`. The cell that is `step` further on in the text is then the same bit, `step` bytes further
//! on in the plane, so one unaligned load fetches a neighbour of 512 cells.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u64x8};

use super::scan::{GridLayout, LineEnding, Scan, Side};
use super::vector::{BLOCK_BYTES, Block, LOWER_CASE, Vector, padded};
use crate::board::geometry::{Direction, Line};

/// One stripe for each bit of a byte.
const STRIPES: usize = u8::BITS as usize;

/// The places of one player's discs. Reused from grid to grid.
#[derive(Default)]
pub struct Plane {
    /// The stripes, and then a margin in which each goes on into the next.
    blocks: Vec<Block>,
    stripe_blocks: usize,
}

impl Plane {
    /// Makes room for a text of `len` bytes, with a margin of `reach`. The caller sets all the blocks that this
    /// returns, with zeros past the end of the text, and then calls [`Self::fill_margin`].
    #[inline(always)]
    pub fn reset(&mut self, len: usize, reach: usize) -> &mut [Block] {
        self.stripe_blocks = len.div_ceil(STRIPES * BLOCK_BYTES);
        self.blocks.resize(self.stripe_blocks + reach.div_ceil(BLOCK_BYTES), [0; BLOCK_BYTES]);
        &mut self.blocks[..self.stripe_blocks]
    }

    /// Continues each stripe with the next, which is one bit higher, and the last stripe with zeros.
    #[inline(always)]
    pub fn fill_margin<S: Simd>(&mut self, simd: S) {
        let blocks = &mut self.blocks[..];
        for (from, to) in (self.stripe_blocks..blocks.len()).enumerate() {
            blocks[to] = (u8x64::load_array(simd, blocks[from]) >> 1).to_array();
        }
    }

    /// The plane with each cell replaced by the one `distance` further on in the text, which must be within reach.
    #[inline(always)]
    pub fn ahead(&self, distance: usize) -> View<'_> {
        View(&self.blocks.as_flattened()[distance..].as_chunks().0[..self.stripe_blocks])
    }

    /// Whether a disc lies at byte `offset` of the text.
    #[inline(always)]
    pub fn has(&self, offset: usize) -> bool {
        let (stripe, place) = (offset / self.stripe_bytes(), offset % self.stripe_bytes());
        stripe < STRIPES && (self.blocks.as_flattened()[place] >> stripe) & 1 != 0
    }

    /// How many discs lie before byte `end` of the text.
    #[inline(always)]
    pub fn count_before<S: Simd>(&self, simd: S, end: usize) -> usize {
        let (stripe, place) = (end / self.stripe_bytes(), end % self.stripe_bytes());
        // The stripe in which `end` lies counts only to the left of it.
        let (left, right) = self.blocks[..self.stripe_blocks].split_at(place / BLOCK_BYTES);
        let in_cut_block =
            lanes(u8x64::load_array(simd, right[0]), stripe) & ((1 << (place % BLOCK_BYTES)) - 1);
        count(simd, left, stripes_before(stripe + 1))
            + count(simd, right, stripes_before(stripe))
            + in_cut_block.count_ones() as usize
    }

    /// The offset in the text of the first cell that is marked. `marks` gives a bit for each cell of one block.
    #[inline(always)]
    pub fn first_marked<S: Simd>(&self, marks: impl Fn(usize) -> u8x64<S>) -> Option<usize> {
        let (mut first, mut wanted) = (None, stripes_before(STRIPES));
        for block in 0..self.stripe_blocks {
            let marks = marks(block) & wanted;
            if is_zero(marks) {
                continue;
            }
            let stripe = marks.iter().fold(0, |any, byte| any | byte).trailing_zeros() as usize;
            let lane = lanes(marks, stripe).trailing_zeros() as usize;
            first = Some(stripe * self.stripe_bytes() + block * BLOCK_BYTES + lane);
            // In later blocks, only an earlier stripe can hold an earlier cell.
            wanted = stripes_before(stripe);
            if wanted == 0 {
                break;
            }
        }
        first
    }

    fn stripe_bytes(&self) -> usize {
        self.stripe_blocks * BLOCK_BYTES
    }
}

/// A plane, seen from some distance into it. All views of a plane are equally long, so a loop over several needs no
/// bounds checks.
#[derive(Clone, Copy)]
pub struct View<'a>(&'a [Block]);

impl View<'_> {
    #[inline(always)]
    pub fn load<S: Simd>(self, simd: S, block: usize) -> u8x64<S> {
        u8x64::load_array_ref(simd, &self.0[block])
    }
}

/// The bits of a plane's byte that belong to the stripes before `stripe`.
fn stripes_before(stripe: usize) -> u8 {
    ((1u32 << stripe) - 1) as u8
}

/// The 64 bits of one stripe in a block, or zeros for the stripe after the last.
#[inline(always)]
fn lanes<S: Simd>(block: u8x64<S>, stripe: usize) -> u64 {
    (block & (1u32 << stripe) as u8).simd_ne(0).to_bitmask()
}

/// How many of the bits `stripes` are set in all the bytes of `blocks`.
#[inline(always)]
fn count<S: Simd>(simd: S, blocks: &[Block], stripes: u8) -> usize {
    let mut counts = u64x8::splat(simd, 0);
    for block in blocks {
        counts += ones(u8x64::load_array_ref(simd, block) & stripes);
    }
    counts.reduce_sum() as usize
}

/// Counts that add up to the number of set bits.
#[inline(always)]
pub fn ones<S: Simd>(bits: u8x64<S>) -> u64x8<S> {
    bits.bitcast::<u64x8<S>>().count_ones()
}

#[inline(always)]
fn is_zero<S: Simd>(bits: u8x64<S>) -> bool {
    bits.bitcast::<u64x8<S>>().simd_eq(0).all_true()
}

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
