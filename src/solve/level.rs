//! The computer's levels. Most blend a search with chance, so that they can be beaten.

use strum::{Display, EnumString, VariantArray};

use super::exact::Solver;
use super::exact::{AfterMove, Position, Value, book};
use super::lookahead::{self, Effort, with_state};
use super::perfect::{Prospect, perfect_move};
use super::rng::Rng;
use crate::board::storage::Storage;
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
    /// The percentage of random moves, and how many moves ahead the others look.
    fn blend(self) -> Option<(usize, usize)> {
        match self {
            Self::Easy => Some((60, 1)),
            Self::Medium => Some((25, 2)),
            Self::Hard => Some((8, 7)),
            Self::Expert => Some((0, usize::MAX)),
            Self::Perfect => None,
        }
    }
}

/// A level's move.
#[derive(Clone, Copy, Debug)]
pub struct LevelMove {
    pub column: usize,
    /// Whether [`Level::Perfect`] could not solve the position, and played as the expert.
    pub is_guess: bool,
}

/// Whether the strongest levels may play differently from game to game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variety {
    /// A seed gives the same game in every release. So the expert has one answer to each position, and the perfect
    /// level uses only the shallow part of the book.
    Repeatable,
    /// They choose at random among equally good moves, so that no line can be learnt by heart.
    Varied,
}

/// `None` if the game is over.
pub fn choose(
    game: &Game<impl Storage>,
    level: Level,
    variety: Variety,
    rng: &mut Rng,
    solver: &mut Solver,
) -> Option<LevelMove> {
    let Some((random_share, depth)) = level.blend() else {
        let advice = perfect_move(
            solver,
            game,
            rng,
            if variety == Variety::Varied { book::MOST_DISCS } else { book::MOST_SHALLOW_DISCS },
        )?;
        return Some(LevelMove {
            column: advice.column,
            is_guess: advice.prospect == Prospect::Open,
        });
    };
    if (level, variety) == (Level::Expert, Variety::Varied) {
        let columns = with_state(game, |position| {
            Some(lookahead::best_columns(position, Effort::of(game.rules(), depth)))
        })?;
        let column = rng.pick(&columns)?;
        let column =
            as_good_by_book(game, column).and_then(|columns| rng.pick(&columns)).unwrap_or(column);
        return Some(LevelMove { column, is_guess: false });
    }
    let column = with_state(game, |position| {
        // Passing over a win looks broken rather than kind, except from a beginner.
        if rng.chance(random_share) && (level == Level::Easy || position.wins() == 0) {
            return rng
                .pick(&position.by_column(position.playable()).collect::<Vec<_>>())
                .map(|(column, _)| column);
        }
        lookahead::best_column(position, Effort::of(game.rules(), depth))
    })?;
    Some(LevelMove { column, is_guess: false })
}

/// The columns that have the value of `column`, and a score at most one lower, if the book has them all.
fn as_good_by_book(game: &Game<impl Storage>, column: usize) -> Option<Vec<usize>> {
    let position = Position::of(game).ok()?;
    let score = |col| position.after(col).score_by(|next| book::score(next, book::MOST_DISCS));
    let (own, mut columns) = (score(column)?, Vec::new());
    for col in position.open_columns() {
        let other = score(col)?;
        columns.extend((Value::of(other) == Value::of(own) && other + 1 >= own).then_some(col));
    }
    // A win that can be had at once is not put off.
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
