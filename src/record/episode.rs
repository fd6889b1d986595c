//! What a Kaggle episode says about one of its boards.

use std::fmt;

use super::claim::Claim;
use super::symbol::Symbol;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EpisodeStep {
    /// Its place among the boards of the episode, from 0.
    pub index: u32,
    /// The column that each agent says it has just played, with the first mover's first.
    pub actions: [Option<i64>; 2],
    /// These two are set on the last board only.
    pub forfeit: Option<Forfeit>,
    /// The winner by the rewards of the whole episode.
    pub rewarded: Option<Claim>,
}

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
