//! The solvers that the threads of a run take turns with.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam_channel::{Receiver, Sender, unbounded};

use crate::record::{Criteria, Finding, Question, ReadError, Record, appraise};
use crate::solve::Solver;
use crate::sys;

/// Under a cap on address space, the solvers get one part in so many. Threads and their heaps need the rest.
const SHARE_OF_CAP: u64 = 3;

pub struct SolverPool {
    pub question: Question,
    /// A thread that finds none idle waits.
    idle: Receiver<Solver>,
    give_back: Sender<Solver>,
    positions: AtomicU64,
    #[cfg(test)]
    pub panics_at_line: Option<u64>,
}

/// A solver that goes back to its pool when it is dropped, even by a panic.
struct Borrowed<'a>(Solver, &'a Sender<Solver>);

impl Drop for Borrowed<'_> {
    fn drop(&mut self) {
        let fresh = self.0.sibling();
        let _ = self.1.send(std::mem::replace(&mut self.0, fresh));
    }
}

impl SolverPool {
    /// With a solver like `model` for each of the `threads`, or as many as fit under a cap on memory.
    pub fn new(question: Question, model: &Solver, threads: usize) -> Self {
        let (give_back, idle) = unbounded();
        let fitting = sys::address_limit()
            .map(|cap| (cap / SHARE_OF_CAP / Solver::MOST_BYTES as u64) as usize);
        for _ in 0..fitting.map_or(threads, |fitting| fitting.clamp(1, threads)) {
            let mut solver = model.sibling();
            if fitting.is_some_and(|fitting| fitting > 0) {
                solver.reserve_memory();
            }
            let _ = give_back.send(solver);
        }
        Self {
            question,
            idle,
            give_back,
            positions: AtomicU64::new(0),
            #[cfg(test)]
            panics_at_line: None,
        }
    }

    /// How many are done, whether or not their rows are written yet.
    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    /// Lets `work` have a solver for so many `positions`.
    pub fn with<T>(&self, positions: usize, work: impl FnOnce(&mut Solver) -> T) -> T {
        let solver = self.idle.recv().expect("the pool holds a sender of its own");
        let result = work(&mut Borrowed(solver, &self.give_back).0);
        self.positions.fetch_add(positions as u64, Relaxed);
        result
    }

    pub fn solve(
        &self,
        finding: Finding,
        record: Option<&Record>,
        criteria: &Criteria,
    ) -> Result<Finding, ReadError> {
        self.with(1, |solver| {
            #[cfg(test)]
            assert!(
                record.is_none_or(|record| Some(record.line) != self.panics_at_line),
                "planted"
            );
            appraise(finding, record, criteria, self.question, solver)
        })
    }
}
