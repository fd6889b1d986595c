//! The rules of the game on bitboards.
//!
//! Each column takes `rows + 1` bits, from the bottom up. The spare bit on top is never a cell, so
//! shifted lines do not run from one column into the next.

use super::bits::{Bits, Word};
use crate::board::Size;

/// Where the cells of one size lie, and how many of them make a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout<B> {
    pub size: Size,
    pub connect: usize,
    pub bottom: B,
    pub cells: B,
    /// The top row, and every second one below it.
    pub upper: B,
}

impl Layout<u128> {
    pub const STANDARD: Self = Self::new(Size::STANDARD, 4);

    /// The board and its spare bits must fit in 128.
    pub const fn new(size: Size, connect: usize) -> Self {
        let (mut bottom, mut col) = (0, 0);
        while col < size.cols {
            bottom |= 1 << (col * (size.rows + 1));
            col += 1;
        }
        let column = (1 << size.rows) - 1;
        let upper = column & ((u128::MAX / 3) << (1 - size.rows % 2));
        Self { size, connect, bottom, cells: bottom * column, upper: bottom * upper }
    }

    #[inline(always)]
    pub fn narrowed<W: Word>(self) -> Layout<W> {
        self.map(W::of)
    }

    /// How many of the lines that fit on the board pass through `cell`.
    pub fn lines_through(&self, cell: u128) -> usize {
        let through = |step: u32| {
            let starts = self.runs(self.cells, step);
            let ahead = std::iter::successors(Some(starts), |cells| Some(cells << step));
            ahead.take(self.connect).filter(|cells| cells & cell != 0).count()
        };
        through(1) + self.slants().into_iter().flatten().map(through).sum::<usize>()
    }
}

impl<W: Word> Layout<W> {
    #[inline(always)]
    pub fn column(&self, col: usize) -> W {
        W::of((1 << self.size.rows) - 1) << (col as u32 * self.height())
    }

    /// Each column's cells, from the middle outwards.
    pub fn columns(&self) -> Vec<(usize, W)> {
        let mut columns: Vec<_> = (0..self.size.cols).map(|col| (col, self.column(col))).collect();
        columns.sort_by_key(|(col, _)| (2 * col).abs_diff(self.size.cols - 1));
        columns
    }

    /// Left for right, spare bits included.
    pub fn mirrored(&self, bits: W) -> W {
        let (height, last) = (self.height(), self.size.cols as u32 - 1);
        let first = !W::ZERO >> (W::BITS - height);
        (0..=last).fold(W::ZERO, |mirrored, col| {
            mirrored | ((bits >> (col * height)) & first) << ((last - col) * height)
        })
    }
}

impl<B: Bits> Layout<B> {
    #[inline(always)]
    pub fn map<C>(self, convert: impl Fn(B) -> C) -> Layout<C> {
        let Self { size, connect, bottom, cells, upper } = self;
        Layout {
            size,
            connect,
            bottom: convert(bottom),
            cells: convert(cells),
            upper: convert(upper),
        }
    }

    #[inline(always)]
    pub fn height(&self) -> u32 {
        self.size.rows as u32 + 1
    }

    /// The shifts along a row and the two diagonals, if the board is wide enough for such lines.
    #[inline(always)]
    fn slants(&self) -> Option<[u32; 3]> {
        let height = self.height();
        (self.size.cols >= self.connect.max(2)).then_some([height, height - 1, height + 1])
    }

    /// The lowest empty cell of each column.
    #[inline(always)]
    pub fn playable(&self, taken: B) -> B {
        taken.plus(self.bottom) & self.cells
    }

    /// The moves after which the other player, who has `threats`, cannot win at once.
    #[inline(always)]
    pub fn safe_moves(&self, taken: B, threats: B) -> B {
        let playable = self.playable(taken);
        let blocks = playable & threats;
        let forced = (blocks ^ blocks.lowest()).if_empty(blocks, blocks.none());
        blocks.if_empty(playable, forced) & !(threats >> 1)
    }

    /// The empty cells that would complete a line with `discs`.
    #[inline(always)]
    pub fn threats(&self, discs: B, taken: B) -> B {
        let mut found = !discs.none();
        for _ in 1..self.connect {
            found = (found & discs) << 1;
        }
        if let Some([across, down, up]) = self.slants() {
            found =
                found | self.gaps(discs, across) | self.gaps(discs, down) | self.gaps(discs, up);
        }
        found & self.cells & !taken
    }

    /// Has the bits that are all that a line along `step` lacks, and may have some of `discs`.
    #[inline(always)]
    fn gaps(&self, discs: B, step: u32) -> B {
        if self.connect == 4 {
            let (next, previous) = (discs >> step, discs << step);
            let pairs = discs & previous;
            return (pairs << step) & (next | discs << (3 * step))
                | (pairs >> (2 * step)) & (previous | discs >> (3 * step));
        }
        // Of the lines that end at each bit: those that lack no disc so far, and at most one.
        let (mut whole, mut nearly) = (discs, !discs.none());
        for _ in 1..self.connect {
            nearly = (nearly << step) & discs | whole << step;
            whole = (whole << step) & discs;
        }
        let mut gaps = nearly;
        for _ in 1..self.connect {
            gaps = gaps >> step | nearly;
        }
        gaps
    }

    /// The lowest bit of each line along `step` that lies within `cells`.
    #[inline(always)]
    fn runs(&self, cells: B, step: u32) -> B {
        if self.connect == 4 {
            let pairs = cells & cells >> step;
            return pairs & pairs >> (2 * step);
        }
        let mut starts = cells;
        for _ in 1..self.connect {
            starts = cells & starts >> step;
        }
        starts
    }

    /// The lowest bit of each line that lies within `cells`.
    #[inline(always)]
    pub fn lines(&self, cells: B) -> B {
        match self.slants() {
            Some([across, down, up]) => {
                self.runs(cells, 1)
                    | self.runs(cells, across)
                    | self.runs(cells, down)
                    | self.runs(cells, up)
            }
            None => self.runs(cells, 1),
        }
    }
}
