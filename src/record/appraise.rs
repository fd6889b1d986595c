//! From a record to its solution: whose turn it is, who wins, and whether the file says so.

use super::claim::Claim;
use super::error::ReadError;
use super::finding::{Finding, Problem};
use super::judge::Criteria;
use super::reading::Record;
use super::solution::{Ending, Forecast, MoveDetail, Question, Solution, Unknown};
use super::symbol::Symbol;
use crate::board::{Player, Verdict};
use crate::game::legality::{Legality, Reason};
use crate::solve::{Position, Precision, Solver, Study, Unsolved, Value};

/// Adds the solution to the `finding` for a board, which has no `record` if it was too large to hold.
/// Fails if the starter in the criteria is not a player.
pub fn appraise(
    mut finding: Finding,
    record: Option<&Record>,
    criteria: &Criteria,
    question: Question,
    solver: &mut Solver,
) -> Result<Finding, ReadError> {
    let impossible = |reason| Solution::of(Err(Unsolved::Impossible(reason).into()));
    let mut solution = match (finding.verdict, record) {
        _ if finding.problems.has(Problem::Floating) => impossible(Reason::Floating),
        _ if finding.problems.has(Problem::Counts) => impossible(Reason::Counts),
        (Verdict::Conflict, _) => impossible(Reason::BothWon),
        (Verdict::Win(..) | Verdict::Draw, _) => Solution::of(Ok(finding.winner)),
        (Verdict::Unfinished, None) => Solution::of(Err(Unsolved::TooLarge.into())),
        (Verdict::Unfinished, Some(record)) => {
            Appraisal::of(record, criteria, question)?.solve(solver)
        }
    };
    if let Some(record) = record {
        check_label(record, &mut solution);
    }
    solution.refuted.take_if(|_| criteria.ignores_labels);
    finding.problems.add_if(Problem::WrongLabel, solution.refuted.is_some());
    Ok(Finding { solution: Some(Box::new(solution)), ..finding })
}

/// Holds a UCI label against the value. A score takes a search of its own, and has had it.
fn check_label(record: &Record, solution: &mut Solution) {
    let starter = record.first.and_then(|first| record.legend.player(first));
    match (record.forecast, starter) {
        (Some(Forecast::ForStarter(value)), Some(starter)) => {
            solution.claimed = spell(record.legend.discs, value.winner(starter)).ok();
            let is_false = solution.value.is_ok_and(|value| Some(value) != solution.claimed);
            solution.refuted = record.forecast.filter(|_| is_false);
        }
        (Some(Forecast::Unreadable), _) => solution.refuted = record.forecast,
        _ => {}
    }
}

fn spell(symbols: [Option<Symbol>; 2], winner: Option<Player>) -> Result<Claim, Unknown> {
    winner.map_or(Ok(Claim::Nobody), |winner| {
        symbols[winner].map(Claim::One).ok_or(Unknown::UnnamedWinner)
    })
}

/// An unfinished board with no floating disc and even counts.
struct Appraisal<'a> {
    record: &'a Record,
    question: Question,
    /// Who started, as far as the moves, the format or the criteria say.
    starter: Option<Player>,
    symbols: [Option<Symbol>; 2],
    checks_score: bool,
}

impl<'a> Appraisal<'a> {
    fn of(record: &'a Record, criteria: &Criteria, question: Question) -> Result<Self, ReadError> {
        let starter = match record.played().and_then(|moves| record.board.starter(moves)) {
            Some(player) => Some(player),
            None if record.history.is_some() => Some(Player::A),
            None => criteria.starter(record)?,
        };
        let mut symbols = record.legend.discs;
        // Only on the empty board can the starter be without a disc.
        if let Some(starter) = starter.filter(|_| symbols == [None; 2]) {
            symbols[starter] = criteria.first;
        }
        Ok(Self { record, question, starter, symbols, checks_score: !criteria.ignores_labels })
    }

