//! The command line: flags become a configuration once, and results become an exit status.

mod audit;
mod flags;
mod play;
mod progress;
mod show;
mod summary;

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::Context;
use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use crate::escape;

/// Audits Connect Four boards into a CSV report, and plays the game
#[derive(Parser)]
#[command(name = "fourscan", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to use colour; auto honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value_t, display_order = 1000)]
    color: ColorChoice,
}

const EXAMPLES: &str = "\
Examples:
  fourscan audit boards -o report.csv
  fourscan show boards/final.txt --legal
  fourscan play --level hard";

#[derive(Subcommand)]
enum Command {
    Audit(audit::Args),
    Show(show::Args),
    Play(play::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell to print it for
        shell: clap_complete::Shell,
    },
    /// Print a man page
    Man {
        /// The command to print it for, rather than for fourscan as a whole
        #[arg(value_parser = ["audit", "show", "play"])]
        command: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Success = 0,
    /// A board could not be read, or failed a check.
    BoardFailed = 1,
    /// The command could not do its job.
    Fatal = 2,
}

/// Runs the `fourscan` command with this process's arguments and standard streams.
///
/// It is meant to be all of `main`: it may install signal handlers, and after a failure it leaves
/// threads for the end of the process to stop.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    match cli.color {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
    let result = match cli.command {
        Command::Audit(args) => audit::run(args),
        Command::Show(args) => show::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "fourscan", &mut script);
            print(&script)
        }
        Command::Man { command } => man_page(command.as_deref()).and_then(|page| print(&page)),
    };
    let status = result.unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Status::Success;
        }
        complain(&format!("{error:#}"));
        Status::Fatal
    });
    ExitCode::from(status as u8)
}

fn man_page(name: Option<&str>) -> anyhow::Result<Vec<u8>> {
    let mut whole = Cli::command().disable_help_subcommand(true);
    whole.build();
    let command = name.and_then(|name| whole.find_subcommand(name)).unwrap_or(&whole);
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone())
        .source(concat!("fourscan ", env!("CARGO_PKG_VERSION")))
        .render(&mut page)?;
    Ok(page)
}

fn print(bytes: &[u8]) -> anyhow::Result<Status> {
    let mut stdout = anstream::stdout().lock();
    stdout
        .write_all(bytes)
        .and_then(|()| stdout.flush())
        .context("cannot write to standard output")?;
    Ok(Status::Success)
}

fn complain(message: &str) {
    let style = AnsiColor::Red.on_default().bold();
    // With standard error gone, there is nobody left to tell.
    let _ = writeln!(
        anstream::stderr(),
        "{style}error:{style:#} {}",
        escape::for_terminal(message.into())
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_are_consistent() {
        Cli::command().debug_assert();
    }
}
