//! Uses the exact solver for `fourscan play`: the perfect level's moves, and hints.
//!
//! A person is waiting, so searches have budgets. If the budget does not show who wins, the heuristic search picks the
//! move. Moves and hints use one thread and count positions rather than seconds, so they are the same on every machine.

use super::bits::Word;
use super::exact::{
    Analysis, Bounds, Ending, Position, Precision, Solver, Unsolved, Value, WorkerCount, book,
};
use super::layout::Layout;
use super::lookahead::{Effort, best_column, with_state};
use super::rng::Rng;
use crate::game::{Game, Rules};

/// How many positions may be searched to find who wins. The standard game has no such limit.
const VALUE_POSITIONS: u64 = 3_000_000;

/// How many more positions the computer's move may spend on finding the quickest win or the slowest loss.
const DISTANCE_POSITIONS: u64 = 1_000_000;

/// How many positions each column gets on the first attempt to prove that it is as good as the best.
const TRIAL_POSITIONS: u64 = 100_000;

/// How many positions the review of a whole game may search, unless it is the standard game.
const REVIEW_POSITIONS: u64 = 10 * VALUE_POSITIONS;

/// A move, and why it is a good one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub column: usize,
    /// `None` if the position was not solved within the budget, so that the column is the expert level's.
    pub ending: Option<Ending>,
    /// Whether the move takes a cell that would have completed the opponent's line.
    pub blocks: bool,
}

/// One of the best moves, chosen at random, or `None` if the game is over. The opening book is used for positions of up
/// to `book_discs` discs.
pub fn perfect_move(
    solver: &mut Solver,
    game: &Game,
    rng: &mut Rng,
    book_discs: i32,
) -> Option<Advice> {
    let mut columns: Vec<_> = game.open_columns().collect();
    // A Fisher-Yates shuffle.
    (1..columns.len()).for_each(|last| columns.swap(last, rng.below(last + 1)));
    advise(solver, game, &columns, DISTANCE_POSITIONS, book_discs)
}

/// The best move that is nearest the middle, or `None` if the game is over.
pub fn hint(solver: &mut Solver, game: &Game) -> Option<Advice> {
    let position = Position::of(game).ok()?;
    let from_middle = position.layout.columns().into_iter().map(|(col, _)| col);
    let columns: Vec<_> = from_middle.filter(|col| position.landing(*col) != 0).collect();
    advise(solver, game, &columns, value_positions(&position), book::MAX_DISCS)
}

/// The result of playing in each open column, for the player to move.
pub fn column_values(solver: &mut Solver, game: &Game) -> Result<Vec<(usize, Ending)>, Unsolved> {
    let position = Position::of(game)?;
    solver.analyse_in(WorkerCount::One, &position, |analysis| {
        let mut ending = |col| {
            analysis.search.allow(value_positions(&position));
            let value = Value::of(analysis.score_after(&position, col, Precision::Value)?);
            let score = analysis.score_after(&position, col, Precision::Exact).ok();
            Ok((col, Ending::new(value, score.map(|score| position.moves_to_win(score)))))
        };
        position.open_columns().map(&mut ending).collect()
    })
}

/// A solver for reviewing a game with these `rules`. Unless they are the standard ones, a limit keeps the wait short.
pub fn solver_for_review(rules: Rules) -> Solver {
    if rules == Rules::default() {
        Solver::new()
    } else {
        Solver::new().with_limit(REVIEW_POSITIONS)
    }
}

/// How many positions may be searched to find who wins `position`.
fn value_positions(position: &Position) -> u64 {
    if position.layout == Layout::STANDARD { u64::MAX } else { VALUE_POSITIONS }
}

/// Picks a best move, preferring those that come early in `columns`, or returns `None` if the game is over.
/// `distance_positions` is the budget for finding how soon the game is won, once it is known who wins.
fn advise(
    solver: &mut Solver,
    game: &Game,
    columns: &[usize],
    distance_positions: u64,
    book_discs: i32,
) -> Option<Advice> {
    let position = Position::of(game).ok()?;
    let blocks = |column| position.landing(column) & position.their_threats() != 0;
    // Try blocks first. If every move loses at once, a block at least looks like an attempt to defend.
    let mut columns = columns.to_vec();
    columns.sort_by_key(|column| !blocks(*column));
    let found = solver.analyse_in(WorkerCount::One, &position, |analysis| {
        analysis.book_discs = analysis.book_discs.map(|most_discs| most_discs.min(book_discs));
        let bounds = prove_bounds(analysis, &position, distance_positions)?;
        Ok::<_, Unsolved>((
            first_column_reaching(analysis, &position, &columns, bounds.lower)?,
            bounds,
        ))
    });
    let (column, ending) = match found {
        Ok((column, bounds)) => {
            let moves = bounds.score().map(|score| position.moves_to_win(score));
            (column, Some(Ending::new(Value::of(bounds.lower), moves)))
        }
        Err(_) => {
            let effort = Effort::of(game.rules(), usize::MAX);
            (with_state(game, |state| best_column(state, effort))?, None)
        }
    };
    Some(Advice { column, ending, blocks: blocks(column) })
}

