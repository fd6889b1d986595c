//! Implements `--relative`, for boards that are written from the side of one player, the *viewer*. That is the player to
//! move, but a log may also show the final board to the other.

use super::options::Options;
use crate::board::{Player, Verdict};
use crate::record::{Claim, Fault, ReadError, Record, Statement, Symbol};

/// The viewer's disc, which is the first of `--symbols`, or else `1` or `X`.
fn viewers_disc(record: &Record, options: &Options) -> Option<Symbol> {
    let usual = record.legend.discs.iter().flatten().find_map(|disc| match disc {
        Symbol::Number(_) => Some(Symbol::Number(1)),
        Symbol::Char('X' | 'O') => Some(Symbol::Char('X')),
        _ => None,
    });
    options.symbols.map(|[_, first, _]| first).or(usual)
}

pub fn viewer(record: &Record, options: &Options) -> Option<Player> {
    let by_disc =
        viewers_disc(record, options).and_then(|disc| record.legend.player_or_unseen(disc));
    by_disc.or((record.disc_count() == 0).then_some(Player::A))
}

/// Renames the discs of `record`, and the winners in its labels, so that 1 began and 2 came second. It is an error if
/// the viewer has no disc that can be told.
pub fn from_starters_side(record: &mut Record, options: &Options) -> Result<(), ReadError> {
    let (legend, discs, viewers_disc) =
        (record.legend, record.disc_count(), viewers_disc(record, options));
    let viewer = viewer(record, options).ok_or_else(|| Fault::UnclearMover.at(record.line))?;
    let stated = record.first.and_then(|disc| legend.player(disc));
    let starter =
        stated.filter(|_| record.verdict() != Verdict::Unfinished).unwrap_or(viewer.after(discs));
    let renamed = |player| Symbol::Number(if player == starter { 1 } else { 2 });
    let rename = |symbol: &mut Symbol| {
        let by_name = if Some(*symbol) == viewers_disc { viewer } else { viewer.other() };
        *symbol = renamed(legend.player(*symbol).unwrap_or(by_name));
    };
    for label in &mut record.labels {
        if let Statement::Winner(Claim::One(symbol)) | Statement::Outcome(Claim::One(symbol)) =
            &mut label.statement
        {
            rename(symbol);
        }
    }
    if let Some(forfeit) = &mut record.forfeit {
        [&mut forfeit.winner].into_iter().chain(&mut forfeit.loser).for_each(rename);
    }
    record.legend.discs = Player::BOTH.map(|player| Some(renamed(player)));
    record.set_mover(starter.after(discs));
    Ok(())
}
