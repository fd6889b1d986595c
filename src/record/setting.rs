//! The reading options as plain data, so that a reading can be spelt out. `format::Options`
//! applies them, and `cli` words them as flags.

use std::fmt;

use super::role::Role;
use super::symbol::Symbol;

/// The broad kind of an input file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Boards that are drawn over several lines.
    Grid,
    /// A game on each line.
    Moves,
    /// Rows of fields, as in CSV.
    Table,
    /// JSON or JSON Lines.
    Json,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Grid => "text grid",
            Self::Moves => "move list",
            Self::Table => "table",
            Self::Json => "JSON",
        })
    }
}

/// One option that controls how a file is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    Format(Format),
    Rows(usize),
    Cols(usize),
    Connect(usize),
    /// The empty cell, then the two discs.
    Symbols([Symbol; 3]),
    /// The bottom row of a board is written first.
    BottomFirst,
    /// A board is written column by column.
    ByColumns,
    /// The number of the leftmost column in a move list: 0 or 1.
    MovesFrom(usize),
    /// The field with the boards or the moves, whichever it holds.
    Field(String),
    /// Gives a role to the field with this name. An empty name says that no field has the role.
    Role(Role, String),
    /// A regular expression that picks the text to read from each line.
    Match(String),
}
