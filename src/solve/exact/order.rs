//! Move ordering for the exact search: a heuristic priority for each move, so that likely best moves come first.
//!
//! The order affects only the speed, never a score. A threat is an empty cell that would complete a player's line. The
//! weights were tuned to search the fewest positions on Pascal Pons's test sets, and small changes to them matter
//! little.

use fearless_simd::Simd;

use super::follow_up::FollowUp;
use crate::solve::bits::{Bits, Pack, Word};
use crate::solve::layout::Layout;

/// The part of a move's priority that depends only on its cell, indexed by the cell's bit. It favours cells that lie on
/// many lines, near the middle column, or on the rows of `Layout::upper`.
pub struct CellWeights([i32; 128]);

const PER_LINE_THROUGH_CELL: i32 = 6;
const PER_HALF_COLUMN_FROM_MIDDLE: i32 = 5;
const ON_UPPER_ROW: i32 = 16;

impl CellWeights {
    pub fn new(layout: &Layout<u128>) -> Self {
        Self(std::array::from_fn(|place| {
            let (cell, col) = (1 << place, place / layout.height() as usize);
            let half_steps_from_middle = (2 * col).abs_diff(layout.size.cols - 1);
            PER_LINE_THROUGH_CELL * layout.lines_through(cell) as i32
                - PER_HALF_COLUMN_FROM_MIDDLE * half_steps_from_middle as i32
                + ON_UPPER_ROW * i32::from(layout.upper & cell != 0)
        }))
    }
}

/// Some candidate moves and their effects. `B` holds one bitboard for each move.
pub struct Moves<B> {
    /// The cell where the disc lands.
    pub cells: B,
    /// The mover's threats after the move.
    pub threats: B,
    /// The opponent's replies that do not lose at once.
    pub replies: B,
    pub follow_up: FollowUp<B>,
}

/// The terms of each move's priority.
pub struct Features<B> {
    cells: B,
    /// Pairs of a weight and a bitboard. Each cell in the bitboard adds the weight to the priority.
    weighted: [(i32, B); 7],
}

impl<B: Bits> Features<B> {
    /// `our_threats` and `their_threats` are those before the move. `our_rows` is the rows that the mover gets if the
    /// board fills up with each move answered in the same column.
    #[inline(always)]
    pub fn of(moves: &Moves<B>, our_threats: B, their_threats: B, our_rows: B) -> Self {
        // A threat right above one of the opponent's is of little use, because theirs is reached first.
        let (useful, above) = (moves.threats & !(their_threats << 1), moves.cells << 1);
        let weighted = [
            (64, useful),
            // Threats on the mover's own rows that the next move cannot block.
            (32, useful & our_rows & !moves.replies),
            // Two threats, one right above the other: blocking the lower one opens the upper one.
            (96, useful & useful >> 1),
            (-24, moves.replies),
            (-8, moves.follow_up.their_lines),
            (4, moves.follow_up.our_lines),
            // Playing right under our own threat lets the opponent block it.
            (-160, above & our_threats),
        ];
        Self { cells: moves.cells, weighted }
    }

    /// The priority of move number `index` in the pack. A higher one is searched earlier.
    #[inline(always)]
    pub fn priority<S: Simd>(&self, index: usize, cell_weights: &CellWeights) -> i32
    where
        B: Pack<S>,
    {
        let mut priority = cell_weights.0[self.cells.word(index).lowest_index() % 128];
        for (weight, cells) in &self.weighted {
            priority += weight * cells.word(index).count();
        }
        priority
    }
}
