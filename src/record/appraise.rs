//! Solves a judged board for `--solve`: finds who wins with perfect play, and checks any value or score that the file
//! states.

use super::claim::Claim;
use super::error::ReadError;
use super::finding::Finding;
use super::judge::Criteria;
use super::label::Statement;
use super::problem::Problem;
use super::reading::Record;
use super::role::Role;
use super::solution::{MoveDetail, ScoreCheck, Solution, SolveRequest, Unknown};
use super::symbol::Symbol;
use crate::board::{Player, Verdict};
use crate::game::legality::Reason;
use crate::solve::{Analysis, Ending, Position, Precision, Solver, Unsolved, Value};

/// Adds a [`Solution`] to `finding`. `record` is `None` if the board was too large to hold in memory. Fails if
/// `criteria.first` is not one of the board's discs.
pub fn appraise(
    mut finding: Finding,
    record: Option<&Record>,
    criteria: &Criteria,
    request: SolveRequest,
    solver: &mut Solver,
) -> Result<Finding, ReadError> {
    let impossible = |reason| Solution::of(Err(Unsolved::Impossible(reason).into()));
    let mut solution = match (finding.verdict, record) {
        _ if finding.problems.contains(Problem::Floating) => impossible(Reason::Floating),
        _ if finding.problems.contains(Problem::Counts) => impossible(Reason::Counts),
        (Verdict::Conflict, _) => impossible(Reason::BothWon),
        (Verdict::Win(..) | Verdict::Draw, _) => solve_finished_game(&finding, record),
        (Verdict::Unfinished, None) => Solution::of(Err(Unsolved::TooLarge.into())),
        (Verdict::Unfinished, Some(record)) => {
            Appraisal::of(record, criteria, request)?.solve(solver)
        }
    };
    if let Some(record) = record {
        solution.claimed = claimed_winner(record, &solution);
        if !criteria.ignores_labels {
            finding.check_labels(record, |statement| is_true(statement, record, &solution));
        }
    }
    Ok(Finding { solution: Some(Box::new(solution)), ..finding })
}

/// The solution of a game that is over, whose value is simply its result. The loser counts as the player to move,
/// unless the file says whose turn it is.
fn solve_finished_game(finding: &Finding, record: Option<&Record>) -> Solution {
    let mut solution = Solution::of(Ok(finding.winner));
    let winner = finding.verdict.winner();
    let mover = record.and_then(|record| record.mover).or(winner.map(Player::other));
    let mover = mover.unwrap_or(Player::A);
    solution.values[mover] = Some(Value::for_player(mover, winner));
    solution
}

/// Checks a stated value or score against `solution`. Returns `None` if it cannot be checked. If the turn is unknown,
/// there is an answer only when it is the same whichever player is to move.
fn is_true(statement: &Statement, record: &Record, solution: &Solution) -> Option<bool> {
    let for_each_mover = |is_true_for: &dyn Fn(Player, Value) -> bool| {
        let mut answers = Player::BOTH
            .into_iter()
            .filter_map(|mover| Some(is_true_for(mover, solution.values[mover]?)));
        answers.next().filter(|first| answers.all(|other| other == *first))
    };
    match *statement {
        Statement::Value(stated) => for_each_mover(&|_, value| value == stated),
        Statement::StarterValue(stated) => {
            let starter = record.legend.player(record.first?)?;
            for_each_mover(&|mover, value| value.winner(mover) == stated.winner(starter))
        }
        Statement::Score(stated) | Statement::PonsScore(stated) => {
            let has_right_sign = for_each_mover(&|_, value| value == Value::of(stated.into()));
            match solution.score_check {
                ScoreCheck::Skipped => None,
                ScoreCheck::BySign => has_right_sign,
                // A right sign does not make it the right score.
                ScoreCheck::Pending if has_right_sign == Some(true) && stated != 0 => None,
                ScoreCheck::Pending => has_right_sign,
                ScoreCheck::Right => Some(true),
                ScoreCheck::Wrong(_) => Some(false),
            }
        }
        Statement::Invalid(Role::Value | Role::Score, _) => Some(false),
        _ => None,
    }
}

/// The winner that the record's stated value or score names.
fn claimed_winner(record: &Record, solution: &Solution) -> Option<Claim> {
    let mover = || record.legend.player(solution.to_move?);
    record.labels.iter().find_map(|label| {
        let winner = match label.statement {
            Statement::StarterValue(value) => value.winner(record.legend.player(record.first?)?),
            Statement::Value(value) => value.winner(mover()?),
            Statement::Score(score) | Statement::PonsScore(score) => {
                Value::of(score.into()).winner(mover()?)
            }
            _ => return None,
        };
        winner_claim(record.legend.discs, winner).ok()
    })
}

/// Names `winner` by their entry in `symbols`. A `winner` of `None` is a draw. Fails if the winner has no symbol.
fn winner_claim(symbols: [Option<Symbol>; 2], winner: Option<Player>) -> Result<Claim, Unknown> {
    winner.map_or(Ok(Claim::Nobody), |winner| {
        symbols[winner].map(Claim::One).ok_or(Unknown::UnnamedWinner)
    })
}

