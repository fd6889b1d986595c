//! A test's board as it is being made. Its shapes are placed first, and other discs only where they make no line.

use super::shapes::{Cells, Shape, is_on};
use crate::board::storage::longest_run;
use crate::board::{Board, Coord, Direction, Player, Size};
use crate::solve::Rng;

/// How many random places are tried for a shape.
const PLACES_TRIED: usize = 300;

/// How many of a dense board's cells get a disc, in percent, unless it would make a line.
const DENSE_PERCENT: usize = 60;

/// A board with more cells than this can hardly be filled by chance without a line.
const MOST_CELLS_BY_CHANCE: usize = 100;

/// What a board has besides its shapes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    /// Only as many discs as the winner's opponent has had turns, so that it can be checked by eye.
    Sparse,
    /// The same, and beside each end of the winner's line more of their discs, which lead nowhere.
    Decoys,
    Dense,
    Full,
}

pub struct Draft {
    pub board: Board,
    /// The cells that the shapes need to stay empty.
    pub gaps: Vec<Coord>,
    pub connect: usize,
    has_gravity: bool,
}

impl Draft {
    pub fn new(size: Size, connect: usize, has_gravity: bool) -> Self {
        Self { board: Board::empty(size), gaps: Vec::new(), connect, has_gravity }
    }

    /// Puts `shape` somewhere, if it fits. Only the `winner` may get a line by it.
    pub fn place(&mut self, shape: &Shape, winner: Option<Player>, rng: &mut Rng) -> bool {
        let size = self.board.size();
        (0..PLACES_TRIED)
            .any(|_| shape.sample(size, rng).is_some_and(|cells| self.add(&cells, winner)))
    }

    fn add(&mut self, cells: &Cells, winner: Option<Player>) -> bool {
        if !cells.iter().all(|(at, _)| self.is_free(*at)) {
            return false;
        }
        let gaps_before = self.gaps.len();
        for (at, cell) in cells {
            self.board.set(*at, *cell);
            self.gaps.extend(cell.is_none().then_some(*at));
        }
        let makes_line = |(at, cell): &(Coord, Option<Player>)| {
            cell.is_some_and(|player| {
                Some(player) != winner && longest_run(&self.board, *at, player) >= self.connect
            })
        };
        let is_under_disc =
            |gap: &Coord| (0..gap.row).any(|row| self.board.get(Coord { row, ..*gap }).is_some());
        let is_spoilt = cells.iter().any(makes_line)
            || (self.has_gravity && self.gaps.iter().any(is_under_disc));
        if is_spoilt {
            cells.iter().for_each(|(at, _)| self.board.set(*at, None));
            self.gaps.truncate(gaps_before);
        }
        !is_spoilt
    }

    pub fn is_free(&self, at: Coord) -> bool {
        self.board.get(at).is_none() && !self.gaps.contains(&at)
    }

    /// Adds a disc at `at`, if it is free and that makes no run of `length`.
    fn add_if_shorter_than(&mut self, length: usize, at: Coord, player: Player) -> bool {
        let is_harmless = self.is_free(at) && longest_run(&self.board, at, player) < length;
        if is_harmless {
            self.board.set(at, Some(player));
        }
        is_harmless
    }

    /// Gives each end of the line of `winner` a neighbour in every direction that leads inwards.
    pub fn add_decoys(&mut self, winner: Player) {
        let size = self.board.size();
        let line: Vec<_> = size.coords().filter(|at| self.board.get(*at) == Some(winner)).collect();
        let ends = line.first().map(|at| (at, 1)).into_iter().chain(line.last().map(|at| (at, -1)));
        for (end, sign) in ends {
            for (down, right) in Direction::ALL.map(Direction::delta) {
                let at = Coord {
                    row: end.row.wrapping_add_signed(sign * down as isize),
                    col: end.col.wrapping_add_signed(sign * right),
                };
                let _ = is_on(size, at) && self.add_if_shorter_than(self.connect, at, winner);
            }
        }
    }

    /// The finished board, with discs anywhere. `None` if it has to be full, and a cell can take neither disc.
    pub fn fill(
        mut self,
        filling: Filling,
        winner: Option<Player>,
        rng: &mut Rng,
    ) -> Option<Board> {
        let (size, connect) = (self.board.size(), self.connect);
        match (filling, winner) {
            (Filling::Sparse | Filling::Decoys, Some(winner)) => {
                // A run that is one short would fail programs for a slip that the name does not tell.
                let is_added = |_: &usize| {
                    let at = Coord { row: rng.below(size.rows), col: rng.below(size.cols) };
                    self.add_if_shorter_than((connect - 1).max(2), at, winner.other())
                };
                (0..PLACES_TRIED).filter(is_added).take(connect - 1).for_each(drop);
            }
            (Filling::Sparse | Filling::Decoys, None) => {}
            (Filling::Dense, _) => {
                // Discs at the edges would fail programs for the slips of other tests.
                let is_inside = |at: &Coord| {
                    (1..size.rows - 1).contains(&at.row) && (1..size.cols - 1).contains(&at.col)
                };
                for at in size.coords().filter(is_inside) {
                    let _ = rng.chance(DENSE_PERCENT)
                        && self.add_if_shorter_than(connect, at, Player::A.after(rng.below(2)));
                }
            }
            (Filling::Full, _) => {
                for at in size.coords() {
                    let first =
                        safe_disc(size, at).unwrap_or_else(|| Player::A.after(rng.below(2)));
                    let is_filled = !self.is_free(at)
                        || [first, first.other()]
                            .iter()
                            .any(|disc| self.add_if_shorter_than(connect, at, *disc));
                    if !is_filled {
                        return None;
                    }
                }
            }
        }
        Some(self.board)
    }
}

/// On a large board, the disc at `at` in a pattern that never has three in a row.
pub fn safe_disc(size: Size, at: Coord) -> Option<Player> {
    (size.cells() > MOST_CELLS_BY_CHANCE).then(|| Player::A.after(at.col + at.row / 2))
}
