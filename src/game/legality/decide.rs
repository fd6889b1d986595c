//! Decides whether a board could have been played, and gives a move order or the reason why there is none. Cheap checks
//! of its lines and disc counts come first, and then the search for a move order.

use std::fmt;

use super::order::{self, Budget, OrderSearch, SearchProgress};
use crate::board::kernel::{self, Scan};
use crate::board::{Board, Coord, Line, Player};

/// Whether a board could have been played.
///
/// ```
/// use fourscan::{Board, Legality};
///
/// assert_eq!("O./X.".parse::<Board>()?.legality(4, None), Legality::Yes(vec![0, 0]));
/// # Ok::<(), fourscan::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Legality {
    /// Dropping discs in these columns gives the board.
    Yes(Vec<usize>),
    /// No game gives the board.
    No(Reason),
    /// The search ran out of budget, which happens only on boards larger than 7x7.
    Unknown,
}

impl Legality {
    /// [`Self::Unknown`] in words.
    #[cfg(feature = "cli")]
    pub(crate) const OUT_OF_BUDGET: &str = "the search for a move order ran out of budget";

    #[cfg(feature = "cli")]
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Yes(_) => "yes",
            Self::No(_) => "no",
            Self::Unknown => "unknown",
        }
    }
}

/// Why no game gives a board. It displays as a sentence.
///
/// ```
/// use fourscan::{Board, Legality, Reason};
///
/// assert_eq!("X/.".parse::<Board>()?.legality(4, None), Legality::No(Reason::Floating));
/// assert_eq!(Reason::Floating.to_string(), "a disc floats above an empty cell");
/// # Ok::<(), fourscan::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// A disc lies above an empty cell.
    Floating,
    /// The players' discs differ by more than one.
    Counts,
    /// Both players have a line.
    BothWon,
    /// The disc counts show that the loser moved last.
    LoserMovedLast,
    /// No disc on top of a column is part of all the winner's lines, so no single move can have ended the game.
    NoLastMove,
    /// A move list goes on for this many moves after its win.
    SurplusMoves(usize),
    /// The player who has to start has fewer discs.
    WrongStarter,
    /// No order of alternating turns stacks the discs this way.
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
            Self::WrongStarter => "the player who must start did not make the first move",
            Self::NoOrder => "no order of alternating turns stacks the discs this way",
        })
    }
}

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
