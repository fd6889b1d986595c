//! The computer's levels. Most blend a search with chance, so that they can be beaten.

use strum::{Display, EnumString, VariantArray};

use super::dice::Dice;
use super::exact::Solver;
use super::lookahead::{self, Effort, with_state};
use super::perfect::{Prospect, perfect_move};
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
pub struct Choice {
    pub column: usize,
    /// Whether [`Level::Perfect`] could not solve the position, and played as the expert.
    pub is_guess: bool,
}

/// `None` if the game is over.
pub fn choose(
    game: &Game<impl Storage>,
    level: Level,
    dice: &mut Dice,
    solver: &mut Solver,
) -> Option<Choice> {
    let Some((random_share, depth)) = level.blend() else {
        let advice = perfect_move(solver, game, dice)?;
        return Some(Choice { column: advice.column, is_guess: advice.prospect == Prospect::Open });
    };
    let column = with_state(game, |position| {
        // Passing over a win looks broken rather than kind, except from a beginner.
        if dice.chance(random_share) && (level == Level::Easy || position.wins() == 0) {
            return dice
                .pick(&position.by_column(position.playable()).collect::<Vec<_>>())
                .map(|(column, _)| column);
        }
        lookahead::best_column(position, Effort::of(game.rules(), depth))
    })?;
    Some(Choice { column, is_guess: false })
}
