//! From a reading to a finding.

use super::error::ReadError;
use super::fault::Fault;
use super::finding::{Finding, Problem};
use super::reading::{Reading, Record, Scanned};
use super::symbol::Symbol;
use crate::board::Player;
use crate::board::kernel::{Scan, Scanner};
use crate::game::legality::{self, Legality, Reason};

/// How boards are judged.
#[derive(Clone, Copy, Debug, Default)]
pub struct Criteria {
    /// Whether to decide [`Legality`].
    pub legal: bool,
    /// Who must have started. It overrides a format's convention.
    pub first: Option<Symbol>,
    /// Whether the results that files state go unchecked.
    pub ignores_labels: bool,
}

impl Criteria {
    /// Who must have started. Fails if [`Self::first`] is not a player.
    pub fn starter(&self, record: &Record) -> Result<Option<Player>, ReadError> {
        let legend = &record.legend;
        // A player with no disc yet has no symbol either.
        let unnamed = Player::BOTH.into_iter().find(|player| legend.discs[*player].is_none());
        let player =
            |symbol| legend.player(symbol).or(unnamed.filter(|_| legend.empty != Some(symbol)));
        match self.first {
            Some(symbol) => player(symbol)
                .map(Some)
                .ok_or_else(|| Fault::UnknownStarter(symbol).at(record.line)),
            None => Ok(record.first.and_then(player)),
        }
    }
}

/// Judges one board after another, keeping the kernel ready for as long as their size stays the same.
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
        let finding = Finding::of_scan(*size, scan, legend);
        if !self.criteria.legal {
            return finding;
        }
        finding.with_legality(legality::plain_reason(scan).map_or(Legality::Unknown, Legality::No))
    }

    /// Fails if the starter in the criteria is not a player.
    #[inline]
    pub fn judge_record(&mut self, record: &Record) -> Result<Finding, ReadError> {
        let (scan, surplus) = (self.scan(record), record.surplus_moves());
        let mut finding = Finding::of_scan(record.board.size(), &scan, &record.legend);
        let is_mislabelled = record.claim.is_some_and(|claim| !claim.agrees_with(finding.winner));
        finding.problems.add_if(Problem::PlayAfterWin, surplus > 0);
        finding
            .problems
            .add_if(Problem::WrongLabel, is_mislabelled && !self.criteria.ignores_labels);
        finding.problems.add_if(Problem::BadStep, record.bad_step().is_some());
        if !self.criteria.legal {
            return Ok(finding);
        }
        Ok(finding.with_legality(match record.moves() {
            Some(_) if surplus > 0 => Legality::No(Reason::SurplusMoves(surplus)),
            Some(moves) => Legality::Yes(moves.to_vec()),
            None => legality::decide(
                &record.board,
                &scan,
                record.connect(),
                self.criteria.starter(record)?,
            ),
        }))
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
