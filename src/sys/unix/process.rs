//! This process's limits, streams and signals.

use std::ffi::c_int;
use std::fs::File;
use std::io;
use std::os::fd::AsFd;

use rustix::process::{Resource, getrlimit};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

pub fn most_open_files() -> usize {
    getrlimit(Resource::Nofile).current.map_or(usize::MAX, |limit| limit as usize)
}

/// The cap on this process's address space in bytes, as `ulimit -v` sets it, or `None` if there is none.
pub fn address_limit() -> Option<u64> {
    getrlimit(Resource::As).current
}

/// Duplicates a standard stream as a `File`, which bypasses the standard library's buffer.
pub fn duplicate(stream: impl AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

/// Calls `tidy` on SIGINT or SIGTERM, and then lets the signal end the process. The value that `tidy` returns, such as
/// a lock guard, is held until the process has ended.
pub fn on_interrupt<T: 'static>(tidy: fn() -> T) {
    let stopping = [SIGINT, SIGTERM].into_iter().filter(|signal| !is_ignored(*signal));
    // With SIGXFSZ caught, passing the file size limit is a write error like a full disk.
    let Ok(mut signals) = Signals::new(stopping.chain([SIGXFSZ])) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        for signal in signals.forever().filter(|signal| *signal != SIGXFSZ) {
            let _held = tidy();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// Whether `signal` is ignored. A shell has its background jobs ignore SIGINT, and a handler would undo that.
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in that local.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}