    fn solve(&self, solver: &mut Solver) -> Solution {
        let mut solution = Solution::of(Err(Unknown::OpenTurn));
        let turns = self.turns();
        if let [mover] = turns[..] {
            solution.to_move = self.symbols[mover];
            if let Some(Forecast::Score(score)) = self.record.forecast {
                solution.claimed = spell(self.symbols, Value::of(score.into()).winner(mover)).ok();
            }
        }
        let position = |mover| Position::new(&self.record.board, self.record.connect(), mover);
        solution.value = position(turns[0]).map_err(Unknown::from).and_then(|first| {
            solver.study(&first, |study| match turns[..] {
                [_, other] => self.solve_either(study, [first, position(other)?], &mut solution),
                _ => self.solve_for(study, &first, turns[0], &mut solution),
            })
        });
        solution
    }

    /// The player to move, or both players in order if that is open.
    fn turns(&self) -> Vec<Player> {
        let (board, connect) = (&self.record.board, self.record.connect());
        let discs =
            |player: Player| board.text().iter().filter(|cell| **cell == player.letter()).count();
        let behind = Player::BOTH.into_iter().find(|player| discs(*player) < discs(player.other()));
        if let Some(mover) = behind.or(self.starter) {
            return vec![mover];
        }
        let may_start = |player| !matches!(board.legality(connect, Some(player)), Legality::No(_));
        match Player::BOTH.map(may_start) {
            [true, false] => vec![Player::A],
            [false, true] => vec![Player::B],
            _ => Player::BOTH.to_vec(),
        }
    }

    /// For a turn that is open. `positions` are by the player to move.
    fn solve_either(
        &self,
        study: &mut Study<'_>,
        positions: [Position; 2],
        solution: &mut Solution,
    ) -> Result<Claim, Unknown> {
        let mut winner = |mover: Player| {
            study
                .score(&positions[mover], Precision::Value)
                .map(|score| Value::of(score).winner(mover))
        };
        let if_a_moves = winner(Player::A)?;
        if if_a_moves != winner(Player::B)? {
            return Err(Unknown::OpenTurn);
        }
        solution.score =
            (if_a_moves.is_none() && self.question.precision == Precision::Exact).then_some(0);
        spell(self.symbols, if_a_moves)
    }

    /// `solution` gets all but the value.
    fn solve_for(
        &self,
        study: &mut Study<'_>,
        position: &Position,
        mover: Player,
        solution: &mut Solution,
    ) -> Result<Claim, Unknown> {
        let Question { precision, moves } = self.question;
        let (mut bounds, mut refuted) = (study.bounds(position), None);
        if let Some(forecast @ Forecast::Score(stated)) = self.record.forecast
            && self.checks_score
        {
            let stated = i32::from(stated);
            // A solver that finds only values writes them as -1, 0 and 1.
            let is_true = if precision == Precision::Value && stated.abs() <= 1 {
                study.narrow(position, &mut bounds, precision)? == stated
            } else {
                study.test(position, &mut bounds, stated)?
                    && !study.test(position, &mut bounds, stated + 1)?
            };
            refuted = (!is_true).then_some(forecast);
        }
        let score = study.narrow(position, &mut bounds, precision)?;

        let is_exact = precision == Precision::Exact;
        let ending = |score| Ending {
            value: Value::of(score),
            moves: (is_exact && score != 0).then(|| position.moves_to_win(score)),
        };
        (solution.score, solution.refuted) = (is_exact.then_some(score), refuted);
        solution.ending = Some(ending(score));

        let mut study_moves = || match moves {
            MoveDetail::Nothing => Ok((Vec::new(), Vec::new())),
            MoveDetail::Best => Ok((study.best(position, score, precision)?, Vec::new())),
            MoveDetail::Each => {
                let (mut best, mut endings) =
                    (Vec::new(), vec![None; self.record.board.size().cols]);
                for col in position.open_columns() {
                    let after = study.score_after(position, col, precision)?;
                    best.extend((after == score).then_some(col));
                    endings[col] = Some(ending(after));
                }
                Ok((best, endings))
            }
        };
        match study_moves() {
            Ok(found) => (solution.best, solution.endings) = found,
            Err(unsolved) => solution.moves_unsolved = Some(unsolved),
        }
        spell(self.symbols, Value::of(score).winner(mover))
    }
}
