//! `fourscan audit`: its flags, the columns that they ask for, and the run that writes a row for each board.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::bail;

use super::flags::BoardFlags;
use super::help::ShortHelp;
use super::run::{Outputs, RunFlags, grouping};
use super::status::Status;
use super::values::{ColumnRequest, column_request};
use super::wording::wording;
use crate::audit::{Config, Grouping, Key, KeyUse, PageRoom, RowChoice, TestReading};
use crate::format::Options;
use crate::input::walk::Selection;
use crate::input::{AnswerPattern, escape};
use crate::output::{Column, Report, Summary, page, test_figure};
use crate::record::{Criteria, MoveDetail};
use crate::solve::Precision;

const EXAMPLES: &str = "\
Examples:
  fourscan audit boards -o report.csv
  fourscan audit class --answer 'Winner: (\\S+)' --expect tests --totals folder
  fourscan audit tournament --games --flagged
  fourscan audit --legal games.jsonl.gz
  fourscan audit puzzles.txt --solve=exact --columns +best";

const EXIT_STATUS: &str = "\
Exit status:
  0  every board was read
  1  an error row, or a test that is wrong or missing; with --strict, also a problem or a conflict
  2  wrong usage, a PATH that does not exist, an unusable key, or a report that could not be written";

const COMMON_FLAGS: &[&str] = &[
    "flagged",
    "totals",
    "html",
    "output",
    "field",
    "no-gravity",
    "legal",
    "duplicates",
    "games",
    "expect",
    "answer",
    "strict",
    "solve",
];

/// Find the winner of every board in files and folders, and write a CSV report
#[derive(clap::Args)]
#[command(short_help(EXAMPLES, COMMON_FLAGS), after_long_help = EXIT_STATUS)]
pub struct AuditArgs {
    /// The columns to write, in order, with commas between; +NAME adds one to the usual columns
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column_request(Column::ALL), ignore_case = true, help_heading = "Output")]
    columns: Vec<ColumnRequest<Column>>,

    /// Write only the rows with an error, a conflict, a problem or a forfeit
    #[arg(long, help_heading = "Output")]
    flagged: bool,

    /// Write a row for each group, in place of the usual rows: folder, player, a field, or a group of --from-path
    #[arg(long, value_name = "GROUP", conflicts_with = "columns", help_heading = "Output")]
    totals: Option<String>,

    /// Also write a page with the marks, standings or problems
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) html: Option<PathBuf>,

    /// Also write the input's header and its records that are not flagged, byte for byte
    #[arg(long, value_name = "FILE", conflicts_with_all = ["games", "last", "files", "expect"], help_heading = "Output")]
    pub(super) clean: Option<PathBuf>,

    #[command(flatten)]
    pub(super) run: RunFlags,

    #[command(flatten)]
    boards: BoardFlags,

    /// Compare winners with a key: a folder or a file of test boards, or a table with the columns path and winner
    #[arg(long, value_name = "KEY", help_heading = "Auditing")]
    pub(super) expect: Option<PathBuf>,

    /// Judge the result that a program printed, which is the first group of REGEX, as in 'Winner: (\S+)'
    ///
    /// It is looked for after each board, or anywhere in a file with one board or none. With --expect it must equal
    /// the key, and a file needs no board.
    #[arg(long, value_name = "REGEX", value_parser = AnswerPattern::new, allow_hyphen_values = true, conflicts_with = "no_labels", help_heading = "Auditing")]
    answer: Option<AnswerPattern>,

    /// Flag a position that an earlier row has, or whose mirror image it has
    #[arg(long, help_heading = "Auditing")]
    duplicates: bool,

    /// Exit with status 1 on any problem or conflict too
    #[arg(long, help_heading = "Auditing")]
    pub(super) strict: bool,
}

