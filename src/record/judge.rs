//! Turns a [`Reading`] into a [`Finding`]: finds the winner, lists the board's problems, checks the results that the
//! file states and, with `--legal`, decides whether the board could have been played.

use super::claim::Claim;
use super::error::ReadError;
use super::finding::Finding;
use super::game_result::GameResult;
use super::label::{PrintedAnswer, Statement};
use super::problem::Problem;
use super::reading::{Reading, Record, Scanned};
use super::role::Role;
use super::step::{BadMove, BrokenRule};
use super::symbol::Symbol;
use crate::board::kernel::{Scan, Scanner};
use crate::game::legality::{self, Legality, Reason};

/// How boards are judged.
#[derive(Clone, Copy, Debug, Default)]
pub struct Criteria {
    /// Whether to decide [`Legality`].
    pub legal: bool,
    /// Whether discs may lie anywhere and in any number.
    pub no_gravity: bool,
    /// The disc that must have moved first (`--first`). It overrides a format's convention.
    pub first: Option<Symbol>,
    /// Whether the results that files state go unchecked.
    pub ignores_labels: bool,
    /// Whether each record is the last board of its game, so that a stated outcome can be checked.
    pub games: bool,
    /// Whether each board must come with a printed answer.
    pub needs_answer: bool,
}

/// Judges boards one after another. It reuses its [`Scanner`] while the board size and winning length stay the same.
pub struct Judge<'a> {
    criteria: &'a Criteria,
    scanner: Option<Scanner>,
}

impl<'a> Judge<'a> {
    pub fn new(criteria: &'a Criteria) -> Self {
        Self { criteria, scanner: None }
    }

    #[inline(always)]
    pub fn judge(&mut self, reading: &Reading) -> Result<Finding, ReadError> {
        match reading {
            Reading::Scanned(scanned) => Ok(self.judge_scan(scanned)),
            Reading::Record(record) => self.judge_record(record),
            Reading::Error(error) => Err(error.clone()),
        }
    }

    #[inline(always)]
    fn judge_scan(&self, Scanned { size, scan, legend, .. }: &Scanned) -> Finding {
        let finding = Finding::of_scan(*size, scan, legend, self.criteria.no_gravity);
        if !self.criteria.legal {
            return finding;
        }
        finding
            .with_legality(legality::reason_from_scan(scan).map_or(Legality::Unknown, Legality::No))
    }

    /// Judges a board whose cells are known. Fails if legality is asked for and `criteria.first` is not one of its
    /// discs.
    #[inline]
    pub fn judge_record(&mut self, record: &Record) -> Result<Finding, ReadError> {
        let scan = self.scan(record);
        let mut finding =
            Finding::of_scan(record.board.size(), &scan, &record.legend, self.criteria.no_gravity);
        finding.problems.add_if(Problem::PlayAfterWin, record.goes_on_after_win());
        // A disc that still floats on the last board is already reported as `floating`, so it is not also a bad step.
        let is_bad_step = |step: &BadMove| step.rule != BrokenRule::Floats || !scan.floating;
        finding.problems.add_if(Problem::BadStep, record.bad_step().is_some_and(is_bad_step));
        finding.problems.add_if(
            Problem::NoAnswer,
            self.criteria.needs_answer && PrintedAnswer::is_lacking(record.answers()),
        );
        if !record.labels.is_empty() && !self.criteria.ignores_labels {
            let (winner, result) = (finding.winner, GameResult::of(&finding, Some(record)));
            finding.check_labels(record, |statement| {
                is_true(statement, winner, result, self.criteria.games)
            });
        }
        if !self.criteria.legal {
            return Ok(finding);
        }
        Ok(finding.with_legality(self.legality(record, &scan)?))
    }

    /// Decides whether the board could have been played. A move list settles this without a search, unless one of its
    /// moves is out of turn.
    fn legality(&self, record: &Record, scan: &Scan) -> Result<Legality, ReadError> {
        let starter = record.starter(self.criteria.first)?;
        Ok(match record.history.as_ref().filter(|history| history.out_of_turn.is_none()) {
            Some(history) if history.surplus > 0 => {
                Legality::No(Reason::SurplusMoves(history.surplus))
            }
            Some(history) if starter == record.first_mover() || history.moves.is_empty() => {
                Legality::Yes(history.moves.clone())
            }
            Some(_) => Legality::No(Reason::WrongStarter),
            None => legality::decide(&record.board, scan, record.connect(), starter),
        })
    }

    #[inline]
    fn scan(&mut self, record: &Record) -> Scan {
        let (size, connect) = (record.board.size(), record.connect());
        let scanner = match &mut self.scanner {
            Some(scanner) if (scanner.size(), scanner.connect()) == (size, connect) => scanner,
            stale => stale.insert(Scanner::for_boards(size, connect)),
        };
        scanner.scan_board(&record.board)
    }
}

/// Checks a stated winner or outcome. Returns `None` if it cannot be checked here. `winner` is who has a line on the
/// board.
fn is_true(
    statement: &Statement,
    winner: Claim,
    result: GameResult<'_>,
    is_end_of_game: bool,
) -> Option<bool> {
    let outcome = result.winner().filter(|_| is_end_of_game);
    match statement {
        Statement::Winner(claim)
            if matches!(result, GameResult::Forfeit(_)) && outcome == Some(*claim) =>
        {
            Some(true)
        }
        Statement::Winner(claim) => Some(claim.agrees_with(winner)),
        Statement::Invalid(Role::Winner, _) => Some(false),
        Statement::Answer(answer) => answer.claim().map(|claim| claim.agrees_with(winner)),
        Statement::SomeoneWon(_) => (winner == Claim::Nobody).then_some(false),
        Statement::Result(claim) => {
            Some(claim.agrees_with(result.winner().unwrap_or(Claim::Nobody)))
        }
        Statement::Outcome(claim) => outcome.map(|outcome| claim.agrees_with(outcome)),
        Statement::Invalid(Role::Outcome, _) => outcome.map(|_| false),
        _ => None,
    }
}
