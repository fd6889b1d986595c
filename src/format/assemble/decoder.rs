//! Decoding the board or the moves of one record, under the rules that its fields and the options give.

use super::schema::Schema;
use crate::board::{Board, Size};
use crate::format::container::fields::Fields;
use crate::format::container::splitter::Container;
use crate::format::encoding::moves::{self, Replay, result_word};
use crate::format::options::{Context, Options};
use crate::format::state::ParserState;
use crate::format::text::words::is_between_moves;
use crate::record::{Fault, Label, Legend, ReadError, Record, Role, Spot, limits};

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
