//! The flags of `fourscan play`, and its entry point, which turns them into a console and a session.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Context;
use strum::VariantArray;
use terminal_size::{Width, terminal_size_of};

use super::console::{Console, Echo};
use super::load::{Loaded, load};
use super::seats::{Colour, Seats};
use super::session::{self, Setup};
use crate::board::storage::Nested;
use crate::board::{Board, USUAL_CONNECT};
use crate::cli::flags::ReadingFlags;
use crate::cli::help::ShortHelp;
use crate::cli::status::Status;
use crate::cli::values::{disc, one_of};
use crate::format::Options;
use crate::game::{Game, Rules};
use crate::output::Spacing;
use crate::record::Symbol;
use crate::solve::{Level, Variety};

const RULES_AND_COMMANDS: &str = "\
Each side is 1 to 19 cells, with (rows + 1) x columns at most 128. A line is from 2 to the longer side.
At the prompt, type a column's number, or hint, undo, review, load, new, level NAME, save FILE, help or quit.";

const EXAMPLES: &str = "\
Examples:
  fourscan play --disk yellow --level hard
  fourscan play --two-player --rows 7 --cols 9 --connect 5
  fourscan play --load game.txt";

const COMMON_FLAGS: &[&str] =
    &["disk", "level", "two-player", "seed", "rows", "cols", "connect", "load"];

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

    /// How well the computer plays [default: medium]
    #[arg(long, ignore_case = true, value_parser = one_of(Level::VARIANTS.iter().map(|level| (level.to_string(), *level))))]
    level: Option<Level>,

    /// Two people take turns, with no computer
    #[arg(long)]
    two_player: bool,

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
    #[arg(long, value_name = "SYMBOL", value_parser = disc, allow_negative_numbers = true, requires = "load", help_heading = "Reading")]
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
    let loaded = args
        .load
        .as_ref()
        .or(args.position.as_ref())
        .map(|path| load(path, &options, args.first))
        .transpose()?;
    let (game, saved, note) = match loaded {
        Some(Loaded::Saved(saved)) => (saved.game().clone(), Some(saved), None),
        Some(Loaded::Other(game, note)) => (game, None, note),
        None => {
            let rules = Rules::new(options.assumed_size(), connect.unwrap_or(USUAL_CONNECT))?;
            (Game::new(rules), None, None)
        }
    };
    let (output, is_typed) = (anstream::stdout().lock(), io::stdin().is_terminal());
    let is_coloured = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let setup = Setup {
        rules: game.rules(),
        opening: game.moves().collect(),
        seats: args
            .two_player
            .then_some(Seats::TwoPlayers)
            .or(args.disk.map(Seats::Against))
            .or(saved.as_ref().map(|saved| saved.seats)),
        level: args.level.or(saved.map(|saved| saved.level)).unwrap_or_default(),
        seed: args.seed.unwrap_or_else(|| RandomState::new().hash_one(0)),
        variety: if args.seed.is_some() { Variety::Repeatable } else { Variety::Varied },
        spacing: if output.is_terminal() || is_coloured { Spacing::Roomy } else { Spacing::Tight },
    };
    let echo = match (is_typed, output.is_terminal()) {
        (true, true) => Echo::Nothing,
        (true, false) => Echo::LineEnd,
        (false, _) => Echo::Answer,
    };
    let width = terminal_size_of(io::stdout()).map(|(Width(width), _)| width.into());
    let mut console = Console { input: io::stdin().lock(), output, echo, width };
    note.into_iter().try_for_each(|note| console.say_wrapped(note))?;
    match args.layout {
        StorageLayout::Flat => session::run::<Board>(&mut console, &setup),
        StorageLayout::Nested => session::run::<Nested>(&mut console, &setup),
    }
    .context("the game cannot go on")?;
    Ok(Status::Success)
}
