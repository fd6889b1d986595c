//! The flags of `fourscan play`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Context;

use super::console::{Console, Echo};
use super::saved::SavedGame;
use super::seats::{Disk, Seats};
use super::sitting::{self, Setup};
use crate::board::storage::Nested;
use crate::board::{Board, Size, USUAL_CONNECT};
use crate::cli::flags::one_of;
use crate::cli::status::Status;
use crate::game::Rules;
use crate::output::Spacing;
use crate::solve::Level;

const AFTER_HELP: &str = "\
Each side is 1 to 19 cells, with (rows + 1) x columns at most 128. A line is from 2 to the longer side.
At the prompt, type a column's number, or hint, undo, save FILE, help or quit.

Examples:
  fourscan play --disk yellow --level hard
  fourscan play --two-player --rows 7 --cols 9 --connect 5
  fourscan play --load game.txt";

/// Play Connect Four in the console
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Your colour; red starts [default: ask]
    #[arg(long, ignore_case = true)]
    disk: Option<Disk>,

    /// How well the computer plays [default: medium]
    #[arg(long, ignore_case = true, value_parser = one_of(Level::ALL.map(|level| (level.name(), level))))]
    level: Option<Level>,

    /// Two people take turns, with no computer
    #[arg(long)]
    two_player: bool,

    /// How the board is stored; the game is the same
    #[arg(long, default_value = "1d")]
    layout: Layout,

    /// Make the computer's random moves repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The board's height
    #[arg(long, value_name = "N", default_value_t = Size::STANDARD.rows)]
    rows: usize,

    /// The board's width
    #[arg(long, value_name = "N", default_value_t = Size::STANDARD.cols)]
    cols: usize,

    /// How many in a row win
    #[arg(long, value_name = "K", default_value_t = USUAL_CONNECT)]
    connect: usize,

    /// Resume a saved game, with its players and level unless flags change them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rows", "cols", "connect"])]
    load: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Layout {
    /// One flat array
    #[value(name = "1d")]
    Flat,
    /// Nested rows
    #[value(name = "2d")]
    Nested,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let saved = args.load.as_deref().map(SavedGame::load).transpose()?;
    let (output, is_typed) = (anstream::stdout().lock(), io::stdin().is_terminal());
    let is_coloured = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let setup = Setup {
        rules: match &saved {
            Some(saved) => saved.game().rules(),
            None => Rules::new(Size { rows: args.rows, cols: args.cols }, args.connect)?,
        },
        opening: saved.iter().flat_map(|saved| saved.game().moves()).collect(),
        seats: args
            .two_player
            .then_some(Seats::TwoPlayers)
            .or(args.disk.map(Seats::Against))
            .or(saved.as_ref().map(|saved| saved.seats)),
        level: args.level.or(saved.map(|saved| saved.level)).unwrap_or_default(),
        seed: args.seed.unwrap_or_else(|| RandomState::new().hash_one(0)),
        spacing: if output.is_terminal() || is_coloured { Spacing::Roomy } else { Spacing::Tight },
    };
    let echo = match (is_typed, output.is_terminal()) {
        (true, true) => Echo::Nothing,
        (true, false) => Echo::LineEnd,
        (false, _) => Echo::Answer,
    };
    let mut console = Console { input: io::stdin().lock(), output, echo };
    match args.layout {
        Layout::Flat => sitting::run::<Board>(&mut console, &setup),
        Layout::Nested => sitting::run::<Nested>(&mut console, &setup),
    }
    .context("the game cannot go on")?;
    Ok(Status::Success)
}