/// Returns bounds on the score that at least show who wins, and are exact if `distance_positions` is enough. It leaves
/// the proof of the lower bound in the transposition table, so that a move that achieves it is found quickly.
fn prove_bounds(
    analysis: &mut Analysis<'_>,
    position: &Position,
    distance_positions: u64,
) -> Result<Bounds, Unsolved> {
    analysis.search.allow(value_positions(position));
    let mut bounds = analysis.bounds(position);
    if analysis.book_discs == Some(position.taken.count()) && bounds.score().is_some() {
        // The book has this position but none after it, so it cannot tell which move is best. Search for the proof.
        let mut unproved = Bounds { lower: position.immediate_bounds().lower, ..bounds };
        analysis.score_reaches(position, &mut unproved, bounds.upper)?;
        return Ok(bounds);
    }
    analysis.narrow(position, &mut bounds, Precision::Value)?;
    analysis.search.allow(distance_positions);
    // Running out of budget here only leaves the bounds less tight.
    let _ = analysis.narrow(position, &mut bounds, Precision::Exact);
    Ok(bounds)
}

/// The first of `columns` that is proved to score at least `target`, which one of them must. Each column gets a small
/// budget, doubled on every pass, so that one hard column does not hold up an easy one.
fn first_column_reaching(
    analysis: &mut Analysis<'_>,
    position: &Position,
    columns: &[usize],
    target: i32,
) -> Result<usize, Unsolved> {
    let mut allowance = TRIAL_POSITIONS;
    while allowance <= value_positions(position) {
        for column in columns {
            analysis.search.allow(allowance);
            match analysis.move_reaches(position, *column, target) {
                Ok(true) => return Ok(*column),
                Ok(false) | Err(Unsolved::Limit(_)) => {}
                Err(other) => return Err(other),
            }
        }
        allowance = allowance.checked_mul(2).ok_or(Unsolved::Limit(allowance))?;
    }
    Err(Unsolved::Limit(allowance))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;

    /// Calls `check` on each position with at least `from` discs in some random games, of which many are won or lost.
    fn for_each_position(rules: Rules, from: usize, mut check: impl FnMut(&mut Game, &mut Rng)) {
        for seed in 0..20 {
            let (mut game, mut rng) = (Game::new(rules), Rng::new(seed));
            while !game.is_over() {
                if game.moves().len() >= from {
                    check(&mut game, &mut rng);
                }
                let _ = game.play(rng.below(rules.size().cols));
            }
        }
    }

    #[test]
    fn perfect_moves_keep_the_score() {
        let mut solver = Solver::new();
        for (rules, from) in
            [(Rules::new(Size { rows: 4, cols: 5 }, 4).unwrap(), 0), (Rules::default(), 16)]
        {
            for_each_position(rules, from, |game, rng| {
                let column = perfect_move(&mut solver, game, rng, book::MAX_DISCS).unwrap().column;
                assert!(
                    solver.best_columns(&Position::of(game).unwrap()).unwrap().contains(&column)
                );
            });
        }
    }

    #[test]
    fn a_hinted_win_takes_just_as_many_moves_against_the_best_defence() {
        let (mut solver, mut wins) = (Solver::new(), 0);
        for_each_position(Rules::default(), 16, |game, _| {
            if let Some(Ending { value: Value::Win, moves: stated }) =
                hint(&mut solver, game).unwrap().ending
            {
                let mut rest = game.clone();
                while let Some(advice) = hint(&mut solver, &rest) {
                    rest.play(advice.column).unwrap();
                }
                assert_eq!(rest.verdict().winner(), Some(game.to_move()));
                assert_eq!(
                    stated,
                    Some((rest.moves().len() - game.moves().len()).div_ceil(2) as i32)
                );
                wins += 1;
            }
        });
        assert!(wins > 20);
    }
}
