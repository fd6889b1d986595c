//! Grades each move of a game by comparing its exact score with that of the best move.

use super::exact::{Analysis, Bounds, Position, Precision, Solver, Unsolved, Value};
use crate::game::Game;

/// Once a review has used up its limit, it goes on with the limit divided by this, afresh after each move that fails.
/// That is enough to find a quick win.
const LIMIT_DIVISOR_AFTER_FAILURE: u64 = 1000;

/// How a move changed the [`Value`] of the game for the player who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// It kept a win or a draw.
    Ok,
    /// It turned a win into a draw or a loss, or a draw into a loss.
    Mistake,
    /// Every move would have lost.
    Lost,
}

impl std::fmt::Display for Grade {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Ok => "ok",
            Self::Mistake => "mistake",
            Self::Lost => "lost",
        })
    }
}

/// One move, as graded by [`Solver::review`]. Scores and values are for the player who made the move.
///
/// ```
/// use fourscan::{Grade, MoveReview, Solver, Value};
///
/// let first: MoveReview = Solver::new().review(&"3".parse()?).remove(0)?;
/// assert_eq!((first.before(), first.after(), first.grade()), (Value::Win, Value::Draw, Grade::Mistake));
/// assert_eq!((first.column, first.score, first.best_score, first.best_columns), (2, 0, 1, vec![3]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveReview {
    /// Where the disc was dropped, from 0.
    pub column: usize,
    /// The [score](Solver::score) after this move.
    pub score: i32,
    /// The score after the best move.
    pub best_score: i32,
    /// The columns that have that score.
    pub best_columns: Vec<usize>,
}

impl MoveReview {
    /// The value before the move.
    pub fn before(&self) -> Value {
        Value::of(self.best_score)
    }

    /// The value after it.
    pub fn after(&self) -> Value {
        Value::of(self.score)
    }

    /// Grades the move by comparing the values before and after it.
    pub fn grade(&self) -> Grade {
        match self.before() {
            Value::Loss => Grade::Lost,
            before if self.after() < before => Grade::Mistake,
            _ => Grade::Ok,
        }
    }
}

impl Solver {
    /// Reviews each move of `game`, in order. The solver's limit applies to the game as a whole, and a move that could
    /// not be solved within it is an error.
    ///
    /// ```
    /// let reviews = fourscan::Solver::new().review(&"4455667".parse()?);
    /// let is_mistake = |review: &fourscan::MoveReview| review.grade() == fourscan::Grade::Mistake;
    /// assert_eq!(reviews.iter().flatten().position(is_mistake), Some(2));
    /// # Ok::<(), fourscan::ParseGameError>(())
    /// ```
    pub fn review(&mut self, game: &Game) -> Vec<Result<MoveReview, Unsolved>> {
        let moves: Vec<_> = game.moves().collect();
        match Position::of(&Game::new(game.rules())) {
            Ok(start) => self.review_from(start, &moves, Precision::Exact),
            Err(unsolved) => vec![Err(unsolved); moves.len()],
        }
    }

    /// Reviews `moves` from `start`, up to the first illegal one. With [`Precision::Value`] a score is -1, 0 or 1, and
    /// the best columns are those that keep a win or a draw, so a lost position has none.
    pub(crate) fn review_from(
        &mut self,
        start: Position,
        moves: &[usize],
        precision: Precision,
    ) -> Vec<Result<MoveReview, Unsolved>> {
        let (mut turns, mut position) = (Vec::new(), Some(start));
        for &column in moves {
            let Some(before) = position else { break };
            let Ok(after) = before.play(column) else { break };
            turns.push((before, column));
            position = after;
        }
        let limit = self.limit_for(&start);
        // Review the last move first. Each search then finds later positions in the transposition table, and the score
        // of the move played is the negative of the next position's best score.
        let mut reviews = self.analysis(&start, |analysis| {
            let mut reviews: Vec<Result<MoveReview, _>> = Vec::new();
            for (position, column) in turns.iter().rev() {
                let next = reviews.last().and_then(|next| next.as_ref().ok());
                let review = review_move(
                    analysis,
                    position,
                    *column,
                    next.map(|next| -next.best_score),
                    precision,
                );
                reviews.push(match (review, limit) {
                    (Err(Unsolved::Limit(_)), Some(limit)) => {
                        analysis.search.allow(limit / LIMIT_DIVISOR_AFTER_FAILURE);
                        Err(Unsolved::Limit(limit))
                    }
                    (review, _) => review,
                });
            }
            reviews
        });
        reviews.reverse();
        reviews
    }
}

/// Reviews the move in `column` from `position`. `score` is that move's score, if it is already known.
fn review_move(
    analysis: &mut Analysis<'_>,
    position: &Position,
    column: usize,
    score: Option<i32>,
    precision: Precision,
) -> Result<MoveReview, Unsolved> {
    let score = score.map_or_else(|| analysis.score_after(position, column, precision), Ok)?;
    let mut bounds: Bounds = analysis.bounds(position);
    // The position scores at least as much as the move played. But with `Precision::Value`, -1 stands for any negative
    // score, so it is not a lower bound.
    if precision == Precision::Exact || score >= 0 {
        bounds.lower = bounds.lower.max(score);
    }
    // Most moves played are best moves, and then a single search proves that nothing scores more.
    if precision.of(bounds).is_none() {
        analysis.score_reaches(position, &mut bounds, score + 1)?;
    }
    let best_score = analysis.narrow(position, &mut bounds, precision)?;
    let mut best_columns = Vec::new();
    if precision == Precision::Value && best_score < 0 {
        return Ok(MoveReview { column, score, best_score, best_columns });
    }
    for col in position.open_columns() {
        let is_best = if col == column {
            score == best_score
        } else {
            analysis.move_reaches(position, col, best_score)?
        };
        if is_best {
            best_columns.push(col);
        }
    }
    Ok(MoveReview { column, score, best_score, best_columns })
}