/// A board to be solved. It is unfinished, has no floating disc, and its disc counts are possible.
struct Appraisal<'a> {
    record: &'a Record,
    request: SolveRequest,
    /// The player to move, or both players if the turn is unknown.
    movers: &'static [Player],
    symbols: [Option<Symbol>; 2],
    /// A stated score that is to be checked exactly, rather than by its sign.
    stated_score: Option<i32>,
}

impl<'a> Appraisal<'a> {
    fn of(
        record: &'a Record,
        criteria: &Criteria,
        request: SolveRequest,
    ) -> Result<Self, ReadError> {
        let movers = record.movers(criteria.first)?;
        let mut symbols = record.legend.discs;
        // Only on the empty board can the starter be without a disc.
        if let ([mover], [None, None]) = (movers, symbols) {
            symbols[*mover] = criteria.first.or(record.first);
        }
        let is_exact = request.precision == Precision::Exact;
        let stated_score = record.labels.iter().find_map(|label| match label.statement {
            _ if criteria.ignores_labels => None,
            Statement::Score(score) if is_exact => Some(score.into()),
            Statement::PonsScore(score) if is_exact || score.unsigned_abs() > 1 => {
                Some(score.into())
            }
            _ => None,
        });
        Ok(Self { record, request, movers, symbols, stated_score })
    }

    fn solve(&self, solver: &mut Solver) -> Solution {
        let mut solution = Solution::of(Err(Unknown::OpenTurn));
        solution.score_check =
            self.stated_score.map_or(ScoreCheck::BySign, |_| ScoreCheck::Pending);
        if let [mover] = *self.movers {
            solution.to_move = self.symbols[mover];
        }
        let position = |mover| Position::new(&self.record.board, self.record.connect(), mover);
        solution.value = position(self.movers[0]).map_err(Unknown::from).and_then(|first| {
            solver.analysis(&first, |analysis| match *self.movers {
                [_, other] => self.solve_either(analysis, [first, position(other)?], &mut solution),
                _ => self.solve_for(analysis, &first, self.movers[0], &mut solution),
            })
        });
        solution
    }

    /// Solves the board once for each player to move, because the turn is unknown. `positions` is indexed by the
    /// player to move. Returns the winner, or [`Unknown::OpenTurn`] if the two results differ.
    fn solve_either(
        &self,
        analysis: &mut Analysis<'_>,
        positions: [Position; 2],
        solution: &mut Solution,
    ) -> Result<Claim, Unknown> {
        let mut value = |mover: Player| analysis.score(&positions[mover], Precision::Value);
        let [if_a_moves, if_b_moves] = [value(Player::A)?, value(Player::B)?].map(Value::of);
        solution.values = [Some(if_a_moves), Some(if_b_moves)];
        let winner = if_a_moves.winner(Player::A);
        if winner != if_b_moves.winner(Player::B) {
            return Err(Unknown::OpenTurn);
        }
        solution.score =
            (winner.is_none() && self.request.precision == Precision::Exact).then_some(0);
        winner_claim(self.symbols, winner)
    }

    /// Solves `position` with `mover` to move. Returns the winner, and writes the score, the best moves and the other
    /// details to `solution`.
    fn solve_for(
        &self,
        analysis: &mut Analysis<'_>,
        position: &Position,
        mover: Player,
        solution: &mut Solution,
    ) -> Result<Claim, Unknown> {
        let SolveRequest { precision, moves } = self.request;
        let mut bounds = analysis.bounds(position);
        if let Some(stated) = self.stated_score {
            // The score equals `stated` if it is at least `stated` but not at least `stated + 1`.
            let is_right = analysis.score_reaches(position, &mut bounds, stated)?
                && !analysis.score_reaches(position, &mut bounds, stated + 1)?;
            solution.score_check =
                if is_right { ScoreCheck::Right } else { ScoreCheck::Wrong(None) };
        }
        let score = analysis.narrow(position, &mut bounds, precision)?;

        let is_exact = precision == Precision::Exact;
        let ending =
            |score| Ending::new(Value::of(score), is_exact.then(|| position.moves_to_win(score)));
        solution.score = is_exact.then_some(score);
        solution.ending = Some(ending(score));
        solution.values[mover] = Some(Value::of(score));

        let mut analyse_moves = || match moves {
            MoveDetail::Nothing => Ok((Vec::new(), Vec::new())),
            MoveDetail::Best => {
                Ok((analysis.best_columns(position, score, precision)?, Vec::new()))
            }
            MoveDetail::Each => {
                let (mut best, mut endings) =
                    (Vec::new(), vec![None; self.record.board.size().cols]);
                for col in position.open_columns() {
                    let after = analysis.score_after(position, col, precision)?;
                    best.extend((after == score).then_some(col));
                    endings[col] = Some(ending(after));
                }
                Ok((best, endings))
            }
        };
        match analyse_moves() {
            Ok(found) => (solution.best, solution.endings) = found,
            Err(unsolved) => solution.moves_unsolved = Some(unsolved),
        }
        if let ScoreCheck::Wrong(true_score) = &mut solution.score_check {
            *true_score = analysis.narrow(position, &mut bounds, Precision::Exact).ok();
        }
        winner_claim(self.symbols, Value::of(score).winner(mover))
    }
}
