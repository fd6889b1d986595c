//! Choosing and running a command.

use std::io;
use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use super::status::{Status, complain, print};
use super::{audit, generate, help, play, review, show};

/// Audits Connect Four boards into a CSV report, and plays the game
#[derive(Parser)]
#[command(name = "fourscan", version, max_term_width = 100, help_template = help::TEMPLATE, before_help = EXAMPLES)]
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
    Audit(audit::AuditArgs),
    Review(review::ReviewArgs),
    Show(show::ShowArgs),
    Generate(generate::GenerateArgs),
    Play(play::PlayArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell to print it for
        shell: clap_complete::Shell,
    },
    /// Print a man page
    Man {
        /// The command to print it for, rather than for fourscan as a whole
        #[arg(value_parser = ["audit", "review", "show", "generate", "play"])]
        command: Option<String>,
    },
}

/// Runs the `fourscan` command with this process's arguments and standard streams.
///
/// It is meant to be all of `main`: it may install signal handlers, and after a failure it leaves
/// threads for the end of the process to stop.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     fourscan::run()
/// }
/// ```
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    match cli.color {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
    let result = match cli.command {
        Command::Audit(args) => audit::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Generate(args) => generate::run(&args),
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
    // A man page has only the text that follows the flags, so the examples join that.
    let extra = [command.get_before_help(), command.get_after_long_help()];
    let extra: Vec<_> = extra.into_iter().flatten().map(ToString::to_string).collect();
    // A flag that `-h` leaves out would be listed with no description.
    let command = command.clone().mut_args(|arg| arg.hide_short_help(false));
    let mut page = Vec::new();
    clap_mangen::Man::new(command.after_long_help(extra.join("\n\n")))
        .source(concat!("fourscan ", env!("CARGO_PKG_VERSION")))
        .render(&mut page)?;
    Ok(page)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_are_consistent() {
        Cli::command().debug_assert();
    }
}
