//! What the tests and the benchmarks share.

use crate::board::storage::is_in_line;
use crate::board::{Board, Coord, Player, Size, USUAL_CONNECT};
pub use crate::solve::Rng;

/// Property tests that try the same cases on every run.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

/// Random drops by [`Player::A`] and then each in turn, until a win, a full board or a random stop.
pub fn random_game(size: Size, rng: &mut Rng) -> (Board, Vec<usize>) {
    let (mut board, mut moves) = (Board::empty(size), Vec::new());
    let mut free = vec![size.rows; size.cols];
    for ply in 0..(size.cells() / 5 + rng.below(size.cells() + 1)).min(size.cells()) {
        let open: Vec<_> = (0..size.cols).filter(|col| free[*col] > 0).collect();
        let col = open[rng.below(open.len())];
        free[col] -= 1;
        board.set(Coord { row: free[col], col }, Some(Player::A.after(ply)));
        moves.push(col);
        if is_in_line(&board, Coord { row: free[col], col }, USUAL_CONNECT) {
            break;
        }
    }
    (board, moves)
}

/// Random holes in a pattern with no line, so that a search can neither stop early nor predict a branch.
#[cfg(feature = "internals")]
pub fn lineless(size: Size, rng: &mut Rng) -> Board {
    Board::from_fn(size, |at| (!rng.chance(30)).then(|| Player::A.after(at.row + at.col / 2)))
}

/// A game that avoids wins until at most `most_free` cells are free, if its random moves allow.
#[cfg(test)]
pub fn endgame(rules: crate::Rules, most_free: usize, rng: &mut Rng) -> Option<crate::Game> {
    let mut game = crate::Game::new(rules);
    let discs = rules.size().cells().saturating_sub(1 + rng.below(most_free));
    for _ in 0..2000 {
        if game.moves().len() == discs {
            return Some(game);
        }
        if game.play(rng.below(rules.size().cols)).is_ok() && game.verdict().winner().is_some() {
            (0..=rng.below(3)).for_each(|_| _ = game.undo());
        }
    }
    None
}
