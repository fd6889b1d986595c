//! The `--relative` option, for boards that are written from the side of the player to move.
//!
//! In training data, 1 often means "the player to move" and -1 "the opponent", so the discs swap symbols after every
//! move. The number of discs tells whether the player to move is the one who began. With that, each player gets a
//! fixed symbol again.

use crate::board::Player;
use crate::format::options::Options;
use crate::record::{Claim, Fault, ReadError, Record, Statement, Symbol};

/// Renames the discs of `record`, and the winners in its labels, so that 1 began and 2 came second.
///
/// The player to move is the first disc of `--symbols`, or else `1` or `X`. It is an error if that does not identify
/// a player.
pub fn from_starters_side(record: &mut Record, options: &Options) -> Result<(), ReadError> {
    let (legend, discs) = (record.legend, record.disc_count());
    let usual = legend.discs.iter().flatten().find_map(|disc| match disc {
        Symbol::Number(_) => Some(Symbol::Number(1)),
        Symbol::Char('X' | 'O') => Some(Symbol::Char('X')),
        _ => None,
    });
    let movers_symbol = options.symbols.map(|[_, first, _]| first).or(usual);
    let mover = movers_symbol.and_then(|symbol| legend.player_or_unseen(symbol));
    let mover = mover
        .or((discs == 0).then_some(Player::A))
        .ok_or_else(|| Fault::UnclearMover.at(record.line))?;

    let starter = mover.after(discs);
    let renamed = |player| Symbol::Number(if player == starter { 1 } else { 2 });
    for label in &mut record.labels {
        if let Statement::Winner(Claim::One(symbol)) | Statement::Outcome(Claim::One(symbol)) =
            &mut label.statement
        {
            let by_name = if Some(*symbol) == movers_symbol { mover } else { mover.other() };
            *symbol = renamed(legend.player(*symbol).unwrap_or(by_name));
        }
    }
    record.legend.discs = Player::BOTH.map(|player| Some(renamed(player)));
    record.set_mover(mover);
    Ok(())
}
