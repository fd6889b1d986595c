//! Making a record of one set of fields, or of a group of them.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::game;
use super::gather::Group;
use super::labels::LabelReader;
use super::position::Decoder;
use crate::board::Verdict;
use crate::format::container::piece::Fields;
use crate::format::encoding::moves::is_padding;
use crate::format::options::Options;
use crate::format::schema::Schema;
use crate::format::state::ParserState;
use crate::record::{ChosenMove, Details, Excerpt, Fault, ReadError, Record, Role, Symbol};

pub type Outcome = Result<Record, ReadError>;

pub struct Builder<'a> {
    pub schema: &'a Schema,
    pub options: &'a Options,
    pub decoder: Decoder<'a>,
    pub labels: LabelReader,
}

impl<'a> Builder<'a> {
    pub fn new(schema: &'a Schema, options: &'a Options) -> Self {
        Self {
            schema,
            options,
            decoder: Decoder::new(schema, options),
            labels: LabelReader::new(schema, options),
        }
    }

    #[inline(always)]
    pub fn build(&mut self, fields: &Fields<'_>, state: &mut ParserState) -> Outcome {
        let position = self.decoder.position(fields, state);
        self.complete(position, fields)
    }

    /// Adds to a position whose turn it is, and all else that its `fields` say.
    #[inline(always)]
    pub fn complete(&self, mut outcome: Outcome, fields: &Fields<'_>) -> Outcome {
        if let (Ok(record), Some(player)) = (&mut outcome, fields.value(Role::Player))
            && let Err(error) = self.set_mover(record, player)
        {
            outcome = Err(error);
        }
        if let (Ok(record), Some(_)) = (&mut outcome, &self.schema.request.fields[Role::Move]) {
            record.chosen = Some(Box::new(self.chosen_move(fields.value(Role::Move))));
        }
        self.describe(&mut outcome, fields, None);
        outcome
    }

    fn chosen_move(&self, text: Option<&str>) -> ChosenMove {
        let (Some(text), numbering) = (text, self.schema.numbering) else {
            return ChosenMove::Missing;
        };
        let column =
            numbering.column(text).and_then(|column| column.checked_sub(numbering.origin()));
        column.map_or_else(|| ChosenMove::Other(Excerpt::of(text)), ChosenMove::Column)
    }

    /// `None` if the group has nothing but a heading or a label.
    pub fn build_group(&mut self, mut group: Group, state: &mut ParserState) -> Option<Outcome> {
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
            record.episode = fields.episode.map(Box::new);
            record.game = fields.value(Role::Game).map(|id| FxBuildHasher.hash_one(id));
            self.labels.add_to(record, |role| fields.value(role), movers, names);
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
