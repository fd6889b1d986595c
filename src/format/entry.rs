//! What a reader hands on: a board with all that its file says about it, or an error.

use std::{fmt, io};

use super::Legend;
use crate::board::Board;
use crate::limits;
use crate::symbol::{Symbol, Victor};

#[derive(Clone, Debug)]
pub struct Entry {
    /// Where the board starts in its file.
    pub line: u64,
    pub board: Board,
    pub legend: Legend,
    /// The length of a winning line, if the file states one.
    pub connect: Option<usize>,
    /// Who starts, if the format fixes that.
    pub first: Option<Symbol>,
    /// The winner that the file claims.
    pub claim: Option<Victor>,
    /// The moves that made the board, if the file is a list of them.
    pub history: Option<History>,
}

impl Entry {
    pub fn new(line: u64, board: Board, legend: Legend) -> Self {
        Self { line, board, legend, connect: None, first: None, claim: None, history: None }
    }
}

#[derive(Clone, Debug)]
pub struct History {
    /// Columns from 0, up to the first win.
    pub moves: Vec<u16>,
    /// How many more moves the file has after that win.
    pub surplus: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    /// Where the board that it spoils starts. `None` if it concerns the whole file.
    pub board_line: Option<u64>,
    /// Starts with our own words, so that a spreadsheet never runs it.
    pub message: String,
}

impl ReadError {
    pub fn of_file(message: impl Into<String>) -> Self {
        Self { board_line: None, message: message.into() }
    }

    /// A fault on `line`, which is also where its board starts.
    pub fn at(line: u64, cause: impl fmt::Display) -> Self {
        Self { board_line: Some(line), message: format!("line {line}: {cause}") }
    }

    /// Like [`Self::at`], with a column that counts from 1.
    pub fn at_column(line: u64, column: usize, cause: impl fmt::Display) -> Self {
        Self { board_line: Some(line), message: format!("line {line}, column {column}: {cause}") }
    }

    pub fn in_board_at(self, line: u64) -> Self {
        Self { board_line: Some(line), ..self }
    }

    pub fn no_board() -> Self {
        Self::of_file("no board found")
    }

    pub fn too_large(line: u64) -> Self {
        let (side, cells) = (limits::SIDE, limits::HELD_CELLS);
        Self::at(
            line,
            format_args!(
                "the board is too large: the limit is {side} a side and, unless it is a clean grid alone in a plain file, {cells} cells"
            ),
        )
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::of_file(format!("cannot read the file: {error}"))
    }
}

/// The start of some text from a file, quoted and escaped for a message.
pub fn excerpt(text: &str) -> String {
    let start: String = text.trim().chars().take(20).collect();
    format!("'{}'", start.escape_debug())
}
