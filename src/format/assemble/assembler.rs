//! Turning what a container finds into records and errors.
//!
//! The container reports records, breaks, damaged records and other text, each as a [`SplitEvent`]. The [`Assembler`]
//! decides what becomes of each:
//!
//! - A record with a whole position is built at once. One with a single move or cell is gathered into a group.
//! - A record that cannot be read gives an error, unless it looks like a title such as `Round 2`, which is skipped.
//! - Titles and other text go to [`Leftovers`], so that no board among them is lost in silence.

use super::builder::{Builder, RecordResult};
use super::gather::Gatherer;
use super::schema::{BoardEncoding, Schema};
use crate::format::container::fields::SplitEvent;
use crate::format::leftover::{self, Leftovers};
use crate::format::options::Options;
use crate::format::state::ParserState;
use crate::format::text::words::connect_note;
use crate::record::{Fault, Role, Symbol};

pub struct Assembler<'a> {
    pub(super) gatherer: Gatherer<'a>,
    pub(super) builder: Builder<'a>,
    /// Whether the current JSON value has had a record, or an error in place of one.
    has_record: bool,
    leftovers: Leftovers,
}

impl<'a> Assembler<'a> {
    pub fn new(schema: &'a Schema, options: &'a Options) -> Self {
        Self {
            gatherer: Gatherer::new(&schema.request),
            builder: Builder::new(schema, options),
            has_record: false,
            leftovers: Leftovers::default(),
        }
    }

    /// Whether nothing is held back, so that reading can pause or take a fast path.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.gatherer.is_empty() && self.leftovers.is_empty()
    }

    /// Handles one `event`, and passes any records or errors that it completes to `out`.
    #[inline]
    pub fn take(
        &mut self,
        event: SplitEvent<'_, '_>,
        state: &mut ParserState,
        out: &mut impl FnMut(RecordResult),
    ) {
        let schema = self.builder.schema;
        let is_title = |words: &&str| leftover::is_title(words, schema.reader_kind());
        let (error, maybe_title) = match event {
            SplitEvent::Record(fields) if schema.request.shape.is_partial() => {
                let is_item = fields
                    .value(schema.request.main)
                    .is_none_or(|item| Symbol::parse(item).is_some());
                if let Some(title) =
                    fields.maybe_title.as_deref().filter(|words| !is_item && is_title(words))
                {
                    // A title ends a game as a blank line does.
                    self.add_break(state, out);
                    return self.pass_over(fields.line, title, state);
                }
                self.has_record = true;
                return self.gatherer.add(fields, &mut |group| {
                    self.builder.build_group(group, state).into_iter().for_each(&mut *out)
                });
            }
            SplitEvent::Record(fields) => match self.builder.build(fields, state) {
                Ok(record) => return self.give(Ok(record), state, out),
                // What has a move beside it was meant for a position.
                Err(error) => (
                    error,
                    fields.maybe_title.as_deref().filter(|_| fields.value(Role::Move).is_none()),
                ),
            },
            SplitEvent::Damaged(error, maybe_title) => (error, maybe_title),
            SplitEvent::Break => return self.add_break(state, out),
            SplitEvent::Other(line, text) => return self.pass_over(line, text, state),
            SplitEvent::EndOfValue { line, needs_board } => {
                if !self.has_record && needs_board {
                    self.give(Err(Fault::NoBoardInRecord.at(line)), state, out);
                }
                return self.has_record = false;
            }
        };
        let has_no_drawing = schema.encoding == BoardEncoding::Drawing
            && matches!(error.fault, Fault::NotA(_, "board"));
        match maybe_title.filter(|words| has_no_drawing || is_title(words)).zip(error.line()) {
            Some((title, line)) => self.pass_over(line, title, state),
            None => self.give(Err(error), state, out),
        }
    }

    /// Passes on what is still held at the end of the text.
    pub fn finish(&mut self, state: &mut ParserState, out: &mut impl FnMut(RecordResult)) {
        self.gatherer.finish(&mut |group| {
            self.builder.build_group(group, state).into_iter().for_each(&mut *out)
        });
        self.leftovers.settle(None, state).map(Err).for_each(out);
    }

    fn add_break(&mut self, state: &mut ParserState, out: &mut impl FnMut(RecordResult)) {
        self.gatherer.add_break(&mut |group| {
            self.builder.build_group(group, state).into_iter().for_each(&mut *out)
        });
    }

    fn pass_over(&mut self, line: u64, text: &str, state: &mut ParserState) {
        let Builder { schema, options, .. } = self.builder;
        state.connect = connect_note(text).or(state.connect);
        // The caller's own pattern is trusted to leave out only what it should.
        if options.record_pattern().is_none() {
            self.leftovers.add(line, text, schema.reader_kind(), options);
        }
        // A game that is still being gathered has no board to compare it with.
        if schema.request.shape.is_partial() {
            self.leftovers.settle(None, state).for_each(|error| self.gatherer.add_damage(error));
        }
    }

    /// Passes on `result`. Where records add up to a game, a bad record makes the whole game an error instead.
    #[inline]
    fn give(
        &mut self,
        result: RecordResult,
        state: &mut ParserState,
        out: &mut impl FnMut(RecordResult),
    ) {
        self.has_record = true;
        self.leftovers.settle(result.as_ref().ok(), state).map(Err).for_each(&mut *out);
        match result {
            Err(error)
                if self.builder.schema.request.shape.is_partial() && error.board_line.is_some() =>
            {
                self.gatherer.add_damage(error)
            }
            result => out(result),
        }
    }
}
