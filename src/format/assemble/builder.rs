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
use super::turn::set_mover;
use crate::board::{Player, Verdict};
use crate::format::container::fields::Fields;
use crate::format::encoding::moves::{LEGEND, Replay};
use crate::format::options::Options;
use crate::format::state::ParserState;
use crate::record::{
    BrokenGame, ChosenMove, Details, Excerpt, Fault, Forfeit, Label, ReadError, Record, Role, Seat,
    Symbol,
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
            && let Err(error) =
                set_mover(record, player, self.schema.are_players_from_zero, self.options)
            && !self.schema.request.is_guessed(Role::Player)
        {
            result = Err(error);
        }
        if let (Ok(record), Some(_)) = (&mut result, &self.schema.request.fields[Role::Move]) {
            record.chosen = Some(Box::new(self.chosen_move(fields.value(Role::Move))));
        }
        self.add_outcome(&mut result, fields, None);
        result
    }

    /// Reads the `move` field beside a position, which is the move that was chosen there.
    fn chosen_move(&self, text: Option<&str>) -> ChosenMove {
        let (Some(text), numbering) = (text, self.schema.numbering) else {
            return ChosenMove::Missing;
        };
        // A reply may be a list of blocks, in which an escape such as `\u2019` has digits that are not in its text.
        let blocks = text
            .contains("\\u")
            .then(|| serde_json::from_str::<serde_json::Value>(text).ok())
            .flatten();
        let unescaped = blocks.map(|blocks| blocks.to_string());
        let word = self.options.column_in(unescaped.as_deref().unwrap_or(text));
        let column = word.and_then(|word| numbering.column(word)?.checked_sub(numbering.origin()));
        match (
            column,
            word.filter(|word| matches!(Symbol::parse(word), Some(Symbol::Number(..=0)))),
        ) {
            (Some(column), _) => ChosenMove::Column(column),
            (None, Some(number)) => ChosenMove::TooLow(Excerpt::of(number)),
            (None, None) => ChosenMove::Other(Excerpt::of(text)),
        }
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
        self.add_outcome(&mut result, &group.fields, movers);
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

    /// Adds the [metadata](Self::add_metadata), and with it any forfeit.
    #[inline]
    fn add_outcome(
        &self,
        result: &mut RecordResult,
        fields: &Fields<'_>,
        movers: Option<[&str; 2]>,
    ) {
        self.add_metadata(result, fields, movers);
        let reason = fields.value(Role::Reason).filter(|_| self.options.games);
        match (&mut *result, reason) {
            (Ok(record), Some(reason)) if record.episode.is_none() => {
                record.forfeit = Forfeit::by_reason(record, reason).map(Box::new);
            }
            (Err(error), _) if self.options.games => {
                if let Some(record) = self.forfeited_game(error, fields, reason) {
                    *result = Ok(record);
                }
            }
            _ => {}
        }
    }

    /// The game as far as it was legal, if `error` only shows how a player forfeited it: by having no move at all, or by
    /// an illegal last move.
    #[cold]
    fn forfeited_game(
        &self,
        error: &ReadError,
        fields: &Fields<'_>,
        reason: Option<&str>,
    ) -> Option<Record> {
        let replay = |size, connect, moves: &[usize], discs: [Option<Symbol>; 2]| {
            let mut result = Replay::new(size, connect, 0).record(fields.line, moves.to_vec());
            result
                .iter_mut()
                .for_each(|game| (game.legend.discs, game.first) = (discs, discs[Player::A]));
            self.add_metadata(&mut result, fields, None);
            result.ok().filter(|game| game.verdict() == Verdict::Unfinished)
        };
        let (game, forfeit) = match error.broken_game.as_deref() {
            Some(BrokenGame {
                size,
                connect,
                discs,
                mover,
                ends_there: true,
                moves: Some(moves),
            }) => {
                let (illegal, legal) = moves.split_last()?;
                let game = replay(*size, *connect, legal, *discs)?;
                let column = Some(*illegal).filter(|column| *column < usize::MAX);
                let forfeit = Forfeit::by_illegal_move(&game, *mover, column, reason)?;
                (game, forfeit)
            }
            None if error.fault == Fault::NoMoves => {
                let (size, connect) = self.decoder.rules(fields, &ParserState::default()).ok()?;
                let game = replay(size, connect, &[], LEGEND.discs)?;
                let forfeit = Forfeit::by_reason(&game, reason?)?;
                (game, forfeit)
            }
            _ => return None,
        };
        Some(Record { forfeit: Some(Box::new(forfeit)), ..game })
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
        record.forfeit.clone_from(&fields.forfeit);
        record.game = fields.value(Role::Game).map(|id| FxBuildHasher.hash_one(id));
        self.labels.add_to(record, |role| fields.value(role), movers);
        let announced = fields.announced.and_then(|announcement| announcement.winner(record));
        record.labels.extend(announced.map(Label::announced));
    }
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
