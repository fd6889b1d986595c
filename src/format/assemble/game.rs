//! Making one record from a group of records that each hold one move.
//!
//! ```text
//! game,player,move         player,row,move
//! g1,X,4                   O,1,4
//! g1,O,4                   X,2,4
//! ```
//!
//! With only a column, as on the left, the moves are played in order. A player field is then used to check that the
//! players take turns. With a row too, as on the right, each record is a disc at that place. The discs may come in
//! any order, so the result is a board with no list of moves.

use rustc_hash::FxHashMap;

use super::decoder::Decoder;
use super::gather::{Group, GroupItem};
use super::schema::Schema;
use crate::board::storage::is_in_line;
use crate::board::{Board, Coord, Player, Size};
use crate::format::encoding::moves::{self, Numbering, is_padding};
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::encoding::symbols;
use crate::format::options::Options;
use crate::format::order::Order;
use crate::format::state::ParserState;
use crate::record::{
    BadMove, BrokenGame, BrokenRule, Emptiness, Excerpt, Fault, History, Legend, ReadError, Record,
    Role, Spot, Symbol,
};

pub struct AssembledGame<'g> {
    pub record: Record,
    /// What the file calls players A and B, if it says who plays each move. A player who has not moved is `""`.
    pub movers: Option<[&'g str; 2]>,
}

/// Plays the moves of `group`, or places its discs if the schema has a row field.
pub fn of_items<'g>(
    group: &'g Group,
    schema: &Schema,
    options: &Options,
    decoder: &mut Decoder<'_>,
    state: &mut ParserState,
) -> Result<AssembledGame<'g>, ReadError> {
    // A file may have a record with no move for the start or the end of a game, so those are dropped. One in the
    // middle is kept, and gives an error.
    let mut items = &group.items[..];
    while let [item, rest @ ..] = items
        && is_padding(&item.value)
        // If this record names a player and the other one moves next, a real move is missing, so keep it.
        && (is_padding(&item.player) || rest.first().is_none_or(|next| next.player == item.player))
    {
        items = rest;
    }
    while let [rest @ .., item] = items
        && is_padding(&item.value)
    {
        items = rest;
    }
    if items.is_empty() {
        return Err(Fault::NoMoves.at(group.fields.line));
    }
    let column = |item: &GroupItem| number(&item.value, "move", item.line, schema.numbering);
    let columns = items.iter().map(column).collect::<Result<Vec<_>, _>>()?;
    let (line, (size, connect)) = (group.fields.line, decoder.rules(&group.fields, state)?);
    let has_players = schema.request.fields[Role::Player].is_some();
    if schema.request.fields[Role::Row].is_some() {
        let record = place_discs(items, &columns, (line, size), has_players, schema, options)?;
        return Ok(AssembledGame {
            record: Record { connect: Some(connect), ..record },
            movers: None,
        });
    }

    let (movers, players) =
        if has_players { players_of(items.iter())? } else { Default::default() };
    // The first move by a player who has also made the one before, counted from 1.
    let out_of_turn = players.windows(2).position(|pair| pair[0] == pair[1]).map(|index| index + 2);
    // If the caller named the player field, a move out of turn is reported as an illegal move. If the field was only
    // guessed, it may mean something else, so the game is an error.
    let is_named = has_players && !schema.request.is_guessed(Role::Player);
    let discs = symbols_of(movers).filter(|_| has_players).unwrap_or(moves::LEGEND.discs);
    // Move `number`, from 1, with the player and the line that the file gives it.
    let mover = |number: usize| players.get(number - 1).copied().unwrap_or(Player::B.after(number));
    let bad_move = |rule, number: usize| {
        let (player, line) = (discs[mover(number)], items[number - 1].line);
        Box::new(BadMove { rule, number, player, line, boards: None })
    };
    let record = match out_of_turn {
        None => decoder.replay(&group.fields, state)?.record(line, columns),
        Some(number) if is_named => {
            let moves = columns.into_iter().zip(players.iter().copied());
            play_as_stated(
                moves,
                (line, size, connect),
                schema.numbering.origin(),
                bad_move(BrokenRule::OutOfTurn, number),
            )
        }
        Some(number) => {
            let item = &items[number - 1];
            Err(Fault::MovesTwice(Excerpt::of(&item.player)).at(item.line))
        }
    };
    let mut record = record.map_err(|error| match error.illegal_move() {
        Some(number) => {
            let moves = error.broken_game.and_then(|game| game.moves);
            let game = BrokenGame {
                size,
                connect,
                discs,
                ends_there: number == items.len(),
                mover: mover(number),
                moves,
            };
            ReadError {
                broken_game: Some(Box::new(game)),
                ..error.fault.at(items[number - 1].line)
            }
        }
        None => error,
    })?;
    (record.legend.discs, record.first) = (discs, discs[Player::A]);
    if let Some(history) = record.history.as_mut().filter(|history| history.surplus > 0) {
        history.after_win = Some(bad_move(BrokenRule::AfterWin, history.moves.len() + 1));
    }
    Ok(AssembledGame { record, movers: has_players.then_some(movers) })
}

/// Parses a column or a row. `wanted` is the word for it in the error.
fn number(
    text: &str,
    wanted: &'static str,
    line: u64,
    numbering: Numbering,
) -> Result<usize, ReadError> {
    numbering.column(text).ok_or_else(|| Fault::NotA(Excerpt::of(text), wanted).at(line))
}

