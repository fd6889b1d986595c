//! Answering questions about a position: its score, each column's score, and the best columns.
//!
//! The search itself only says whether a score reaches a target. This module asks it about one target after
//! another until the bounds meet. All the questions of one [`Analysis`] share a table and a limit.

use super::book;
use super::lanes::{LaneCount, Lanes};
use super::position::{AfterMove, Bounds, Position, Unsolved};

/// How much is to be known of a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Its sign.
    Value,
    Exact,
}

impl Precision {
    /// What is known at this precision of a score within `bounds`, if they settle it.
    pub fn of(self, bounds: Bounds) -> Option<i32> {
        match self {
            Self::Value => bounds.value().map(|_| bounds.lower.signum()),
            Self::Exact => bounds.score(),
        }
    }
}

pub struct Analysis<'a> {
    pub lanes: Lanes<'a>,
    /// The most discs of a position that is looked up in the book.
    pub book_discs: i32,
    /// The last position whose exact score was found.
    pub solved: Option<(Position, i32)>,
}

impl Analysis<'_> {
    /// What is known with no search.
    pub fn bounds(&self, position: &Position) -> Bounds {
        let listed = book::score(position, self.book_discs);
        listed.map_or_else(|| position.plain_bounds(), Bounds::exactly)
    }

    /// A lower bound for `position` if it is one move on from the last position that was solved. For example,
    /// if the parent scores 3 for its mover, the opponent scores at least -3 after any move, and exactly that after a best one.
    fn score_by_parent(&self, position: &Position) -> Option<i32> {
        let (parent, score) = self.solved?;
        parent
            .open_columns()
            .any(|col| parent.after(col) == AfterMove::Open(*position))
            .then_some(-score)
    }

    /// Finds out whether the score reaches `target`, unless `bounds` already tell.
    pub fn test(
        &mut self,
        position: &Position,
        bounds: &mut Bounds,
        target: i32,
    ) -> Result<bool, Unsolved> {
        if bounds.lower < target && target <= bounds.upper {
            match self.lanes.bound(position, target)? {
                lower if lower >= target => bounds.lower = lower,
                upper => bounds.upper = upper,
            }
        }
        Ok(bounds.lower >= target)
    }

    /// Tightens `bounds` until they give the score. If the search stops early, they keep all that it proved.
    pub fn narrow(
        &mut self,
        position: &Position,
        bounds: &mut Bounds,
        precision: Precision,
    ) -> Result<i32, Unsolved> {
        // Most moves of a game are best moves, so that bound is tried first. A search with a limit skips this, as
        // whether it reaches the limit must not depend on the positions that were solved before.
        if let Some(least) = self
            .score_by_parent(position)
            .filter(|_| self.lanes.count == LaneCount::ByCores && precision == Precision::Exact)
        {
            bounds.lower = bounds.lower.max(least);
            self.test(position, bounds, bounds.lower + 1)?;
        }
        loop {
            if let Some(score) = precision.of(*bounds) {
                self.solved = bounds.score().map(|score| (*position, score));
                return Ok(score);
            }
            self.test(position, bounds, next_target(*bounds, position.free(), precision))?;
        }
    }

    /// With [`Precision::Value`], it is -1, 0 or 1.
    pub fn score(&mut self, position: &Position, precision: Precision) -> Result<i32, Unsolved> {
        self.narrow(position, &mut self.bounds(position), precision)
    }

    /// The mover's score after a move in an open column.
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

    /// [`Self::score_after`] for each column, or `None` if it is full.
    pub fn column_scores(
        &mut self,
        position: &Position,
        precision: Precision,
    ) -> Result<Vec<Option<i32>>, Unsolved> {
        let score = |col| {
            (position.landing(col) != 0)
                .then(|| self.score_after(position, col, precision))
                .transpose()
        };
        (0..position.layout.size.cols).map(score).collect()
    }

    /// Whether a move in an open column scores at least `target`.
    pub fn keeps(
        &mut self,
        position: &Position,
        col: usize,
        target: i32,
    ) -> Result<bool, Unsolved> {
        match position.after(col) {
            AfterMove::Open(next) => Ok(!self.test(&next, &mut self.bounds(&next), 1 - target)?),
            AfterMove::Over { score } => Ok(score >= target),
        }
    }

    /// The columns that keep a position's own `score`.
    pub fn best(
        &mut self,
        position: &Position,
        score: i32,
        precision: Precision,
    ) -> Result<Vec<usize>, Unsolved> {
        let mut best = Vec::new();
        for col in position.open_columns() {
            if (precision == Precision::Value && score < 0) || self.keeps(position, col, score)? {
                best.push(col);
            }
        }
        Ok(best)
    }
}

/// The next target to ask the search about, in a position with `free` empty cells.
///
/// A target near either extreme bounds the depth of the search, so a few of those come first: they find a quick
/// win quickly on any board. After that, nothing is cheaper than asking who wins, and working outwards.
fn next_target(Bounds { lower, upper }: Bounds, free: i32, precision: Precision) -> i32 {
    let deepest = free / if precision == Precision::Exact { 4 } else { 7 };
    let depth = free / 2 - upper.max(-lower);
    let extreme = free / 2 - (2 * depth + 3).min(deepest);
    let target = if lower > 0 {
        lower + 1
    } else if upper < 0 {
        upper
    } else if depth >= deepest {
        1
    } else if -lower > upper {
        -extreme
    } else {
        extreme + 1
    };
    target.clamp(lower + 1, upper)
}
