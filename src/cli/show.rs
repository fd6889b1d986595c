//! `fourscan show`: draws boards as they were understood or, with `--games`, whole games step by step.

use std::fmt::{self, Write};
use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use terminal_size::{Height, Width, terminal_size_of};

use super::flags::{BoardFlags, all_threads};
use super::help::ShortHelp;
use super::paths;
use super::status::{Status, complain, print};
use super::wording::wording;
use crate::audit::SolverPool;
use crate::board::{Board, Coord, Size};
use crate::format::Options;
use crate::input::walk::{self, Selection};
use crate::input::{Decoded, MapPolicy, ReadBuffer, Records, decode, escape};
use crate::output::{Drawing, Explanation, Highlight, Spacing, View};
use crate::record::games::{self, GameRun};
use crate::record::{
    Criteria, ErrorKind, Finding, Format, Judge, MoveDetail, PartName, ReadError, Reading, Record,
    Symbol,
};
use crate::sys;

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

/// The most boards of one game that are kept to step through.
const MAX_STEPS: usize = 1000;

/// A board or a game, with its number and the boards that led to it.
pub struct Item {
    pub result: Result<Record, ReadError>,
    pub number: u64,
    pub earlier: Vec<Record>,
    pub source: Source,
}

/// Where a board was read, and how. The sheets of one workbook may differ in format.
#[derive(Clone)]
pub struct Source {
    pub part: Option<PartName>,
    pub format: Format,
}

impl Source {
    /// For the record that `records` gave last.
    fn of(records: &Records<'_>) -> Self {
        Self {
            part: records.part_name().cloned(),
            format: records.read_as().map_or(Format::Grid, |read_as| read_as.format),
        }
    }
}

pub fn items(mut records: Records<'_>, as_games: bool) -> impl Iterator<Item = Item> {
    let (mut number, mut open, mut kept) = (0, None, Vec::new());
    let mut latest = Source::of(&records);
    std::iter::from_fn(move || {
        let mut ended = None;
        let mut earlier = Vec::new();
        let mut source = latest.clone();
        while ended.is_none() {
            // A game ends with the board before the one that is read now.
            source = latest.clone();
            let Some(result) = records.next() else {
                (ended, earlier) = (Some(open.take()?), std::mem::take(&mut kept));
                break;
            };
            (number, latest) = (number + 1, Source::of(&records));
            if !as_games {
                return Some(Item { result, number, earlier, source: latest.clone() });
            }
            let step = result.as_ref().ok().cloned();
            games::append(&mut open, GameRun::of(result.into(), number), |run| ended = Some(run));
            if ended.is_some() {
                earlier = std::mem::take(&mut kept);
            }
            kept.extend(step.filter(|_| kept.len() < MAX_STEPS));
        }
        earlier.pop();
        let (reading, number) = ended?.finish();
        Some(Item { result: Reading::into_record(reading)?, number, earlier, source })
    })
}

/// The room that a drawing gets when it does not go to a terminal.
const PAGE: Size = Size { rows: 50, cols: 120 };

