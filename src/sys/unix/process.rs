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

/// In bytes, as `ulimit -v` sets it.
pub fn address_limit() -> Option<u64> {
    getrlimit(Resource::As).current
}

/// A standard stream, without its buffer.
pub fn duplicate(stream: impl AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

/// Calls `tidy` when the process is asked to stop, and holds what that gives until it has.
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

/// A shell has its background jobs ignore SIGINT, and a handler would undo that.
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in that local.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}
