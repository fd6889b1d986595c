//! The parts of a record that say nothing about its cells: the players' names, and the fields that are copied.

use super::fault::Excerpt;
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
    pub output_end: Option<Excerpt>,
}