/// The two values of the player field, starting with the first mover's, and the player of each item. A blank or a
/// third value is an error.
fn players_of<'g>(
    items: impl Iterator<Item = &'g GroupItem>,
) -> Result<([&'g str; 2], Vec<Player>), ReadError> {
    let mut movers = [""; 2];
    let mut players = Vec::new();
    for GroupItem { line, player: name, .. } in items {
        let is_same = |known: &str| {
            known.eq_ignore_ascii_case(name)
                || Symbol::parse(known).is_some_and(|symbol| Symbol::parse(name) == Some(symbol))
        };
        if name.is_empty() {
            return Err(Fault::NotA(Excerpt::of(name), "player").at(*line));
        }
        let player = Player::BOTH
            .into_iter()
            .find(|player| movers[*player].is_empty() || is_same(movers[*player]));
        let player = player.ok_or_else(|| Fault::ThirdPlayer(Excerpt::of(name)).at(*line))?;
        movers[player] = name;
        players.push(player);
    }
    Ok((movers, players))
}

/// The disc symbols that `movers` spell, such as `X` and `O`. `None` if they are names and not symbols.
fn symbols_of(movers: [&str; 2]) -> Option<[Option<Symbol>; 2]> {
    let [first, second] = movers.map(Symbol::parse);
    Some([first?, second?].map(|symbol| Some(symbol).filter(|symbol| *symbol != Symbol::Blank)))
}

/// Plays a game in which the players do not take turns, giving each disc to the player that the file names. It stops
/// at the first win. `origin` is the number of the leftmost column.
fn play_as_stated(
    moves: impl ExactSizeIterator<Item = (usize, Player)>,
    (line, size, connect): (u64, Size, usize),
    origin: usize,
    out_of_turn: Box<BadMove>,
) -> Result<Record, ReadError> {
    let (listed, mut board, mut played) = (moves.len(), Board::empty(size), Vec::new());
    for (number, (column, player)) in (1..).zip(moves) {
        let off_board =
            Fault::MoveOffBoard { number, column, first: origin, last: origin + size.cols - 1 };
        let col = column
            .checked_sub(origin)
            .filter(|col| *col < size.cols)
            .ok_or_else(|| off_board.at(line))?;
        let landing =
            (0..size.rows).rev().map(|row| Coord { row, col }).find(|at| board.get(*at).is_none());
        let at = landing.ok_or_else(|| Fault::MoveInFullColumn { number, column }.at(line))?;
        board.set(at, Some(player));
        played.push(col);
        if is_in_line(&board, at, connect) {
            break;
        }
    }
    let history = History {
        surplus: listed - played.len(),
        first_surplus: None,
        moves: played,
        out_of_turn: Some(out_of_turn),
        after_win: None,
    };
    Ok(Record {
        connect: Some(connect),
        history: Some(history),
        ..Record::new(line, board, moves::LEGEND)
    })
}

/// Puts each disc in its row and column. Without players, the discs alternate.
fn place_discs(
    items: &[GroupItem],
    columns: &[usize],
    (line, size): (u64, Size),
    has_players: bool,
    schema: &Schema,
    options: &Options,
) -> Result<Record, ReadError> {
    let is_bottom_first =
        schema.encoding.order(schema.request.context, options) == Order::RowsFromBottom;
    let origin = schema.numbering.origin();
    let (mut cells, mut places) = (FxHashMap::default(), Vec::new());
    for (item, &column) in items.iter().zip(columns) {
        let row = number(&item.row, "row", item.line, Numbering::from_origin(origin))?;
        let (height, col) = (row.wrapping_sub(origin), column.wrapping_sub(origin));
        if height >= size.rows || col >= size.cols {
            return Err(Fault::DiscOffBoard { row, column }.at(item.line));
        }
        let at = Coord { row: if is_bottom_first { size.rows - 1 - height } else { height }, col };
        places.push(at);
        if cells.insert(at, item).is_some() {
            return Err(Fault::CellListedTwice { row, column }.at(item.line));
        }
    }
    let item_at = |at: Coord| cells.get(&at).copied();
    let symbol = |item: &GroupItem| Symbol::parse(&item.player);
    // Where every cell has a record, one of the symbols stands for the empty ones.
    if has_players
        && items.len() == size.cells()
        && items.iter().all(|item| symbol(item).is_some_and(Symbol::could_be_cell))
    {
        let grid =
            SymbolGrid::from_fn(size, |at| item_at(at).and_then(symbol).unwrap_or(Symbol::Blank));
        let (board, legend) =
            symbols::read(&grid, options.symbols, options, &mut ParserState::default()).map_err(
                |error| {
                    error.error(&grid, line, |at| {
                        (item_at(at).map_or(line, |item| item.line), Spot::Anywhere)
                    })
                },
            )?;
        return Ok(Record::new(line, board, legend));
    }
    let is_disc = |item: &GroupItem| {
        !has_players || symbol(item).is_none_or(|symbol| symbol.emptiness() < Emptiness::Certain)
    };
    let discs: Vec<_> = items.iter().zip(places).filter(|(item, _)| is_disc(item)).collect();
    let (movers, players) = if has_players {
        players_of(discs.iter().map(|(item, _)| *item))?
    } else {
        Default::default()
    };
    let mut board = Board::empty(size);
    for (index, (_, at)) in discs.iter().enumerate() {
        board.set(*at, Some(players.get(index).copied().unwrap_or(Player::A.after(index))));
    }
    let legend = symbols_of(movers)
        .filter(|_| has_players)
        .map_or(moves::LEGEND, |discs| Legend { empty: None, discs });
    Ok(Record::new(line, board, legend))
}
