//! How a command ends: its output, its error message and its exit status.

use std::io::Write;

use anstyle::AnsiColor;
use anyhow::Context;

use crate::input::escape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    /// A board could not be read, or failed a check.
    BoardFailed = 1,
    /// The command could not do its job.
    Fatal = 2,
    /// Ctrl-C was pressed, as a shell reports it.
    Interrupted = 130,
}

pub fn print(bytes: &[u8]) -> anyhow::Result<Status> {
    let mut stdout = anstream::stdout().lock();
    stdout
        .write_all(bytes)
        .and_then(|()| stdout.flush())
        .context("cannot write to standard output")?;
    Ok(Status::Success)
}

pub fn complain(message: &str) {
    let style = AnsiColor::Red.on_default().bold();
    // If standard error is closed, there is no way to report that.
    let _ = writeln!(
        anstream::stderr(),
        "{style}error:{style:#} {}",
        escape::for_terminal(message.into())
    );
}
