//! Answers questions about a position: its score, each column's score, and the best columns.
//!
//! A score is for the player to move: positive for a win, 0 for a draw, negative for a loss, and further from 0 the
//! sooner the game is won. One null-window search only says whether the score is at least some target, so this module
//! runs searches with one target after another until the lower and upper bounds meet.

use super::book;
use super::parallel::{ParallelSearch, WorkerCount};
use super::position::{AfterMove, Bounds, Position, Unsolved};

/// How precisely a score is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Only who wins: the score is reported as -1, 0 or 1. This takes less search.
    Value,
    /// The exact score, which also tells how soon the game is won.
    Exact,
}

impl Precision {
    /// The score at this precision, or `None` if `bounds` are still too wide to tell. For example, the bounds 2 to 5
    /// give `Some(1)` for `Value` and `None` for `Exact`.
    pub fn of(self, bounds: Bounds) -> Option<i32> {
        match self {
            Self::Value => bounds.value().map(|_| bounds.lower.signum()),
            Self::Exact => bounds.score(),
        }
    }
}

/// A series of questions that share one set of transposition tables and one limit on the positions searched.
/// `Solver::analysis` makes it.
pub struct Analysis<'a> {
    pub search: ParallelSearch<'a>,
    /// Positions with at most this many discs are looked up in the opening book. `None` turns the book off.
    pub book_discs: Option<i32>,
    /// The last position whose exact score was found, with that score.
    pub solved: Option<(Position, i32)>,
}

impl Analysis<'_> {
    /// The bounds on the score that are known without a search, from the book or from the next two moves.
    pub fn bounds(&self, position: &Position) -> Bounds {
        let listed = self.book_discs.and_then(|most_discs| book::score(position, most_discs));
        listed.map_or_else(|| position.immediate_bounds(), Bounds::exactly)
    }

    /// A lower bound for `position`, or `None` unless it is one move on from the last position that was solved. For
    /// example, if the parent scores 3 for its mover, the opponent scores at least -3 after any move, and exactly that
    /// after a best one.
    fn score_by_parent(&self, position: &Position) -> Option<i32> {
        let (parent, score) = self.solved?;
        parent
            .open_columns()
            .any(|col| parent.after(col) == AfterMove::Open(*position))
            .then_some(-score)
    }

    /// Returns whether the score is at least `target`. If `bounds` do not tell, it runs one search and tightens them.
    pub fn score_reaches(
        &mut self,
        position: &Position,
        bounds: &mut Bounds,
        target: i32,
    ) -> Result<bool, Unsolved> {
        if bounds.lower < target && target <= bounds.upper {
            match self.search.bound(position, target)? {
                lower if lower >= target => bounds.lower = lower,
                upper => bounds.upper = upper,
            }
        }
        Ok(bounds.lower >= target)
    }

    /// Tightens `bounds` until they give the score at `precision`, and returns it. After an error, `bounds` still hold
    /// all that was proved.
    pub fn narrow(
        &mut self,
        position: &Position,
        bounds: &mut Bounds,
        precision: Precision,
    ) -> Result<i32, Unsolved> {
        // Most moves of a game are best moves, so first test whether the score equals the bound from the parent. A
        // search with a limit skips this, because whether it reaches the limit must not depend on earlier questions.
        if self.search.count == WorkerCount::ByCores
            && precision == Precision::Exact
            && let Some(least) = self.score_by_parent(position)
        {
            bounds.lower = bounds.lower.max(least);
            self.score_reaches(position, bounds, bounds.lower + 1)?;
        }
        loop {
            if let Some(score) = precision.of(*bounds) {
                self.solved = bounds.score().map(|score| (*position, score));
                return Ok(score);
            }
            self.score_reaches(position, bounds, next_target(*bounds, position.free(), precision))?;
        }
    }

    /// The score of `position` for the player to move. With [`Precision::Value`], it is -1, 0 or 1.
    pub fn score(&mut self, position: &Position, precision: Precision) -> Result<i32, Unsolved> {
        self.narrow(position, &mut self.bounds(position), precision)
    }

    /// The score that the player to move gets by playing in `col`, which must not be full.
    pub fn score_after(
        &mut self,
        position: &Position,
        col: usize,
        precision: Precision,
    ) -> Result<i32, Unsolved> {
        match position.after(col) {
            AfterMove::Open(next) => Ok(-self.score(&next, precision)?),
            AfterMove::Over { score } if precision == Precision::Value => Ok(score.signum()),
            AfterMove::Over { score } => Ok(score),
        }
    }

    /// [`Self::score_after`] for each column from the left, with `None` for a full column.
    pub fn column_scores(
        &mut self,
        position: &Position,
        precision: Precision,
    ) -> Result<Vec<Option<i32>>, Unsolved> {
        let score = |col| {
            if position.landing(col) == 0 {
                return Ok(None);
            }
            self.score_after(position, col, precision).map(Some)
        };
        (0..position.layout.size.cols).map(score).collect()
    }

    /// Whether playing in `col`, which must not be full, gives the player to move a score of at least `target`.
    pub fn move_reaches(
        &mut self,
        position: &Position,
        col: usize,
        target: i32,
    ) -> Result<bool, Unsolved> {
        match position.after(col) {
            AfterMove::Open(next) => {
                Ok(!self.score_reaches(&next, &mut self.bounds(&next), 1 - target)?)
            }
            AfterMove::Over { score } => Ok(score >= target),
        }
    }

    /// The columns whose moves achieve `score`, which must be the score of `position` at `precision`. With
    /// [`Precision::Value`] all losses are equal, so in a lost position that is every open column.
    pub fn best_columns(
        &mut self,
        position: &Position,
        score: i32,
        precision: Precision,
    ) -> Result<Vec<usize>, Unsolved> {
        let mut best = Vec::new();
        for col in position.open_columns() {
            if (precision == Precision::Value && score < 0)
                || self.move_reaches(position, col, score)?
            {
                best.push(col);
            }
        }
        Ok(best)
    }
}

