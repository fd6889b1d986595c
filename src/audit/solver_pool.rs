//! A pool of solvers that the threads of a run borrow one at a time, so that their large tables are reused and their
//! total memory is bounded.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam_channel::{Receiver, Sender, unbounded};

use crate::record::{Criteria, Finding, ReadError, Record, SolveRequest, appraise};
use crate::solve::Solver;
use crate::sys;

/// Under a cap on address space, the solvers get the cap divided by this. Threads and their heaps need the rest.
const CAP_DIVISOR: u64 = 3;

pub struct SolverPool {
    pub request: SolveRequest,
    /// The solvers that are not in use. A thread that finds none waits.
    idle: Receiver<Solver>,
    give_back: Sender<Solver>,
    positions: AtomicU64,
    /// Lets a test panic in the middle of solving.
    #[cfg(feature = "internals")]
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
    /// Makes a solver with the settings of `model` for each of the `threads`, or as many as fit under a cap on memory.
    pub fn new(request: SolveRequest, model: &Solver, threads: usize) -> Self {
        let (give_back, idle) = unbounded();
        let fitting =
            sys::address_limit().map(|cap| (cap / CAP_DIVISOR / Solver::MAX_BYTES as u64) as usize);
        for _ in 0..fitting.map_or(threads, |fitting| fitting.clamp(1, threads)) {
            let mut solver = model.sibling();
            if fitting.is_some_and(|fitting| fitting > 0) {
                solver.reserve_memory();
            }
            let _ = give_back.send(solver);
        }
        Self {
            request,
            idle,
            give_back,
            positions: AtomicU64::new(0),
            #[cfg(feature = "internals")]
            panics_at_line: None,
        }
    }

    /// How many positions have been solved, whether or not their rows are written yet.
    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    /// Calls `work` with a solver, waiting for one if need be, and then adds `positions` to the count of those solved.
    pub fn with<T>(&self, positions: usize, work: impl FnOnce(&mut Solver) -> T) -> T {
        let solver = self.idle.recv().expect("the pool holds a sender of its own");
        let result = work(&mut Borrowed(solver, &self.give_back).0);
        self.positions.fetch_add(positions as u64, Relaxed);
        result
    }

    /// Solves the board of `record`, and returns `finding` with the solution added.
    pub fn solve(
        &self,
        finding: Finding,
        record: Option<&Record>,
        criteria: &Criteria,
    ) -> Result<Finding, ReadError> {
        self.with(1, |solver| {
            #[cfg(feature = "internals")]
            assert!(
                record.is_none_or(|record| Some(record.line) != self.panics_at_line),
                "planted"
            );
            appraise(finding, record, criteria, self.request, solver)
        })
    }
}
