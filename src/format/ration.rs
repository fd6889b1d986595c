//! Keeping the threads of an audit from all holding something large at once.

use std::sync::{Arc, OnceLock};

/// What one reader may hold at any time. For more it waits for its turn, which only one reader has at a time.
#[derive(Clone)]
pub struct Ration {
    bytes: usize,
    turn: Arc<OnceLock<()>>,
}

impl Ration {
    pub fn new(bytes: usize) -> Self {
        Self { bytes, turn: Arc::default() }
    }

    pub fn give_turn(&self) {
        let _ = self.turn.set(());
    }

    /// Returns once so many `bytes` may be held.
    #[inline]
    pub fn ask(&self, bytes: usize) {
        if bytes > self.bytes {
            self.turn.wait();
        }
    }
}
