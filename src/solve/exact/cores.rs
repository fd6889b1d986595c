//! Sharing cores among solvers, so that those which one leaves idle go to another's position.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Debug)]
pub struct Cores {
    total: usize,
    busy: AtomicUsize,
}

/// Cores that count as busy until this is dropped.
pub struct Loan<'a> {
    cores: &'a Cores,
    count: usize,
}

impl Cores {
    pub fn new(total: usize) -> Self {
        Self { total, busy: AtomicUsize::new(0) }
    }

    /// The caller's own core. It never waits, since other loans end within one turn of a search.
    pub fn occupy(&self) -> Loan<'_> {
        self.busy.fetch_add(1, Relaxed);
        Loan { cores: self, count: 1 }
    }

    /// The idle cores, up to `most`.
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
