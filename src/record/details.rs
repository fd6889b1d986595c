//! The parts of a record that say nothing about its cells: the players' names, the fields that are copied, and what a
//! Kaggle episode adds.
//!
//! An episode is the JSON log of one game between two programs, called agents, with a board for each step. In each of
//! its pairs, the first mover's value comes first.

use std::fmt;

use super::claim::Claim;
use super::symbol::Symbol;

/// An error carries these too, so that its row can show them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// The names in the first seat and the second.
    pub players: Option<[String; 2]>,
    /// The disc that the file gives each name, as a column called `red` does.
    pub discs: [Option<Symbol>; 2],
    /// The fields that the caller asked to keep, in that order.
    pub kept: Vec<String>,
    /// How a program's output ends, on its last board if no answer follows that.
    pub output_end: Option<OutputEnd>,
}

/// The end of a program's output, with room for a stack trace. It displays quoted and cut shorter, for a message.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OutputEnd {
    pub text: Box<str>,
    /// Whether there was more before it.
    pub is_cut: bool,
}

impl OutputEnd {
    pub const MAX_BYTES: usize = 500;

    pub fn of(output: &str) -> Self {
        let output = output.trim();
        let start = output.ceil_char_boundary(output.len().saturating_sub(Self::MAX_BYTES));
        Self { text: output[start..].into(), is_cut: start > 0 }
    }
}

impl fmt::Display for OutputEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_CHARS: usize = 120;
        let start = self.text.char_indices().nth_back(MAX_CHARS - 1).map_or(0, |(start, _)| start);
        write!(f, "'{}'", self.text[start..].escape_debug())
    }
}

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
