//! A search, blended with chance so that it can be beaten.

use super::dice::Dice;
use super::position::{Geometry, Position};
use super::search::{self, Analysis, Effort};
use crate::board::USUAL_CONNECT;
use crate::board::storage::Storage;
use crate::game::{Game, Rules};

/// The positions that one move may cost in the usual game. Longer lines cost more each, and get fewer.
const MOST_NODES: usize = 2_500_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    Easy,
    #[default]
    Medium,
    Hard,
    Expert,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }

    /// The percentage of random moves, and how many moves ahead the others look.
    fn blend(self) -> (usize, usize) {
        match self {
            Self::Easy => (60, 1),
            Self::Medium => (25, 2),
            Self::Hard => (8, 7),
            Self::Expert => (0, usize::MAX),
        }
    }
}

/// A move, and why it is a good one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub analysis: Analysis,
    /// Whether the other player would win there.
    pub blocks: bool,
}

/// The level's move, or `None` if the game is over.
pub fn choose(game: &Game<impl Storage>, level: Level, dice: &mut Dice) -> Option<usize> {
    let (random_share, depth) = level.blend();
    with_position(game, |position| {
        // Passing over a win looks broken rather than kind, except from a beginner.
        if dice.chance(random_share) && (level == Level::Easy || position.wins() == 0) {
            return dice
                .pick(&position.by_column(position.playable()).collect::<Vec<_>>())
                .map(|(column, _)| column);
        }
        search::analyse(position, effort(game.rules(), depth)).map(|analysis| analysis.column)
    })
}

/// The expert's view, or `None` if the game is over.
pub fn hint(game: &Game<impl Storage>) -> Option<Hint> {
    with_position(game, |position| {
        let analysis = search::analyse(position, effort(game.rules(), usize::MAX))?;
        Some(Hint {
            analysis,
            blocks: position
                .by_column(position.blocks())
                .any(|(column, _)| column == analysis.column),
        })
    })
}

pub fn with_position<T>(
    game: &Game<impl Storage>,
    work: impl FnOnce(&Position<'_>) -> Option<T>,
) -> Option<T> {
    (!game.is_over()).then(|| work(&Position::of(game, &Geometry::new(game.rules()))))?
}

fn effort(rules: Rules, depth: usize) -> Effort {
    Effort {
        depth,
        nodes: if rules.connect() == USUAL_CONNECT {
            MOST_NODES
        } else {
            3 * MOST_NODES / rules.connect().max(USUAL_CONNECT)
        },
    }
}
