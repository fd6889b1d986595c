//! What perfect play makes of a board, in its file's own terms.

use super::claim::Claim;
use super::symbol::{Symbol, unquoted};
use crate::solve::{Precision, Unsolved, Value};

/// What is to be found out about each board.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub precision: Precision,
    pub moves: MoveDetail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveDetail {
    Nothing,
    Best,
    /// The outcome of every column.
    Each,
}

/// What a file says that perfect play leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forecast {
    /// A UCI label.
    ForStarter(Value),
    /// Pons's score, for the player to move.
    Score(i16),
    /// Something else, where a UCI label belongs.
    Unreadable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    Unsolved(Unsolved),
    /// The value depends on whose turn it is.
    OpenTurn,
    /// The winner has no disc on the board, and so no symbol.
    UnnamedWinner,
}

/// How a game ends, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub value: Value,
    /// How many more discs the winner drops, if that was asked.
    pub moves: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub to_move: Option<Symbol>,
    pub value: Result<Claim, Unknown>,
    pub score: Option<i32>,
    /// `None` unless the game goes on and the turn is known.
    pub ending: Option<Ending>,
    pub best: Vec<usize>,
    /// By column, with `None` for a full one.
    pub endings: Vec<Option<Ending>>,
    /// Why `best` and `endings` are missing, though the value is known.
    pub moves_unsolved: Option<Unsolved>,
    /// The winner by the file's forecast.
    pub claimed: Option<Claim>,
    /// The forecast, if it is false.
    pub refuted: Option<Forecast>,
}

impl Solution {
    pub fn of(value: Result<Claim, Unknown>) -> Self {
        Self {
            to_move: None,
            value,
            score: None,
            ending: None,
            best: Vec::new(),
            endings: Vec::new(),
            moves_unsolved: None,
            claimed: None,
            refuted: None,
        }
    }
}

impl From<Unsolved> for Unknown {
    fn from(unsolved: Unsolved) -> Self {
        Self::Unsolved(unsolved)
    }
}

impl Forecast {
    /// `None` for a blank.
    pub fn of_label(label: &str) -> Option<Self> {
        let label = unquoted(label.trim()).trim_end_matches('.');
        let mut values = [Value::Win, Value::Loss, Value::Draw].into_iter();
        let value = values.find(|value| value.name().eq_ignore_ascii_case(label));
        (!label.is_empty()).then(|| value.map_or(Self::Unreadable, Self::ForStarter))
    }
}
