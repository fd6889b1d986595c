//! Puts the solver's hints and reviews into sentences for the player.

use super::seats::Colour;
use crate::board::Player;
use crate::solve::MoveReview;
use crate::solve::perfect::{Advice, Prospect};

pub fn hint(Advice { column, prospect, blocks }: Advice) -> String {
    let reason = match (prospect, blocks) {
        (Prospect::Win(Some(1)), _) => "it wins".to_owned(),
        (Prospect::Win(moves), true) => {
            format!("it blocks, and starts a forced win{}", in_moves(moves))
        }
        (Prospect::Win(moves), false) => format!("a forced win{}", in_moves(moves)),
        (Prospect::Loss(_), true) => "it blocks, but you are lost against best play".to_owned(),
        (Prospect::Loss(Some(_)), false) => {
            "you are lost against best play, but this holds out longest".to_owned()
        }
        (Prospect::Loss(None), false) => {
            "you are lost against best play, but not soon after this".to_owned()
        }
        (_, true) => "it blocks your opponent's line".to_owned(),
        (Prospect::Draw, false) => "it holds the draw".to_owned(),
        (Prospect::Unknown, false) => {
            "it looks strongest, with no forced result in sight".to_owned()
        }
    };
    format!("Hint: column {column}: {reason}")
}

pub fn column_value(column: usize, prospect: Prospect) -> String {
    let value = match prospect {
        Prospect::Win(moves) => format!("you win{}", in_moves(moves)),
        Prospect::Draw => "a draw".to_owned(),
        Prospect::Loss(moves) => format!("you lose{}", in_moves(moves)),
        Prospect::Unknown => "not known".to_owned(),
    };
    format!("Column {column}: {value}")
}

/// Returns text such as " in 3 moves", or nothing if the number is not known.
fn in_moves(moves: Option<i32>) -> String {
    moves.map_or(String::new(), |moves| {
        format!(" in {moves} move{}", if moves == 1 { "" } else { "s" })
    })
}

/// Describes a mistake. `earlier` is the number of moves that were played before it.
pub fn mistake(earlier: usize, review: &MoveReview) -> String {
    let (colour, column) = (Colour::of(Player::A.after(earlier)), review.column);
    let (before, after) = (review.before().name(), review.after().name());
    let held: Vec<_> = review.best_columns.iter().map(usize::to_string).collect();
    let held = match held.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => held.concat(),
    };
    format!(
        "Move {}, {colour} at column {column}, turned a {before} into a {after}. Column {held} would have held the {before}.",
        earlier + 1
    )
}
