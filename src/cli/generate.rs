//! `fourscan generate`: its flags, and writing each test board to a file.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::builder::RangedU64ValueParser;

use super::status::{Status, print};
use super::values::symbols;
use crate::board::{Board, Coord, Size, USUAL_CONNECT};
use crate::generate::{self, Recipe, TestBoard};
use crate::input::escape;
use crate::output::counted;
use crate::record::Symbol;

const MAX_SIDE: u64 = 1000;
const MAX_CONNECT: u64 = 20;

/// The largest side for `--legal`, which has to search for a game.
const MAX_LEGAL_SIDE: usize = 100;

const EXAMPLES: &str = "\
Examples:
  fourscan generate tests
  fourscan generate tests --rows 6 --cols 7 --legal --symbols .,R,Y";

/// Write test boards for programs that find a winner, each named for the slip that it catches
#[derive(clap::Args)]
#[command(before_help = EXAMPLES, help_template = super::help::TEMPLATE)]
pub struct GenerateArgs {
    /// The folder for the boards, which must be new or empty
    dir: PathBuf,

    /// The rows of every board [default: as many as columns, from 4 to 100]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_SIDE))]
    rows: Option<usize>,

    /// The columns of every board [default: as many as rows]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_SIDE))]
    cols: Option<usize>,

    /// How many in a row win
    #[arg(long, value_name = "K", default_value_t = USUAL_CONNECT, value_parser = RangedU64ValueParser::<usize>::new().range(2..=MAX_CONNECT))]
    connect: usize,

    /// The empty cell and the two discs
    #[arg(long, value_name = "EMPTY,A,B", default_value = ".,R,G", value_parser = spellings, allow_hyphen_values = true)]
    symbols: [String; 3],

    /// Write only boards that can be played, with the first disc beginning
    #[arg(long)]
    legal: bool,

    /// Another number gives other boards for the same slips
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// The three symbols as they were typed, since a program under test may mind their letter case.
fn spellings(text: &str) -> Result<[String; 3], String> {
    symbols(text)?;
    let mut spellings =
        text.split(',').map(|symbol| if symbol.trim().is_empty() { " " } else { symbol.trim() });
    Ok([(); 3].map(|()| spellings.next().unwrap_or_default().to_owned()))
}

pub fn run(args: &GenerateArgs) -> anyhow::Result<Status> {
    let GenerateArgs { ref dir, rows, cols, connect, legal, seed, .. } = *args;
    let size = rows.or(cols).zip(cols.or(rows)).map(|(rows, cols)| Size { rows, cols });
    if let Some(size) = size {
        let side = size.rows.max(size.cols);
        ensure!(connect <= side, "a line of {connect} does not fit on a {size} board");
        ensure!(
            !legal || side <= MAX_LEGAL_SIDE,
            "with --legal, the limit is {MAX_LEGAL_SIDE} rows or columns"
        );
    }
    let shown = escape::for_terminal(escape::path(dir));
    make_empty_folder(dir).with_context(|| format!("cannot write the tests to {shown}"))?;
    let mut count = 0;
    for test in generate::tests(&Recipe { size, connect, is_legal: legal, seed }) {
        let path = dir.join(file_name(&test, &args.symbols));
        File::create_new(&path)
            .and_then(|mut file| file.write_all(grid(&test.board, &args.symbols).as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?;
        count += 1;
    }
    print(format!("Wrote {} to {shown}\n", counted(count, "test")).as_bytes())
}

fn make_empty_folder(dir: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(dir)?;
    ensure!(fs::read_dir(dir)?.next().is_none(), "the folder is not empty");
    Ok(())
}

/// The test's name, and then its winner's disc if it has one, as in `vertical_top_left_r.txt`.
fn file_name(TestBoard { name, winner, .. }: &TestBoard, [_, discs @ ..]: &[String; 3]) -> String {
    let is_plain = |disc: &String| disc.bytes().all(|byte| byte.is_ascii_alphanumeric());
    match *winner {
        Some(winner) if discs.iter().all(is_plain) => {
            format!("{name}_{}.txt", discs[winner].to_lowercase())
        }
        Some(winner) => format!("{name}_{}.txt", ["first", "second"][winner]),
        None => format!("{name}.txt"),
    }
}

/// A line for each row. The cells are adjacent, unless one is spelt with several characters or is a blank.
fn grid(board: &Board, [empty, discs @ ..]: &[String; 3]) -> String {
    let is_one_mark = |symbol: &String| {
        symbol.chars().count() == 1 && Symbol::parse(symbol) != Some(Symbol::Blank)
    };
    let between = if is_one_mark(empty) && discs.iter().all(is_one_mark) { "" } else { "," };
    let Size { rows, cols } = board.size();
    let cell =
        |row, col| board.get(Coord { row, col }).map_or(empty, |player| &discs[player]).as_str();
    let line = |row| (0..cols).map(|col| cell(row, col)).collect::<Vec<_>>().join(between) + "\n";
    (0..rows).map(line).collect()
}
