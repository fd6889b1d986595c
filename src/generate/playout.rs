//! Plays a game that leads to a draft's shapes, so that the test's board is legal.
//!
//! The players take turns to fill the columns up to the shapes, or pass the time in other columns. No disc may make a
//! line, but for the shape's own with the very last move. At a dead end, some moves are taken back.

use super::draft::{Draft, Filling, safe_disc};
use crate::board::storage::longest_run;
use crate::board::{Board, Coord, Player};
use crate::solve::Rng;

/// A game is given up after this many moves for each cell that it has to fill, counting those that were taken back.
const MOVES_PER_CELL: usize = 40;

/// The most moves that are taken back at a dead end.
const MOST_TAKEN_BACK: usize = 12;

/// How full the columns of a dense board get, in percent.
const DENSE_PERCENT: usize = 50;

/// How much chance counts beside a cell's height, in choosing a move.
const CHANCE: usize = 6;

struct Playout {
    /// The shapes, and the discs that have been played around them.
    draft: Draft,
    shapes: Board,
    played: Board,
    moves: Vec<Coord>,
    heights: Vec<usize>,
    /// How many discs each column needs.
    wanted: Vec<usize>,
}

/// The board at the end of the game. `None` if no game was found.
pub fn play(draft: Draft, filling: Filling, rng: &mut Rng) -> Option<Board> {
    let size = draft.board.size();
    let least = match filling {
        Filling::Sparse | Filling::Decoys => 0,
        Filling::Dense => size.rows * DENSE_PERCENT / 100,
        Filling::Full => size.rows,
    };
    let top_disc =
        |col| (0..size.rows).find(|row| draft.board.get(Coord { row: *row, col }).is_some());
    // The last move may have to land on a shape's top disc, so nothing is wanted above that.
    let wanted: Vec<_> =
        (0..size.cols).map(|col| top_disc(col).map_or(least, |row| size.rows - row)).collect();
    let budget = MOVES_PER_CELL * (1 + wanted.iter().sum::<usize>());
    let (shapes, played, heights) = (draft.board.clone(), Board::empty(size), vec![0; size.cols]);
    let mut game = Playout { draft, shapes, played, moves: Vec::new(), heights, wanted };
    for _ in 0..budget {
        let left = game
            .wanted
            .iter()
            .zip(&game.heights)
            .map(|(wanted, height)| wanted.saturating_sub(*height))
            .sum();
        if left == 0 {
            return Some(game.played);
        }
        match game.choose(left, rng) {
            Some(at) => game.drop_disc(at),
            None => (0..=rng.below(MOST_TAKEN_BACK)).for_each(|_| game.take_back()),
        }
    }
    None
}

impl Playout {
    fn mover(&self) -> Player {
        Player::A.after(self.moves.len())
    }

    /// A cell for the next disc, if any is allowed. `left` cells are still wanted.
    fn choose(&self, left: usize, rng: &mut Rng) -> Option<Coord> {
        let (size, mover, connect) = (self.played.size(), self.mover(), self.draft.connect);
        let is_allowed = |at: &Coord| match self.shapes.get(*at) {
            Some(owner) => {
                owner == mover && (left == 1 || longest_run(&self.played, *at, mover) < connect)
            }
            None => self.draft.is_free(*at) && longest_run(&self.draft.board, *at, mover) < connect,
        };
        let cost = |at: &Coord| {
            let height = self.heights[at.col];
            let is_risky =
                self.shapes.get(*at).is_none() && safe_disc(size, *at) == Some(mover.other());
            (is_risky, height >= self.wanted[at.col], height + rng.below(CHANCE))
        };
        let tops = self.heights.iter().enumerate().filter_map(|(col, height)| {
            Some(Coord { row: size.rows.checked_sub(height + 1)?, col })
        });
        tops.filter(is_allowed).min_by_key(cost)
    }

    fn drop_disc(&mut self, at: Coord) {
        let disc = Some(self.mover());
        self.played.set(at, disc);
        self.draft.board.set(at, disc);
        self.heights[at.col] += 1;
        self.moves.push(at);
    }

    fn take_back(&mut self) {
        let Some(at) = self.moves.pop() else { return };
        self.played.set(at, None);
        self.draft.board.set(at, self.shapes.get(at));
        self.heights[at.col] -= 1;
    }
}
