//! Chooses the computer's move in `fourscan play` at each level of difficulty.
//!
//! The lower levels mix a depth-limited search with random moves, so that they can be beaten. The expert searches as
//! deep as a fixed budget allows, and the perfect level uses the exact solver.

use strum::{Display, EnumString, VariantArray};

use super::exact::{AfterMove, Position, Solver, Value, book};
use super::lookahead::{self, Effort, with_state};
use super::perfect::perfect_move;
use super::rng::Rng;
use crate::game::Game;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Level {
    Easy,
    #[default]
    Medium,
    Hard,
    Expert,
    Perfect,
}

impl Level {
    /// Returns the percentage of moves that are random, and how many moves ahead the search looks for the rest. `None`
    /// for the perfect level, which uses the exact solver.
    fn randomness_and_depth(self) -> Option<(usize, usize)> {
        match self {
            Self::Easy => Some((60, 1)),
            Self::Medium => Some((25, 2)),
            Self::Hard => Some((8, 7)),
            Self::Expert => Some((0, usize::MAX)),
            Self::Perfect => None,
        }
    }
}

/// The move that [`choose`] picked.
#[derive(Clone, Copy, Debug)]
pub struct LevelMove {
    pub column: usize,
    /// Whether [`Level::Perfect`] could not solve the position, and played as the expert.
    pub is_guess: bool,
}

/// Whether the strongest levels may play differently from game to game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variety {
    /// The same seed gives the same game in every release. For that, the expert has one answer to each position, and
    /// the perfect level uses the opening book only up to `book::MAX_SHALLOW_DISCS` discs.
    Repeatable,
    /// Both choose at random among equally good moves, so that a player cannot win by repeating a memorised game.
    Varied,
}

/// Picks a move for the player to move in `game`, or returns `None` if the game is over.
pub fn choose(
    game: &Game,
    level: Level,
    variety: Variety,
    rng: &mut Rng,
    solver: &mut Solver,
) -> Option<LevelMove> {
    let Some((random_share, depth)) = level.randomness_and_depth() else {
        let advice = perfect_move(
            solver,
            game,
            rng,
            if variety == Variety::Varied { book::MAX_DISCS } else { book::MAX_SHALLOW_DISCS },
        )?;
        return Some(LevelMove { column: advice.column, is_guess: advice.ending.is_none() });
    };
    if (level, variety) == (Level::Expert, Variety::Varied) {
        let columns = with_state(game, |position| {
            Some(lookahead::best_columns(position, Effort::of(game.rules(), depth)))
        })?;
        let column = rng.pick(&columns)?;
        let column = columns_as_good_by_book(game, column)
            .and_then(|columns| rng.pick(&columns))
            .unwrap_or(column);
        return Some(LevelMove { column, is_guess: false });
    }
    let column = with_state(game, |position| {
        // A random move that misses an immediate win looks like a bug, so only the easy level may make one.
        if rng.chance(random_share) && (level == Level::Easy || position.wins() == 0) {
            return rng
                .pick(&position.by_column(position.playable()).collect::<Vec<_>>())
                .map(|(column, _)| column);
        }
        lookahead::best_column(position, Effort::of(game.rules(), depth))
    })?;
    Some(LevelMove { column, is_guess: false })
}

/// The columns that the opening book rates about as well as `column`: the same win, draw or loss, with a score at most
/// one lower. Returns `None` if the book lacks any column's score, or if `column` ends the game.
fn columns_as_good_by_book(game: &Game, column: usize) -> Option<Vec<usize>> {
    let position = Position::of(game).ok()?;
    let score = |col| position.after(col).score_by(|next| book::score(next, book::MAX_DISCS));
    let (own, mut columns) = (score(column)?, Vec::new());
    for col in position.open_columns() {
        let other = score(col)?;
        if Value::of(other) == Value::of(own) && other + 1 >= own {
            columns.push(col);
        }
    }
    // An immediate win must not be swapped for a slower one.
    matches!(position.after(column), AfterMove::Open(_)).then_some(columns)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_expert_varies_among_moves_of_one_value_unless_it_is_to_be_repeatable() {
        let game: Game = "44531".parse().unwrap();
        let columns = |variety| {
            let column = |seed| {
                choose(&game, Level::Expert, variety, &mut Rng::new(seed), &mut Solver::new())
                    .unwrap()
                    .column
            };
            (0..5).map(column).collect::<BTreeSet<_>>()
        };
        let (varied, scores) = (
            columns(Variety::Varied),
            Solver::new().column_scores(&Position::of(&game).unwrap()).unwrap(),
        );
        assert_eq!(columns(Variety::Repeatable).len(), 1);
        assert!(varied.len() > 1 && varied.iter().all(|col| scores[*col] > Some(0)), "{varied:?}");
    }
}
