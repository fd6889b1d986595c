//! One thing that a caller can say about how a file is to be read.

use std::fmt;

use super::role::Role;
use super::symbol::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Grid,
    Moves,
    Table,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    Format(Format),
    Rows(usize),
    Cols(usize),
    Connect(usize),
    /// The empty cell, then the two discs.
    Symbols([Symbol; 3]),
    BottomFirst,
    ByColumns,
    MovesFrom(usize),
    /// The field with the boards or the moves, whichever it holds.
    Field(String),
    /// With the name of its field, which is empty to turn a guess off.
    Role(Role, String),
    /// A regular expression.
    Match(String),
}

/// Settings that, together, were seen to mend an error.
pub type Remedy = Vec<Setting>;
