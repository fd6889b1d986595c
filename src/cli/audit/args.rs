//! The flags of `fourscan audit`, and the configuration that they make.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::ValueEnum;
use clap::builder::{PossibleValue, RangedU64ValueParser, TypedValueParser};

use super::columns::{self, Request};
use super::files::FileFlags;
use super::guard;
use crate::audit::{Choice, Config, Folders, Grouping, Key};
use crate::cli::flags::{BoardFlags, all_threads};
use crate::cli::values::one_of;
use crate::input::walk::{STDIN, Selection, subfolders};
use crate::input::{AnswerPattern, MapPolicy, escape};
use crate::output::{Column, MOST_CARDS};
use crate::record::{Criteria, MoveDetail};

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
  2  wrong usage, a PATH that does not exist, an unusable key, or a report that could not be written";

/// Find the winner of every board in files and folders, and write a CSV report
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Write the report to FILE, replacing it only once the new report is whole; - is standard output
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// The columns to write, in order, with commas between; +NAME adds one to the usual columns
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = columns::parser(), ignore_case = true, help_heading = "Output")]
    columns: Vec<Request>,

    /// Write only the rows with an error, a conflict or a problem
    #[arg(long, help_heading = "Output")]
    flagged: bool,

    /// Write a row for each folder in a PATH, or with --games for each player, in place of the usual rows
    #[arg(
        long,
        value_enum,
        value_name = "GROUP",
        conflicts_with = "columns",
        help_heading = "Output"
    )]
    totals: Option<TotalsBy>,

    /// Also write a page with the totals and the first 200 flagged boards
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) html: Option<PathBuf>,

    /// Leave out the header row
    #[arg(long, help_heading = "Output")]
    pub(super) no_header: bool,

    /// Show no progress, summary or warnings
    #[arg(short, long, help_heading = "Output")]
    pub(super) quiet: bool,

    /// How many threads to work with; 0 is one per core
    #[arg(short = 'j', long, value_name = "N", default_value_t = 0, help_heading = "Speed")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(0..=MOST_THREADS))]
    threads: usize,

    /// When to memory-map files
    #[arg(long, value_name = "WHEN", default_value = "auto", value_parser = map_policy(), help_heading = "Speed")]
    mmap: MapPolicy,

    #[command(flatten)]
    pub(super) choice: FileFlags,

    /// Count a file with no board in it as skipped, rather than as an error
    #[arg(long, help_heading = "Choosing files")]
    skip_other: bool,

    #[command(flatten)]
    boards: BoardFlags,

    /// Compare winners with a key that has the columns path, winner and optionally board
    #[arg(long, value_name = "KEY.csv", help_heading = "Auditing")]
    pub(super) expect: Option<PathBuf>,

    /// Judge the result that a program printed, which is the first group of REGEX, as in 'Winner: (\w+)'
    ///
    /// It is looked for after each board, or anywhere in a file with one board or none. With --expect it must equal
    /// the key, and a file needs no board.
    #[arg(long, value_name = "REGEX", value_parser = AnswerPattern::new, allow_hyphen_values = true, conflicts_with = "no_labels", help_heading = "Auditing")]
    answer: Option<AnswerPattern>,

    /// Exit with status 1 on any problem or conflict too
    #[arg(long, help_heading = "Auditing")]
    pub(super) strict: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum TotalsBy {
    Folder,
    Player,
}

fn map_policy() -> impl TypedValueParser<Value = MapPolicy> {
    one_of([
        (PossibleValue::new("auto").help("Map large files and read small ones"), MapPolicy::Auto),
        (PossibleValue::new("always").help("Map every file that can be mapped"), MapPolicy::Always),
        (PossibleValue::new("never").help("Read every file"), MapPolicy::Never),
    ])
}

impl Args {
    /// The file that the report goes to. `None` is standard output.
    pub(super) fn report_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new(STDIN))
    }

    fn grouping(&self, selection: &Selection, has_games: bool) -> anyhow::Result<Option<Grouping>> {
        match self.totals {
            None => Ok(None),
            Some(TotalsBy::Player) => {
                ensure!(has_games, "--totals player needs --games");
                Ok(Some(Grouping::Player))
            }
            Some(TotalsBy::Folder) => {
                let mut paths = Vec::new();
                for root in &selection.paths {
                    paths.extend(
                        subfolders(root, selection)?
                            .iter()
                            .map(|folder| escape::path(folder).into_owned()),
                    );
                }
                Ok(Some(Grouping::Folder(Folders::new(paths))))
            }
        }
    }

    /// Checks all that can be checked before the output is touched.
    pub(super) fn resolve(&self) -> anyhow::Result<(Config, Vec<Column>)> {
        let (options, criteria) = self.boards.resolve()?;
        ensure!(
            self.html.as_deref() != Some(Path::new(STDIN)),
            "--html needs a file's name, not -"
        );
        let is_asked = |wanted| self.columns.iter().any(|request| request.column == wanted);
        let outputs = [self.report_file(), self.html.as_deref()];
        let own_files = guard::own_files(
            outputs,
            self.expect.as_deref(),
            self.choice.list_id(),
            &options,
            is_asked(Column::Cells),
        )?;
        let selection = self.choice.selection(own_files)?;
        let roots: Vec<_> = selection
            .paths
            .iter()
            .filter(|_| selection.list.is_none())
            .map(PathBuf::as_path)
            .collect();
        let threads = if self.threads == 0 { all_threads() } else { self.threads };
        let moves = if is_asked(Column::Best) { MoveDetail::Best } else { MoveDetail::Nothing };
        let config = Config {
            key: self.expect.as_deref().map(|key| Key::load(key, &roots)).transpose()?,
            answer: self.answer.clone(),
            grouping: self.grouping(&selection, options.games)?,
            cards_wanted: if self.html.is_some() { MOST_CARDS } else { 0 }.into(),
            selection,
            options,
            criteria: Criteria { needs_answer: self.answer.is_some(), ..criteria },
            solvers: self.boards.solvers(moves, threads),
            threads,
            map_policy: self.mmap,
            choice: Choice {
                needs_records: is_asked(Column::Cells)
                    || is_asked(Column::Claimed)
                    || self.html.is_some(),
                writes_cells: is_asked(Column::Cells),
                only_flagged: self.flagged,
                skips_other: self.skip_other,
            },
        };
        let columns = columns::resolve(&self.columns, &config)?;
        Ok((config, columns))
    }
}
