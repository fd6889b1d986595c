//! The rules of the game on bitboards, for both the exact solver and the lookahead search.
//!
//! A bitboard is a set of cells, one bit each. Each column takes `rows + 1` bits from the bottom up, so the cell at
//! height `h` of column `col` is bit `col * (rows + 1) + h`. The spare bit on top of each column is never a cell, so a
//! shifted line cannot run from one column into the next. Throughout, `taken` is the discs of both players.

use super::bits::{Bits, Word};
use crate::board::Size;

/// A board's size and line length, with the masks that follow from them. `B` is the type of bitboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout<B> {
    pub size: Size,
    /// How many discs in a row win.
    pub connect: usize,
    /// The bottom cell of each column.
    pub bottom: B,
    /// Every cell, which is all bits but the spare ones.
    pub cells: B,
    /// The top row and every second row below it. A player who answers each move in the same column gets these.
    pub upper: B,
}

impl Layout<u128> {
    pub const STANDARD: Self = Self::new(Size::STANDARD, 4);

    /// `(rows + 1) * cols` must be at most 128.
    pub const fn new(size: Size, connect: usize) -> Self {
        let (mut bottom, mut col) = (0, 0);
        while col < size.cols {
            bottom |= 1 << (col * (size.rows + 1));
            col += 1;
        }
        let column = (1 << size.rows) - 1;
        // `u128::MAX / 3` is the bit pattern 0101...01.
        let upper = column & ((u128::MAX / 3) << (1 - size.rows % 2));
        Self { size, connect, bottom, cells: bottom * column, upper: bottom * upper }
    }

    /// The same layout in words of type `W`, which the board must fit.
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
        through(1) + self.sideways_steps().into_iter().flatten().map(through).sum::<usize>()
    }
}

impl<W: Word> Layout<W> {
    #[inline(always)]
    pub fn column(&self, col: usize) -> W {
        W::of((1 << self.size.rows) - 1) << (col as u32 * self.height())
    }

    /// Each column's index and mask, from the middle column outwards.
    #[cfg(feature = "cli")]
    pub fn columns(&self) -> Vec<(usize, W)> {
        let mut columns: Vec<_> = (0..self.size.cols).map(|col| (col, self.column(col))).collect();
        columns.sort_by_key(|(col, _)| (2 * col).abs_diff(self.size.cols - 1));
        columns
    }

    /// Flips `bits` left to right, spare bits included.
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

    /// The bits in a column, the spare one included.
    #[inline(always)]
    pub fn height(&self) -> u32 {
        self.size.rows as u32 + 1
    }

    /// The shifts from one cell to the next along a row, a falling diagonal and a rising diagonal. `None` if the board
    /// is too narrow for such lines.
    #[inline(always)]
    fn sideways_steps(&self) -> Option<[u32; 3]> {
        let height = self.height();
        (self.size.cols >= self.connect.max(2)).then_some([height, height - 1, height + 1])
    }

    /// The lowest empty cell of each column.
    #[inline(always)]
    pub fn playable(&self, taken: B) -> B {
        taken.plus(self.bottom) & self.cells
    }

    /// The playable cells after which the opponent, who has `threats`, cannot win at once.
    ///
    /// A playable threat must be blocked, and two cannot both be. Playing right under a threat is never safe.
    #[inline(always)]
    pub fn safe_moves(&self, taken: B, threats: B) -> B {
        let playable = self.playable(taken);
        let blocks = playable & threats;
        let forced = (blocks ^ blocks.lowest()).if_empty(blocks, blocks.none());
        blocks.if_empty(playable, forced) & !(threats >> 1)
    }

    /// The threats of the player who owns `discs`: the empty cells that would complete a line, playable yet or not.
    #[inline(always)]
    pub fn threats(&self, discs: B, taken: B) -> B {
        // Vertical lines, where the missing cell can only be the top one.
        let mut found = !discs.none();
        for _ in 1..self.connect {
            found = (found & discs) << 1;
        }
        if let Some([across, down, up]) = self.sideways_steps() {
            found =
                found | self.gaps(discs, across) | self.gaps(discs, down) | self.gaps(discs, up);
        }
        found & self.cells & !taken
    }

    /// The bits that would complete a line of `discs` in the direction whose shift is `step`. The result may also have
    /// bits that are occupied or off the board, which the caller masks out.
    #[inline(always)]
    fn gaps(&self, discs: B, step: u32) -> B {
        if self.connect == 4 {
            let (next, previous) = (discs >> step, discs << step);
            let pairs = discs & previous;
            return (pairs << step) & (next | discs << (3 * step))
                | (pairs >> (2 * step)) & (previous | discs >> (3 * step));
        }
        // Mark the last bit of each run: in `whole` if the run lacks no disc, and in `nearly` if it lacks at most one.
        let (mut whole, mut nearly) = (discs, !discs.none());
        for _ in 1..self.connect {
            nearly = (nearly << step) & discs | whole << step;
            whole = (whole << step) & discs;
        }
        // Spread each mark back over its run, which covers the missing cell.
        let mut gaps = nearly;
        for _ in 1..self.connect {
            gaps = gaps >> step | nearly;
        }
        gaps
    }

    /// The lowest bit of each line that lies wholly within `cells`, in the direction whose shift is `step`.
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

    /// The lowest bit of each line that lies wholly within `cells`, in any direction. Empty if there is no line.
    #[inline(always)]
    pub fn lines(&self, cells: B) -> B {
        match self.sideways_steps() {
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
