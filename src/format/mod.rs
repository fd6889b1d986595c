//! From text to boards. [`Boards`] reads every format; [`clean`] is the short cut for bare grids.

pub mod clean;
mod entry;
mod fields;
mod grid;
mod json;
mod legend;
mod lines;
mod moves;
mod sheet;
mod table;

use std::fmt;

pub use self::entry::{Entry, History, ReadError};
pub use self::legend::Legend;
use self::lines::Sample;
pub use self::lines::to_unicode;
use crate::board::Size;
use crate::line::USUAL_CONNECT;
use crate::source::Input;
use crate::symbol::Symbol;

/// How much of a file's start decides its format.
const SAMPLE_BYTES: usize = 64 << 10;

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

/// What the user has said about the files. Whatever is left open is worked out from each file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub format: Option<Format>,
    /// The empty cell, then the two discs.
    pub symbols: Option<[Symbol; 3]>,
    pub bottom_first: bool,
    /// The number of the leftmost column in move lists.
    pub moves_from: Option<usize>,
    pub last: bool,
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub square: bool,
    /// The length of a winning line. It overrides what a file states.
    pub connect: Option<usize>,
}

impl Options {
    /// The length of a winning line in a file that states none.
    pub fn assumed_connect(&self) -> usize {
        self.connect.unwrap_or(USUAL_CONNECT)
    }

    /// The size of boards whose format does not carry one.
    fn assumed_size(&self) -> Size {
        let side = self.rows.or(self.cols).filter(|_| self.square);
        Size {
            rows: self.rows.or(side).unwrap_or(Size::STANDARD.rows),
            cols: self.cols.or(side).unwrap_or(Size::STANDARD.cols),
        }
    }

    /// The size of a board written as one list of `cells`.
    fn size_holding(&self, cells: usize) -> Option<Size> {
        let size = match (self.rows, self.cols) {
            (Some(rows), None) => Size { rows, cols: cells / rows },
            (None, Some(cols)) => Size { rows: cells / cols, cols },
            (None, None) if self.square => Size { rows: cells.isqrt(), cols: cells.isqrt() },
            _ => self.assumed_size(),
        };
        (cells > 0 && size.cells() == cells).then_some(size)
    }

    /// Why a board of this size is not wanted, if it is not.
    fn objection(&self, size: Size) -> Option<String> {
        match (self.rows, self.cols) {
            (Some(rows), _) if rows != size.rows => {
                Some(format!("the board has {} rows, but --rows is {rows}", size.rows))
            }
            (_, Some(cols)) if cols != size.cols => {
                Some(format!("the board has {} columns, but --cols is {cols}", size.cols))
            }
            _ if self.square && size.rows != size.cols => {
                Some(format!("the board is {size}, which is not square (--square)"))
            }
            _ => None,
        }
    }
}

/// A board, or why one could not be read.
type Reading = Result<Entry, ReadError>;

/// A [`Reading`] with its place among its file's boards.
#[derive(Debug)]
pub struct Record {
    /// From 1. An error that concerns the whole file has none.
    pub number: Option<u64>,
    pub reading: Reading,
}

impl From<ReadError> for Record {
    fn from(error: ReadError) -> Self {
        Self { number: None, reading: Err(error) }
    }
}

/// The boards of one file, in order. There is always at least one record.
pub struct Boards<'a> {
    format: Format,
    readings: Box<dyn Iterator<Item = Reading> + Send + 'a>,
    options: &'a Options,
    count: u64,
    is_fresh: bool,
}

impl<'a> Boards<'a> {
    pub fn new(mut text: Input<'a>, options: &'a Options) -> Self {
        let (format, readings) = match refusal(&mut text) {
            Some(error) => (Format::Grid, Box::new(std::iter::once(Err(error))) as _),
            None => open(text, options),
        };
        Self { format, readings, options, count: 0, is_fresh: true }
    }

    /// Carries on in a file whose first `count` boards were clean grids on `lattice`.
    pub fn after_clean(
        text: Input<'a>,
        options: &'a Options,
        lattice: clean::Lattice,
        count: u64,
    ) -> Self {
        let reader =
            grid::Reader::after(text, options, lattice.size(), count, lattice.line_of(count));
        Self { format: Format::Grid, readings: Box::new(reader), options, count, is_fresh: false }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    fn next_record(&mut self) -> Option<Record> {
        let is_fresh = std::mem::take(&mut self.is_fresh);
        let reading =
            self.readings.next().or_else(|| is_fresh.then(|| Err(ReadError::no_board())))?;
        let reading = reading.and_then(|entry| match self.options.objection(entry.board.size()) {
            Some(objection) => Err(ReadError::at(entry.line, objection)),
            None => Ok(Entry { connect: self.options.connect.or(entry.connect), ..entry }),
        });
        let is_board = reading.as_ref().map_or_else(|error| error.board_line.is_some(), |_| true);
        self.count += u64::from(is_board);
        Some(Record { number: is_board.then_some(self.count), reading })
    }
}

impl Iterator for Boards<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        if self.options.last {
            std::iter::from_fn(|| self.next_record()).last()
        } else {
            self.next_record()
        }
    }
}

/// Why `text` cannot hold a board in any format.
fn refusal(text: &mut Input<'_>) -> Option<ReadError> {
    let start = text.peek(SAMPLE_BYTES);
    let is_control = |byte: &&u8| matches!(byte, 0..=6 | 0x0e..=0x19 | 0x1c..=0x1f);
    let controls = start.iter().filter(is_control).count();
    if controls > 1 && controls > start.len() / 32 {
        return Some(ReadError::of_file("the file is binary, not text"));
    }
    let is_empty = start.len() < SAMPLE_BYTES && start.trim_ascii().is_empty();
    is_empty.then(|| {
        text.take_failure().map_or_else(|| ReadError::of_file("the file is empty"), ReadError::from)
    })
}

/// Chooses the reader, trying the formats from the most distinctive to the least.
fn open<'a>(
    mut text: Input<'a>,
    options: &'a Options,
) -> (Format, Box<dyn Iterator<Item = Reading> + Send + 'a>) {
    let asked =
        options.format.or_else(|| clean::Lattice::find(&mut text, options).map(|_| Format::Grid));
    let may_be = |format| asked.is_none_or(|asked| asked == format);

    if may_be(Format::Json) && (asked.is_some() || json::is_json(text.peek(SAMPLE_BYTES), options))
    {
        return (Format::Json, Box::new(json::Reader::new(text, options)));
    }
    if asked != Some(Format::Grid) {
        let sample = Sample::of(&mut text, SAMPLE_BYTES);
        if may_be(Format::Table) {
            match table::Schema::find(&sample, options) {
                Ok(Some(schema)) => {
                    return (Format::Table, Box::new(table::Reader::new(text, schema)));
                }
                Ok(None) => {}
                Err(error) => return (Format::Table, Box::new(std::iter::once(Err(error)))),
            }
        }
        if may_be(Format::Moves) && (asked.is_some() || moves::is_move_list(&sample, options)) {
            return match moves::Reader::new(text, options) {
                Ok(reader) => (Format::Moves, Box::new(reader)),
                Err(error) => (Format::Moves, Box::new(std::iter::once(Err(error)))),
            };
        }
    }
    (Format::Grid, Box::new(grid::Reader::new(text, options)))
}
