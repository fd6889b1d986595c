//! Proves a draw or a win without a search, by the follow-up strategy: answer each move in the same column.
//!
//! The player who has just moved, the follower, then gets the upper cell of every pair of empty cells in a column.
//! Victor Allis calls this claimeven. A column with an odd number of empty cells has one left over at the bottom, its
//! "foot". Feet are paired with each other: when the opponent takes one, the follower takes another.
//!
//! That needs an even number of feet, and so an even number of empty cells. With an odd number, the follower needs a
//! threat (an empty cell that would complete a line) on a row that would otherwise go to the opponent. The cells of
//! that column are then paired from the threat downwards, which restores the parity.

use crate::solve::bits::Bits;
use crate::solve::layout::Layout;

/// What the follow-up strategy guarantees the player who has just moved. Each field is a bitboard, and a line is marked
/// by its lowest cell.
pub struct FollowUp<B> {
    /// The lines that the opponent might still make. If there are none, the follower does not lose.
    pub their_lines: B,
    /// The lines that the follower makes unless the opponent makes one first.
    pub our_lines: B,
    /// The cells that stay empty, because a threat below them ends the game.
    pub unreached: B,
}

impl<B: Bits> FollowUp<B> {
    /// `ours` and `threats` are the follower's discs and threats, and `taken` is all discs. `is_free_odd` says whether
    /// the number of empty cells is odd. All describe the board after the follower's move.
    #[inline(always)]
    pub fn of(layout: &Layout<B>, ours: B, taken: B, threats: B, is_free_odd: bool) -> Self {
        let (none, rows) = (ours.none(), layout.size.rows as u32);
        let (empty, playable) = (layout.cells ^ taken, layout.playable(taken));
        let spare = layout.bottom << rows;
        // In each column, the bits from the bottom up to and including the lowest of `ceilings`, or else all bits.
        let up_to = |ceilings: B| (ceilings | spare) ^ (ceilings | spare).minus(layout.bottom);

        // The opponent blocks a threat that is playable now, so it does not end the game.
        let threats = threats & !playable;
        // The cells that go to the follower: alternate rows from the top, with the rows swapped in the column of an odd
        // threat. If the parity is odd and there is no such threat, the follower can claim nothing.
        let claimed = if is_free_odd {
            let odd_threat = (threats & !layout.upper).lowest();
            let above_it = spare & !up_to(odd_threat);
            odd_threat.if_empty(none, layout.upper ^ above_it.minus(above_it >> rows))
        } else {
            layout.upper
        };
        // A column fills only up to its lowest claimed threat, where the follower wins.
        let reached = up_to(threats & claimed) & empty;
        let feet = playable & claimed;
        // `gained` is the cells that the follower is sure to get, and `left` all that the opponent has or may get.
        let gained = reached & claimed & !feet;
        let left = (taken ^ ours) | (reached ^ gained);

        // The first two feet are a pair, so the opponent gets only one of them. Assume the worst of the other feet.
        let first = feet.lowest();
        let second = (feet ^ first).lowest();
        Self {
            their_lines: layout.lines(left ^ first) | layout.lines(left ^ second),
            our_lines: layout.lines(ours | gained),
            unreached: empty ^ reached,
        }
    }
}
