//! [`Verdict`]: whether a board is won, drawn or unfinished, judged only by its lines and empty cells.

use super::cells::{Board, Player};
use super::kernel::{Scan, scan};
use super::line::Line;
use super::size::Size;

/// Who has a line, whether or not its discs rest on anything.
///
/// ```
/// use fourscan::{Board, Player, Verdict};
///
/// let board: Board = "OOO./XXXX".parse()?;
/// assert!(matches!(board.verdict(4), Verdict::Win(Player::A, _)));
/// assert_eq!(board.verdict(3), Verdict::Conflict);
/// # Ok::<(), fourscan::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Only this player has a line. Of several, this one comes first in reading order.
    Win(Player, Line),
    /// The board is full, with no line.
    Draw,
    /// There are empty cells, and no line.
    Unfinished,
    /// Both players have a line.
    Conflict,
}

impl Verdict {
    #[inline]
    pub(crate) fn of(size: Size, scan: &Scan) -> Self {
        match scan.sides.map(|side| side.line) {
            [Some(_), Some(_)] => Self::Conflict,
            [Some(line), None] => Self::Win(Player::A, line),
            [None, Some(line)] => Self::Win(Player::B, line),
            [None, None] if scan.discs() == size.cells() => Self::Draw,
            [None, None] => Self::Unfinished,
        }
    }

    /// The player who has won, if exactly one has.
    ///
    /// ```
    /// let board: fourscan::Board = "XXX./OOOO".parse()?;
    /// assert_eq!(board.verdict(4).winner(), Some(fourscan::Player::B));
    /// # Ok::<(), fourscan::BoardError>(())
    /// ```
    pub fn winner(self) -> Option<Player> {
        match self {
            Self::Win(player, _) => Some(player),
            _ => None,
        }
    }
}

impl Board {
    /// Judges the board, where `connect` discs in a row win. A `connect` of 0 counts as 1.
    ///
    /// ```
    /// let board: fourscan::Board = "XO/OX".parse()?;
    /// assert_eq!(board.verdict(4), fourscan::Verdict::Draw);
    /// # Ok::<(), fourscan::BoardError>(())
    /// ```
    pub fn verdict(&self, connect: usize) -> Verdict {
        Verdict::of(self.size(), &scan(self, connect))
    }
}
