//! Perfect moves and hints, within the time that a person will wait.
//!
//! All of it runs in one lane and counts positions rather than seconds, so it is the same on every machine.

use super::bits::Word;
use super::exact::{
    Analysis, Bounds, LaneCount, Position, Precision, Solver, Unsolved, Value, book,
};
use super::layout::Layout;
use super::lookahead::{Effort, best_column, with_state};
use super::rng::Rng;
use crate::board::storage::Storage;
use crate::game::{Game, Rules};

/// The positions that a value may cost in any but the standard game, where it is always found.
const VALUE_POSITIONS: u64 = 3_000_000;

/// The further positions that a move may spend on the quickest win or the slowest loss.
const DISTANCE_POSITIONS: u64 = 1_000_000;

/// The positions that a column gets at first to show that it is as good as the best.
const TRIAL_POSITIONS: u64 = 100_000;

/// What is proved of best play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// With the player's own moves that the quickest win takes, if that is proved.
    Win(Option<i32>),
    Draw,
    /// With the other player's moves that the slowest loss takes, if that is proved.
    Loss(Option<i32>),
    /// The end is out of reach, and the column is the expert's.
    Open,
}

impl Prospect {
    fn of(value: Value, moves: Option<i32>) -> Self {
        match value {
            Value::Win => Self::Win(moves),
            Value::Draw => Self::Draw,
            Value::Loss => Self::Loss(moves),
        }
    }
}

/// A move, and why it is a good one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub column: usize,
    pub prospect: Prospect,
    /// Whether the other player would win there.
    pub blocks: bool,
}

/// One of the best moves, chosen at random, or `None` if the game is over. The book is used up to `book_discs`.
pub fn perfect_move(
    solver: &mut Solver,
    game: &Game<impl Storage>,
    rng: &mut Rng,
    book_discs: i32,
) -> Option<Advice> {
    let mut columns: Vec<_> = game.open_columns().collect();
    (1..columns.len()).for_each(|last| columns.swap(last, rng.below(last + 1)));
    advise(solver, game, &columns, DISTANCE_POSITIONS, book_discs)
}

/// The best move that is nearest the middle, or `None` if the game is over.
pub fn hint(solver: &mut Solver, game: &Game<impl Storage>) -> Option<Advice> {
    let position = Position::of(game).ok()?;
    let from_middle = position.layout.columns().into_iter().map(|(col, _)| col);
    let columns: Vec<_> = from_middle.filter(|col| position.landing(*col) != 0).collect();
    advise(solver, game, &columns, value_positions(&position), book::MOST_DISCS)
}

/// What best play makes of each column that is open.
pub fn column_values(
    solver: &mut Solver,
    game: &Game<impl Storage>,
) -> Result<Vec<(usize, Prospect)>, Unsolved> {
    let position = Position::of(game)?;
    solver.analyse_in(LaneCount::One, &position, |analysis| {
        let mut prospect = |col| {
            analysis.lanes.allow(value_positions(&position));
            let value = Value::of(analysis.score_after(&position, col, Precision::Value)?);
            let score = analysis.score_after(&position, col, Precision::Exact).ok();
            Ok((col, Prospect::of(value, score.map(|score| position.moves_to_win(score)))))
        };
        position.open_columns().map(&mut prospect).collect()
    })
}

/// A solver for reviewing `game` while its player waits.
pub fn solver_for_review(game: &Game<impl Storage>) -> Solver {
    if game.rules() == Rules::default() {
        Solver::new()
    } else {
        Solver::new().with_limit(10 * VALUE_POSITIONS)
    }
}

fn value_positions(position: &Position) -> u64 {
    if position.layout == Layout::STANDARD { u64::MAX } else { VALUE_POSITIONS }
}

fn advise(
    solver: &mut Solver,
    game: &Game<impl Storage>,
    columns: &[usize],
    distance_positions: u64,
    book_discs: i32,
) -> Option<Advice> {
    let position = Position::of(game).ok()?;
    let blocks = |column| position.landing(column) & position.their_threats() != 0;
    // Where every move loses at once, a block at least looks like resistance.
    let mut columns = columns.to_vec();
    columns.sort_by_key(|column| !blocks(*column));
    let found = solver.analyse_in(LaneCount::One, &position, |analysis| {
        analysis.book_discs = analysis.book_discs.min(book_discs);
        let bounds = prove(analysis, &position, distance_positions)?;
        Ok::<_, Unsolved>((witness(analysis, &position, &columns, bounds.lower)?, bounds))
    });
    let (column, prospect) = match found {
        Ok((column, bounds)) => {
            let moves = bounds.score().map(|score| position.moves_to_win(score));
            (column, Prospect::of(Value::of(bounds.lower), moves))
        }
        Err(_) => {
            let effort = Effort::of(game.rules(), usize::MAX);
            (with_state(game, |state| best_column(state, effort))?, Prospect::Open)
        }
    };
    Some(Advice { column, prospect, blocks: blocks(column) })
}

/// Bounds that settle the value, with the move that proves the lower one left in the table.
fn prove(
    analysis: &mut Analysis<'_>,
    position: &Position,
    distance_positions: u64,
) -> Result<Bounds, Unsolved> {
    analysis.lanes.allow(value_positions(position));
    let mut bounds = analysis.bounds(position);
    if position.taken.count() == analysis.book_discs && bounds.score().is_some() {
        // The book has this score, but not the moves that keep it.
        let mut unproved = Bounds { lower: position.plain_bounds().lower, ..bounds };
        analysis.test(position, &mut unproved, bounds.upper)?;
        return Ok(bounds);
    }
    analysis.narrow(position, &mut bounds, Precision::Value)?;
    analysis.lanes.allow(distance_positions);
    let _ = analysis.narrow(position, &mut bounds, Precision::Exact);
    Ok(bounds)
}

/// The first of `columns` that can soon be shown to score `target`. One of them does.
fn witness(
    analysis: &mut Analysis<'_>,
    position: &Position,
    columns: &[usize],
    target: i32,
) -> Result<usize, Unsolved> {
    let mut allowance = TRIAL_POSITIONS;
    while allowance <= value_positions(position) {
        for column in columns {
            analysis.lanes.allow(allowance);
            match analysis.keeps(position, *column, target) {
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

    /// Every position of random games, so that many are won or lost.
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
                let column = perfect_move(&mut solver, game, rng, book::MOST_DISCS).unwrap().column;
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
            if let Prospect::Win(stated) = hint(&mut solver, game).unwrap().prospect {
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
