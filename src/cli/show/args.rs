//! The flags of `fourscan show`.

use std::path::PathBuf;

use crate::cli::flags::BoardFlags;
use crate::cli::help::ShortHelp;

const EXAMPLES: &str = "\
Examples:
  fourscan show final.txt
  fourscan show games.csv --board 17 --legal
  fourscan show puzzle.txt --solve=exact
  fourscan show submissions --flagged
  fourscan show match.log --games";

const COMMON_FLAGS: &[&str] =
    &["board", "flagged", "connect", "symbols", "field", "legal", "games", "solve"];

/// Draw boards as they were understood, with their verdicts
#[derive(clap::Args)]
#[command(short_help(EXAMPLES, COMMON_FLAGS), after_long_help = "")]
pub struct ShowArgs {
    /// Files of boards, folders, - for standard input, or a position such as 4453
    #[arg(value_name = "PATH", required = true)]
    pub(super) paths: Vec<PathBuf>,

    /// Which of each file's boards, from 1; with --games, the game that has it [default: the first]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), conflicts_with_all = ["last", "flagged"])]
    pub(super) board: Option<u64>,

    /// Show every board with an error, a conflict or a problem
    #[arg(long)]
    pub(super) flagged: bool,

    /// Follow the symbolic links that are found in folders
    #[arg(short = 'L', long)]
    pub(super) follow: bool,

    #[command(flatten)]
    pub(super) boards: BoardFlags,
}
