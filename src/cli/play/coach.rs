//! Puts the solver's hints into sentences for the player.

use crate::output::in_moves;
use crate::solve::perfect::Advice;
use crate::solve::{Ending, Value};

pub fn hint(Advice { column, ending, blocks }: Advice) -> String {
    let (value, moves) = (ending.map(|it| it.value), ending.and_then(|it| it.moves));
    let reason = match (value, moves, blocks) {
        (Some(Value::Win), Some(1), _) => "it wins",
        (Some(Value::Win), _, true) => {
            &format!("it blocks, and starts a forced win{}", in_moves(moves))
        }
        (Some(Value::Win), _, false) => &format!("a forced win{}", in_moves(moves)),
        (Some(Value::Loss), _, true) => "it blocks, but you are lost against best play",
        (Some(Value::Loss), Some(_), false) => {
            "you are lost against best play, but this holds out longest"
        }
        (Some(Value::Loss), None, false) => {
            "you are lost against best play, but not soon after this"
        }
        (_, _, true) => "it blocks your opponent's line",
        (Some(Value::Draw), _, false) => "it holds the draw",
        (None, _, false) => "it looks strongest, with no forced result in sight",
    };
    format!("Hint: column {column}: {reason}")
}

pub fn column_value(column: usize, Ending { value, moves }: Ending) -> String {
    let words = match value {
        Value::Win => "you win",
        Value::Draw => "a draw",
        Value::Loss => "you lose",
    };
    format!("Column {column}: {words}{}", in_moves(moves))
}

/// Lists `columns` as a choice, such as "1, 3 or 4".
pub fn either(columns: &[usize]) -> String {
    let columns = Vec::from_iter(columns.iter().map(usize::to_string));
    match columns.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => columns.concat(),
    }
}
