//! `fourscan show`

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use terminal_size::{Height, Width, terminal_size_of};

use super::flags::BoardFlags;
use super::status::{Status, complain, print};
use super::wording::wording;
use crate::board::Size;
use crate::format::{Text, settings_that_repeat};
use crate::input::walk::STDIN;
use crate::input::{Records, decode, escape};
use crate::output::Explanation;
use crate::record::{Format, Judge};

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

    let mut text = decode(Text::stream(file));
    let flags = args.boards.repeating(&settings_that_repeat(&mut text, &options));
    let mut records = Records::new(text, &options);
    let mut number = 0;
    let mut numbered = records.by_ref().inspect(|_| number += 1).zip(1..);
    let chosen = match args.board {
        _ if options.last => numbered.last(),
        Some(wanted) => numbered.find(|(record, number)| {
            *number == wanted || record.as_ref().is_err_and(|error| error.board_line.is_none())
        }),
        None => numbered.next(),
    };
    let Some((record, _)) = chosen else {
        bail!("there is no board {}: {name} has only {number}", args.board.unwrap_or(1));
    };
    let more = if args.board.is_none() && records.next().is_some() {
        " (--board shows the others)"
    } else {
        ""
    };
    match record.and_then(|record| Ok((Judge::new(&criteria).judge_record(&record)?, record))) {
        Ok((finding, record)) => {
            let format = records.format().unwrap_or(Format::Grid);
            let explanation =
                Explanation { record: &record, finding: &finding, format, screen: screen() };
            print(
                format!(
                    "{name}, board {number}, line {}{more}\n\n{explanation}Flags: {flags}\n",
                    record.line
                )
                .as_bytes(),
            )
        }
        Err(error) => {
            complain(&format!("{name}: {}", wording(&error)));
            Ok(Status::BoardFailed)
        }
    }
}

fn screen() -> Size {
    terminal_size_of(io::stdout())
        .map_or(PAGE, |(Width(cols), Height(rows))| Size { rows: rows.into(), cols: cols.into() })
}
