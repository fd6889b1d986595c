//! Every reason why a board or a file cannot be read, with its message. A [`Fault`] becomes a `ReadError` once it is
//! given a place in the file.

use std::sync::Arc;
use std::{fmt, io};

use super::limits;
use super::symbol::Symbol;
use crate::board::Size;

/// A requirement that the caller put on the size of the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeRequirement {
    #[error("have {0} rows")]
    Rows(usize),
    #[error("have {0} columns")]
    Cols(usize),
    #[error("be square")]
    Square,
}

/// The cause of a read error. The groups below are: failures of the run, no board found, limits, damage and
/// ambiguity.
///
/// No message starts with unquoted text from the file, so a spreadsheet never runs one as a formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("cannot {0}: {1}")]
    Io(&'static str, IoCause),
    #[error("the option {0} cannot be used: {1}")]
    InvalidOption(&'static str, String),
    #[error("the file changed while it was being read")]
    Changed,
    #[error("a bug in fourscan stopped the audit of this file: {0}")]
    Panicked(String),
    #[error("line {0} of the key names a board that was not found")]
    Unanswered(u64),

    #[error("no file answers this test")]
    UnansweredTest,
    #[error("the file is empty")]
    Empty,
    #[error("the file is binary, not text")]
    Binary,
    #[error("no board found")]
    NoBoard,
    #[error("no board found in this JSON record")]
    NoBoardInRecord,
    #[error("no board found: the file has {0}")]
    NoBoardAmong(Contents),
    #[error("no board found: {failed} of the first {lines} lines are no game on a {size} board")]
    NotGames { failed: usize, lines: usize, size: Size },
    #[error("no board found: these rows have the shape of one, but not the usual symbols")]
    UnknownSymbols([Symbol; 3]),
    #[error("no board found: these rows look like one, but make no sense as a game")]
    DoubtfulGrid(Size),
    #[error("no board found: the file is {0}; {1}")]
    OtherKind(&'static str, &'static str),
    #[error("no board found: there is no field {0:?}; the file has {1}")]
    NoSuchField(String, Box<Contents>),
    #[error("no board found in the field {0:?}; the file has {1}")]
    NoBoardInField(String, Box<Contents>),

    #[error(
        "the board is too large: the limit is {} a side and, unless it is a clean grid alone in a plain file, {} cells",
        limits::SIDE,
        limits::HELD_CELLS
    )]
    LargeBoard,
    #[error("the board is too large for the memory that is left")]
    NoMemory,
    #[error("the board is too large for the cells column: the limit is a file of {} MiB", limits::HELD_CELLS >> 20)]
    CellsNotHeld,
    #[error("the board is too large for {0} in the memory that is left")]
    NoMemoryFor(&'static str),
    #[error("the line is too long: the limit is {} MiB", limits::LINE_BYTES >> 20)]
    LongLine,
    #[error("the JSON record is too large: the limit is {} MiB", limits::JSON_RECORD_BYTES >> 20)]
    LargeRecord,
    #[error("the record is too large: the limit is {} boards", limits::JSON_RECORD_BOARDS)]
    CrowdedRecord,
    #[error("the JSON is nested too deeply: the limit is {} levels", limits::JSON_DEPTH)]
    DeepRecord,
    #[error("the game is too long: the limit is {} records", limits::GAME_RECORDS)]
    LongGame,
    #[error("the {0} is too large: the limit is {1}")]
    Oversized(BinaryKind, Limit),
    #[error("the file is too large to open in the memory that is left")]
    NoMemoryToOpen,

    #[error("the {0} is damaged: {1}")]
    Unreadable(BinaryKind, String),
    #[error("the {0} is encrypted; save a copy without a password")]
    Encrypted(BinaryKind),
    #[error(
        "the array holds pickled Python objects, which are never loaded; save it with a dtype of numbers or strings"
    )]
    Pickled,
    #[error("the array's values are not plain numbers or strings: its dtype is {}", Excerpt::of(.0.trim_matches('\'')))]
    OddValues(String),
    #[error("more data follows the end of the array; save several arrays with numpy.savez")]
    AfterArray,
    #[error("the row is {} {} than the other rows", cells(found.abs_diff(*expected)), if found < expected { "shorter" } else { "longer" })]
    RowWidth { found: usize, expected: usize },
    #[error("{mark:?} does not belong in a row of this board")]
    ForeignMark { mark: char, may_be_disc: bool },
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
    #[error("a quote is not closed")]
    OpenQuote,
    #[error("a quote runs on over lines that look like rows of their own")]
    QuotedRows,
    #[error("{0} looks like a board or a game, but is not part of what was read")]
    LeftOut(Excerpt),
    #[error("a second board follows the first, where only one is expected")]
    SecondBoard,
    #[error("{0} moves twice in a row, so a move is missing or out of order")]
    MovesTwice(Excerpt),
    #[error("{0} is a third player in this game")]
    ThirdPlayer(Excerpt),
    #[error("the disc in row {row}, column {column} is off the board")]
    DiscOffBoard { row: usize, column: usize },
    #[error("row {row}, column {column} is listed twice")]
    CellListedTwice { row: usize, column: usize },
    #[error("the moves do not lead to the board beside them")]
    MovesDiffer,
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
    #[error("the board is {0}, but it must {1}")]
    Unwanted(Size, SizeRequirement),
    #[error("{} is to start, but is not one of this board's discs", .0.quoted())]
    UnknownStarter(Symbol),

    #[error("cannot tell whether {} is a disc or the empty cell", .0.quoted())]
    MaybeEmpty(Symbol, Vec<Symbol>),
    #[error("a single disc is either a row cut short or the player to move")]
    LoneDisc,
    #[error("cannot tell whether a new board starts here or the one above is broken off")]
    UnclearGap,
    #[error("cannot tell where these evenly spaced rows part into boards")]
    UnclearSpacing,
    #[error("cannot tell whether the last 0 is a move or a score")]
    UnclearZero,
    #[error(
        "cannot tell whether the columns count from 0 or from 1: there are moves in both 0 and {0}"
    )]
    UnclearNumbering(usize),
    #[error("cannot tell whether the columns count from 0 or from 1: no move is at an edge")]
    OpenNumbering,
    #[error(
        "the first plane never has more discs than the second, so it is probably that of the player to move"
    )]
    MoversView,
    #[error("the name {0} has bytes that could not be decoded, so it may be mistaken for another")]
    GarbledName(Excerpt),
    #[error("cannot tell whether each line is a board or a row of one")]
    TableOrGrid(usize),
    #[error("cannot tell which of the fields {0} holds the boards")]
    UnclearField(FieldNames),
    #[error("a list of {0} cells is not a {1} board")]
    UnknownSize(usize, Size),
    #[error("as a grid this is a full {0} board, but the blanks around it may be empty cells")]
    TinyBoard(Size),
    #[error(
        "as a move list these are games of only a move or two, which may be the moves of one game"
    )]
    ShortGames,
    #[error(
        "each of these boards has only one player's discs, so they may be the planes of one board"
    )]
    PlanesOrBoards,
    #[error("cannot tell whether each line starts with a move or with its own number")]
    UnclearIds,
    #[error("cannot tell which disc is the mover's")]
    UnclearMover,
    #[error(
        "the field {field:?} is not the winner on {wrong} of the first {labels} boards that have it, so it was not checked"
    )]
    MostlyWrongLabel { field: String, wrong: usize, labels: usize },
}

