//! Making one `Record` from the text of its fields.
//!
//! The board or the moves are decoded first. Then the other fields are added by their roles: whose turn it is, the
//! move that was chosen, the game's id, labels such as the winner, the players' names, and the fields named by
//! `--keep`. The input is the fields of one record, or a group of records that each hold one move or one cell.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::decoder::Decoder;
use super::game;
use super::gather::Group;
use super::labels::LabelReader;
use super::schema::{Schema, WinnerStyle};
use crate::board::{Player, Verdict};
use crate::format::container::fields::Fields;
use crate::format::encoding::moves::{LEGEND, is_padding};
use crate::format::options::Options;
use crate::format::state::ParserState;
use crate::record::{
    ChosenMove, Details, Excerpt, Fault, Label, ReadError, Record, Role, Seat, Symbol,
};

pub type RecordResult = Result<Record, ReadError>;

pub struct Builder<'a> {
    pub schema: &'a Schema,
    pub options: &'a Options,
    pub decoder: Decoder<'a>,
    pub labels: LabelReader,
    /// The discs that the fields with the players' names are called after.
    named_discs: [Option<Symbol>; 2],
}

impl<'a> Builder<'a> {
    pub fn new(schema: &'a Schema, options: &'a Options) -> Self {
        Self {
            schema,
            options,
            decoder: Decoder::new(schema, options),
            labels: LabelReader::new(schema, options),
            named_discs: [Role::Player1, Role::Player2]
                .map(|role| disc_in_name(&schema.request.fields[role].as_ref()?.name)),
        }
    }

    #[inline(always)]
    pub fn build(&mut self, fields: &Fields<'_>, state: &mut ParserState) -> RecordResult {
        let position = self.decoder.position(fields, state);
        self.complete(position, fields)
    }

    /// Adds what the other `fields` say to a position that has already been decoded. An error gets only the players'
    /// names and the kept fields.
    #[inline(always)]
    pub fn complete(&self, mut result: RecordResult, fields: &Fields<'_>) -> RecordResult {
        if let (Ok(record), Some(player)) = (&mut result, fields.value(Role::Player))
            && let Err(error) = set_mover(record, player, self.options)
        {
            result = Err(error);
        }
        if let (Ok(record), Some(_)) = (&mut result, &self.schema.request.fields[Role::Move]) {
            record.chosen = Some(Box::new(self.chosen_move(fields.value(Role::Move))));
        }
        self.add_metadata(&mut result, fields, None);
        result
    }

    /// Reads the `move` field beside a position, which is the move that was chosen there.
    fn chosen_move(&self, text: Option<&str>) -> ChosenMove {
        let (Some(text), numbering) = (text, self.schema.numbering) else {
            return ChosenMove::Missing;
        };
        let column =
            numbering.column(text).and_then(|column| column.checked_sub(numbering.origin()));
        column.map_or_else(|| ChosenMove::Other(Excerpt::of(text)), ChosenMove::Column)
    }

