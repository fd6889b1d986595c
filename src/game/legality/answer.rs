//! The result of the legality check: a move order that gives the board, or the reason why there is none.

use std::fmt;

/// Whether a board could have been played.
///
/// ```
/// use fourscan::{Board, Legality};
///
/// assert_eq!("O./X.".parse::<Board>()?.legality(4, None), Legality::Yes(vec![0, 0]));
/// # Ok::<(), fourscan::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Legality {
    /// Dropping discs in these columns gives the board.
    Yes(Vec<usize>),
    /// No game gives the board.
    No(Reason),
    /// The search ran out of budget, which happens only on boards larger than 7x7.
    Unknown,
}

impl Legality {
    /// [`Self::Unknown`] in words.
    pub(crate) const OUT_OF_BUDGET: &str = "the search for a move order ran out of budget";

    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Yes(_) => "yes",
            Self::No(_) => "no",
            Self::Unknown => "unknown",
        }
    }
}

/// Why no game gives a board. It displays as a sentence.
///
/// ```
/// use fourscan::{Board, Legality, Reason};
///
/// assert_eq!("X/.".parse::<Board>()?.legality(4, None), Legality::No(Reason::Floating));
/// assert_eq!(Reason::Floating.to_string(), "a disc floats above an empty cell");
/// # Ok::<(), fourscan::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// A disc lies above an empty cell.
    Floating,
    /// The players' discs differ by more than one.
    Counts,
    /// Both players have a line.
    BothWon,
    /// The disc counts show that the loser moved last.
    LoserMovedLast,
    /// No disc on top of a column is part of all the winner's lines, so no single move can have ended the game.
    NoLastMove,
    /// A move list goes on for this many moves after its win.
    SurplusMoves(usize),
    /// The player who has to start has fewer discs.
    WrongStarter,
    /// No order of alternating turns stacks the discs this way.
    NoOrder,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Floating => "a disc floats above an empty cell",
            Self::Counts => "the players' disc counts differ by more than one",
            Self::BothWon => "both players have a line, so play went on after a win",
            Self::LoserMovedLast => "the disc counts show that the loser moved after the win",
            Self::NoLastMove => {
                "no single last move explains the lines, so play went on after a win"
            }
            Self::SurplusMoves(1) => "the game goes on for 1 move after the win",
            Self::SurplusMoves(count) => {
                return write!(f, "the game goes on for {count} moves after the win");
            }
            Self::WrongStarter => "the player who must start did not make the first move",
            Self::NoOrder => "no order of alternating turns stacks the discs this way",
        })
    }
}
