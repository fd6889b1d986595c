//! Why a board could not be read: a kind and a place.

use std::sync::Arc;
use std::{fmt, io};

use super::limits;
use super::setting::Remedy;
use super::symbol::Symbol;
use crate::board::Size;

/// Why a board, or a whole file, could not be read. It displays as its place and its cause.
///
/// ```
/// let text = "....\n.R?.\n.GR.\nRGGR\n";
/// let error = fourscan::read(text.as_bytes()).next().unwrap().unwrap_err();
/// assert!(error.to_string().starts_with("line 2, column 3: '?'"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub(crate) fault: Fault,
    pub(crate) place: Option<(u64, Spot)>,
    /// Where the board that it spoils starts. `None` if it concerns the whole file.
    pub(crate) board_line: Option<u64>,
    /// What was tried on the start of the file, and worked.
    pub(crate) remedies: Option<Arc<Vec<Remedy>>>,
}

/// What sort of thing went wrong.
///
/// ```
/// let error = fourscan::read(&b"hello"[..]).next().unwrap().unwrap_err();
/// assert_eq!(error.kind(), fourscan::ErrorKind::NoBoard);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The bytes could not be had.
    Io,
    /// The input holds something else, or nothing.
    NoBoard,
    /// A board is broken, or contradicts what its file says about it.
    Damaged,
    /// The input could be read in more than one way.
    Ambiguous,
    /// The input is past a limit.
    TooLarge,
}

/// A place within a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Anywhere,
    /// A character, a cell or a field, from 1.
    Column(usize),
    /// A row and an item of a JSON list, from 0 as its indices are.
    Item(Option<usize>, Option<usize>),
}

/// What the caller asked of a board's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    Rows(usize),
    Cols(usize),
    Square,
}

/// Each starts with our own words or a quote, so that a spreadsheet never runs it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("cannot {0}: {1}")]
    Io(&'static str, String),
    #[error("the file changed while it was being read")]
    Changed,
    #[error("line {0} of the key names a board that was not found")]
    Unanswered(u64),

    #[error("the file is empty")]
    Empty,
    #[error("the file is binary, not text")]
    Binary,
    #[error("no board found")]
    NoBoard,
    #[error("no board found in this JSON record")]
    NoBoardInRecord,
    #[error("no board found: no line has {0} cells")]
    NoLineOfCells(usize),
    #[error("no board found: these numbers would be moves beyond column {0}")]
    NumbersPastColumns(usize),
    #[error("no board found: these rows look like one, but are code or make no sense as a game")]
    DoubtfulGrid(Size),
    #[error("no board found: the file is {0}; {1}")]
    OtherKind(&'static str, &'static str),
    #[error("no board found: there is no field {0:?}; {1}")]
    NoSuchField(String, FieldNames),
    #[error("no board found in the field {0:?}; {1}")]
    NoBoardInField(String, FieldNames),

    #[error(
        "the board is too large: the limit is {} a side and, unless it is a clean grid alone in a plain file, {} cells",
        limits::SIDE,
        limits::HELD_CELLS
    )]
    LargeBoard,
    #[error("the board is too large for the memory that is left")]
    NoMemory,
    #[error("the line is too long: the limit is {} MiB", limits::LINE_BYTES >> 20)]
    LongLine,
    #[error("the JSON record is too large: the limit is {} MiB", limits::JSON_RECORD_BYTES >> 20)]
    LargeRecord,
    #[error("the JSON record is too large: the limit is {} boards", limits::JSON_RECORD_BOARDS)]
    CrowdedRecord,
    #[error("the JSON is nested too deeply: the limit is {} levels", limits::JSON_DEPTH)]
    DeepRecord,

    #[error("the row is {} {} than the other rows", cells(found.abs_diff(*expected)), if found < expected { "shorter" } else { "longer" })]
    RowWidth { found: usize, expected: usize },
    #[error("{0:?} does not belong in a row of this board")]
    ForeignMark(char),
    #[error("the row is damaged: it is not laid out like the other rows")]
    RowLayout,
    #[error("the row is cut short")]
    RowCut,
    #[error("the header says {0}, but the board has {rows} rows and {cols} columns", rows = .1.rows, cols = .1.cols)]
    HeaderDiffers(String, Size),
    #[error("the rows have {} cells, but the ruler counts {ruler} columns", size.cols)]
    RulerDiffers { size: Size, ruler: usize },
    #[error("the board has only {rows} of the {usual} rows that those around it have")]
    LostRows { rows: usize, usual: usize },
    #[error(
        "the discs differ only in terminal colour or letter case; each player needs a symbol of its own"
    )]
    OneSymbol,
    #[error("{} does not belong: a board has one empty symbol and two discs", .0.quoted())]
    Stray(Symbol),
    #[error("{0} is not a {1}")]
    NotA(Excerpt, &'static str),
    #[error("the row has {found} fields, but the table has {expected}")]
    FieldCount { found: usize, expected: usize },
    #[error("the line has no moves")]
    NoMoves,
    #[error("move {number} is in column {column}, but the columns run from {first} to {last}")]
    MoveOffBoard { number: usize, column: usize, first: usize, last: usize },
    #[error("move {number} is in column {column}, which is full")]
    MoveInFullColumn { number: usize, column: usize },
    #[error("invalid JSON: {0}")]
    InvalidJson(String),
    #[error("the board has no cells")]
    NoCells,
    #[error("both players' planes have a disc in the same cell")]
    SharedCell,
    #[error("the board is {found}, but the file says {stated}")]
    SizeDiffers { found: Size, stated: Size },
    #[error("the rules are stated only after the boards, too late for those above")]
    LateRules,
    #[error("a {0} board is not wanted")]
    Unwanted(Size, Demand),
    #[error("{} is to start, but is not one of this board's discs", .0.quoted())]
    UnknownStarter(Symbol),

    #[error("cannot tell whether {} is a disc or the empty cell", .0.quoted())]
    MaybeEmpty(Symbol),
    #[error("a single disc is either a row cut short or the player to move")]
    LoneDisc,
    #[error("cannot tell whether a new board starts here or the one above is broken off")]
    UnclearGap,
    #[error("cannot tell where these evenly spaced rows part into boards")]
    UnclearSpacing,
    #[error("cannot tell whether the last 0 is a move or a score")]
    UnclearZero,
    #[error("cannot tell whether each line is a board or a row of one")]
    TableOrGrid(usize),
    #[error("cannot tell which field holds the boards; {0}")]
    UnclearField(FieldNames),
    #[error("a list of {0} cells is not a {1} board")]
    UnknownSize(usize, Size),
}

