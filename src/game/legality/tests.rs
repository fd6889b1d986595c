//! Tests the legality check against published counts of positions. They come from John Tromp's Connect Four page and
//! OEIS A212693, and the counts of wins from markus7800/Connect4-Strong-Solver. In all of them one fixed player starts.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::board::{Board, Coord, Player, Size, kernel};
use crate::testing::{Rng, random_game, seeded};

fn judge(board: &Board, first: Option<Player>) -> Legality {
    board.legality(4, first)
}

/// Visits every board with no floating disc and at most `most_discs`.
fn each_stacked(
    board: &mut Board,
    col: usize,
    height: usize,
    most_discs: usize,
    visit: &mut impl FnMut(&Board),
) {
    let size = board.size();
    if col == size.cols {
        return visit(board);
    }
    each_stacked(board, col + 1, 0, most_discs, visit);
    if height < size.rows && most_discs > 0 {
        let at = Coord { row: size.rows - 1 - height, col };
        for player in Player::BOTH {
            board.set(at, Some(player));
            each_stacked(board, col, height + 1, most_discs - 1, visit);
        }
        board.set(at, None);
    }
}

/// Whether `moves`, started by `starter`, give `board` with no line before the last.
fn replays_to(board: &Board, moves: &[usize], starter: Player) -> bool {
    let mut replayed = Board::empty(board.size());
    let is_sound = moves.iter().enumerate().all(|(ply, col)| {
        let was_won = kernel::scan(&replayed, 4).has_line();
        let free = (0..board.size().rows)
            .rev()
            .map(|row| Coord { row, col: *col })
            .find(|at| replayed.get(*at).is_none());
        free.inspect(|at| replayed.set(*at, Some(starter.after(ply)))).is_some() && !was_won
    });
    is_sound && replayed == *board
}

fn count_legal(rows: usize, cols: usize) -> usize {
    let mut legal = 0;
    each_stacked(
        &mut Board::empty(Size { rows, cols }),
        0,
        0,
        rows * cols,
        &mut |board| match judge(board, Some(Player::A)) {
            Legality::Yes(moves) => {
                assert!(legal % 16 != 0 || replays_to(board, &moves, Player::A));
                legal += 1;
            }
            answer => assert_ne!(answer, Legality::Unknown),
        },
    );
    legal
}

#[test]
fn small_sizes_have_the_published_counts() {
    for (cols, rows, positions) in [(3, 3, 869), (4, 3, 12_031), (3, 4, 6_000), (4, 4, 161_029)] {
        assert_eq!(count_legal(rows, cols), positions, "{cols} columns, {rows} rows");
    }
}

#[test]
#[ignore = "judges 44 million boards"]
fn larger_sizes_have_the_published_counts() {
    assert_eq!((count_legal(5, 4), count_legal(4, 5)), (1_706_255, 3_945_711));
}

#[test]
fn early_standard_positions_have_the_published_counts() {
    let (mut positions, mut won) = ([0; 9], [0; 9]);
    each_stacked(&mut Board::empty(Size::STANDARD), 0, 0, 8, &mut |board| {
        if let Legality::Yes(moves) = judge(board, Some(Player::A)) {
            positions[moves.len()] += 1;
            won[moves.len()] += usize::from(kernel::scan(board, 4).has_line());
        }
    });
    assert_eq!(positions, [1, 7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275]);
    assert_eq!(won, [0, 0, 0, 0, 0, 0, 0, 728, 1_892]);
}

#[test]
fn with_either_starter_the_legal_boards_are_those_of_both() {
    let mut by_starter = HashSet::new();
    let mut by_either = HashSet::new();
    each_stacked(&mut Board::empty(Size { rows: 4, cols: 3 }), 0, 0, 12, &mut |board| {
        let is_legal = |first| matches!(judge(board, first), Legality::Yes(_));
        by_starter.extend(
            (is_legal(Some(Player::A)) || is_legal(Some(Player::B))).then(|| board.text().to_vec()),
        );
        by_either.extend(is_legal(None).then(|| board.text().to_vec()));
    });
    assert_eq!(by_either, by_starter);
}

#[test]
fn a_long_game_needs_no_call_stack_and_a_longer_one_is_unknown() {
    // Each row is AABB AABB ... or its opposite, which has no line and is played row by row.
    let filled = |side| {
        Board::from_fn(Size { rows: side, cols: side }, |at| {
            Some(Player::A.after(at.row + at.col / 2))
        })
    };
    assert!(matches!(judge(&filled(300), None), Legality::Yes(moves) if moves.len() == 90_000));
    assert_eq!(judge(&filled(1_100), None), Legality::Unknown);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_played_board_is_legal_and_its_order_replays(rows in 1..14usize, cols in 1..14usize, seed: u64) {
        let (board, _) = random_game(Size { rows, cols }, &mut Rng::new(seed));
        let Legality::Yes(moves) = judge(&board, Some(Player::A)) else { panic!("{}", board.text().escape_ascii()) };
        prop_assert!(replays_to(&board, &moves, Player::A));
    }
}
