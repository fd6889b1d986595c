//! The solvers that the threads of an audit take turns with.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::record::{Criteria, Finding, Question, ReadError, Record, appraise};
use crate::solve::Solver;

pub struct Solvers {
    pub question: Question,
    model: Solver,
    /// There are never more than have been at work at once.
    idle: Mutex<Vec<Solver>>,
    positions: AtomicU64,
    #[cfg(test)]
    pub panics_at_line: Option<u64>,
}

impl Solvers {
    pub fn new(question: Question, model: Solver) -> Self {
        Self {
            question,
            model,
            idle: Mutex::default(),
            positions: AtomicU64::new(0),
            #[cfg(test)]
            panics_at_line: None,
        }
    }

    /// How many are done, whether or not their rows are written yet.
    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    pub fn solve(
        &self,
        finding: Finding,
        record: Option<&Record>,
        criteria: &Criteria,
    ) -> Result<Finding, ReadError> {
        let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        let mut solver = idle.unwrap_or_else(|| self.model.sibling());
        #[cfg(test)]
        assert!(record.is_none_or(|record| Some(record.line) != self.panics_at_line), "planted");
        let solved = appraise(finding, record, criteria, self.question, &mut solver);
        let _ = self.idle.lock().map(|mut idle| idle.push(solver));
        self.positions.fetch_add(1, Relaxed);
        solved
    }
}
