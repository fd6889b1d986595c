//! Tidies up when the process is told to stop, as by Ctrl-C.

use std::sync::{Mutex, PoisonError};

use super::platform::process::watch_for_interrupt;

static TIDIERS: Mutex<Vec<fn()>> = Mutex::new(Vec::new());

/// Has `tidy` called, on another thread, before an interrupt ends the process.
pub fn on_interrupt(tidy: fn()) {
    let lock = || TIDIERS.lock().unwrap_or_else(PoisonError::into_inner);
    let mut tidiers = lock();
    if tidiers.is_empty() {
        watch_for_interrupt(move || lock().iter().for_each(|tidy| tidy()));
    }
    tidiers.push(tidy);
}
