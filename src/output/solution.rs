//! Words the solver's result for one board, or the reason why there is none.

use std::fmt;

use crate::record::{Claim, Ending, Solution, Unknown};
use crate::solve::{Unsolved, Value};

pub fn why_unknown(unknown: Unknown) -> String {
    match unknown {
        Unknown::Unsolved(limit @ Unsolved::Limit(_)) => format!("{limit} (see --solve-limit)"),
        Unknown::Unsolved(other) => other.to_string(),
        Unknown::OpenTurn => {
            "the value depends on whose turn it is: say who started with --first".to_owned()
        }
        Unknown::UnnamedWinner => {
            "the player with no disc yet wins, and has no symbol: name the discs with --symbols"
                .to_owned()
        }
    }
}

/// Writes a line for the player to move, a line for the value, and a line for each column if columns were solved.
pub fn write_solution(f: &mut fmt::Formatter<'_>, solution: &Solution) -> fmt::Result {
    if let Some(mover) = solution.to_move {
        writeln!(f, "To move:  {mover}")?;
    }
    let moves = in_moves(solution.ending.and_then(|ending| ending.moves));
    let score = solution.score.map_or_else(String::new, |score| format!(" (score {score})"));
    match solution.value {
        Ok(Claim::Nobody) => writeln!(f, "Value:    a draw with perfect play{score}")?,
        Ok(winner) => writeln!(f, "Value:    {winner} wins{moves} with perfect play{score}")?,
        Err(unknown) => writeln!(f, "Value:    unknown: {}", why_unknown(unknown))?,
    }
    if let Some(unsolved) = solution.moves_unsolved {
        writeln!(f, "Columns:  unknown: {}", why_unknown(unsolved.into()))?;
    }
    let mover = solution.to_move.map_or_else(|| "the mover".to_owned(), |mover| mover.to_string());
    let has_choice = solution.best.len() < solution.endings.iter().flatten().count();
    solution.endings.iter().enumerate().try_for_each(|(col, ending)| {
        let words = match *ending {
            None => "full".to_owned(),
            Some(Ending { value: Value::Win, moves }) => format!("{mover} wins{}", in_moves(moves)),
            Some(Ending { value: Value::Draw, .. }) => "a draw".to_owned(),
            Some(Ending { value: Value::Loss, moves }) => {
                format!("{mover} loses{}", in_moves(moves))
            }
        };
        let best = if has_choice && solution.best.contains(&col) { " (best)" } else { "" };
        writeln!(f, "{:<10}{words}{best}", format!("Column {col}: "))
    })
}

fn in_moves(moves: Option<i32>) -> String {
    match moves {
        None => String::new(),
        Some(1) => " in 1 move".to_owned(),
        Some(moves) => format!(" in {moves} moves"),
    }
}
