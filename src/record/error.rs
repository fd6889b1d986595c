//! [`ReadError`], the error for a board or a file that cannot be read. It combines a cause, which is a [`Fault`],
//! with the place in the file.

use std::num::NonZeroU64;
use std::sync::Arc;
use std::{fmt, io};

use super::details::Details;
use super::fault::{BinaryKind, Excerpt, Fault, IoCause, Limit};
use super::symbol::Symbol;
use crate::board::{Player, Size};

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
    /// The sheet or the array, in a file that has those.
    pub(crate) part: Option<Arc<PartName>>,
    /// The line, counted from 1, and the position within it.
    pub(crate) place: Option<(u64, Spot)>,
    /// The line on which the damaged board starts. `None` if the error concerns the whole file.
    pub(crate) board_line: Option<PackedLine>,
    /// The line at fault, if the cause does not quote it.
    pub(crate) quote: Option<Box<Excerpt>>,
    pub(crate) details: Option<Arc<Details>>,
    /// For an error about an illegal move, the game up to and including that move.
    pub(crate) broken_game: Option<Box<BrokenGame>>,
}

/// A line's number, which may be 0 in a chunk. An `Option` of it takes no more room, and every reader's `Result` is as
/// large as a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedLine(NonZeroU64);

impl PackedLine {
    fn new(line: u64) -> Self {
        Self(NonZeroU64::MIN.saturating_add(line))
    }

    pub fn get(self) -> u64 {
        self.0.get() - 1
    }
}

/// What a message calls a part of a file, such as `sheet 'Round 1'`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartName(&'static str, Excerpt);

impl PartName {
    pub fn new(kind: &'static str, name: &str) -> Self {
        Self(kind, Excerpt::of(name))
    }
}

impl fmt::Display for PartName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

/// The start of a game that cannot be replayed to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrokenGame {
    pub size: Size,
    pub connect: usize,
    /// The discs of the player who began and of the other.
    pub discs: [Option<Symbol>; 2],
    /// Whether the file has no move after the illegal one.
    pub ends_there: bool,
    /// Who made the illegal move.
    pub mover: Player,
    /// Columns from 0, of which the last is the illegal move. `None` if the players did not take turns.
    pub moves: Option<Vec<usize>>,
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be opened or read, or it changed while it was being read.
    Io,
    /// The input holds something else, or nothing.
    NoBoard,
    /// A board is broken, or contradicts what its file says about it.
    Damaged,
    /// The input could be read in more than one way.
    Ambiguous,
    /// The input is past a limit.
    TooLarge,
    /// One of the [`ReadOptions`](crate::ReadOptions) has a value that cannot be used.
    InvalidOption,
}

/// A place within a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Anywhere,
    /// A character, a cell or a field, counted from 1.
    Column(usize),
    /// An index into a flat list, counted from 0.
    Item(usize),
    /// A whole row of a nested list.
    Row(usize),
    /// An item of a nested list. Both indices count from 0.
    ItemInRow {
        row: usize,
        item: usize,
    },
}

impl Fault {
    /// Makes an error on `line`, for a board that starts on that same line.
    pub fn at(self, line: u64) -> ReadError {
        self.at_spot(line, Spot::Anywhere)
    }

    /// Like [`Self::at`], with a position within the line.
    pub fn at_spot(self, line: u64, spot: Spot) -> ReadError {
        ReadError {
            place: Some((line, spot)),
            board_line: Some(PackedLine::new(line)),
            ..self.of_file()
        }
    }

    /// Makes an error that was noticed on `line` but concerns the whole file.
    pub fn of_file_at(self, line: u64) -> ReadError {
        ReadError { board_line: None, ..self.at(line) }
    }

    /// Makes an error that concerns the whole file and has no line.
    pub fn of_file(self) -> ReadError {
        ReadError {
            fault: self,
            part: None,
            place: None,
            board_line: None,
            quote: None,
            details: None,
            broken_game: None,
        }
    }
}

impl BinaryKind {
    pub fn past(self, limit: Limit) -> ReadError {
        Fault::Oversized(self, limit).of_file()
    }

    /// `cause` is cut short, since a library's message may quote any amount of the file.
    pub fn damaged(self, cause: impl fmt::Display) -> ReadError {
        const MAX_CHARS: usize = 100;
        let cause = cause.to_string();
        let start = cause.chars().take_while(|c| !c.is_control()).take(MAX_CHARS);
        Fault::Unreadable(self, start.collect()).of_file()
    }

    /// The error for a failed read. One that comes from the file's source, such as its gzip data, is passed on.
    pub fn failure(self, error: io::Error) -> ReadError {
        error.downcast().unwrap_or_else(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => self.damaged("it is cut off"),
            _ => self.damaged(error),
        })
    }
}

