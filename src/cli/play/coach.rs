//! Puts the solver's hints into sentences for the player.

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
pub fn in_moves(moves: Option<i32>) -> String {
    moves.map_or(String::new(), |moves| {
        format!(" in {moves} move{}", if moves == 1 { "" } else { "s" })
    })
}

/// Lists `columns` as a choice, such as "1, 3 or 4".
pub fn either(columns: &[usize]) -> String {
    let columns = Vec::from_iter(columns.iter().map(usize::to_string));
    match columns.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => columns.concat(),
    }
}
