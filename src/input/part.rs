//! A file is read as one or more texts, called parts. A workbook has one for each sheet, and an `.npz` one for each
//! array of boards. Any other file has only one.

use std::sync::Arc;

use crate::format::Text;
use crate::record::{PartName, ReadError, Reading, Record};

/// UTF-8 text whose format is guessed on its own.
pub struct Part<'a> {
    pub text: Text<'a>,
    /// `None` if the text is the whole file.
    pub origin: Option<Origin>,
}

/// The parts that follow a file's first.
pub type LaterParts<'a> = Box<dyn Iterator<Item = Part<'static>> + Send + 'a>;

impl<'a> Part<'a> {
    pub fn whole_file(text: Text<'a>) -> Self {
        Self { text, origin: None }
    }

    /// A part that cannot be read.
    pub fn failed(error: ReadError) -> Self {
        let mut text = Text::whole(&[]);
        text.fail(error);
        Self::whole_file(text)
    }

    /// Names a part whose lines need no renumbering.
    pub fn named(self, name: PartName) -> Self {
        Self { origin: Some(Origin::new(name)), ..self }
    }
}

/// Where in its file a part's text came from.
#[derive(Clone, Debug)]
pub struct Origin {
    pub name: Arc<PartName>,
    /// The lines from which rows are counted afresh, in order. A sheet's text starts at the first row that matters,
    /// and a cell may hold several lines.
    anchors: Vec<Anchor>,
}

#[derive(Clone, Copy, Debug)]
struct Anchor {
    line: u64,
    row: u64,
}

impl Origin {
    pub fn new(name: PartName) -> Self {
        Self { name: Arc::new(name), anchors: Vec::new() }
    }

    /// Records that `row` starts on `line`, and that each later row takes a line until the next call.
    pub fn anchor(&mut self, line: u64, row: u64) {
        self.anchors.push(Anchor { line, row });
    }

    /// The row that `line` of the text belongs to. Both count from 1.
    pub fn row(&self, line: u64) -> u64 {
        let (above, below) =
            self.anchors.split_at(self.anchors.partition_point(|anchor| anchor.line <= line));
        let row = above.last().map_or(line, |anchor| anchor.row + (line - anchor.line));
        below.first().map_or(row, |next| row.min(next.row - 1))
    }

    /// Turns the lines of `reading` into rows, and has an error name the part.
    pub fn locate(&self, reading: &mut Reading) {
        reading.renumber(|line| self.row(line));
        match reading {
            Reading::Error(error) => error.part = Some(Arc::clone(&self.name)),
            Reading::Record(Record { history: Some(history), .. }) => {
                for bad_move in history.out_of_turn.iter_mut().chain(&mut history.after_win) {
                    bad_move.line = self.row(bad_move.line);
                }
            }
            _ => {}
        }
    }
}