impl ReadError {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        use Fault::*;
        match self.fault {
            Io(..) | Changed => ErrorKind::Io,
            InvalidOption(..) => ErrorKind::InvalidOption,
            Empty
            | Binary
            | NoBoard
            | NoBoardInRecord
            | NoBoardAmong(_)
            | NotGames { .. }
            | UnknownSymbols(_)
            | DoubtfulGrid(_)
            | OtherKind(..)
            | NoSuchField(..)
            | NoBoardInField(..) => ErrorKind::NoBoard,
            LargeBoard | NoMemory | CellsNotHeld | NoMemoryFor(_) | LongLine | LargeRecord
            | CrowdedRecord | LongGame | DeepRecord | Oversized(..) | NoMemoryToOpen => {
                ErrorKind::TooLarge
            }
            MaybeEmpty(..)
            | LoneDisc
            | UnclearGap
            | UnclearSpacing
            | UnclearZero
            | UnclearNumbering(_)
            | OpenNumbering
            | MoversView
            | GarbledName(_)
            | TableOrGrid(_)
            | UnclearField(_)
            | UnknownSize(..)
            | TinyBoard(_)
            | ShortGames
            | PlanesOrBoards
            | UnclearIds
            | UnclearMover
            | MostlyWrongLabel { .. } => ErrorKind::Ambiguous,
            Panicked(_)
            | Unanswered(_)
            | UnansweredTest
            | Unreadable(..)
            | Encrypted(_)
            | Pickled
            | OddValues(_)
            | AfterArray
            | RowWidth { .. }
            | ForeignMark { .. }
            | RowLayout
            | RowCut
            | HeaderDiffers(..)
            | RulerDiffers { .. }
            | LostRows { .. }
            | OneSymbol
            | Stray(_)
            | NotA(..)
            | FieldCount { .. }
            | OpenQuote
            | QuotedRows
            | LeftOut(_)
            | SecondBoard
            | MovesTwice(_)
            | ThirdPlayer(_)
            | DiscOffBoard { .. }
            | CellListedTwice { .. }
            | MovesDiffer
            | NoMoves
            | MoveOffBoard { .. }
            | MoveInFullColumn { .. }
            | InvalidJson(_)
            | NoCells
            | SharedCell
            | SizeDiffers { .. }
            | LateRules
            | Unwanted(..)
            | UnknownStarter(_) => ErrorKind::Damaged,
        }
    }

    /// The line on which the error was found, counted from 1. `None` if it has no line, as for an empty file.
    pub fn line(&self) -> Option<u64> {
        self.place.map(|(line, _)| line)
    }

    /// The number of the move that could not be played, if that is the cause.
    pub(crate) fn illegal_move(&self) -> Option<usize> {
        match self.fault {
            Fault::MoveOffBoard { number, .. } | Fault::MoveInFullColumn { number, .. } => {
                Some(number)
            }
            _ => None,
        }
    }

    /// Makes the error "cannot `action`: `error`". An example of `action` is "open the file".
    pub(crate) fn io(action: &'static str, error: io::Error) -> Self {
        Fault::Io(action, IoCause(Arc::new(error))).of_file()
    }

    /// Records that the damaged board starts on `line`, which may be above the error's own line.
    pub(crate) fn in_board_at(self, line: u64) -> Self {
        Self { board_line: Some(PackedLine::new(line)), ..self }
    }

    pub(crate) fn in_part(self, name: PartName) -> Self {
        Self { part: Some(Arc::new(name)), ..self }
    }

    /// Adds the `text` of the line at fault.
    pub(crate) fn quoting(self, text: &str) -> Self {
        Self { quote: Some(Box::new(Excerpt::of(text))), ..self }
    }

    /// Maps each line number through `line`. A chunk is read before it is known on which line of the file it starts.
    pub(crate) fn renumber(&mut self, line: impl Fn(u64) -> u64) {
        self.place = self.place.map(|(number, spot)| (line(number), spot));
        self.board_line = self.board_line.map(|old| PackedLine::new(line(old.get())));
    }

    /// The place as it is printed before the cause, such as `line 2, column 3: ` or `sheet 'Round 1', line 2: `.
    pub(crate) fn prefix(&self) -> String {
        match (&self.part, self.place) {
            (None, _) => self.line_prefix(),
            (Some(part), None) => format!("{part}: "),
            (Some(part), Some(_)) => format!("{part}, {}", self.line_prefix()),
        }
    }

    fn line_prefix(&self) -> String {
        let Some((line, spot)) = self.place else { return String::new() };
        match spot {
            Spot::Anywhere => format!("line {line}: "),
            Spot::Column(column) => format!("line {line}, column {column}: "),
            Spot::Row(row) => format!("line {line}: in row {row}, "),
            Spot::Item(index) => format!("line {line}: at index {index}, "),
            Spot::ItemInRow { row, item: index } => {
                format!("line {line}: in row {row} at index {index}, ")
            }
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.prefix(), self.fault)?;
        self.quote.iter().try_for_each(|quote| write!(f, ": {quote}"))
    }
}

/// The source of an error of the kind [`ErrorKind::Io`] is the [`io::Error`] that the input gave.
impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let Fault::Io(_, cause) = &self.fault { Some(&*cause.0) } else { None }
    }
}
