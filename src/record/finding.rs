//! What the audit has to say about one board.

use std::fmt;

use super::claim::Claim;
use super::label::{LabelChecks, Statement};
use super::legend::Legend;
use super::reading::Record;
use super::solution::Solution;
use crate::board::kernel::Scan;
use crate::board::{Size, Verdict};
use crate::game::legality::{Legality, Reason};

/// In the order in which the report lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Floating,
    Counts,
    PlayAfterWin,
    Unreachable,
    WrongLabel,
    Mismatch,
    BadStep,
    NoAnswer,
}

impl Problem {
    const NAMES: [&str; 8] = [
        "floating",
        "counts",
        "play-after-win",
        "unreachable",
        "wrong-label",
        "mismatch",
        "bad-step",
        "no-answer",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl From<Reason> for Problem {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Floating => Self::Floating,
            Reason::Counts => Self::Counts,
            Reason::BothWon
            | Reason::LoserMovedLast
            | Reason::NoLastMove
            | Reason::SurplusMoves(_) => Self::PlayAfterWin,
            Reason::WrongStarter | Reason::NoOrder => Self::Unreachable,
        }
    }
}

/// A set of [`Problem`]s. It displays as in the report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Problems(u8);

impl Problems {
    pub fn add_if(&mut self, problem: Problem, is_present: bool) {
        self.0 |= u8::from(is_present) << problem as u8;
    }

    pub fn has(self, problem: Problem) -> bool {
        self.0 & (1 << problem as u8) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Problem::NAMES.iter().enumerate().filter(|(bit, _)| self.0 & (1 << bit) != 0);
        names.enumerate().try_for_each(|(index, (_, name))| {
            f.write_str(if index == 0 { "" } else { ";" }).and(f.write_str(name))
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub size: Size,
    pub discs: usize,
    pub verdict: Verdict,
    /// The verdict in the file's own symbols.
    pub winner: Claim,
    pub problems: Problems,
    pub labels: LabelChecks,
    /// This and the solution are there only if they were asked for.
    pub legality: Option<Legality>,
    pub solution: Option<Box<Solution>>,
}

impl Finding {
    /// What a scan alone shows. `legend` names its sides.
    #[inline(always)]
    pub fn of_scan(size: Size, scan: &Scan, legend: &Legend) -> Self {
        let verdict = Verdict::of(size, scan);
        let mut problems = Problems::default();
        problems.add_if(Problem::Floating, scan.floating);
        problems.add_if(Problem::Counts, scan.counts_are_off());
        Self {
            size,
            discs: scan.discs(),
            verdict,
            winner: legend.spell(verdict),
            problems,
            labels: LabelChecks::default(),
            legality: None,
            solution: None,
        }
    }

    /// Checks each of the record's labels for which `is_true` has an answer.
    #[inline]
    pub fn check_labels(&mut self, record: &Record, is_true: impl Fn(&Statement) -> Option<bool>) {
        self.labels.add(&record.labels, is_true);
        self.problems.add_if(Problem::WrongLabel, self.labels.any_wrong());
    }

    /// Who won the game, by a line or a forfeit. `None` if it has not ended.
    pub fn result(&self, record: &Record) -> Option<Claim> {
        match self.verdict {
            Verdict::Unfinished => record.forfeit().map(|forfeit| Claim::One(forfeit.winner)),
            _ => Some(self.winner),
        }
    }

    pub fn is_flagged(&self) -> bool {
        !self.problems.is_empty() || self.verdict == Verdict::Conflict
    }

    pub fn with_legality(mut self, legality: Legality) -> Self {
        if let Legality::No(reason) = legality {
            self.problems.add_if(reason.into(), true);
        }
        Self { legality: Some(legality), ..self }
    }
}
