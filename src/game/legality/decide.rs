//! Decides whether a board could have been played. Cheap checks of its lines and disc counts come first, and then the
//! search for a move order.

use super::answer::{Legality, Reason};
use super::order::{self, Budget, OrderSearch, SearchProgress};
use crate::board::kernel::{self, Scan};
use crate::board::{Board, Coord, Line, Player};

/// Scanning this many cells costs one unit of a [`Budget`]'s work.
const CELLS_PER_WORK: usize = 8;

/// Each pass over the searches multiplies their allowance of dead ends by this.
const ALLOWANCE_GROWTH: usize = 4;

impl Board {
    /// Whether alternating drops give this board, with no line of `connect` before the last move.
    /// Either player may have started, unless `first` says who did.
    ///
    /// ```
    /// use fourscan::{Board, Legality, Player};
    ///
    /// let board: Board = "X/O".parse()?;
    /// assert!(matches!(board.legality(4, None), Legality::Yes(_)));
    /// assert!(matches!(board.legality(4, Some(Player::A)), Legality::No(_)));
    /// # Ok::<(), fourscan::BoardError>(())
    /// ```
    pub fn legality(&self, connect: usize, first: Option<Player>) -> Legality {
        decide(self, &kernel::scan(self, connect), connect.max(1), first)
    }
}

/// Why a board is impossible, if its scan alone shows it.
pub fn reason_from_scan(scan: &Scan) -> Option<Reason> {
    if scan.floating {
        Some(Reason::Floating)
    } else if scan.counts_are_off() {
        Some(Reason::Counts)
    } else if scan.sides.iter().all(|side| side.line.is_some()) {
        Some(Reason::BothWon)
    } else {
        None
    }
}

/// Like [`Board::legality`], for a `board` whose `scan` is already made, with its sides indexed by player.
pub fn decide(board: &Board, scan: &Scan, connect: usize, first: Option<Player>) -> Legality {
    if let Some(reason) = reason_from_scan(scan) {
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

/// The discs that can have been the winning move: those of `line` that are on top of their column, and without which
/// `winner` has no line. Returns `None` if the budget runs out.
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
        budget.spend_work(board.size().cells() / CELLS_PER_WORK)?;
        before.set(at, None);
        if kernel::scan(&before, connect).sides[winner].line.is_none() {
            last.push(at);
        }
        before.set(at, Some(winner));
    }
    Some(last)
}

/// Searches for a move order under each of `candidates`, until one is found. A candidate is the player who started, and
/// the winning disc if there is one.
fn any_order(
    board: &Board,
    candidates: impl Iterator<Item = (Player, Option<Coord>)>,
    discs: usize,
    budget: &mut Budget,
) -> Legality {
    if discs > order::MAX_DISCS {
        return Legality::Unknown;
    }
    let mut searches: Vec<_> =
        candidates.map(|(starter, last)| (OrderSearch::of(board, last, starter), last)).collect();
    // The searches take turns with growing allowances, so that one hard search cannot hide an easy answer.
    let mut allowance = order::FIRST_ALLOWANCE;
    while !searches.is_empty() {
        let mut index = 0;
        while let Some((search, last)) = searches.get_mut(index) {
            match search.search(allowance, budget) {
                SearchProgress::Found(mut moves) => {
                    moves.extend(last.map(|at| at.col));
                    return Legality::Yes(moves);
                }
                SearchProgress::Impossible => drop(searches.remove(index)),
                SearchProgress::Undecided if budget.is_spent() => return Legality::Unknown,
                SearchProgress::Undecided => index += 1,
            }
        }
        allowance *= ALLOWANCE_GROWTH;
    }
    Legality::No(Reason::NoOrder)
}
