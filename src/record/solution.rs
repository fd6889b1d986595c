//! What perfect play makes of a board, in its file's own terms.

use super::claim::Claim;
use super::symbol::Symbol;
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

/// How far a score that the file states has been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreCheck {
    /// There was no search. Solvers disagree on the score of a game that is over.
    Skipped,
    /// Only its sign is to be checked.
    BySign,
    /// It is to be checked exactly, but the turn is open or the search did not finish.
    Pending,
    Right,
    /// With the true score, if that was found within the limit.
    Wrong(Option<i32>),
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
    /// The value for each player whose turn it may be.
    pub values: [Option<Value>; 2],
    /// The winner by the value or the score that the file states.
    pub claimed: Option<Claim>,
    pub score_check: ScoreCheck,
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
            values: [None; 2],
            score_check: ScoreCheck::Skipped,
        }
    }
}

impl From<Unsolved> for Unknown {
    fn from(unsolved: Unsolved) -> Self {
        Self::Unsolved(unsolved)
    }
}
