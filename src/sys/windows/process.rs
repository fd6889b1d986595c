//! This process's limits, streams and signals.

use std::fs::File;
use std::io;
use std::os::windows::io::AsHandle;

/// The status of a process that Ctrl-C has ended.
const CONTROL_C_EXIT: u32 = 0xc000_013a;

pub fn most_open_files() -> usize {
    usize::MAX
}

pub fn address_limit() -> Option<u64> {
    None
}

pub fn duplicate(stream: impl AsHandle) -> io::Result<File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}

pub fn understands_ansi() -> bool {
    crossterm::ansi_support::supports_ansi()
}

/// Windows has no job control.
pub fn suspend() {}

pub fn watch_for_interrupt(tidy: impl Fn() + Send + 'static) {
    let _ = ctrlc::set_handler(move || {
        tidy();
        std::process::exit(CONTROL_C_EXIT.cast_signed());
    });
}
