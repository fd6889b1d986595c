//! Plays repeatable matches between computer players, so that tests and benchmarks can measure each level's strength.

use rayon::prelude::*;

use super::exact::Solver;
use super::level::{Level, choose};
use super::lookahead::with_state;
use super::rng::Rng;
use crate::board::Player;
use crate::game::Game;

#[derive(Clone, Copy, Debug)]
pub enum Contestant {
    Computer(Level),
    /// Wins if it can, else blocks, else moves at random.
    Tactician,
}

impl Contestant {
    /// The column that this contestant plays, or `None` if the game is over.
    pub fn choose(self, game: &Game, rng: &mut Rng) -> Option<usize> {
        match self {
            Self::Computer(level) => Some(
                choose(game, level, super::Variety::Repeatable, rng, &mut Solver::new())?.column,
            ),
            Self::Tactician => with_state(game, |position| {
                let cells = [position.wins(), position.blocks(), position.playable()]
                    .into_iter()
                    .find(|cells| *cells != 0)?;
                rng.pick(&position.by_column(cells).collect::<Vec<_>>()).map(|(column, _)| column)
            }),
        }
    }
}

/// The first contestant's wins, draws and losses.
#[derive(Clone, Copy, Debug)]
pub struct MatchScore {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

impl MatchScore {
    pub fn win_share(self) -> f64 {
        self.wins as f64 / (self.wins + self.draws + self.losses) as f64
    }

    /// The share of the points won, where a draw is half a point.
    pub fn point_share(self) -> f64 {
        (2 * self.wins + self.draws) as f64 / (2 * (self.wins + self.draws + self.losses)) as f64
    }
}

/// Plays `games` standard games, in which `ours` and `theirs` take turns to start. Game `n` has seed `n`.
pub fn play_match(ours: Contestant, theirs: Contestant, games: usize) -> MatchScore {
    let has_won = |number: usize| {
        let (mut game, mut rng, us) =
            (Game::default(), Rng::new(number as u64), Player::A.after(number));
        while let Some(column) =
            (if game.to_move() == us { ours } else { theirs }).choose(&game, &mut rng)
        {
            game.play(column).expect("contestants choose open columns");
        }
        game.verdict().winner().map(|winner| winner == us)
    };
    let results: Vec<_> = (0..games).into_par_iter().map(has_won).collect();
    let count = |wanted| results.iter().filter(|result| **result == wanted).count();
    MatchScore { wins: count(Some(true)), draws: count(None), losses: count(Some(false)) }
}

#[cfg(test)]
mod tests {
    use super::Contestant::{Computer, Tactician};
    use super::*;

    #[test]
    fn the_quick_levels_form_a_ladder() {
        let shares = [Level::Easy, Level::Medium, Level::Hard]
            .map(|level| play_match(Computer(level), Tactician, 200).win_share());
        assert!(shares[0] <= 0.4 && shares[0] < shares[1] && shares[1] < shares[2], "{shares:?}");
        for (upper, lower) in [(Level::Medium, Level::Easy), (Level::Hard, Level::Medium)] {
            assert!(
                play_match(Computer(upper), Computer(lower), 200).point_share() >= 0.7,
                "{upper:?}"
            );
        }
    }
}