impl Fault {
    pub const PACKED: Self =
        Self::OtherKind("an archive or a compressed file that fourscan does not open", "unpack it");
    pub const DOCUMENT: Self = Self::OtherKind("a document", "save it as plain text");
}

/// An [`io::Error`] that can be cloned and compared, as a [`Fault`] must be.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct IoCause(pub Arc<io::Error>);

impl PartialEq for IoCause {
    fn eq(&self, other: &Self) -> bool {
        self.0.kind() == other.0.kind() && self.to_string() == other.to_string()
    }
}

impl Eq for IoCause {}

/// A kind of file that is turned into text to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BinaryKind {
    #[error("workbook")]
    Workbook,
    #[error("array")]
    Array,
    #[error(".npz file")]
    Npz,
}

/// A limit as a message states it: a number, and the words that follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("{mebibytes} MiB{1}", mebibytes = .0 >> 20)]
    Bytes(usize, &'static str),
    #[error("{0} {1}")]
    Count(usize, &'static str),
}

fn cells(count: usize) -> String {
    format!("{count} cell{}", if count == 1 { "" } else { "s" })
}

/// The start of some text from a file, for use in a message. It displays quoted and escaped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt(Box<str>);

impl Excerpt {
    pub fn of(text: &str) -> Self {
        const MAX_CHARS: usize = 40;
        Self(text.trim().chars().take(MAX_CHARS).collect())
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", self.0.escape_debug())
    }
}

/// A description of what a file holds, for the error that says that no board was found in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Contents {
    #[error("a table with the columns {0}")]
    Table(FieldNames),
    #[error("a table of {0} columns with no header, and rows like {1}")]
    BareTable(usize, Excerpt),
    #[error("JSON with the keys {0}")]
    Json(FieldNames),
    #[error("matches with the groups {0}")]
    Groups(FieldNames),
    #[error("lines like {0}")]
    Lines(Excerpt),
}

/// The names of a file's fields, for use in a message. They display quoted and escaped, and long lists are cut short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldNames(pub Vec<String>);

impl fmt::Display for FieldNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_SHOWN: usize = 20;
        const MAX_NAME_CHARS: usize = 60;
        let names: Vec<_> = self
            .0
            .iter()
            .take(MAX_SHOWN)
            .map(|name| format!("{:?}", format!("{name:.MAX_NAME_CHARS$}")))
            .collect();
        write!(f, "{}{}", names.join(", "), if self.0.len() > MAX_SHOWN { " and more" } else { "" })
    }
}
