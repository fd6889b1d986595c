//! The extra facts that a Kaggle episode gives about a board. An episode is the JSON log of one game between two
//! programs, called agents, with a board for each step.

use std::fmt;

use super::claim::Claim;
use super::symbol::Symbol;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EpisodeStep {
    /// The board's position in the episode, counted from 0.
    pub index: u32,
    /// The column that each agent says it has just played, with the first mover's first.
    pub actions: [Option<i64>; 2],
    /// Set on the last board only, if an agent forfeited the game.
    pub forfeit: Option<Forfeit>,
    /// The winner according to the episode's `rewards`. Set on the last board only.
    pub rewarded: Option<Claim>,
}

/// A game that an agent lost without the other making a line, for example by running out of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub winner: Symbol,
    pub loser: Symbol,
    /// `None` if the file does not say.
    pub reason: Option<ForfeitReason>,
    /// The column that the loser last asked for.
    pub action: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForfeitReason {
    Illegal,
    Timeout,
    Error,
}

impl fmt::Display for ForfeitReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Illegal => "illegal",
            Self::Timeout => "timeout",
            Self::Error => "error",
        })
    }
}
