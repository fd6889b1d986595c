//! `fourscan audit`

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use clap::builder::{PossibleValue, RangedU64ValueParser, TypedValueParser};

use super::files::FileFlags;
use super::flags::{BoardFlags, all_threads, one_of};
use super::progress::Progress;
use super::status::Status;
use super::summary::Summary;
use super::wording::wording;
use crate::audit::{self, Audited, Choice, Config, Failure, Key};
use crate::format::{Options, Text};
use crate::input::walk::{FileId, Holding, OwnFiles, STDIN, is_archive};
use crate::input::{MapPolicy, Records, decode};
use crate::output::{Column, Destination, MOST_SHOWN, Report, header_of, page};
use crate::record::{MoveDetail, ReadError};
use crate::solve::Precision;

const MOST_THREADS: u64 = 1024;

const AFTER_HELP: &str = "\
Examples:
  fourscan audit boards -o report.csv
  fourscan audit . -g '*.txt' --columns path,winner
  fourscan audit submissions --expect key.csv --strict
  fourscan audit --legal games.jsonl.gz
  fourscan audit puzzles.txt --solve=exact --columns +best

Exit status:
  0  every board was read
  1  an error row or a mismatch; with --strict, also a problem or a conflict
  2  wrong usage, a PATH that does not exist, or a report that could not be written";

/// Find the winner of every board in files and folders, and write a CSV report
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Write the report to FILE, replacing it only once the new report is whole
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// The columns to write, in order, with commas between; +NAME adds one to the usual columns
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(), ignore_case = true, help_heading = "Output")]
    columns: Vec<(Column, IsAdded)>,

    /// Write only the rows with an error, a conflict or a problem
    #[arg(long, help_heading = "Output")]
    flagged: bool,

    /// Also write a page with the totals and the first 200 flagged boards
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,

    /// Leave out the header row
    #[arg(long, help_heading = "Output")]
    no_header: bool,

    /// Show no progress, summary or warnings
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,

    /// How many threads to work with; 0 is one per core
    #[arg(short = 'j', long, value_name = "N", default_value_t = 0, help_heading = "Speed")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(0..=MOST_THREADS))]
    threads: usize,

    /// When to memory-map files
    #[arg(long, value_name = "WHEN", default_value = "auto", value_parser = map_policy(), help_heading = "Speed")]
    mmap: MapPolicy,

    #[command(flatten)]
    choice: FileFlags,

    /// Count a file with no board in it as skipped, rather than as an error
    #[arg(long, help_heading = "Choosing files")]
    skip_other: bool,

    #[command(flatten)]
    boards: BoardFlags,

    /// Compare winners with a key that has the columns path, winner and optionally board
    #[arg(long, value_name = "KEY.csv", help_heading = "Auditing")]
    expect: Option<PathBuf>,

    /// Exit with status 1 on any problem or conflict too
    #[arg(long, help_heading = "Auditing")]
    strict: bool,
}

/// Whether a column's name had a plus.
type IsAdded = bool;

fn column() -> impl TypedValueParser<Value = (Column, IsAdded)> {
    one_of(Column::ALL.into_iter().flat_map(|column| {
        [
            (PossibleValue::new(column.name()), (column, false)),
            (PossibleValue::new(format!("+{}", column.name())).hide(true), (column, true)),
        ]
    }))
}

fn map_policy() -> impl TypedValueParser<Value = MapPolicy> {
    one_of([
        (PossibleValue::new("auto").help("Map large files and read small ones"), MapPolicy::Auto),
        (PossibleValue::new("always").help("Map every file that can be mapped"), MapPolicy::Always),
        (PossibleValue::new("never").help("Read every file"), MapPolicy::Never),
    ])
}

pub fn run(mut args: Args) -> anyhow::Result<Status> {
    let start = Instant::now();
    args.output.take_if(|output| output == Path::new(STDIN));
    let mut config = args.resolve()?;
    let columns = args.columns(&config)?;
    config.choice.needs_records =
        columns.iter().any(|column| matches!(column, Column::Cells | Column::Claimed));
    let cannot_write = || {
        args.output.as_ref().map_or("cannot write the report".to_owned(), |path| {
            format!("cannot write the report to {}", path.display())
        })
    };
    let out = args
        .output
        .as_deref()
        .map_or_else(Destination::stdout, Destination::file)
        .with_context(cannot_write)?;
    let cannot_write_page =
        || format!("cannot write the page to {}", args.html.clone().unwrap_or_default().display());
    let html =
        args.html.as_deref().map(Destination::file).transpose().with_context(cannot_write_page)?;
    config.selection.own_files.being_written =
        html.iter().chain([&out]).filter_map(|written| FileId::of(written.as_file()?)).collect();
    if args.choice.files {
        return args.choice.list(&config.selection).map(|()| Status::Success);
    }
    let report = Arc::new(Report::new(columns, out.is_terminal(), wording));
    if !args.no_header {
        out.write_all(&report.header()).with_context(cannot_write)?;
    }

    let config = Arc::new(config);
    // Rows on the same screen would tear the bar, and show progress anyway.
    let mut progress = Progress::new(&config, !args.quiet && !out.is_terminal());
    let Audited { tally, skipped, flagged } = audit::run(
        &config,
        &report,
        |bytes| out.write_all(bytes),
        move |tally| progress.update(tally),
    )
    .map_err(|failure| match failure {
        Failure::Write(error) => anyhow::Error::new(error).context(cannot_write()),
        Failure::Other(error) => error,
    })?;
    out.finish().with_context(cannot_write)?;
    if let Some(html) = html {
        html.write_all(page(&tally, &flagged, wording).as_bytes())
            .and_then(|()| html.finish())
            .with_context(cannot_write_page)?;
    }

    if !args.quiet {
        let summary = Summary { tally: &tally, skipped, config: &config, elapsed: start.elapsed() };
        let _ = anstream::stderr().write_all(summary.to_string().as_bytes());
    }
    let has_failed = tally.errors + tally.mismatches > 0
        || (args.strict && tally.problems + tally.conflicts > 0);
    Ok(if has_failed { Status::BoardFailed } else { Status::Success })
}

