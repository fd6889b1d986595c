//! The extra facts that a Kaggle episode gives about a board. An episode is the JSON log of one game between two
//! programs, called agents, with a board for each step. In each pair, the first mover's value comes first.

use super::claim::Claim;
use super::symbol::Symbol;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EpisodeStep {
    /// The board's position in the episode, counted from 0.
    pub index: u32,
    /// The column that each agent says it has just played.
    pub actions: [Option<i64>; 2],
    /// The winner according to the episode's `rewards`. Set on the last board only.
    pub rewarded: Option<Claim>,
}

/// How the agents stand at an episode's last step.
#[derive(Clone, Copy, Debug)]
pub struct EpisodeEnd<'a> {
    pub discs: [Symbol; 2],
    pub statuses: [Option<&'a str>; 2],
    pub actions: [Option<i64>; 2],
    /// Whether each has sent a move that was not made.
    pub is_rejected: [bool; 2],
    /// The winner by their rewards, if the episode says that the game itself is not over.
    pub stopped_for: Option<Claim>,
}
