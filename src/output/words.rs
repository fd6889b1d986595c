//! Phrases that several outputs share: a headed line of an explanation, a number of things, and the solver's result.

use std::fmt;

use crate::record::{Claim, Solution, Unknown};
use crate::solve::{Ending, Unsolved, Value};

/// The column in which the words start, so that they line up in a terminal.
const WORDS_COLUMN: usize = 10;

pub struct Fact {
    /// With its colon. It is empty on a line that continues the one before.
    pub heading: String,
    pub words: String,
}

impl Fact {
    pub fn new(heading: impl Into<String>, words: impl Into<String>) -> Self {
        Self { heading: heading.into(), words: words.into() }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:<WORDS_COLUMN$}{}", format!("{} ", self.heading), self.words)
    }
}

/// `count` with `noun` in the singular or the plural: `1 file`, `2 files`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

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

/// The player to move, the value, and each column's ending if columns were solved.
pub fn solution_facts(solution: &Solution) -> Vec<Fact> {
    let mut facts = Vec::new();
    facts.extend(solution.to_move.map(|mover| Fact::new("To move:", mover.to_string())));
    let moves = in_moves(solution.ending.and_then(|ending| ending.moves));
    let score = solution.score.map_or_else(String::new, |score| format!(" (score {score})"));
    let value = match solution.value {
        Ok(Claim::Nobody) => format!("a draw with perfect play{score}"),
        Ok(winner) => format!("{winner} wins{moves} with perfect play{score}"),
        Err(unknown) => format!("unknown: {}", why_unknown(unknown)),
    };
    facts.push(Fact::new("Value:", value));
    if let Some(unsolved) = solution.moves_unsolved {
        facts.push(Fact::new("Columns:", format!("unknown: {}", why_unknown(unsolved.into()))));
    }
    let mover = solution.to_move.map_or_else(|| "the mover".to_owned(), |mover| mover.to_string());
    let has_choice = solution.best.len() < solution.endings.iter().flatten().count();
    for (col, ending) in solution.endings.iter().enumerate() {
        let words = match *ending {
            None => "full".to_owned(),
            Some(Ending { value: Value::Win, moves }) => format!("{mover} wins{}", in_moves(moves)),
            Some(Ending { value: Value::Draw, .. }) => "a draw".to_owned(),
            Some(Ending { value: Value::Loss, moves }) => {
                format!("{mover} loses{}", in_moves(moves))
            }
        };
        let best = if has_choice && solution.best.contains(&col) { " (best)" } else { "" };
        facts.push(Fact::new(format!("Column {col}:"), words + best));
    }
    facts
}

/// Text such as " in 3 moves", or nothing if the number is not known.
pub fn in_moves(moves: Option<i32>) -> String {
    match moves {
        None => String::new(),
        Some(1) => " in 1 move".to_owned(),
        Some(moves) => format!(" in {moves} moves"),
    }
}
