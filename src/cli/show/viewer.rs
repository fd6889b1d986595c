//! Going through the files, and showing the boards that are asked for.

use std::fmt::Write;
use std::io;
use std::ops::ControlFlow;

use anyhow::{bail, ensure};
use terminal_size::{Height, Width, terminal_size_of};

use super::args::ShowArgs;
use super::items::{Item, items};
use super::steps::write_steps;
use crate::audit::SolverPool;
use crate::board::Size;
use crate::cli::flags::all_threads;
use crate::cli::paths;
use crate::cli::status::{Status, complain, print};
use crate::cli::wording::wording;
use crate::format::Options;
use crate::input::walk::{self, Selection};
use crate::input::{Decoded, MapPolicy, ReadBuffer, Records, decode, escape};
use crate::output::Explanation;
use crate::record::{Criteria, ErrorKind, Finding, Judge, MoveDetail, ReadError, Record};
use crate::sys;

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
