//! Reads whose turn it is from a record's player field. That holds a disc, or else counts the players in order of play.

use crate::board::Verdict;
use crate::format::encoding::moves::is_padding;
use crate::format::options::Options;
use crate::format::relative;
use crate::record::{Excerpt, Fault, ReadError, Record, Symbol};

/// The number in `0` or `player_0`.
pub fn player_number(text: &str) -> Option<i32> {
    let digits = text.trim_start_matches(|c: char| c.is_alphabetic() || matches!(c, '_' | ' '));
    if let Some(Symbol::Number(number)) = Symbol::parse(digits) { Some(number) } else { None }
}

/// Notes whose turn it is from `player`, the text of the player field. `is_from_zero` says that the file's players are 0
/// and 1. Text that names no player is an error, unless the game is over or the text is padding such as `-1`.
pub fn set_mover(
    record: &mut Record,
    player: &str,
    is_from_zero: bool,
    options: &Options,
) -> Result<(), ReadError> {
    let (symbol, legend) = (Symbol::parse(player), record.legend);
    let turn = match player_number(player) {
        Some(0) => Some(0),
        Some(1) if is_from_zero => Some(1),
        Some(number @ (1 | 2)) => Some(number as usize - 1),
        _ => None,
    };
    // With `--relative` the board's own symbols say whose turn it is, but not who began once the game is over.
    if options.relative && record.history.is_none() {
        let starter =
            relative::viewer(record, options).zip(turn).map(|(viewer, turn)| viewer.after(turn));
        record.first = starter.and_then(|starter| legend.discs[starter]);
        return Ok(());
    }
    let is_number =
        |disc: &Option<Symbol>| disc.is_none_or(|disc| matches!(disc, Symbol::Number(_)));
    let are_discs = if is_from_zero {
        legend.player(Symbol::ZERO).is_some()
    } else {
        legend.discs.iter().all(is_number)
    };
    let by_disc = symbol.and_then(|symbol| Some((symbol, legend.player_or_unseen(symbol)?)));
    match (by_disc.filter(|_| are_discs || turn.is_none()), turn) {
        (Some((symbol, mover)), _) if symbol != Symbol::Blank => {
            record.legend.discs[mover].get_or_insert(symbol);
            record.set_mover(mover);
        }
        // Unless it is known who began, the discs have to show the turn.
        (None, Some(turn)) => {
            let stated =
                || options.first.or(record.first).and_then(|disc| legend.player_or_unseen(disc));
            if let Some(starter) = record.first_mover().or_else(stated) {
                record.set_mover(starter.after(turn));
            }
        }
        _ if record.verdict() != Verdict::Unfinished
            || (symbol.is_some() && is_padding(player)) => {}
        _ => return Err(Fault::NotA(Excerpt::of(player), "player on this board").at(record.line)),
    }
    Ok(())
}
