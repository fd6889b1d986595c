//! [`Finding`] is the result of judging one board: its verdict and its problems. It supplies most of the board's row
//! in the report.

use super::claim::Claim;
use super::label::{LabelChecks, Statement};
use super::legend::Legend;
use super::problem::{Problem, Problems};
use super::reading::Record;
use super::solution::Solution;
use crate::board::kernel::Scan;
use crate::board::{Size, Verdict};
use crate::game::legality::Legality;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub size: Size,
    pub discs: usize,
    pub verdict: Verdict,
    /// The verdict in the file's own symbols.
    pub winner: Claim,
    pub problems: Problems,
    pub labels: LabelChecks,
    /// `None` unless legality was asked for.
    pub legality: Option<Legality>,
    /// `None` unless the board was passed to the solver.
    pub solution: Option<Box<Solution>>,
}

impl Finding {
    /// The finding from the kernel's `scan` alone, with no labels checked. `legend` gives the symbols of the scan's
    /// sides. With `no_gravity`, discs may lie anywhere and in any number.
    #[inline(always)]
    pub fn of_scan(size: Size, scan: &Scan, legend: &Legend, no_gravity: bool) -> Self {
        let verdict = Verdict::of(size, scan);
        let mut problems = Problems::default();
        problems.add_if(Problem::Floating, scan.floating & !no_gravity);
        problems.add_if(Problem::Counts, scan.counts_are_off() & !no_gravity);
        Self {
            size,
            discs: scan.discs(),
            verdict,
            winner: legend.claim_for(verdict),
            problems,
            labels: LabelChecks::default(),
            legality: None,
            solution: None,
        }
    }

    /// Checks the labels of `record` with `is_true`, which returns `None` for a label that it cannot check. Adds
    /// [`Problem::WrongLabel`] if any is wrong.
    #[inline]
    pub fn check_labels(&mut self, record: &Record, is_true: impl Fn(&Statement) -> Option<bool>) {
        self.labels.add(&record.labels, is_true);
        self.problems.add_if(Problem::WrongLabel, self.labels.any_wrong());
    }

    /// Whether the board needs attention: it has a problem, or both players have a line.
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
