//! Whether a board could have been played: alternating drops from the empty board, with no line
//! before the last move.
//!
//! Taking away a last disc that every line needs leaves a board with no line, and so does taking
//! away any more. What remains is to deal the columns' discs out in turns, which [`order`] does.

mod order;
#[cfg(test)]
mod tests;

use std::fmt;

use self::order::{Budget, Outcome, Stacks};
use crate::board::{Board, Coord, Player};
use crate::detect::{self, Scan};
use crate::line::Line;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Legality {
    /// Dropping discs in these columns gives the board.
    Yes(Vec<u16>),
    No(Reason),
    /// The search ran out of budget.
    Unknown,
}

impl Legality {
    /// [`Self::Unknown`] in words.
    pub const OUT_OF_BUDGET: &str = "the search for a move order ran out of budget";

    pub fn name(&self) -> &'static str {
        match self {
            Self::Yes(_) => "yes",
            Self::No(_) => "no",
            Self::Unknown => "unknown",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Floating,
    Counts,
    BothWon,
    /// The disc counts show that the loser moved last.
    LoserMovedLast,
    /// No disc on top of a column is part of every line.
    NoLastMove,
    /// A move list goes on for this many moves after its win.
    SurplusMoves(usize),
    /// The player who has to start has fewer discs.
    WrongStarter,
    NoOrder,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Floating => "a disc floats above an empty cell",
            Self::Counts => "the players' disc counts differ by more than one",
            Self::BothWon => "both players have a line, so play went on after a win",
            Self::LoserMovedLast => "the disc counts show that the loser moved after the win",
            Self::NoLastMove => {
                "no single last move explains the lines, so play went on after a win"
            }
            Self::SurplusMoves(1) => "the game goes on for 1 move after the win",
            Self::SurplusMoves(count) => {
                return write!(f, "the game goes on for {count} moves after the win");
            }
            Self::WrongStarter => "the player who must start has fewer discs than the other",
            Self::NoOrder => "no order of alternating turns stacks the discs this way",
        })
    }
}

/// Why a board is impossible, if its scan alone shows it.
pub fn plain_reason(scan: &Scan) -> Option<Reason> {
    match () {
        () if scan.floating => Some(Reason::Floating),
        () if scan.counts_are_off() => Some(Reason::Counts),
        () if scan.sides.iter().all(|side| side.line.is_some()) => Some(Reason::BothWon),
        () => None,
    }
}

/// Decides on `board`, whose `scan` is indexed by player. Either may start unless `first` says who does.
pub fn decide(board: &Board, scan: &Scan, connect: usize, first: Option<Player>) -> Legality {
    if let Some(reason) = plain_reason(scan) {
        return Legality::No(reason);
    }
    let discs = |player: Player| scan.sides[player].discs;
    let may_start = |player: &Player| {
        first.is_none_or(|first| first == *player) && discs(*player) >= discs(player.other())
    };
    let starters = Player::BOTH.into_iter().filter(may_start);
    if starters.clone().next().is_none() {
        return Legality::No(Reason::WrongStarter);
    }
    let mut budget = Budget::for_size(board.size());
    match Player::BOTH.into_iter().find_map(|player| Some((player, scan.sides[player].line?))) {
        None => {
            any_order(board, starters.map(|starter| (starter, None)), scan.discs(), &mut budget)
        }
        Some((winner, line)) => {
            let Some(starter) =
                starters.into_iter().find(|starter| starter.after(scan.discs() - 1) == winner)
            else {
                return Legality::No(Reason::LoserMovedLast);
            };
            match last_moves(board, winner, line, connect, &mut budget) {
                None => Legality::Unknown,
                Some(last) if last.is_empty() => Legality::No(Reason::NoLastMove),
                Some(last) => any_order(
                    board,
                    last.into_iter().map(|at| (starter, Some(at))),
                    scan.discs(),
                    &mut budget,
                ),
            }
        }
    }
}

/// The top discs without which the winner has no line, or `None` if the budget runs out.
fn last_moves(
    board: &Board,
    winner: Player,
    line: Line,
    connect: usize,
    budget: &mut Budget,
) -> Option<Vec<Coord>> {
    let is_on_top =
        |at: &Coord| at.row == 0 || board.get(Coord { row: at.row - 1, ..*at }).is_none();
    let mut before = board.clone();
    let mut last = Vec::new();
    for at in line.cells(connect).filter(is_on_top) {
        budget.spend_work(board.size().cells() / 8)?;
        before.set(at, None);
        if detect::scan(&before, connect).sides[winner].line.is_none() {
            last.push(at);
        }
        before.set(at, Some(winner));
    }
    Some(last)
}

/// Tries each way for the game to have gone: who started, and the winning disc if there is one.
fn any_order(
    board: &Board,
    ways: impl Iterator<Item = (Player, Option<Coord>)>,
    discs: usize,
    budget: &mut Budget,
) -> Legality {
    if discs > order::MOST_DISCS {
        return Legality::Unknown;
    }
    let mut searches: Vec<_> =
        ways.map(|(starter, last)| (Stacks::of(board, last, starter), last)).collect();
    // The searches take turns with growing allowances, so that one hard search cannot hide an easy answer.
    let mut allowance = order::FIRST_ALLOWANCE;
    while !searches.is_empty() {
        let mut index = 0;
        while let Some((stacks, last)) = searches.get_mut(index) {
            match stacks.search(allowance, budget) {
                Outcome::Found(mut moves) => {
                    moves.extend(last.map(|at| at.col as u16));
                    return Legality::Yes(moves);
                }
                Outcome::Impossible => drop(searches.remove(index)),
                Outcome::Undecided if budget.is_spent() => return Legality::Unknown,
                Outcome::Undecided => index += 1,
            }
        }
        allowance *= 4;
    }
    Legality::No(Reason::NoOrder)
}
