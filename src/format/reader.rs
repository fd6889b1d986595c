//! Reading one file from its start to its end.

use super::advice::Advice;
use super::batch::{Batch, Need};
use super::chunk::{Bookmark, Window};
use super::dialect::Dialect;
use super::grid;
use super::options::Options;
use super::sniff::{Trial, sniff};
use super::state::ParserState;
use super::text::window::Text;
use crate::record::{Fault, Format, Reading};

pub struct Reader<'a> {
    text: Text<'a>,
    options: &'a Options,
    need: Need,
    stage: Stage,
    advice: Advice,
    state: ParserState,
    /// How many boards have been read, sound or not.
    boards: u64,
}

enum Stage {
    Fresh,
    Reading(Dialect),
    Finished(Option<Format>),
}

impl<'a> Reader<'a> {
    pub fn new(mut text: Text<'a>, options: &'a Options, need: Need) -> Self {
        text.set_filter(options.filter.clone());
        Self {
            text,
            options,
            need,
            stage: Stage::Fresh,
            advice: Advice::default(),
            state: ParserState::default(),
            boards: 0,
        }
    }

    /// A reader that uses no template, and so is the reference for those that do.
    #[cfg(feature = "internals")]
    pub fn careful(text: Text<'a>, options: &'a Options) -> Self {
        let mut reader = Self::new(text, options, Need::Cells);
        reader.decide();
        reader.stage = match reader.stage {
            Stage::Reading(Dialect::Grid(grid)) => {
                Stage::Reading(Dialect::Grid(grid.without_template()))
            }
            _ => Stage::Fresh,
        };
        reader
    }

    /// Known after the first batch, unless the file was refused.
    pub fn format(&self) -> Option<Format> {
        match &self.stage {
            Stage::Fresh => None,
            Stage::Reading(dialect) => Some(dialect.format()),
            Stage::Finished(format) => *format,
        }
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.stage, Stage::Finished(_))
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { position: self.text.position(), state: self.state, boards: self.boards }
    }

    /// Overwrites `readings` with those of about the next `bytes`. A file has at least one in all.
    pub fn read_batch(&mut self, bytes: usize, readings: &mut Vec<Reading>) {
        readings.clear();
        let until = self.text.position().offset + bytes as u64;
        let batch = &mut Batch::new(self.options, self.need, until, readings);
        if let Stage::Fresh = self.stage {
            self.start(batch);
        }
        if let Stage::Reading(dialect) = &self.stage {
            let is_at_end = self.text.is_all_at_hand()
                && self.text.at_hand().is_empty()
                && !self.state.is_in_json();
            if is_at_end || !dialect.read(&mut self.text, &mut self.state, batch) {
                let is_boardless = self.boards == 0 && readings.is_empty();
                let failure = self
                    .text
                    .take_failure()
                    .or_else(|| is_boardless.then(|| Fault::NoBoard.of_file()));
                readings.extend(failure.map(Reading::Error));
                self.stage = Stage::Finished(Some(dialect.format()));
            }
        }
        self.advice.add_to(readings);
        self.boards += readings.iter().filter(|reading| reading.line().is_some()).count() as u64;
    }

    fn start(&mut self, batch: &mut Batch<'_>) {
        if let Some(dialect) = grid::Dialect::read_clean(&mut self.text, &mut self.state, batch) {
            self.stage = Stage::Reading(Dialect::Grid(dialect));
            return;
        }
        let trial = self.decide();
        if trial.is_complete {
            let no_board = trial.results.is_empty().then(|| Err(Fault::NoBoard.of_file()));
            batch.readings.extend(trial.results.into_iter().chain(no_board).map(Reading::from));
            self.stage = Stage::Finished(self.format());
        }
    }

    fn decide(&mut self) -> Trial {
        let trial = sniff(&mut self.text, self.options);
        self.advice = Advice::of(&trial, &mut self.text, self.options);
        if let Ok((dialect, state)) = trial.dialect.clone() {
            (self.stage, self.state) = (Stage::Reading(dialect), state);
        }
        trial
    }

    /// The next `bytes` or more, for threads to share. `None` before the first batch and after the last.
    pub fn window(&mut self, bytes: usize) -> Option<Window<'_>> {
        let Stage::Reading(dialect) = &self.stage else { return None };
        self.text.peek(bytes);
        let (options, need, start) = (self.options, self.need, self.bookmark());
        Some(Window {
            dialect,
            advice: &self.advice,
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
