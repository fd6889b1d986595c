//! Which move to search first. It decides the speed, and never a score.
//!
//! The weights were tuned to search the fewest positions of Pons's sets. The optimum is broad.

use fearless_simd::Simd;

use super::follow_up::FollowUp;
use crate::solve::bits::{Bits, Pack, Word};
use crate::solve::layout::Layout;

/// What each cell is worth, whatever else is on the board.
pub struct CellWorth([i32; 128]);

impl CellWorth {
    pub fn new(layout: &Layout<u128>) -> Self {
        Self(std::array::from_fn(|place| {
            let (cell, col) = (1 << place, place / layout.height() as usize);
            let half_steps_from_middle = (2 * col).abs_diff(layout.size.cols - 1);
            6 * layout.lines_through(cell) as i32 - 5 * half_steps_from_middle as i32
                + 16 * i32::from(layout.upper & cell != 0)
        }))
    }
}

/// What moves lead to, for the player who makes them.
pub struct Moves<B> {
    pub cells: B,
    pub threats: B,
    pub replies: B,
    pub follow_up: FollowUp<B>,
}

/// Sets of cells whose sizes say how promising moves are.
pub struct Features<B> {
    cells: B,
    weighted: [(i32, B); 7],
}

impl<B: Bits> Features<B> {
    /// `their_threats` are those before the move, and `our_rows` those that the mover gets as the board fills up.
    #[inline(always)]
    pub fn of(moves: &Moves<B>, our_threats: B, their_threats: B, our_rows: B) -> Self {
        let (useful, above) = (moves.threats & !(their_threats << 1), moves.cells << 1);
        let weighted = [
            (64, useful),
            (32, useful & our_rows & !moves.replies),
            (96, useful & useful >> 1),
            (-24, moves.replies),
            (-8, moves.follow_up.their_lines),
            (4, moves.follow_up.our_lines),
            // A move right under a threat lets it be blocked.
            (-160, above & our_threats),
        ];
        Self { cells: moves.cells, weighted }
    }

    #[inline(always)]
    pub fn promise<S: Simd>(&self, index: usize, worth: &CellWorth) -> i32
    where
        B: Pack<S>,
    {
        let mut promise = worth.0[self.cells.word(index).place() % 128];
        for (weight, cells) in &self.weighted {
            promise += weight * cells.word(index).count();
        }
        promise
    }
}
