//! Reading one file from its start to its end. This is the entry point of `format`.
//!
//! The first call of [`Reader::read_batch`] decides the file's dialect, which is how the file is written. Each call
//! then returns the next few boards or errors. Between two calls, [`Reader::window`] can lend the text ahead to
//! several threads, and [`Reader::resume_at`] skips what they have read.

use std::borrow::Cow;

use super::batch::{Batch, Need};
use super::chunk::{Bookmark, ChunkSource};
use super::dialect::{Dialect, ReadAs};
use super::grid;
use super::guess::{self, Trial};
use super::options::Options;
use super::state::{Nesting, ParserState};
use super::text::window::Text;
use crate::record::{Fault, ReadError, Reading, Setting};

pub struct Reader<'a> {
    text: Text<'a>,
    options: Cow<'a, Options>,
    need: Need,
    stage: Stage,
    read_as: Option<ReadAs>,
    /// The error to report at the end if the file has given neither a board nor another error.
    no_board: Fault,
    /// An error about the file as a whole, to report after its last record.
    closing_error: Option<ReadError>,
    state: ParserState,
    /// How many boards have been read, counting those that gave an error.
    boards: u64,
}

enum Stage {
    /// The dialect has not been decided yet.
    Fresh,
    Reading(Dialect),
    Finished,
}

impl<'a> Reader<'a> {
    pub fn new(text: Text<'a>, options: Cow<'a, Options>, need: Need) -> Self {
        let text = options.filtered(text);
        Self {
            text,
            options,
            need,
            stage: Stage::Fresh,
            read_as: None,
            no_board: Fault::NoBoard,
            closing_error: None,
            state: ParserState::default(),
            boards: 0,
        }
    }

    /// A reader that does not use templates, the fast paths that are learnt from the start of a file. Tests compare
    /// the usual reader with this one.
    #[cfg(feature = "internals")]
    pub fn without_templates(text: Text<'a>, options: &'a Options) -> Self {
        let mut reader = Self::new(text, Cow::Borrowed(options), Need::Cells);
        reader.decide();
        match &mut reader.stage {
            Stage::Reading(Dialect::Grid(grid)) => grid.forget_template(),
            Stage::Reading(Dialect::Records(schema)) => {
                (schema.board_template, schema.record_template) = (None, None)
            }
            Stage::Fresh | Stage::Finished => {}
        }
        reader
    }

    /// How the file is being read. `None` before the first batch, and if the file was refused.
    pub fn read_as(&self) -> Option<&ReadAs> {
        self.read_as.as_ref()
    }

    /// The settings that spell out how the file will be read. Call it before the first batch.
    pub fn settings_that_repeat(&mut self) -> Vec<Setting> {
        guess::settings_that_repeat(&mut self.text, &self.options)
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.stage, Stage::Finished)
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { position: self.text.position(), state: self.state, boards: self.boards }
    }

    /// Overwrites `readings` with the boards and errors in about the next `bytes` of text. Every file gives at least
    /// one reading in the end, since a file with no board gives an error.
    pub fn read_batch(&mut self, bytes: usize, readings: &mut Vec<Reading>) {
        readings.clear();
        let until = self.text.position().offset + bytes as u64;
        if let Stage::Fresh = self.stage {
            self.start(until, readings);
        }
        if let Stage::Reading(dialect) = &self.stage {
            let batch = &mut Batch::new(&self.options, self.need, until, readings);
            let is_at_end = self.text.is_all_at_hand()
                && self.text.at_hand().is_empty()
                && self.state.nesting == Nesting::default();
            if is_at_end || !dialect.read(&mut self.text, &mut self.state, batch) {
                readings.extend(self.text.take_failure().map(Reading::Error));
                self.finish(readings);
            }
        }
        self.boards += readings.iter().filter(|reading| reading.line().is_some()).count() as u64;
    }

    /// Decides the dialect. That may already fill `readings`: with the first batch of a file of clean grids, or with
    /// all of a file that is short enough to have been read while guessing.
    fn start(&mut self, until: u64, readings: &mut Vec<Reading>) {
        let batch = &mut Batch::new(&self.options, self.need, until, readings);
        if let Some(dialect) = grid::GridDialect::read_clean(&mut self.text, &mut self.state, batch)
        {
            (self.stage, self.read_as) =
                (Stage::Reading(Dialect::Grid(dialect)), Some(ReadAs::GRID));
            return;
        }
        let trial = self.decide();
        if trial.is_complete {
            readings.extend(trial.results.into_iter().map(Reading::from));
            self.finish(readings);
        }
    }

    /// Guesses the dialect and stores it. Returns what the guess read of the start of the file.
    fn decide(&mut self) -> Trial {
        let trial = guess::decide(&mut self.text, &self.options);
        (self.no_board, self.closing_error) = (trial.no_board.clone(), trial.closing_error.clone());
        if let Some((dialect, state)) = trial.dialect.clone() {
            (self.read_as, self.state) = (Some(dialect.read_as(&self.options)), state);
            self.stage = Stage::Reading(dialect);
        }
        trial
    }

    fn finish(&mut self, readings: &mut Vec<Reading>) {
        if self.boards == 0 && readings.is_empty() {
            readings.push(Reading::Error(self.no_board.clone().of_file()));
            self.read_as = None;
        }
        readings.extend(self.closing_error.take().map(Reading::Error));
        self.stage = Stage::Finished;
    }

    /// The next `bytes` or more of text, or all that is left, for threads to read in chunks. `None` before the first
    /// batch and after the last.
    pub fn window(&mut self, bytes: usize) -> Option<ChunkSource<'_>> {
        let Stage::Reading(dialect) = &self.stage else { return None };
        self.text.peek(bytes);
        let (options, need, start) = (&*self.options, self.need, self.bookmark());
        Some(ChunkSource {
            dialect,
            options,
            need,
            bytes: self.text.at_hand(),
            is_last: self.text.is_all_at_hand(),
            start,
        })
    }

    /// Goes on from a place that was reached in the last [`Self::window`].
    pub fn resume_at(&mut self, bookmark: Bookmark) {
        self.text.go_to(bookmark.position);
        (self.state, self.boards) = (bookmark.state, bookmark.boards);
    }
}
