//! Limits memory use by letting only one reader at a time hold something large.
//!
//! An audit reads many files at once, and any of them may have a huge line or board. Each batch of files gets a
//! budget. A reader that needs more than that blocks until the thread that writes the report reaches its batch and
//! calls [`MemoryBudget::grant`].

use std::sync::{Arc, OnceLock};

/// How many bytes a reader may hold without waiting. Clones share one grant.
#[derive(Clone)]
pub struct MemoryBudget {
    bytes: usize,
    /// Set once the limit has been lifted.
    turn: Arc<OnceLock<()>>,
}

impl MemoryBudget {
    pub fn new(bytes: usize) -> Self {
        Self { bytes, turn: Arc::default() }
    }

    /// Lifts the limit for good, and wakes any reader that is waiting.
    pub fn grant(&self) {
        let _ = self.turn.set(());
    }

    /// Returns at once if `bytes` is within the budget, and otherwise blocks until [`Self::grant`] is called.
    #[inline]
    pub fn reserve(&self, bytes: usize) {
        if bytes > self.bytes {
            self.turn.wait();
        }
    }
}
