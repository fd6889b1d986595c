//! Deciding what becomes of each piece that a container hands on.

use super::builder::{Builder, Outcome};
use super::gather::Gatherer;
use crate::format::container::piece::Piece;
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
    /// Whether the JSON value at hand has had a record.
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

    /// Passes on each record that `piece` completes.
    #[inline]
    pub fn take(
        &mut self,
        piece: Piece<'_, '_>,
        state: &mut ParserState,
        out: &mut impl FnMut(Outcome),
    ) {
        let Builder { schema, options, .. } = self.builder;
        let (main, is_partial) = (schema.request.main, schema.request.shape.is_partial());
        let (error, maybe_words) = match piece {
            Piece::Record(fields) if is_partial => {
                let is_item = fields.value(main).is_none_or(|item| Symbol::parse(item).is_some());
                match fields
                    .maybe_words
                    .as_deref()
                    .filter(|words| !is_item && coverage::is_title(words, schema))
                {
                    // A title ends a game as a blank line does.
                    Some(title) => {
                        self.take_break(state, out);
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
            Piece::Record(fields) => match self.builder.build(fields, state) {
                Ok(record) => {
                    self.has_record = true;
                    return out(Ok(record));
                }
                Err(error) => (error, fields.maybe_words.as_deref()),
            },
            Piece::Damaged(error, maybe_words) => (error, maybe_words),
            Piece::Break => return self.take_break(state, out),
            Piece::Other(line, text) => {
                state.connect = connect_note(text).or(state.connect);
                // What the caller's own pattern leaves out is meant to be left out.
                if options.record_pattern().is_some()
                    || !coverage::holds_position(text, schema, options)
                {
                    return;
                }
                (Fault::LeftOut(Excerpt::of(text)).at(line), None)
            }
            Piece::EndOfValue { line, needs_board } => {
                if !std::mem::take(&mut self.has_record) && needs_board {
                    self.refuse(Fault::NoBoardInRecord.at(line), out);
                }
                return;
            }
        };
        let has_no_drawing = schema.encoding == BoardEncoding::Drawing
            && matches!(error.fault, Fault::NotA(_, "board"));
        match maybe_words.filter(|words| has_no_drawing || coverage::is_title(words, schema)) {
            Some(title) => state.connect = connect_note(title).or(state.connect),
            None => {
                self.has_record = true;
                self.refuse(error, out);
            }
        }
    }

    /// Passes on the game that is still open at the end of the text.
    pub fn finish(&mut self, state: &mut ParserState, out: &mut impl FnMut(Outcome)) {
        self.gatherer.finish(&mut |group| {
            self.builder.build_group(group, state).into_iter().for_each(&mut *out)
        });
    }

    fn take_break(&mut self, state: &mut ParserState, out: &mut impl FnMut(Outcome)) {
        self.gatherer.take_break(&mut |group| {
            self.builder.build_group(group, state).into_iter().for_each(&mut *out)
        });
    }

    /// Where records add up to a game, one that is lost spoils that game.
    fn refuse(&mut self, error: ReadError, out: &mut impl FnMut(Outcome)) {
        if self.builder.schema.request.shape.is_partial() && error.board_line.is_some() {
            self.gatherer.add_damage(error);
        } else {
            out(Err(error));
        }
    }
}
