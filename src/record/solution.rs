//! The types for what `--solve` asks about a board and what it finds. `appraise` fills them in. Players are named by
//! the file's own symbols.

use super::claim::Claim;
use super::symbol::Symbol;
use crate::solve::{Ending, Precision, Unsolved, Value};

/// What is to be found out about each board.
#[derive(Clone, Copy, Debug)]
pub struct SolveRequest {
    pub precision: Precision,
    pub moves: MoveDetail,
}

/// How much to find out about the moves that can be played next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveDetail {
    Nothing,
    /// The columns that keep the best result.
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
    /// The stated score is wrong. This holds the true score, if the search found it within its limit.
    Wrong(Option<i32>),
}

/// Why the winner under perfect play cannot be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    Unsolved(Unsolved),
    /// The value depends on whose turn it is.
    OpenTurn,
    /// The winner has no disc on the board, and so no symbol.
    UnnamedWinner,
}

/// The result of solving one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub to_move: Option<Symbol>,
    /// The winner under perfect play, which is [`Claim::Nobody`] for a draw.
    pub value: Result<Claim, Unknown>,
    /// The exact score for the player to move, if it was asked for and found.
    pub score: Option<i32>,
    /// `None` unless the game goes on and the turn is known.
    pub ending: Option<Ending>,
    /// The best columns, counted from 0. Empty if they were not asked for.
    pub best: Vec<usize>,
    /// The ending after a move in each column, or `None` for a full column. Only [`MoveDetail::Each`] fills it.
    pub endings: Vec<Option<Ending>>,
    /// Why `best` and `endings` are missing, though the value is known.
    pub moves_unsolved: Option<Unsolved>,
    /// Indexed by player: the value for that player if it is their turn. `None` if it is not, or the value is
    /// unknown.
    pub values: [Option<Value>; 2],
    /// The winner implied by the value or the score that the file states.
    pub claimed: Option<Claim>,
    pub score_check: ScoreCheck,
}

impl Solution {
    /// The value for the player to move. If the turn is open, it is known only if it is the same for both.
    pub fn mover_value(&self) -> Option<Value> {
        let mut values = self.values.into_iter().flatten();
        values.next().filter(|first| values.all(|other| other == *first))
    }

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
