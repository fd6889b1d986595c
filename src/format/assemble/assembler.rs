//! Deciding what becomes of each piece that a container hands on.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::game;
use super::gather::{Gatherer, Group};
use super::labels::LabelReader;
use super::position::Decoder;
use crate::board::{Board, Verdict};
use crate::format::batch::Batch;
use crate::format::container::piece::{Fields, Piece};
use crate::format::container::template::Values;
use crate::format::encoding::board::BoardEncoding;
use crate::format::encoding::moves::is_padding;
use crate::format::gate::coverage;
use crate::format::options::Options;
use crate::format::schema::{Schema, Template};
use crate::format::state::ParserState;
use crate::format::text::comments::connect_note;
use crate::format::text::window::Text;
use crate::record::{Details, Excerpt, Fault, Legend, ReadError, Record, Role, Symbol};

type Outcome = Result<Record, ReadError>;

pub struct Assembler<'a> {
    pub(super) gatherer: Gatherer<'a>,
    builder: Builder<'a>,
    /// Whether the JSON value at hand has had a record.
    has_record: bool,
    values: Values,
}

/// Makes a record of one set of fields, or of a group.
struct Builder<'a> {
    schema: &'a Schema,
    options: &'a Options,
    decoder: Decoder<'a>,
    labels: LabelReader,
}

impl<'a> Assembler<'a> {
    pub fn new(schema: &'a Schema, options: &'a Options) -> Self {
        let (decoder, labels) = (Decoder::new(schema, options), LabelReader::new(schema, options));
        Self {
            gatherer: Gatherer::new(&schema.request),
            builder: Builder { schema, options, decoder, labels },
            has_record: false,
            values: Values::default(),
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
                            self.builder.of_group(group, state).into_iter().for_each(&mut *out)
                        });
                    }
                }
                return;
            }
            Piece::Record(fields) => match self.builder.of_fields(fields, state) {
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
            Piece::EndOfValue(line) => {
                if !std::mem::take(&mut self.has_record) {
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

    /// Reads records for as long as they match the schema's template, and the `batch` has room.
    pub fn take_matching(
        &mut self,
        text: &mut Text<'_>,
        state: &ParserState,
        batch: &mut Batch<'_>,
    ) {
        let Some(Template { cells, symbols, context, record: Some(template) }) =
            &self.builder.schema.template
        else {
            return;
        };
        let (connect, legend) = (context.connect.or(state.connect), Legend::named(*symbols));
        let mut board = Board::empty(cells.size());
        while !batch.is_full(text.position())
            && let Some(line) = template
                .next(text, state.nesting, &mut self.values, |text| cells.read(text, &mut board))
        {
            let record = Record {
                connect,
                first: context.first,
                ..Record::new(line, board.clone(), legend)
            };
            if template.has_only_board() {
                batch.push(Ok(record));
            } else {
                batch.push(self.builder.complete(Ok(record), &template.fields(line, &self.values)));
            }
        }
    }

    /// Passes on the game that is still open at the end of the text.
    pub fn finish(&mut self, state: &mut ParserState, out: &mut impl FnMut(Outcome)) {
        self.gatherer.finish(&mut |group| {
            self.builder.of_group(group, state).into_iter().for_each(&mut *out)
        });
    }

    fn take_break(&mut self, state: &mut ParserState, out: &mut impl FnMut(Outcome)) {
        self.gatherer.take_break(&mut |group| {
            self.builder.of_group(group, state).into_iter().for_each(&mut *out)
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

impl Builder<'_> {
    #[inline(always)]
    fn of_fields(&mut self, fields: &Fields<'_>, state: &mut ParserState) -> Outcome {
        let position = self.decoder.position(fields, state);
        self.complete(position, fields)
    }

    /// Adds to a position whose turn it is, and all else that its `fields` say.
    #[inline(always)]
    fn complete(&self, mut outcome: Outcome, fields: &Fields<'_>) -> Outcome {
        if let (Ok(record), Some(player)) = (&mut outcome, fields.value(Role::Player))
            && let Err(error) = self.set_mover(record, player)
        {
            outcome = Err(error);
        }
        self.describe(&mut outcome, fields, None);
        outcome
    }

    /// `None` if the group has nothing but a heading or a label.
    fn of_group(&mut self, mut group: Group, state: &mut ParserState) -> Option<Outcome> {
        // A group of moves is a whole game, which --games has no need to join to another.
        group.fields.texts[Role::Game].take_if(|_| self.schema.request.main != Role::Board);
        let (line, mut movers) = (group.fields.line, None);
        let mut outcome = match (group.damage.take(), self.schema.request.main) {
            (Some(damage), _) => Err(damage),
            (None, _) if group.items.is_empty() => return None,
            (None, Role::Board) => {
                let cells: Vec<_> = group.items.iter().map(|item| item.value.as_str()).collect();
                group.fields.texts[Role::Board] = Some(cells.join("\t").into());
                group.fields.separator = Some('\t');
                self.decoder.position(&group.fields, state)
            }
            (None, _) => {
                game::of_items(&group, self.schema, self.options, &mut self.decoder, state).map(
                    |game| {
                        movers = game.movers;
                        game.record
                    },
                )
            }
        };
        self.describe(&mut outcome, &group.fields, movers);
        Some(outcome.map_err(|error| error.in_board_at(line)))
    }

    fn set_mover(&self, record: &mut Record, player: &str) -> Result<(), ReadError> {
        let symbol = Symbol::parse(player);
        match symbol.and_then(|symbol| Some((symbol, record.legend.player_or_unseen(symbol)?))) {
            // A board that is seen from the mover's side has already said whose turn it is.
            _ if self.options.relative && record.history.is_none() => {}
            Some((symbol, mover)) if symbol != Symbol::Blank => {
                record.legend.discs[mover].get_or_insert(symbol);
                record.set_mover(mover);
            }
            _ if record.verdict() != Verdict::Unfinished
                || (symbol.is_some() && is_padding(player)) => {}
            _ => {
                return Err(
                    Fault::NotA(Excerpt::of(player), "player on this board").at(record.line)
                );
            }
        }
        Ok(())
    }

    /// Adds all that `fields` say besides the position. `movers` are what the file calls players A and B.
    #[inline]
    fn describe(&self, outcome: &mut Outcome, fields: &Fields<'_>, movers: Option<[&str; 2]>) {
        let name = |role| fields.texts[role].as_deref().map(str::trim);
        let mut names = name(Role::Player1).zip(name(Role::Player2)).map(<[&str; 2]>::from);
        if let Ok(record) = outcome {
            let context = fields.context;
            record.first = record.first.or(context.first);
            (record.step, record.by_forfeit) = (context.step, context.by_forfeit);
            record.game = fields.value(Role::Game).map(|id| FxBuildHasher.hash_one(id));
            self.labels.add_to(record, fields, movers, names);
        }
        // Movers that are no symbols are the players' names.
        let are_names =
            |movers: &[&str; 2]| movers.iter().any(|mover| Symbol::parse(mover).is_none());
        names = names
            .or(movers.filter(are_names).filter(|_| !self.schema.request.is_guessed(Role::Player)));
        if names.is_some() || !fields.kept.is_empty() {
            let kept = fields.kept.iter().map(|text| text.to_string()).collect();
            let details = Some(Arc::new(Details {
                players: names.map(|names| names.map(str::to_owned)),
                kept,
            }));
            match outcome {
                Ok(record) => record.details = details,
                Err(error) => error.details = details,
            }
        }
    }
}
