//! Tests the solver against plain minimax, which uses only the rules of the game, and against published results.

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::board::{Board, Size, Verdict};
use crate::game::{Game, Rules};
use crate::testing::{Rng, endgame, seeded};

#[derive(Default)]
struct Minimax(HashMap<Board, i32>);

impl Minimax {
    fn score(&mut self, game: &mut Game) -> i32 {
        if let Some(score) = self.0.get(&game.board()) {
            return *score;
        }
        let columns: Vec<_> = game.open_columns().collect();
        let score = columns.into_iter().map(|col| self.score_after(game, col)).max().unwrap();
        self.0.insert(game.board(), score);
        score
    }

    fn score_after(&mut self, game: &mut Game, col: usize) -> i32 {
        let free = game.rules().size().cells() - game.moves().len();
        game.play(col).unwrap();
        let score = match game.verdict() {
            Verdict::Unfinished => -self.score(game),
            Verdict::Draw => 0,
            _ => free.div_ceil(2) as i32,
        };
        game.undo();
        score
    }
}

fn rules(rows: usize, cols: usize, connect: usize) -> Rules {
    Rules::new(Size { rows, cols }, connect).unwrap()
}

/// A standard position from its moves, a digit each, with columns counted from 1.
fn standard(moves: &str) -> Position {
    let moves: Vec<_> = moves.bytes().map(|digit| usize::from(digit - b'1')).collect();
    Position::of(&<Game>::replay(Rules::default(), &moves).unwrap()).unwrap()
}

