//! `fourscan show`

use std::fmt::Write;
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use terminal_size::{Height, Width, terminal_size_of};

use super::flags::{BoardFlags, all_threads};
use super::status::{Status, complain, print};
use super::wording::wording;
use crate::audit::Solvers;
use crate::board::{Board, Coord, Size};
use crate::format::{Options, Text, settings_that_repeat};
use crate::input::walk::{self, STDIN, Selection};
use crate::input::{MapPolicy, ReadBuffer, Records, decode, escape};
use crate::output::{Drawing, Explanation, Mark, Spacing, View};
use crate::record::games::{self, Run};
use crate::record::{
    Criteria, ErrorKind, Finding, Format, Judge, MoveDetail, ReadError, Reading, Record,
};
use crate::sys;

/// The room that a drawing gets when it does not go to a terminal.
const PAGE: Size = Size { rows: 50, cols: 120 };

/// The most boards of one game that are kept to step through.
const MOST_STEPS: usize = 1000;

const EXAMPLES: &str = "\
Examples:
  fourscan show final.txt
  fourscan show games.csv --board 17 --legal
  fourscan show puzzle.txt --solve=exact
  fourscan show submissions --flagged
  fourscan show match.log --games";

/// Draw boards as they were understood, with their verdicts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files of boards, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Which of each file's boards, from 1; with --games, the game that has it [default: the first]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), conflicts_with_all = ["last", "flagged"])]
    board: Option<u64>,

    /// Show every board with an error, a conflict or a problem
    #[arg(long)]
    flagged: bool,

    #[command(flatten)]
    boards: BoardFlags,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (options, criteria) = args.boards.resolve()?;
    let paths = sys::expand_wildcards(&args.paths);
    for path in paths.iter().filter(|path| *path != Path::new(STDIN)) {
        path.metadata().with_context(|| format!("cannot open {}", path.display()))?;
    }
    let solvers = args.boards.solvers(MoveDetail::Each, all_threads());
    let mut viewer = Viewer {
        args,
        options: &options,
        criteria: &criteria,
        solvers,
        status: Status::Success,
        shown: 0,
    };
    let (selection, mut buffer) =
        (Selection { paths, ..Selection::default() }, ReadBuffer::default());
    let (mut files, mut failure) = (0, None);
    walk::walk(&selection, 0, |found| {
        let name = escape::for_terminal(escape::path(&found.path));
        files += 1;
        match found.read(MapPolicy::Never, &mut buffer, |source| {
            viewer.file(&name, decode(source.bytes()))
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
    args: &'a Args,
    options: &'a Options,
    criteria: &'a Criteria,
    solvers: Option<Solvers>,
    status: Status,
    shown: usize,
}

/// A board or a game, with its number and the boards that led to it.
struct Item {
    result: Result<Record, ReadError>,
    number: u64,
    earlier: Vec<Record>,
}

impl Viewer<'_> {
    fn file(&mut self, name: &str, mut text: Text<'_>) -> anyhow::Result<()> {
        let flags = self.args.boards.repeating(&settings_that_repeat(&mut text, self.options));
        let mut records = Records::new(text, self.options);
        let first = records.next();
        let format = records.format().unwrap_or(Format::Grid);
        let mut items = items(first.into_iter().chain(records), self.options.games);
        if self.args.flagged && !self.options.last {
            return items.try_for_each(|item| self.show(name, item, "", format, &flags));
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
        self.show(
            name,
            item,
            if has_more { " (--board shows the others)" } else { "" },
            format,
            &flags,
        )
    }

    fn show(
        &mut self,
        name: &str,
        item: Item,
        more: &str,
        format: Format,
        flags: &str,
    ) -> anyhow::Result<()> {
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
        writeln!(page, "{name}, board {}, line {}{more}\n", item.number, record.line)?;
        if self.options.games {
            write_steps(&mut page, &item.earlier, &record)?;
        }
        let explanation = Explanation::new(&record, &finding);
        writeln!(
            page,
            "{}{explanation}{}Flags: {flags}",
            explanation.picture(screen()),
            explanation.reading(format)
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

    fn refuse(&mut self, name: &str, error: &ReadError) {
        // Among many files, one that holds something else is no board to flag.
        let is_one_of_many = self.args.paths.iter().all(|path| escape::path(path) != name);
        if !(self.args.flagged && is_one_of_many && error.kind() == ErrorKind::NoBoard) {
            complain(&format!("{name}: {}", wording(error)));
            self.status = Status::BoardFailed;
        }
    }
}

fn items(
    records: impl Iterator<Item = Result<Record, ReadError>>,
    as_games: bool,
) -> impl Iterator<Item = Item> {
    let (mut records, mut open, mut kept) = (records.zip(1..), None, Vec::new());
    std::iter::from_fn(move || {
        let mut ended = None;
        let mut earlier = Vec::new();
        while ended.is_none() {
            let Some((result, number)) = records.next() else {
                (ended, earlier) = (Some(open.take()?), std::mem::take(&mut kept));
                break;
            };
            if !as_games {
                return Some(Item { result, number, earlier });
            }
            let step = result.as_ref().ok().cloned();
            games::append(&mut open, Run::of(result.into(), number), |run| ended = Some(run));
            if ended.is_some() {
                earlier = std::mem::take(&mut kept);
            }
            kept.extend(step.filter(|_| kept.len() < MOST_STEPS));
        }
        earlier.pop();
        let (reading, number) = ended?.finish();
        Some(Item { result: Reading::into_record(reading)?, number, earlier })
    })
}

/// Draws the boards before a game's last: those that the file has, or else those that its moves make.
fn write_steps(page: &mut String, earlier: &[Record], last: &Record) -> std::fmt::Result {
    let mut draw = |heading: String, board: &Board, discs, previous: Option<Coord>| {
        let (mark, room) =
            (|at| (previous == Some(at)).then_some(Mark::LastMove), Size { rows: 20, cols: 20 });
        let view = View::around(
            previous.unwrap_or(Coord { row: board.size().rows - 1, col: 0 }),
            room,
            board.size(),
        );
        writeln!(
            page,
            "{heading}\n{}",
            Drawing {
                board,
                discs,
                mark: &mark,
                view,
                spacing: Spacing::Roomy,
                numbers_rows: true
            }
        )
    };
    let mut before: Option<&Board> = None;
    for record in earlier {
        let is_new = |at: &Coord| {
            record.board.get(*at).is_some() && before.is_some_and(|board| board.get(*at).is_none())
        };
        draw(
            format!("Line {}", record.line),
            &record.board,
            record.legend.discs,
            record.board.size().coords().find(is_new),
        )?;
        before = Some(&record.board);
    }
    let (mut board, moves) = (Board::empty(last.board.size()), last.moves().unwrap_or_default());
    for (index, col) in
        moves.iter().copied().enumerate().take(moves.len().saturating_sub(1).min(MOST_STEPS))
    {
        let at = (0..board.size().rows)
            .map(|row| Coord { row, col })
            .rfind(|at| board.get(*at).is_none());
        at.into_iter().for_each(|at| board.set(at, last.board.get(at)));
        draw(format!("Move {}: column {col}", index + 1), &board, last.legend.discs, at)?;
    }
    Ok(())
}

fn screen() -> Size {
    terminal_size_of(io::stdout())
        .map_or(PAGE, |(Width(cols), Height(rows))| Size { rows: rows.into(), cols: cols.into() })
}