/// When the exact score is wanted, the probes for a quick win look at most `free / 4` moves of the winner ahead.
const EXACT_PROBE_DIVISOR: i32 = 4;

/// When only the winner is wanted, they look at most `free / 7` moves ahead.
const VALUE_PROBE_DIVISOR: i32 = 7;

/// Each probe looks twice as far ahead as wins have been ruled out, plus this many moves.
const PROBE_EXTRA_MOVES: i32 = 3;

/// Chooses the target of the next null-window search, in a position with `free` empty cells.
///
/// A target near the highest or lowest possible score asks "can one side win within a few moves?", which is a shallow
/// and cheap search. A few such probes come first, so that a quick win is found quickly on any board. After that the
/// cheapest order is to ask who wins, and then to move the target away from 0 one step at a time.
fn next_target(Bounds { lower, upper }: Bounds, free: i32, precision: Precision) -> i32 {
    let divisor = match precision {
        Precision::Exact => EXACT_PROBE_DIVISOR,
        Precision::Value => VALUE_PROBE_DIVISOR,
    };
    let deepest = free / divisor;
    // The bounds already rule out a win by either side within about `depth` moves.
    let depth = free / 2 - upper.max(-lower);
    // The score of a win that takes as many moves as the next probe looks ahead.
    let extreme = free / 2 - (2 * depth + PROBE_EXTRA_MOVES).min(deepest);
    let target = if lower > 0 {
        // The mover wins. Ask whether there is a quicker win.
        lower + 1
    } else if upper < 0 {
        // The mover loses. Ask whether the loss can be delayed as long as the bounds allow.
        upper
    } else if depth >= deepest {
        // The probes are done. Ask whether the mover wins, or, once the clamp makes this 0, at least draws.
        1
    } else if -lower > upper {
        // Probe for a quick loss.
        -extreme
    } else {
        // Probe for a quick win.
        extreme + 1
    };
    target.clamp(lower + 1, upper)
}
