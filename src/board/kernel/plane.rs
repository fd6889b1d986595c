//! [`Plane`]: a bit for each byte of a grid, laid out so that a step along a line takes no shift.
//!
//! The grid's text is cut into eight stripes of equal length, which are laid on top of each other: bit `s` of the
//! plane's byte `i` stands for byte `i` of stripe `s`. The cell that is `step` further on in the text is then the same
//! bit, `step` bytes further on in the plane, so one unaligned load fetches a neighbour of 512 cells.

use fearless_simd::{prelude::*, u8x64, u64x8};

use super::vector::{BLOCK_BYTES, Block};

/// One stripe for each bit of a byte.
pub const STRIPES: usize = u8::BITS as usize;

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
pub fn is_zero<S: Simd>(bits: u8x64<S>) -> bool {
    bits.bitcast::<u64x8<S>>().simd_eq(0).all_true()
}