impl AuditArgs {
    /// Turns the flags into the audit's configuration and the report's columns. Wrong usage fails here, before any
    /// output file is touched.
    pub(super) fn resolve(&self) -> anyhow::Result<(Config, Vec<Column>)> {
        let (options, criteria) = self.boards.resolve()?;
        let is_asked = |wanted| self.columns.iter().any(|request| request.column == wanted);
        let criteria = Criteria { needs_answer: self.answer.is_some(), ..criteria };
        let (html, key) = (self.html.as_deref(), self.expect.as_deref());
        let choice = RowChoice {
            needs_records: is_asked(Column::Cells)
                || is_asked(Column::Claimed)
                || html.is_some()
                || self.duplicates,
            lists_lines: self.clean.is_some(),
            writes_cells: is_asked(Column::Cells),
            only_flagged: self.flagged,
            only_totals: self.totals.is_some(),
            ..RowChoice::default()
        };
        let mut config = self.run.config(options, criteria, key, choice)?;
        config.answer.clone_from(&self.answer);
        config.seen = self.duplicates.then(Default::default);
        // Programs' answers come from a class, whose students are marked even if their totals are not written.
        let group = self.totals.as_deref().or(key.and(self.answer.as_ref()).map(|_| "folder"));
        let has_standings = html.is_some() && config.options.games && key.is_none();
        let group = group.or(has_standings.then_some("player"));
        let options = Options { keep: Vec::new(), ..config.options.clone() };
        config.grouping = group.map(|name| grouping(name, &mut config)).transpose()?;
        if let Some(key) = key {
            let Selection { paths, list, .. } = &config.selection;
            let roots: Vec<_> =
                paths.iter().filter(|_| list.is_none()).map(PathBuf::as_path).collect();
            let grouping = config.grouping.get_or_insert(Grouping::Folder(BTreeSet::new()));
            let run = KeyUse {
                roots: &roots,
                reading: TestReading { options: &options, draw: html.map(|_| test_figure as _) },
                grouping,
                from_path: config.from_path.as_ref(),
            };
            config.key = Some(Key::load(key, run)?);
        }
        config.solvers = self.boards.solvers(
            if is_asked(Column::Best) { MoveDetail::Best } else { MoveDetail::Nothing },
            config.threads,
        );
        config.page = html.map(|_| PageRoom::new(self.flagged));
        let columns = resolve(&self.columns, &config)?;
        Ok((config, columns))
    }
}

/// The report's columns.
pub fn resolve(requests: &[ColumnRequest<Column>], config: &Config) -> anyhow::Result<Vec<Column>> {
    let is_usual = |column: &Column| match column {
        Column::Cells | Column::Best | Column::Step | Column::Reason | Column::MoverValue => false,
        Column::Claimed => config.options.games || config.answer.is_some(),
        _ => missing_flag(*column, config).is_none(),
    };
    for ColumnRequest { column, .. } in requests {
        if let Some(flag) = missing_flag(*column, config) {
            bail!("the column {column} needs {flag}");
        }
    }
    Ok(ColumnRequest::resolve(requests, Column::ALL.iter().copied().filter(is_usual)))
}

/// The flag that `column` needs, if that flag was not given.
fn missing_flag(column: Column, config: &Config) -> Option<&'static str> {
    let (games, legal) = (config.options.games, config.criteria.legal);
    let precision = config.solvers.as_ref().map(|solvers| solvers.request.precision);
    match column {
        Column::Legal if !legal => Some("--legal"),
        Column::Moves if !legal && !games => Some("--legal or --games"),
        Column::ToMove | Column::Value | Column::MoverValue | Column::Best
            if precision.is_none() =>
        {
            Some("--solve")
        }
        Column::Score if precision != Some(Precision::Exact) => Some("--solve=exact"),
        Column::Expected if config.key.is_none() => Some("--expect"),
        Column::Player1
        | Column::Player2
        | Column::Result
        | Column::Ending
        | Column::Step
        | Column::Reason
            if !games =>
        {
            Some("--games")
        }
        _ => None,
    }
}

pub fn run(args: &AuditArgs) -> anyhow::Result<Status> {
    let start = Instant::now();
    let (mut config, columns) = args.resolve()?;
    let header =
        Report::new(columns.clone(), false, wording).with_options(&config.options).header();
    let Some(outputs) =
        Outputs::open(&args.run, args.html.as_deref(), args.clean.as_deref(), header, &mut config)?
    else {
        return Ok(Status::Success);
    };
    let report = Report::new(columns, outputs.is_terminal(), wording).with_options(&config.options);
    let (config, key) = (Arc::new(config), args.expect.as_deref().map(escape::path));
    let audited =
        outputs.fill(&config, report, |audited| page(audited, &config, key.as_deref()))?;

    args.run.print_summary(&Summary { audited: &audited, config: &config }, start);
    let tally = &audited.tally;
    let has_failed = tally.errors > 0
        || audited.score().is_some_and(|score| !score.is_all_right())
        || (args.strict && tally.problems + tally.conflicts > 0);
    Ok(if has_failed { Status::BoardFailed } else { Status::Success })
}