    /// Builds the game or the board that the records of `group` add up to. `None` if none of them has a move or a
    /// cell.
    pub fn build_group(
        &mut self,
        mut group: Group,
        state: &mut ParserState,
    ) -> Option<RecordResult> {
        // A group of moves is already a whole game. Drop its id, so that `--games` does not join it to another.
        if self.schema.request.main != Role::Board {
            group.fields.texts[Role::Game] = None;
        }
        let (line, mut movers) = (group.fields.line, None);
        let mut result = match (group.damage.take(), self.schema.request.main) {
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
        self.add_metadata(&mut result, &group.fields, movers);
        Some(result.map_err(|error| error.in_board_at(line)))
    }

    /// Whether `record` is from a report that does not show whose name is first: red's, or that of yellow, who began.
    fn is_seat_open(&self, record: &Record) -> bool {
        self.schema.winner_styles[Role::Winner] == Some(WinnerStyle::OwnReport)
            && record
                .legend
                .player(Symbol::Char('R'))
                .is_some_and(|red| record.seats().seat(red) == Seat::Two)
    }

    /// Adds who began, the game's id, the labels, the players' names and the kept fields. `movers` is what the player
    /// field calls players A and B, in a game that was gathered from single moves.
    #[inline]
    fn add_metadata(
        &self,
        result: &mut RecordResult,
        fields: &Fields<'_>,
        movers: Option<[&str; 2]>,
    ) {
        let name = |role| fields.texts[role].as_deref().map(str::trim);
        let names = name(Role::Player1).zip(name(Role::Player2)).map(<[&str; 2]>::from);
        // A player field that holds no symbols, such as `alice` and `bob`, gives the players' names.
        let named_movers =
            movers.filter(|movers| movers.iter().any(|mover| Symbol::parse(mover).is_none()));
        let (names, discs) = match (names, named_movers) {
            (Some(names), Some(movers)) if names.contains(&movers[0]) => {
                let first_mover =
                    |name: &str| LEGEND.discs[Player::A].filter(|_| name == movers[0]);
                (Some(names), names.map(first_mover))
            }
            (Some(names), _) => match result.as_ref() {
                Ok(record) if self.is_seat_open(record) => (None, [None; 2]),
                // The discs of a list of moves are 1 and 2, in the order of play.
                Ok(record)
                    if record.legend == LEGEND
                        && self
                            .options
                            .first
                            .zip(self.named_discs[1])
                            .is_some_and(|(first, disc)| first.stands_for(disc)) =>
                {
                    (Some(names), [Seat::Two, Seat::One].map(|seat| Some(seat.number())))
                }
                _ => (Some(names), self.named_discs),
            },
            (None, movers) => {
                (movers.filter(|_| !self.schema.request.is_guessed(Role::Player)), [None; 2])
            }
        };
        let details = (names.is_some() || !fields.kept.is_empty()).then(|| {
            let kept = fields.kept.iter().map(|text| text.to_string()).collect();
            Arc::new(Details {
                players: names.map(|names| names.map(str::to_owned)),
                discs,
                kept,
                output_end: None,
            })
        });
        let garbled =
            names.into_iter().flatten().find(|name| name.contains(char::REPLACEMENT_CHARACTER));
        if let Some(name) = garbled.filter(|_| self.options.games && result.is_ok()) {
            return *result = Err(Fault::GarbledName(Excerpt::of(name)).at(fields.line));
        }
        let record = match result {
            Ok(record) => record,
            Err(error) => return error.details = details,
        };
        record.details = details;
        record.first = record.first.or(fields.context.first);
        record.episode = fields.episode.map(Box::new);
        record.game = fields.value(Role::Game).map(|id| FxBuildHasher.hash_one(id));
        self.labels.add_to(record, |role| fields.value(role), movers);
        let announced = fields.announced.and_then(|announcement| announcement.winner(record));
        record.labels.extend(announced.map(Label::announced));
    }
}

/// Notes whose turn it is from `player`, the text of the player field. Text that names no player is an error,
/// unless the game is over or the text is padding such as `-1`.
pub fn set_mover(record: &mut Record, player: &str, options: &Options) -> Result<(), ReadError> {
    let symbol = Symbol::parse(player);
    match symbol.and_then(|symbol| Some((symbol, record.legend.player_or_unseen(symbol)?))) {
        // With `--relative`, the board's own symbols say whose turn it is.
        _ if options.relative && record.history.is_none() => {}
        Some((symbol, mover)) if symbol != Symbol::Blank => {
            record.legend.discs[mover].get_or_insert(symbol);
            record.set_mover(mover);
        }
        _ if record.verdict() != Verdict::Unfinished
            || (symbol.is_some() && is_padding(player)) => {}
        _ => {
            return Err(Fault::NotA(Excerpt::of(player), "player on this board").at(record.line));
        }
    }
    Ok(())
}

/// The disc that a field's `name` mentions, as `red`, `player_x` and `p2` do.
fn disc_in_name(name: &str) -> Option<Symbol> {
    let key = name.rsplit('.').next()?;
    let letters = key.trim_end_matches(['1', '2']);
    let is_disc = |symbol: &Symbol| matches!(symbol, Symbol::Colour(_) | Symbol::Char('X' | 'O'));
    let by_word =
        letters.split(|c: char| !c.is_alphabetic()).filter_map(Symbol::parse).find(is_disc);
    // A bare number is a column's place in its table.
    by_word.or_else(|| {
        Symbol::parse(&key[letters.len()..]).filter(|number| {
            number.could_be_disc() && letters.ends_with(|c: char| !c.is_ascii_digit())
        })
    })
}