fn cells(count: usize) -> String {
    format!("{count} cell{}", if count == 1 { "" } else { "s" })
}

impl Fault {
    /// The error on `line`, which is also where its board starts.
    pub fn at(self, line: u64) -> ReadError {
        self.at_spot(line, Spot::Anywhere)
    }

    pub fn at_spot(self, line: u64, spot: Spot) -> ReadError {
        ReadError { fault: self, place: Some((line, spot)), board_line: Some(line), remedies: None }
    }

    /// The error that shows on `line`, but concerns the whole file.
    pub fn of_file_at(self, line: u64) -> ReadError {
        ReadError { board_line: None, ..self.at(line) }
    }

    pub fn of_file(self) -> ReadError {
        ReadError { fault: self, place: None, board_line: None, remedies: None }
    }
}

impl ReadError {
    /// What sort of thing went wrong.
    ///
    /// ```
    /// let error = fourscan::read(&b"4453\n44x3\n445\n"[..]).nth(1).unwrap().unwrap_err();
    /// assert_eq!(error.kind(), fourscan::ErrorKind::Damaged);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        use Fault::*;
        match self.fault {
            Io(..) | Changed => ErrorKind::Io,
            Empty
            | Binary
            | NoBoard
            | NoBoardInRecord
            | NoLineOfCells(_)
            | NumbersPastColumns(_)
            | DoubtfulGrid(_)
            | OtherKind(..)
            | NoSuchField(..)
            | NoBoardInField(..) => ErrorKind::NoBoard,
            LargeBoard | NoMemory | LongLine | LargeRecord | CrowdedRecord | DeepRecord => {
                ErrorKind::TooLarge
            }
            MaybeEmpty(_) | LoneDisc | UnclearGap | UnclearSpacing | UnclearZero
            | TableOrGrid(_) | UnclearField(_) | UnknownSize(..) => ErrorKind::Ambiguous,
            _ => ErrorKind::Damaged,
        }
    }

    /// The line on which it shows, from 1, if there is one.
    ///
    /// ```
    /// let error = fourscan::read(&b"4453\n44x3\n445\n"[..]).nth(1).unwrap().unwrap_err();
    /// assert_eq!(error.line(), Some(2));
    /// ```
    pub fn line(&self) -> Option<u64> {
        self.place.map(|(line, _)| line)
    }

    pub(crate) fn io(action: &'static str, error: &io::Error) -> Self {
        Fault::Io(action, error.to_string()).of_file()
    }

    pub(crate) fn in_board_at(self, line: u64) -> Self {
        Self { board_line: Some(line), ..self }
    }

    /// Replaces each line number, for text that was read apart from the rest of its file.
    pub(crate) fn renumber(&mut self, line: impl Fn(u64) -> u64) {
        self.place = self.place.map(|(number, spot)| (line(number), spot));
        self.board_line = self.board_line.map(line);
    }

    /// The words that go before the cause.
    pub(crate) fn prefix(&self) -> String {
        let Some((line, spot)) = self.place else { return String::new() };
        match spot {
            Spot::Anywhere | Spot::Item(None, None) => format!("line {line}: "),
            Spot::Column(column) => format!("line {line}, column {column}: "),
            Spot::Item(Some(row), None) => format!("line {line}: in row {row}, "),
            Spot::Item(None, Some(index)) => format!("line {line}: at index {index}, "),
            Spot::Item(Some(row), Some(index)) => {
                format!("line {line}: in row {row} at index {index}, ")
            }
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.prefix(), self.fault)
    }
}

impl std::error::Error for ReadError {}

/// The start of some text from a file. It displays quoted and escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt(String);

impl Excerpt {
    pub fn of(text: &str) -> Self {
        Self(text.trim().chars().take(20).collect())
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", self.0.escape_debug())
    }
}

/// Names from a file. They display quoted and escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldNames(pub Vec<String>);

impl fmt::Display for FieldNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 20;
        let names: Vec<_> =
            self.0.iter().take(MOST_SHOWN).map(|name| format!("{name:.60?}")).collect();
        match self.0.len() {
            0 => f.write_str("the file names none"),
            count => write!(
                f,
                "it has {}{}",
                names.join(", "),
                if count > MOST_SHOWN { " and more" } else { "" }
            ),
        }
    }
}
