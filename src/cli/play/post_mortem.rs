//! Looks back over a game for `fourscan play`: its mistakes, its blunders, and what shortened a loss that was certain.

use super::coach::either;
use super::seats::{Colour, Seats};
use crate::board::{Board, Player};
use crate::game::Game;
use crate::output::{counted, in_moves};
use crate::record::blunder::{Blunder, Threats};
use crate::solve::{Grade, MoveReview, Position, Precision, Solver};

pub struct Review {
    pub game: Game,
    pub moves: Vec<MoveNote>,
    /// Whether a person lost the game with no mistake, so that it was lost from the start.
    pub was_hopeless: bool,
}

pub struct MoveNote {
    /// `None` if the position was too hard to solve.
    pub graded: Option<MoveReview>,
    pub blunder: Option<Blunder>,
    /// In a hopeless game, on the move that shortened it most: how many moves the winner needed at best, and after it.
    pub shortened: Option<[i32; 2]>,
    /// The columns that would have done better, if the move was a slip.
    pub better: Vec<usize>,
}

impl MoveNote {
    pub fn is_mistake(&self) -> bool {
        self.graded.as_ref().is_some_and(|graded| graded.grade() == Grade::Mistake)
    }

    pub fn is_slip(&self) -> bool {
        self.is_mistake() || self.blunder.is_some() || self.shortened.is_some()
    }
}

impl Review {
    pub fn of(game: Game, seats: Seats, solver: &mut Solver) -> Self {
        let (rules, columns) = (game.rules(), Vec::from_iter(game.moves()));
        let mut grade = |precision| match Position::of(&Game::new(rules)) {
            Ok(start) => Vec::from_iter(
                solver.review_from(start, &columns, precision).into_iter().map(Result::ok),
            ),
            Err(_) => vec![None; columns.len()],
        };
        let mut threats = Threats::new(Board::empty(rules.size()), rules.connect());
        let note = |(ply, graded): (usize, Option<MoveReview>)| MoveNote {
            better: graded
                .iter()
                .filter(|it| it.grade() == Grade::Mistake)
                .flat_map(|it| it.best_columns.clone())
                .collect(),
            blunder: threats.play(Player::A.after(ply), columns[ply]),
            shortened: None,
            graded,
        };
        let moves = Vec::from_iter(grade(Precision::Value).into_iter().enumerate().map(note));
        let loser =
            game.verdict().winner().map(Player::other).filter(|loser| seats.is_person(*loser));
        let is_lost =
            |note: &MoveNote| note.graded.as_ref().is_some_and(|it| it.grade() == Grade::Lost);
        let hopeless =
            loser.filter(|loser| moves.iter().skip(*loser as usize).step_by(2).all(is_lost));
        let mut review = Self { game, moves, was_hopeless: hopeless.is_some() };
        // Where a move keeps the result, only exact scores show what is better. They take longer.
        if hopeless.is_some() || review.moves.iter().any(|note| note.blunder.is_some()) {
            review.add_scores(&grade(Precision::Exact), hopeless);
        }
        review
    }

    /// Uses the `exact` grades to find what shortened the game most for a `hopeless` player, and what is better than
    /// each slip that is no mistake.
    fn add_scores(&mut self, exact: &[Option<MoveReview>], hopeless: Option<Player>) {
        let graded =
            || exact.iter().enumerate().filter_map(|(ply, graded)| Some((ply, graded.as_ref()?)));
        let slips = graded().filter(|(ply, it)| {
            hopeless == Some(Player::A.after(*ply)) && it.score < it.best_score
        });
        if let Some((ply, worst)) = slips.min_by_key(|(_, it)| it.score - it.best_score)
            && let Ok(position) = Position::of(&self.game_after(ply))
        {
            self.moves[ply].shortened =
                Some([worst.best_score, worst.score].map(|it| position.moves_to_win(it)));
        }
        for (ply, graded) in graded() {
            let note = &mut self.moves[ply];
            if note.is_slip() && !note.is_mistake() {
                note.better.clone_from(&graded.best_columns);
            }
        }
    }

    /// The game after its first `plies` moves.
    pub fn game_after(&self, plies: usize) -> Game {
        let mut game = self.game.clone();
        (plies..self.moves.len()).for_each(|_| _ = game.undo());
        game
    }

    /// A sentence or two about the move that follows `earlier` others.
    pub fn describe(&self, earlier: usize) -> String {
        let (note, mover) = (&self.moves[earlier], Player::A.after(earlier));
        let column = self.game.moves().nth(earlier).unwrap_or_default();
        let subject = format!("Move {}, {} at column {column},", earlier + 1, Colour::of(mover));
        let better = either(&note.better);
        let instead = if note.better.is_empty() {
            String::new()
        } else {
            format!(" Column {better} was better.")
        };
        match (note.graded.as_ref(), note.shortened, note.blunder) {
            (Some(graded), ..) if note.is_mistake() => {
                let (before, after) = (graded.before().name(), graded.after().name());
                format!(
                    "{subject} turned a {before} into a {after}. Column {better} would have held the {before}."
                )
            }
            (_, Some([longest, left]), _) => format!(
                "{subject} shortened the game most: {} could then win{}. Column {better} would have held out for {longest}.",
                Colour::of(mover.other()),
                in_moves(Some(left))
            ),
            (.., Some(Blunder::MissedWin)) => format!("{subject} missed a win in one.{instead}"),
            (.., Some(Blunder::GaveWin)) => format!("{subject} allowed a win in one.{instead}"),
            (Some(graded), ..) if graded.grade() == Grade::Lost => {
                format!("{subject} could not save the game.")
            }
            (Some(graded), ..) => format!("{subject} kept the {}.", graded.before().name()),
            (None, ..) => format!("{subject} is too hard to solve."),
        }
    }

    /// The indices of the people's moves that changed the result, or that shortened a hopeless game most.
    pub fn turning_points(&self, seats: Seats) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.moves.len()).filter(move |ply| {
            let note = &self.moves[*ply];
            seats.is_person(Player::A.after(*ply))
                && (note.is_mistake() || note.shortened.is_some())
        })
    }

    /// What the review comes to, for the people who play.
    pub fn summary(&self, seats: Seats) -> String {
        let mistakes =
            self.turning_points(seats).filter(|ply| self.moves[*ply].is_mistake()).count();
        let unsolved = self.moves.iter().rposition(|note| note.graded.is_none());
        let unsolved = unsolved.map_or(String::new(), |last| {
            format!(" Up to move {}, the game is too hard to solve in full.", last + 1)
        });
        match mistakes {
            0 if self.was_hopeless => {
                "Review: against best play, the game was lost from the start.".to_owned()
            }
            0 => format!("Review: no mistakes.{unsolved}"),
            _ => format!("Review: {}.{unsolved}", counted(mistakes as u64, "mistake")),
        }
    }
}
