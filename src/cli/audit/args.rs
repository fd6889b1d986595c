//! The flags of `fourscan audit`, and the configuration that they make.

use std::path::PathBuf;

use anyhow::ensure;
use clap::ValueEnum;

use super::columns::{self, ColumnRequest};
use crate::audit::{Config, Folders, Grouping, Key, RowChoice};
use crate::cli::flags::BoardFlags;
use crate::cli::help::ShortHelp;
use crate::cli::run::RunFlags;
use crate::input::walk::{Selection, subfolders};
use crate::input::{AnswerPattern, escape};
use crate::output::{Column, MAX_CARDS};
use crate::record::{Criteria, MoveDetail};

const EXAMPLES: &str = "\
Examples:
  fourscan audit boards -o report.csv
  fourscan audit class --answer 'Winner: (\\w+)' --expect key.csv --totals folder
  fourscan audit tournament --games --flagged
  fourscan audit --legal games.jsonl.gz
  fourscan audit puzzles.txt --solve=exact --columns +best";

const EXIT_STATUS: &str = "\
Exit status:
  0  every board was read
  1  an error row or a mismatch; with --strict, also a problem or a conflict
  2  wrong usage, a PATH that does not exist, an unusable key, or a report that could not be written";

const COMMON_FLAGS: &[&str] = &[
    "flagged",
    "totals",
    "html",
    "output",
    "field",
    "no-gravity",
    "legal",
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
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = columns::parser(), ignore_case = true, help_heading = "Output")]
    columns: Vec<ColumnRequest>,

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

    #[command(flatten)]
    pub(super) run: RunFlags,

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

impl AuditArgs {
    /// What `--totals` groups the rows by. Folders are listed now, so that an empty one also gets a row.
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

    /// Turns the flags into the audit's configuration and the report's columns. Wrong usage fails here, before any
    /// output file is touched.
    pub(super) fn resolve(&self) -> anyhow::Result<(Config, Vec<Column>)> {
        let (options, criteria) = self.boards.resolve()?;
        let is_asked = |wanted| self.columns.iter().any(|request| request.column == wanted);
        let criteria = Criteria { needs_answer: self.answer.is_some(), ..criteria };
        let (html, key) = (self.html.as_deref(), self.expect.as_deref());
        let choice = RowChoice {
            needs_records: is_asked(Column::Cells) || is_asked(Column::Claimed) || html.is_some(),
            writes_cells: is_asked(Column::Cells),
            only_flagged: self.flagged,
            only_totals: self.totals.is_some(),
            ..RowChoice::default()
        };
        let mut config = self.run.config(options, criteria, key, choice)?;
        let Selection { paths, list, .. } = &config.selection;
        let roots: Vec<_> = paths.iter().filter(|_| list.is_none()).map(PathBuf::as_path).collect();
        config.key = key.map(|key| Key::load(key, &roots)).transpose()?;
        config.answer.clone_from(&self.answer);
        config.grouping = self.grouping(&config.selection, config.options.games)?;
        config.solvers = self.boards.solvers(
            if is_asked(Column::Best) { MoveDetail::Best } else { MoveDetail::Nothing },
            config.threads,
        );
        config.cards_wanted = html.map_or(0, |_| MAX_CARDS).into();
        let columns = columns::resolve(&self.columns, &config)?;
        Ok((config, columns))
    }
}
