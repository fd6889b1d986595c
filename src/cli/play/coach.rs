//! Hints and reviews in words.

use super::seats::Disk;
use crate::board::Player;
use crate::solve::Review;
use crate::solve::perfect::{Advice, Prospect};

pub fn hint(Advice { column, prospect, blocks }: Advice) -> String {
    let win = |moves: Option<i32>| {
        moves.map_or("a forced win".to_owned(), |moves| format!("a forced win in {moves} moves"))
    };
    let reason = match (prospect, blocks) {
        (Prospect::Win(Some(1)), _) => "it wins",
        (Prospect::Win(moves), true) => &format!("it blocks, and starts {}", win(moves)),
        (Prospect::Win(moves), false) => &win(moves),
        (Prospect::Loss(_), true) => "it blocks, though best play beats every move",
        (Prospect::Loss(Some(_)), false) => {
            "best play beats every move, and this holds out longest"
        }
        (Prospect::Loss(None), false) => "best play beats every move, but not this one soon",
        (_, true) => "it blocks your opponent's line",
        (Prospect::Draw, false) => "it holds the draw",
        (Prospect::Open, false) => "it looks strongest, with no forced result in sight",
    };
    format!("Hint: column {column}: {reason}")
}

pub fn review(review: &Review) -> String {
    match review {
        Review::Slip { ply, column, before, after, held } => {
            let disk = Disk::of(Player::A.after(*ply));
            let (before, after) = (before.name(), after.name());
            let held: Vec<_> = held.iter().map(usize::to_string).collect();
            let held = match held.split_last() {
                Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
                _ => held.concat(),
            };
            format!(
                "Review: move {}, {disk} at column {column}, threw the game away: it turned a {before} \
                 into a {after}. Column {held} would have held the {before}.",
                ply + 1
            )
        }
        Review::NoMoves => "There is no move to review yet.".to_owned(),
        Review::Flawless(value) => format!(
            "Review: no move threw anything away. With best play this game is a {} for red from the start.",
            value.name()
        ),
        Review::OutOfReach(moves) => format!(
            "Review: no move after move {moves} threw anything away, and the game up to there is too hard to solve."
        ),
    }
}
