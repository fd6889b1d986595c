//! Counts the busy cores among solvers that run side by side, so that a solver with a hard position can start extra
//! threads on the cores that the others leave idle.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A shared count of cores. It only keeps the count, and neither starts nor pins threads.
#[derive(Debug)]
pub struct Cores {
    total: usize,
    busy: AtomicUsize,
}

/// A guard for `count` cores, which count as busy until it is dropped.
pub struct Loan<'a> {
    cores: &'a Cores,
    count: usize,
}

impl Cores {
    pub fn new(total: usize) -> Self {
        Self { total, busy: AtomicUsize::new(0) }
    }

    /// Marks the caller's own core as busy. It never waits, even if all cores are busy, because borrowed cores are
    /// given back after one round of a search.
    pub fn occupy(&self) -> Loan<'_> {
        self.busy.fetch_add(1, Relaxed);
        Loan { cores: self, count: 1 }
    }

    /// Marks up to `most` idle cores as busy. The loan may hold none.
    pub fn borrow(&self, most: usize) -> Loan<'_> {
        let idle = |busy| self.total.saturating_sub(busy).min(most);
        let busy = self.busy.update(Relaxed, Relaxed, |busy| busy + idle(busy));
        Loan { cores: self, count: idle(busy) }
    }
}

impl Loan<'_> {
    pub fn count(&self) -> usize {
        self.count
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.cores.busy.fetch_sub(self.count, Relaxed);
    }
}
