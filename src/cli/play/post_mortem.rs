//! Looks back over a game for `fourscan play`: its mistakes, its blunders, and what shortened a loss that was certain.

use super::coach::either;
use super::seats::{Colour, Seats};
use crate::board::{Board, Player};
use crate::game::Game;
use crate::output::{counted, in_moves};
use crate::record::blunder::{BlunderKind, Threats};
use crate::solve::{Grade, MoveReview, Position, Precision, Solver};

/// A game to look back over.
pub struct Played {
    pub game: Game,
    pub seats: Seats,
    /// How many of the first moves only stand for a board that was loaded. Nobody is blamed for those.
    pub guessed: usize,
}

pub struct Review {
    pub game: Game,
    seats: Seats,
    guessed: usize,
    pub moves: Vec<MoveNote>,
    /// Whether a person lost the game with no move that could have saved it.
    was_hopeless: bool,
}

#[derive(Default)]
pub struct MoveNote {
    /// `None` if the move is only a guess, or the position was too hard to solve.
    graded: Option<MoveReview>,
    pub blunder: Option<BlunderKind>,
    /// In a hopeless game, on the move that shortened it most: how many moves the winner needed at best, and after it.
    shortened: Option<[i32; 2]>,
    /// The columns that would have done better, if the move was a slip.
    pub better: Vec<usize>,
}

impl MoveNote {
    fn has_grade(&self, grade: Grade) -> bool {
        self.graded.as_ref().is_some_and(|graded| graded.grade() == grade)
    }

    /// Whether it is a mistake or a blunder, or shortened a hopeless game most.
    pub fn is_slip(&self) -> bool {
        !self.better.is_empty()
    }
}

impl Review {
    pub fn of(Played { game, seats, guessed }: Played, solver: &mut Solver) -> Self {
        let (rules, columns) = (game.rules(), Vec::from_iter(game.moves()));
        let mut grade = |precision| match Position::of(&Game::new(rules)) {
            Ok(start) => Vec::from_iter(
                solver.review_from(start, &columns, precision).into_iter().map(Result::ok),
            ),
            Err(_) => vec![None; columns.len()],
        };
        let mut threats = Threats::new(Board::empty(rules.size()), rules.connect());
        let note = |(ply, graded): (usize, Option<MoveReview>)| {
            let (blunder, avoiding) = threats
                .play(Player::A.after(ply), columns[ply])
                .map(|it| (it.kind, it.better))
                .unzip();
            let holding = graded
                .as_ref()
                .filter(|it| it.grade() == Grade::Mistake)
                .map(|it| it.best_columns.clone());
            let note = MoveNote {
                better: holding.or(avoiding).unwrap_or_default(),
                blunder,
                shortened: None,
                graded,
            };
            if ply < guessed { MoveNote::default() } else { note }
        };
        let moves = Vec::from_iter(grade(Precision::Value).into_iter().enumerate().map(note));
        let loser =
            game.verdict().winner().map(Player::other).filter(|loser| seats.is_person(*loser));
        let plies_of =
            |player| (guessed..moves.len()).filter(move |ply| Player::A.after(*ply) == player);
        let is_hopeless =
            |loser: &Player| plies_of(*loser).all(|ply| moves[ply].has_grade(Grade::Lost));
        let hopeless = Vec::from_iter(loser.filter(is_hopeless).into_iter().flat_map(plies_of));
        let mut review = Self { game, seats, guessed, moves, was_hopeless: !hopeless.is_empty() };
        // Where every move loses, only exact scores show which is better. They take longer.
        if review.was_hopeless {
            review.mark_shortest(&hopeless, &grade(Precision::Exact));
        }
        review
    }

    /// Marks the one of `plies` that shortened the game most, by their `exact` grades.
    fn mark_shortest(&mut self, plies: &[usize], exact: &[Option<MoveReview>]) {
        let graded = plies.iter().filter_map(|ply| Some((*ply, exact[*ply].as_ref()?)));
        let slips = graded.filter(|(_, it)| it.score < it.best_score);
        if let Some((ply, worst)) = slips.min_by_key(|(_, it)| it.score - it.best_score)
            && let Ok(position) = Position::of(&self.game_after(ply))
        {
            self.moves[ply].shortened =
                Some([worst.best_score, worst.score].map(|it| position.moves_to_win(it)));
            self.moves[ply].better.clone_from(&worst.best_columns);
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
        let (column, better) = (self.game.discs()[earlier].col, either(&note.better));
        let is_winning = earlier + 1 == self.moves.len() && self.game.verdict().winner().is_some();
        let what = match (note.graded.as_ref(), note.shortened, note.blunder) {
            _ if earlier < self.guessed => {
                "is only one way to the board that was loaded.".to_owned()
            }
            _ if is_winning => "won the game.".to_owned(),
            (Some(graded), ..) if graded.grade() == Grade::Mistake => {
                let (before, after) = (graded.before().name(), graded.after().name());
                format!(
                    "turned a {before} into a {after}. Column {better} would have held the {before}."
                )
            }
            (_, Some([longest, left]), _) => format!(
                "shortened the game most: {} could then win{}. Column {better} would have held out for {longest}.",
                Colour::of(mover.other()),
                in_moves(Some(left))
            ),
            (.., Some(BlunderKind::MissedWin)) => {
                format!("missed a win in one, at column {better}.")
            }
            (.., Some(BlunderKind::GaveWin)) => {
                format!("allowed a win in one. Column {better} would not have.")
            }
            (Some(graded), ..) if graded.grade() == Grade::Lost => {
                "could not save the game.".to_owned()
            }
            (Some(graded), ..) => format!("kept the {}.", graded.before().name()),
            (None, ..) => "is too hard to solve.".to_owned(),
        };
        format!("Move {}, {} at column {column}, {what}", earlier + 1, Colour::of(mover))
    }

    /// The indices of the people's moves that changed the result, or that shortened a hopeless game most.
    pub fn turning_points(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.moves.len()).filter(|ply| {
            let note = &self.moves[*ply];
            self.seats.is_person(Player::A.after(*ply))
                && (note.has_grade(Grade::Mistake) || note.shortened.is_some())
        })
    }

    /// What the review comes to, for the people who play.
    pub fn summary(&self) -> String {
        let mistakes =
            self.turning_points().filter(|ply| self.moves[*ply].has_grade(Grade::Mistake)).count();
        let unsolved =
            (self.guessed..self.moves.len()).rfind(|ply| self.moves[*ply].graded.is_none());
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
