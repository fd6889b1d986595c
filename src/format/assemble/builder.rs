//! Making one `Record` from the text of its fields.
//!
//! The board or the moves are decoded first. Then the other fields are added by their roles: whose turn it is, the
//! move that was chosen, the game's id, labels such as the winner, the players' names, and the fields named by
//! `--keep`. The input is the fields of one record, or a group of records that each hold one move or one cell.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::game;
use super::gather::Group;
use super::labels::LabelReader;
use super::schema::{Schema, WinnerStyle};
use crate::board::{Board, Player, Size, Verdict};
use crate::format::container::fields::Fields;
use crate::format::container::splitter::Container;
use crate::format::encoding::moves::{self, LEGEND, Replay, is_padding, result_word};
use crate::format::options::{Context, Options};
use crate::format::state::ParserState;
use crate::format::text::words::is_between_moves;
use crate::record::{
    ChosenMove, Details, Excerpt, Fault, Label, Legend, ReadError, Record, Role, Seat, Spot,
    Symbol, limits,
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
            && let Err(error) = self.set_mover(record, player)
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

    /// Notes whose turn it is from `player`, the text of the player field. Text that names no player is an error,
    /// unless the game is over or the text is padding such as `-1`.
    fn set_mover(&self, record: &mut Record, player: &str) -> Result<(), ReadError> {
        let symbol = Symbol::parse(player);
        match symbol.and_then(|symbol| Some((symbol, record.legend.player_or_unseen(symbol)?))) {
            // With `--relative`, the board's own symbols say whose turn it is.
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
            Arc::new(Details { players: names.map(|names| names.map(str::to_owned)), discs, kept })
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

pub struct Decoder<'a> {
    schema: &'a Schema,
    options: &'a Options,
    /// Reused from game to game for as long as the rules stay the same.
    replay: Option<Replay>,
}

impl<'a> Decoder<'a> {
    pub fn new(schema: &'a Schema, options: &'a Options) -> Self {
        Self { schema, options, replay: None }
    }

    /// A record with the position in `fields`, and nothing yet from the other fields.
    #[inline(always)]
    pub fn position(
        &mut self,
        fields: &Fields<'_>,
        state: &mut ParserState,
    ) -> Result<Record, ReadError> {
        match (&fields.texts[Role::Board], &fields.texts[Role::Moves]) {
            (Some(board), None) => self.board(board, fields, state),
            (None, Some(moves)) => self.game(moves, fields, state),
            (Some(board), Some(moves)) => {
                let (board, game) =
                    (self.board(board, fields, state)?, self.game(moves, fields, state)?);
                with_history(board, game)
            }
            (None, None) => Err(Fault::NoBoardInRecord.at(fields.line)),
        }
    }

    /// Decodes the board in `text`, with the schema's template if that matches. It is an error if the file states
    /// another size than the board has.
    #[inline]
    fn board(
        &self,
        text: &str,
        fields: &Fields<'_>,
        state: &mut ParserState,
    ) -> Result<Record, ReadError> {
        let (Schema { encoding, board_template: template, .. }, &Fields { line, context, .. }) =
            (self.schema, fields);
        let connect = context.connect.or(state.connect);
        let layout = |context: Context| (context.rows, context.cols, context.bottom_first);
        if let Some(template) =
            template.as_ref().filter(|template| layout(template.context) == layout(context))
        {
            let mut board = Board::empty(template.cells.size());
            if template.cells.read(text.as_bytes(), &mut board) == Some(text.len()) {
                return Ok(Record {
                    connect,
                    ..Record::new(line, board, Legend::named(template.symbols))
                });
            }
        }
        let mut record = encoding
            .decode(text, fields, self.options, state)
            .map_err(|error| self.in_its_column(error))?;
        let found = record.board.size();
        let stated = Size {
            rows: context.rows.unwrap_or(found.rows),
            cols: context.cols.unwrap_or(found.cols),
        };
        record.connect = connect.or(record.connect);
        if stated == found {
            Ok(record)
        } else {
            Err(Fault::SizeDiffers { found, stated }.at(line))
        }
    }

    /// In a table with a column for each cell, makes `error` point to the table's column and not to the cell's index.
    #[cold]
    fn in_its_column(&self, mut error: ReadError) -> ReadError {
        if let (Container::Table(table), Some((line, Spot::Item(index)))) =
            (&self.schema.container, error.place)
            && let Some(columns) =
                table.columns(self.schema.request.main_name()).filter(|columns| columns.len() > 1)
            && let Some(column) = columns.get(index)
        {
            error.place = Some((line, Spot::Column(column + 1)));
        }
        error
    }

    /// Parses the moves in `text` and plays them.
    #[inline(always)]
    fn game(
        &mut self,
        text: &str,
        fields: &Fields<'_>,
        state: &ParserState,
    ) -> Result<Record, ReadError> {
        let columns =
            moves::parse(text, self.schema.numbering).map_err(|fault| fault.at(fields.line))?;
        // No moves are the empty board if they are written as `[]`, or if the record says something else about the
        // position, such as its score. Otherwise the moves are missing.
        let is_position = || {
            [Role::Board, Role::Move, Role::Value, Role::Score]
                .iter()
                .any(|role| fields.value(*role).is_some())
        };
        if columns.is_empty() && !text.contains('[') && !is_position() {
            return Err(Fault::NoMoves.at(fields.line));
        }
        let mut record = self.replay(fields, state)?.record(fields.line, columns)?;
        let last = text.trim_end_matches(is_between_moves).rsplit_once(is_between_moves);
        if let Some(result) = last.and_then(|(_, word)| result_word(word)) {
            record.labels.push(Label::announced(record.seats().winner(result)));
        }
        Ok(record)
    }

    /// The size of the board and the length of a winning line, for a record that lists moves.
    #[inline]
    pub fn rules(
        &self,
        fields: &Fields<'_>,
        state: &ParserState,
    ) -> Result<(Size, usize), ReadError> {
        let Context { rows, cols, connect, .. } = fields.context;
        let size = self.options.size_given(rows, cols);
        if size.cells() > limits::HELD_CELLS {
            return Err(Fault::LargeBoard.at(fields.line));
        }
        Ok((size, self.options.connect_given(connect.or(state.connect))))
    }

    /// The [`Replay`] for the rules of the record with these `fields`.
    #[inline]
    pub fn replay(
        &mut self,
        fields: &Fields<'_>,
        state: &ParserState,
    ) -> Result<&mut Replay, ReadError> {
        let (size, connect) = self.rules(fields, state)?;
        self.replay.take_if(|replay| !replay.has_rules(size, connect));
        Ok(self
            .replay
            .get_or_insert_with(|| Replay::new(size, connect, self.schema.numbering.origin())))
    }
}

/// Gives `board` the moves of `game`, which must lead to it. Either player may have begun.
#[cold]
fn with_history(board: Record, game: Record) -> Result<Record, ReadError> {
    let starter = game.moves().and_then(|moves| board.board.starter(moves));
    let is_same = |at| {
        board.board.get(at)
            == game
                .board
                .get(at)
                .zip(starter)
                .map(|(player, starter)| starter.after(player as usize))
    };
    let size = board.board.size();
    if size != game.board.size()
        || board.disc_count() != game.moves().map_or(0, <[_]>::len)
        || !size.coords().all(is_same)
    {
        return Err(Fault::MovesDiffer.at(board.line));
    }
    let first = starter.and_then(|starter| board.legend.discs[starter]);
    Ok(Record { history: game.history, first, ..board })
}
