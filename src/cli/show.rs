//! `fourscan show`

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use terminal_size::{Height, Width, terminal_size_of};

use super::flags::BoardFlags;
use super::{Status, complain, print};
use crate::board::Size;
use crate::escape;
use crate::finding::Finding;
use crate::format::Boards;
use crate::show::Exhibit;
use crate::source::{Input, decode};
use crate::walk::STDIN;

/// The room that a drawing gets when it does not go to a terminal.
const PAGE: Size = Size { rows: 50, cols: 120 };

const EXAMPLES: &str = "\
Examples:
  fourscan show final.txt
  fourscan show games.csv --board 17 --legal";

/// Draw one board as it was understood, with its verdict
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file of boards, or - for standard input
    file: PathBuf,

    /// Which of the file's boards, from 1 [default: the first]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), conflicts_with = "last")]
    board: Option<u64>,

    #[command(flatten)]
    boards: BoardFlags,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (options, criteria) = args.boards.resolve()?;
    let name = escape::for_terminal(escape::path(&args.file));
    ensure!(!args.file.is_dir(), "{name} is a folder; show takes one file");
    let file: Box<dyn Read + Send> = match args.file == Path::new(STDIN) {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(&args.file).with_context(|| format!("cannot open {name}"))?),
    };

    let mut boards = Boards::new(decode(Input::stream(file)).text, &options);
    let mut passed = 0;
    let mut records = boards.by_ref().inspect(|_| passed += 1);
    let Some(record) = records.find(|record| {
        args.board.is_none() || record.number.is_none() || record.number == args.board
    }) else {
        bail!("there is no board {}: {name} has only {passed}", args.board.unwrap_or(1));
    };
    let more = if args.board.is_none() && boards.next().is_some() {
        " (--board shows the others)"
    } else {
        ""
    };
    match record.reading.and_then(|entry| Ok((Finding::of_entry(&entry, &criteria)?, entry))) {
        Ok((finding, entry)) => {
            let exhibit = Exhibit {
                entry: &entry,
                finding: &finding,
                format: boards.format(),
                screen: screen(),
            };
            print(
                format!(
                    "{name}, board {}, line {}{more}\n\n{exhibit}",
                    record.number.unwrap_or(1),
                    entry.line
                )
                .as_bytes(),
            )
        }
        Err(error) => {
            complain(&format!("{name}: {error}"));
            Ok(Status::BoardFailed)
        }
    }
}

fn screen() -> Size {
    terminal_size_of(io::stdout())
        .map_or(PAGE, |(Width(cols), Height(rows))| Size { rows: rows.into(), cols: cols.into() })
}
