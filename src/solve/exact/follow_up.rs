//! What a player can secure with no search, by answering each move in the same column.
//!
//! That takes the upper cell of every pair of empty ones, which is Allis's claimeven. A column with a cell
//! left over at its foot is paired with another such column: when the opponent takes one foot, the follower
//! takes another. For that the feet must be even in number. If the empty cells are odd in number, a threat
//! on one of the opponent's rows makes up for it, since its column is then paired off from the threat down.

use crate::solve::bits::Bits;
use crate::solve::layout::Layout;

/// The outcome of following up, for a player who has just moved.
pub struct FollowUp<B> {
    /// The lines that the opponent might still make. If there are none, the follower does not lose.
    pub their_lines: B,
    /// The lines that the follower makes unless the opponent makes one first.
    pub our_lines: B,
    /// The cells that stay empty, because a threat below them ends the game.
    pub unreached: B,
}

impl<B: Bits> FollowUp<B> {
    #[inline(always)]
    pub fn of(layout: &Layout<B>, ours: B, taken: B, threats: B, is_free_odd: bool) -> Self {
        let (none, rows) = (ours.none(), layout.size.rows as u32);
        let (empty, playable) = (layout.cells ^ taken, layout.playable(taken));
        let spare = layout.bottom << rows;
        let up_to = |ceilings: B| (ceilings | spare) ^ (ceilings | spare).minus(layout.bottom);

        // A threat that can be played at once is blocked, and so ends nothing.
        let threats = threats & !playable;
        let claimed = if is_free_odd {
            let odd_threat = (threats & !layout.upper).lowest();
            let above_it = spare & !up_to(odd_threat);
            odd_threat.if_empty(none, layout.upper ^ above_it.minus(above_it >> rows))
        } else {
            layout.upper
        };
        let reached = up_to(threats & claimed) & empty;
        let feet = playable & claimed;
        let gained = reached & claimed & !feet;
        let left = (taken ^ ours) | (reached ^ gained);

        // Of the first two feet, the opponent gets only one.
        let first = feet.lowest();
        let second = (feet ^ first).lowest();
        Self {
            their_lines: layout.lines(left ^ first) | layout.lines(left ^ second),
            our_lines: layout.lines(ours | gained),
            unreached: empty ^ reached,
        }
    }
}