pub fn run(args: &ShowArgs) -> anyhow::Result<Status> {
    let (mut options, criteria) = args.boards.resolve()?;
    let paths = sys::expand_wildcards(&args.paths);
    let has_positions = paths::expect_positions(&paths, &mut options)?;
    paths::check(paths.iter().filter(|_| !has_positions))?;
    let solvers = args.boards.solvers(MoveDetail::Each, all_threads());
    let mut viewer = Viewer {
        args,
        options: &options,
        criteria: &criteria,
        solvers,
        status: Status::Success,
        shown: 0,
    };
    let (selection, mut buffer) = (
        Selection { paths, has_positions, follow: args.follow, ..Selection::default() },
        ReadBuffer::default(),
    );
    let (mut files, mut failure) = (0, None);
    walk::walk(&selection, 0, |found| {
        let name = escape::for_terminal(escape::path(&found.path));
        files += 1;
        match found.read(MapPolicy::Never, &mut buffer, |source| {
            viewer.file(&name, decode(source.bytes(), &options, None))
        }) {
            Ok(result) => failure = result.err(),
            Err(error) => viewer.refuse(&name, &error),
        }
        if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    failure.map_or(Ok(()), Err)?;
    ensure!(files > 0, "there is no file in that folder");
    if viewer.shown == 0 && viewer.status == Status::Success {
        print(b"Nothing is flagged.\n")?;
    }
    Ok(viewer.status)
}

struct Viewer<'a> {
    args: &'a ShowArgs,
    options: &'a Options,
    criteria: &'a Criteria,
    solvers: Option<SolverPool>,
    status: Status,
    shown: usize,
}

impl Viewer<'_> {
    /// Shows the boards of one file that the flags ask for.
    fn file(&mut self, name: &str, file: Decoded<'_>) -> anyhow::Result<()> {
        let mut records = Records::new(file, self.options);
        let (settings, first_part) = (records.settings_that_repeat(), records.part_name().cloned());
        // The settings were found for the first part only.
        let flags = |item: &Item| {
            let settings = if item.source.part == first_part { &settings[..] } else { &[] };
            self.args.boards.repeating(settings)
        };
        let mut items = items(records, self.options.games);
        if self.args.flagged && !self.options.last {
            return items.try_for_each(|item| self.show(name, &flags(&item), item, ""));
        }
        let mut count = 0;
        let is_wanted = |item: &Item| {
            count = item.number;
            self.args.board.is_none_or(|wanted| item.number >= wanted)
                || item.result.as_ref().is_err_and(|error| error.board_line.is_none())
        };
        let chosen = if self.options.last { items.by_ref().last() } else { items.find(is_wanted) };
        let Some(item) = chosen else {
            bail!("there is no board {}: {name} has only {count}", self.args.board.unwrap_or(1));
        };
        let has_more = self.args.board.is_none() && items.next().is_some();
        let more = if has_more { " (--board shows the others)" } else { "" };
        self.show(name, &flags(&item), item, more)
    }

    fn show(&mut self, name: &str, flags: &str, item: Item, more: &str) -> anyhow::Result<()> {
        let judged = item.result.and_then(|record| Ok((self.judge(&record)?, record)));
        let (finding, record) = match judged {
            Ok((finding, _)) if self.args.flagged && !finding.is_flagged() => return Ok(()),
            Ok(judged) => judged,
            Err(error) => {
                self.refuse(name, &error);
                return Ok(());
            }
        };
        let mut page = String::from(if self.shown > 0 { "\n" } else { "" });
        let part = item.source.part.map_or(String::new(), |part| format!("{part}, "));
        writeln!(page, "{name}, board {}, {part}line {}{more}\n", item.number, record.line)?;
        if self.options.games {
            write_steps(&mut page, &item.earlier, &record)?;
        }
        let explanation = Explanation::new(&record, &finding);
        writeln!(
            page,
            "{}{explanation}{}Flags: {flags}",
            explanation.picture.display(screen()),
            explanation.read_as_line(item.source.format)
        )?;
        self.shown += 1;
        print(page.as_bytes()).map(drop)
    }

    fn judge(&self, record: &Record) -> Result<Finding, ReadError> {
        let finding = Judge::new(self.criteria).judge_record(record)?;
        match &self.solvers {
            Some(solvers) => solvers.solve(finding, Some(record), self.criteria),
            None => Ok(finding),
        }
    }

    /// Prints `error`, and makes the exit status 1.
    fn refuse(&mut self, name: &str, error: &ReadError) {
        // With --flagged, a file with no board in it is passed over, unless it was named itself.
        let is_one_of_many = self.args.paths.iter().all(|path| escape::path(path) != name);
        if !(self.args.flagged && is_one_of_many && error.kind() == ErrorKind::NoBoard) {
            complain(&format!("{name}: {}", wording(error)));
            self.status = Status::BoardFailed;
        }
    }
}

fn screen() -> Size {
    terminal_size_of(io::stdout())
        .map_or(PAGE, |(Width(cols), Height(rows))| Size { rows: rows.into(), cols: cols.into() })
}

/// Of a larger board, this much is drawn around the last disc.
const WINDOW: Size = Size { rows: 20, cols: 20 };

/// Draws the boards before a game's last: those that the file has, or else those that its moves make.
fn write_steps(page: &mut String, earlier: &[Record], last: &Record) -> fmt::Result {
    let mut before: Option<&Board> = None;
    for Record { line, board, legend, .. } in earlier {
        let is_new = |at: &Coord| {
            board.get(*at).is_some() && before.is_some_and(|before| before.get(*at).is_none())
        };
        writeln!(page, "Line {line}")?;
        draw(page, board, legend.discs, board.size().coords().find(is_new))?;
        before = Some(board);
    }
    let (mut board, moves) = (Board::empty(last.board.size()), last.moves().unwrap_or_default());
    for (number, &col) in (1..moves.len()).zip(moves).take(MAX_STEPS) {
        let column = (0..board.size().rows).map(|row| Coord { row, col });
        let landing = column.rev().find(|at| board.get(*at).is_none());
        landing.into_iter().for_each(|at| board.set(at, last.board.get(at)));
        writeln!(page, "Move {number}: column {col}")?;
        draw(page, &board, last.legend.discs, landing)?;
    }
    Ok(())
}

fn draw(
    page: &mut String,
    board: &Board,
    discs: [Option<Symbol>; 2],
    last_disc: Option<Coord>,
) -> fmt::Result {
    let focus = last_disc.unwrap_or(Coord { row: board.size().rows - 1, col: 0 });
    let drawing = Drawing {
        board,
        discs,
        mark: &|at| (last_disc == Some(at)).then_some(Highlight::LastMove),
        view: View::around(focus, WINDOW, board.size()),
        spacing: Spacing::Roomy,
        numbers_rows: true,
    };
    writeln!(page, "{drawing}")
}