#[test]
fn every_position_of_small_boards_has_its_minimax_score() {
    let small = [
        (4, 4, 4),
        (3, 4, 3),
        (4, 3, 3),
        (5, 3, 3),
        (3, 5, 4),
        (5, 3, 4),
        (2, 6, 3),
        (1, 10, 3),
        (7, 2, 2),
        (2, 6, 5),
    ];
    let mut solver = Solver::new();
    for (rows, cols, connect) in small {
        let mut minimax = Minimax::default();
        minimax.score(&mut Game::new(rules(rows, cols, connect)));
        for (board, score) in minimax.0 {
            let discs = board.size().coords().filter_map(|at| board.get(at)).count();
            let position = Position::new(&board, connect, crate::Player::A.after(discs)).unwrap();
            assert_eq!(solver.score(&position), Ok(score), "lines of {connect} on\n{board}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn endgames_have_their_minimax_scores_and_moves(
        (rows, cols, connect) in prop::sample::select(vec![
            (6, 7, 4), (7, 7, 4), (7, 8, 4), (5, 9, 4), (5, 6, 5), (6, 9, 5), (7, 9, 5), (8, 8, 4), (7, 16, 7), (15, 8, 7), (3, 16, 4),
        ]),
        seed: u64,
    ) {
        let game = endgame(rules(rows, cols, connect), 15, &mut Rng::new(seed));
        prop_assume!(game.is_some());
        let (mut game, mut minimax, mut solver) = (game.unwrap(), Minimax::default(), Solver::new());
        let (position, score) = (Position::of(&game).unwrap(), minimax.score(&mut game));
        let mut best: Vec<_> = game.open_columns().collect();
        best.retain(|col| minimax.score_after(&mut game, *col) == score);

        prop_assert_eq!(solver.value(&position), Ok(Value::of(score)));
        prop_assert_eq!(solver.score(&position), Ok(score));
        prop_assert_eq!(solver.best_columns(&position), Ok(best));
    }
}

/// The values are from John Tromp's table.
#[test]
fn empty_boards_have_their_published_values() {
    let published = [
        (4, 6, Value::Loss),
        (5, 5, Value::Draw),
        (6, 4, Value::Draw),
        (4, 7, Value::Draw),
        (5, 6, Value::Draw),
    ];
    for (rows, cols, value) in published {
        let position = Position::of(&Game::new(rules(rows, cols, 4))).unwrap();
        assert_eq!(Solver::new().with_threads(2).value(&position), Ok(value), "{rows}x{cols}");
    }
}

#[test]
fn the_book_agrees_with_the_search_with_any_number_of_workers() {
    assert_eq!(Solver::new().best_columns(&standard("")), Ok(vec![3]));
    for moves in ["44444433", "12344321", "43443433", "77665511", "45454533", "35566742"] {
        let position = standard(moves);
        let mut reader = Solver::new();
        let listed = reader.score(&position);
        assert_eq!(reader.searched(), 0);
        assert_eq!(
            Solver::new().without_book().with_threads(3).score(&position),
            listed,
            "{moves}"
        );
    }
}

#[test]
fn the_book_agrees_with_the_search_on_random_openings() {
    let (mut rng, mut searcher) = (Rng::new(7), Solver::new().without_book());
    for discs in [9, 10, 11, 12, 12, 12].repeat(12) {
        let mut game = Game::default();
        while game.moves().len() < discs {
            if game.play(rng.below(7)).is_ok() && game.is_over() {
                game = Game::default();
            }
        }
        let position = Position::of(&game).unwrap();
        assert_eq!(super::book::score(&position, 12), searcher.score(&position).ok(), "{game:?}");
    }
}

#[test]
fn a_limit_is_reached_whatever_the_threads_and_the_earlier_questions() {
    let position = Position::of(&Game::new(rules(5, 5, 4))).unwrap();
    // The extra workers start early, so that even a small board uses them.
    let score = |solver: &mut Solver, limit| {
        solver.analyse_in(super::WorkerCount::FixedAfter(1 << 12), &position, |analysis| {
            analysis.search.allow(limit);
            analysis.score(&position, super::Precision::Exact)
        })
    };
    let mut alone = Solver::new();
    assert_eq!(score(&mut alone, u64::MAX), Ok(0));
    let needed = alone.searched();

    let mut crowd = Solver::new().with_threads(3);
    for round in 1..=2 {
        assert_eq!(
            (score(&mut crowd, needed + 100_000), crowd.searched()),
            (Ok(0), round * needed)
        );
    }
    assert_eq!(score(&mut crowd, needed / 2), Err(Unsolved::Limit(needed / 2)));
}

#[test]
fn what_is_kept_from_one_position_of_a_game_to_the_next_changes_no_score() {
    let (mut rng, mut keeper) = (Rng::new(3), Solver::new());
    for _ in 0..6 {
        let mut game = Game::default();
        while let Ok(position) = Position::of(&game) {
            assert_eq!(keeper.score(&position), Solver::new().score(&position));
            let best = keeper.best_columns(&position).unwrap();
            let _ = game.play(if rng.chance(75) { best[0] } else { rng.below(7) });
        }
        for (ply, review) in keeper.review(&game).into_iter().map(Result::unwrap).enumerate() {
            let before: Game =
                Game::replay(game.rules(), &game.moves().take(ply).collect::<Vec<_>>()).unwrap();
            let scores = Solver::new().column_scores(&Position::of(&before).unwrap()).unwrap();
            assert_eq!(
                (Some(review.score), Some(review.best_score)),
                (scores[review.column], scores.iter().copied().max().flatten())
            );
            assert!(
                (0..7)
                    .filter(|col| scores[*col] == Some(review.best_score))
                    .eq(review.best_columns)
            );
        }
    }
}

#[test]
fn the_longest_sides_and_any_line_length_are_solved() {
    let score = |rows, cols, connect| {
        let position =
            Position::new(&Board::empty(Size { rows, cols }), connect, crate::Player::A)?;
        Solver::new().with_limit(100_000).score(&position)
    };
    assert_eq!(
        [score(127, 1, 4), score(63, 1, 2), score(63, 2, 99), score(3, 3, usize::MAX)],
        [Ok(0); 4]
    );
    assert_eq!([score(127, 1, 1), score(1, 64, 2), score(63, 2, 2)], [Ok(64), Ok(31), Ok(62)]);
    assert_eq!(score(128, 1, 4), Err(Unsolved::TooLarge));
}