impl Args {
    /// Checks all that can be checked before the output is touched.
    fn resolve(&self) -> anyhow::Result<Config> {
        let (options, criteria) = self.boards.resolve()?;
        let selection = self.choice.selection(self.own_files(&options)?)?;
        let roots: Vec<_> = selection
            .paths
            .iter()
            .filter(|_| selection.list.is_none())
            .map(PathBuf::as_path)
            .collect();
        let threads = if self.threads == 0 { all_threads() } else { self.threads };
        let lists_best = self.columns.iter().any(|(column, _)| *column == Column::Best);
        let moves = if lists_best { MoveDetail::Best } else { MoveDetail::Nothing };
        Ok(Config {
            key: self.expect.as_deref().map(|key| Key::load(key, &roots)).transpose()?,
            selection,
            options,
            criteria,
            solvers: self.boards.solvers(moves, threads),
            threads,
            map_policy: self.mmap,
            choice: Choice {
                needs_records: false,
                only_flagged: self.flagged,
                skips_other: self.skip_other,
                kept_flagged: if self.html.is_some() { MOST_SHOWN } else { 0 },
            },
        })
    }

    fn columns(&self, config: &Config) -> anyhow::Result<Vec<Column>> {
        let (options, is_legal) = (&config.options, config.criteria.legal);
        let precision = config.solvers.as_ref().map(|solvers| solvers.question.precision);
        let missing_flag = |column: &Column| match column {
            Column::Legal if !is_legal => Some("--legal"),
            Column::Moves if !is_legal && !options.games => Some("--legal or --games"),
            Column::ToMove | Column::Value | Column::Best if precision.is_none() => Some("--solve"),
            Column::Score if precision != Some(Precision::Exact) => Some("--solve=exact"),
            Column::Expected if self.expect.is_none() => Some("--expect"),
            Column::Player1 | Column::Player2 | Column::Result | Column::Ending
                if !options.games =>
            {
                Some("--games")
            }
            _ => None,
        };
        let asked = || self.columns.iter().map(|(column, _)| *column);
        if let Some((column, flag)) =
            asked().find_map(|column| Some((column, missing_flag(&column)?)))
        {
            bail!("the column {} needs {flag}", column.name());
        }
        if self.columns.iter().any(|(_, is_added)| !is_added) {
            return Ok(asked().collect());
        }
        let is_usual = |column: &Column| match column {
            Column::Cells | Column::Best => false,
            Column::Claimed => options.games,
            _ => missing_flag(column).is_none(),
        };
        Ok(Column::ALL
            .into_iter()
            .filter(is_usual)
            .chain(asked().filter(|column| !is_usual(column)))
            .collect())
    }

    /// The files that the run will replace or consult, which must be different ones.
    fn own_files(&self, options: &Options) -> anyhow::Result<OwnFiles> {
        let id_of = |path: &Option<PathBuf>| FileId::at(path.as_ref()?);
        let (replaced, key) = ([id_of(&self.output), id_of(&self.html)], id_of(&self.expect));
        for (input, name) in [(key, "key"), (self.choice.list_id(), "list of files")] {
            ensure!(
                input.is_none() || !replaced.contains(&input),
                "the report would replace the {name}; choose another file for it"
            );
        }
        let place = |path: &Option<PathBuf>| {
            let path = std::path::absolute(path.as_ref()?).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        };
        let are_one = place(&self.html).is_some_and(|html| Some(html) == place(&self.output))
            || (replaced[0].is_some() && replaced[0] == replaced[1]);
        ensure!(!are_one, "--html and --output name the same file");
        let replaced = replaced.into_iter().zip([&self.output, &self.html]);
        let replaced = replaced
            .filter_map(|(file, path)| Some((file?, holding(path.as_ref()?, options))))
            .collect();
        Ok(OwnFiles { being_written: Vec::new(), replaced, key })
    }
}

/// A damaged board counts as a board.
fn holding(path: &Path, options: &Options) -> Holding {
    let Ok(file) = File::open(path) else { return Holding::Other };
    let mut text = decode(Text::stream(file.take(1 << 20)));
    let start = text.peek(1024);
    if is_archive(path) {
        return Holding::Boards;
    } else if let Some(columns) = header_of(start) {
        // With its cells, a report is a data set too.
        return if columns.contains(&Column::Cells) { Holding::Other } else { Holding::Output };
    } else if start.is_empty() || start.starts_with(b"<!DOCTYPE html>") {
        return Holding::Output;
    }
    match Records::new(text, &Options { format: None, ..options.clone() }).next() {
        None | Some(Err(ReadError { board_line: None, .. })) => Holding::Other,
        Some(_) => Holding::Boards,
    }
}
