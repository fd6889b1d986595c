//! The flags of `fourscan play`, and its entry point, which chooses the view.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Context;
use strum::VariantArray;

use super::load::load;
use super::seats::{Colour, Seats};
use super::session::Setup;
use super::{screen, transcript};
use crate::board::storage::{Nested, Storage};
use crate::board::{Board, USUAL_CONNECT};
use crate::cli::flags::ReadingFlags;
use crate::cli::help::ShortHelp;
use crate::cli::status::Status;
use crate::cli::values::one_of;
use crate::format::Options;
use crate::game::{Game, Rules};
use crate::record::Symbol;
use crate::solve::{Level, Variety};
use crate::sys;

const RULES_AND_COMMANDS: &str = "\
Each side is 1 to 19 cells, with (rows + 1) x columns at most 128. A line is from 2 to the longer side.
On a terminal, press ? for the keys.
At the prompt, type a column's number, or hint, undo, review, load, new, level NAME, save FILE, help or quit.";

const EXAMPLES: &str = "\
Examples:
  fourscan play --disk yellow --level hard
  fourscan play --two-player --rows 7 --cols 9 --connect 5
  fourscan play --load game.txt";

const COMMON_FLAGS: &[&str] =
    &["disk", "level", "two-player", "seed", "rows", "cols", "connect", "load", "plain"];

/// Play Connect Four in the console
#[derive(clap::Args)]
#[command(short_help(EXAMPLES, COMMON_FLAGS), after_long_help = RULES_AND_COMMANDS)]
#[command(mut_group("ReadingFlags", |group| group.requires("load")))]
pub struct PlayArgs {
    /// Moves to start from, with columns from 1, as in 4453; or a link that ends in pos= and such moves
    #[arg(conflicts_with = "load")]
    position: Option<PathBuf>,

    /// Your colour; red starts [default: ask]
    #[arg(long, ignore_case = true)]
    disk: Option<Colour>,

    /// How well the computer plays [default: ask, or medium at the prompt]
    #[arg(long, ignore_case = true, value_parser = one_of(Level::VARIANTS.iter().map(|level| (level.to_string(), *level))))]
    level: Option<Level>,

    /// Two people take turns, with no computer
    #[arg(long)]
    two_player: bool,

    /// Print a prompt and a new board for each move, as in a pipe, rather than draw one board in place
    #[arg(long)]
    plain: bool,

    /// How the board is stored; the game is the same
    #[arg(long, default_value = "1d")]
    layout: StorageLayout,

    /// Make the computer's random moves repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The board's height [default: 6]
    #[arg(long, value_name = "N")]
    rows: Option<usize>,

    /// The board's width [default: 7]
    #[arg(long, value_name = "N")]
    cols: Option<usize>,

    /// How many in a row win [default: 4]
    #[arg(long, value_name = "K")]
    connect: Option<usize>,

    /// Go on from a saved game, or from any one board or move list that audit reads
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,

    /// The loaded board's disc that moved first, and so plays red
    #[arg(long, value_name = "SYMBOL", value_parser = Symbol::parse_disc, allow_negative_numbers = true, requires = "load", help_heading = "Reading")]
    first: Option<Symbol>,

    #[command(flatten)]
    reading: ReadingFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StorageLayout {
    /// One flat array
    #[value(name = "1d")]
    Flat,
    /// Nested rows
    #[value(name = "2d")]
    Nested,
}

pub fn run(args: &PlayArgs) -> anyhow::Result<Status> {
    let PlayArgs { rows, cols, connect, .. } = *args;
    let options = Options { rows, cols, connect, ..args.reading.options() };
    let start = match args.load.as_ref().or(args.position.as_ref()) {
        Some(path) => load(path, &options, args.first)?,
        None => {
            Game::new(Rules::new(options.assumed_size(), connect.unwrap_or(USUAL_CONNECT))?).into()
        }
    };
    let (saved_seats, saved_level) = start.settings.unzip();
    let seats = args.two_player.then_some(Seats::TwoPlayers).or(args.disk.map(Seats::Against));
    let setup = Setup {
        start,
        seats: seats.or(saved_seats),
        level: args.level.or(saved_level),
        seed: args.seed.unwrap_or_else(|| RandomState::new().hash_one(0)),
        variety: if args.seed.is_some() { Variety::Repeatable } else { Variety::Varied },
    };
    match args.layout {
        StorageLayout::Flat => play::<Board>(&setup, args.plain),
        StorageLayout::Nested => play::<Nested>(&setup, args.plain),
    }
    .context("the game cannot go on")
}

fn play<S: Storage>(setup: &Setup, is_plain: bool) -> io::Result<Status> {
    let is_coloured = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if is_plain || !is_terminal || is_dumb || !sys::understands_ansi() {
        transcript::run::<S>(setup, is_coloured).map(|()| Status::Success)
    } else {
        screen::run::<S>(setup, is_coloured)
    }
}
