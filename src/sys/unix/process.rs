//! This process's limits, streams and signals.

use std::ffi::c_int;
use std::fs::File;
use std::io;
use std::os::fd::AsFd;

use rustix::process::{Resource, Signal, getrlimit};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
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

/// Whether the terminal follows the escape codes that move its cursor.
pub fn understands_ansi() -> bool {
    true
}

/// Stops the process's job, as Ctrl-Z does, until the shell resumes it.
pub fn suspend() {
    let _ = rustix::process::kill_current_process_group(Signal::TSTP);
}

/// Calls `tidy` on a signal that asks the process to end, and then lets the signal end it.
pub fn watch_for_interrupt(tidy: impl Fn() + Send + 'static) {
    let stopping =
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|signal| !is_ignored(*signal));
    // With SIGXFSZ caught, passing the file size limit is a write error like a full disk.
    let Ok(mut signals) = Signals::new(stopping.chain([SIGXFSZ])) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        for signal in signals.forever().filter(|signal| *signal != SIGXFSZ) {
            tidy();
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
