//! Finding the move that threw a game away.

use super::exact::{Lanes, Position, Precision, Solver, Unsolved, Value};
use super::perfect::value_positions;
use crate::board::storage::Storage;
use crate::game::Game;

/// The last move of a game that made its player's [`Value`] worse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Review {
    Slip {
        /// How many moves came before it.
        ply: usize,
        column: usize,
        before: Value,
        after: Value,
        /// The columns that would have kept `before`.
        held: Vec<usize>,
    },
    NoMoves,
    /// There is none, and the first player's value is that of the start.
    Flawless(Value),
    /// There is none after so many moves, and the position before them is out of reach.
    OutOfReach(usize),
}

pub fn review(solver: &mut Solver, game: &Game<impl Storage>) -> Review {
    let mut earlier: Game = Game::new(game.rules());
    let mut turns = Vec::new();
    for column in game.moves() {
        turns.extend(Position::of(&earlier).map(|position| (position, column)));
        let _ = earlier.play(column);
    }
    let mut start = None;
    for (ply, (position, column)) in turns.iter().enumerate().rev() {
        let found = solver.study_in(Lanes::One, position, |study| {
            study.team.allow(value_positions(position).saturating_mul(4));
            let score = study.score(position, Precision::Value)?;
            let before = *start.insert(Value::of(score));
            if score < 0 || study.keeps(position, *column, score)? {
                return Ok(None);
            }
            let after = Value::of(study.score_after(position, *column, Precision::Value)?);
            let held = study.best(position, score, Precision::Value)?;
            Ok::<_, Unsolved>(Some(Review::Slip { ply, column: *column, before, after, held }))
        });
        if let Some(review) = found.unwrap_or(Some(Review::OutOfReach(ply + 1))) {
            return review;
        }
    }
    start.map_or(Review::NoMoves, Review::Flawless)
}
