//! Turning what a container finds into records and errors.
//!
//! The container reports records, breaks, damaged records and other text, each as a [`SplitEvent`]. The [`Assembler`]
//! decides what becomes of each:
//!
//! - A record with a whole position is built at once. One with a single move or cell is gathered into a group.
//! - A record that cannot be read gives an error, unless it looks like a title such as `Round 2`, which is skipped.
//! - Other text is skipped, unless it has a position in it. That gives an error, so that no board is lost in silence.

use super::builder::{Builder, RecordResult};
use super::gather::Gatherer;
use crate::format::container::fields::SplitEvent;
use crate::format::encoding::board::BoardEncoding;
use crate::format::gate::coverage;
use crate::format::options::Options;
use crate::format::schema::Schema;
use crate::format::state::ParserState;
use crate::format::text::comments::connect_note;
use crate::record::{Excerpt, Fault, ReadError, Symbol};

pub struct Assembler<'a> {
    pub(super) gatherer: Gatherer<'a>,
    pub(super) builder: Builder<'a>,
    /// Whether the current JSON value has had a record, or an error in place of one.
    has_record: bool,
}

impl<'a> Assembler<'a> {
    pub fn new(schema: &'a Schema, options: &'a Options) -> Self {
        Self {
            gatherer: Gatherer::new(&schema.request),
            builder: Builder::new(schema, options),
            has_record: false,
        }
    }

    /// Handles one `event`, and passes any records or errors that it completes to `out`.
    #[inline]
    pub fn take(
        &mut self,
        event: SplitEvent<'_, '_>,
        state: &mut ParserState,
        out: &mut impl FnMut(RecordResult),
    ) {
        let Builder { schema, options, .. } = self.builder;
        let (main, is_partial) = (schema.request.main, schema.request.shape.is_partial());
        let (error, maybe_title) = match event {
            SplitEvent::Record(fields) if is_partial => {
                let is_item = fields.value(main).is_none_or(|item| Symbol::parse(item).is_some());
                match fields
                    .maybe_title
                    .as_deref()
                    .filter(|words| !is_item && coverage::is_title(words, schema))
                {
                    // A title ends a game as a blank line does.
                    Some(title) => {
                        self.add_break(state, out);
                        state.connect = connect_note(title).or(state.connect);
                    }
                    None => {
                        self.has_record = true;
                        self.gatherer.add(fields, &mut |group| {
                            self.builder.build_group(group, state).into_iter().for_each(&mut *out)
                        });
                    }
                }
                return;
            }
            SplitEvent::Record(fields) => match self.builder.build(fields, state) {
                Ok(record) => {
                    self.has_record = true;
                    return out(Ok(record));
                }
                Err(error) => (error, fields.maybe_title.as_deref()),
            },
            SplitEvent::Damaged(error, maybe_title) => (error, maybe_title),
            SplitEvent::Break => return self.add_break(state, out),
            SplitEvent::Other(line, text) => {
                state.connect = connect_note(text).or(state.connect);
                // The caller's own pattern is trusted to leave out only what it should.
                if options.record_pattern().is_some()
                    || !coverage::holds_position(text, schema, options)
                {
                    return;
                }
                (Fault::LeftOut(Excerpt::of(text)).at(line), None)
            }
            SplitEvent::EndOfValue { line, needs_board } => {
                if !std::mem::take(&mut self.has_record) && needs_board {
                    self.report_error(Fault::NoBoardInRecord.at(line), out);
                }
                return;
            }
        };
        // Only errors get here. If the text behind one is just a title, it is skipped.
        let has_no_drawing = schema.encoding == BoardEncoding::Drawing
            && matches!(error.fault, Fault::NotA(_, "board"));
        match maybe_title.filter(|words| has_no_drawing || coverage::is_title(words, schema)) {
            Some(title) => state.connect = connect_note(title).or(state.connect),
            None => {
                self.has_record = true;
                self.report_error(error, out);
            }
        }
    }

    /// Passes on the game that is still open at the end of the text.
    pub fn finish(&mut self, state: &mut ParserState, out: &mut impl FnMut(RecordResult)) {
        self.gatherer.finish(&mut |group| {
            self.builder.build_group(group, state).into_iter().for_each(&mut *out)
        });
    }

    fn add_break(&mut self, state: &mut ParserState, out: &mut impl FnMut(RecordResult)) {
        self.gatherer.add_break(&mut |group| {
            self.builder.build_group(group, state).into_iter().for_each(&mut *out)
        });
    }

    /// Reports `error`. Where records add up to a game, a bad record makes the whole game an error instead.
    fn report_error(&mut self, error: ReadError, out: &mut impl FnMut(RecordResult)) {
        if self.builder.schema.request.shape.is_partial() && error.board_line.is_some() {
            self.gatherer.add_damage(error);
        } else {
            out(Err(error));
        }
    }
}
