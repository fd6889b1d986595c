//! Keeping the threads of an audit from all holding something large at once.

use std::sync::{Arc, OnceLock};

/// What one reader may hold at any time. For more it waits for its turn, which only one reader has at a time.
#[derive(Clone)]
pub struct MemoryBudget {
    bytes: usize,
    turn: Arc<OnceLock<()>>,
}

impl MemoryBudget {
    pub fn new(bytes: usize) -> Self {
        Self { bytes, turn: Arc::default() }
    }

    pub fn grant(&self) {
        let _ = self.turn.set(());
    }

    /// Returns once so many `bytes` may be held.
    #[inline]
    pub fn reserve(&self, bytes: usize) {
        if bytes > self.bytes {
            self.turn.wait();
        }
    }
}
