//! `fourscan review`: its flags, and the run that grades every move.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::ensure;
use strum::VariantArray;

use super::flags::{ReadingFlags, RuleFlags, SolverFlags};
use super::help::ShortHelp;
use super::run::{Outputs, RunFlags, grouping};
use super::status::Status;
use super::values::{ColumnRequest, column_request, with_group};
use super::wording::wording;
use crate::audit::{Config, PageRoom, RowChoice};
use crate::format::{Options, Pattern};
use crate::output::{ReviewColumn, ReviewReport, Summary, page};
use crate::record::{Criteria, MoveDetail, SolveRequest, Symbol};
use crate::solve::Precision;

const EXAMPLES: &str = "\
Examples:
  fourscan review 4453
  fourscan review tournament --totals player --html games.html
  fourscan review choices.csv --field move=choice --keep id --flagged";

const EXIT_STATUS: &str = "\
Exit status:
  0  every game was read
  1  an error row; with --strict, also a mistake, or a move that is illegal or unread
  2  wrong usage, a PATH that does not exist, or a report that could not be written";

const COMMON_FLAGS: &[&str] = &[
    "exact",
    "answer",
    "flagged",
    "totals",
    "html",
    "strict",
    "output",
    "field",
    "keep",
    "moves-from",
];

/// Grade every move of every game against perfect play, and write a CSV report
#[derive(clap::Args)]
#[command(short_help(EXAMPLES, COMMON_FLAGS), after_long_help = EXIT_STATUS)]
#[command(args_override_self = true)]
pub struct ReviewArgs {
    /// Also give each move's score, which tells how soon the game is won
    #[arg(long, help_heading = "Output")]
    exact: bool,

    /// Write only mistakes, illegal and unread moves, and errors; with the column blunder, those too
    #[arg(long, help_heading = "Output")]
    flagged: bool,

    /// Write a row for each group, in place of the usual rows: player, folder, a field, or a group of --from-path
    #[arg(long, value_name = "GROUP", conflicts_with = "columns", help_heading = "Output")]
    totals: Option<String>,

    /// Also write a page with the standings, the quality of each player's moves, and the games to step through
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,

    /// The columns to write, in order, with commas between; +blunder adds that to the usual columns
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        ignore_case = true,
        help_heading = "Output"
    )]
    #[arg(value_parser = column_request(ReviewColumn::VARIANTS))]
    columns: Vec<ColumnRequest<ReviewColumn>>,

    /// The column is the first group of REGEX, found in the field for the move, as in 'Column (\d)'
    #[arg(long, value_name = "REGEX", value_parser = with_group, allow_hyphen_values = true, help_heading = "Reading")]
    answer: Option<Pattern>,

    /// Exit with status 1 on any mistake, illegal move or unread one too
    #[arg(long, help_heading = "Output")]
    strict: bool,

    #[command(flatten)]
    run: RunFlags,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    reading: ReadingFlags,

    /// The disc that moved first, for positions that do not show whose turn it is
    #[arg(long, value_name = "SYMBOL", value_parser = Symbol::parse_disc, allow_negative_numbers = true, help_heading = "Reading")]
    first: Option<Symbol>,

    #[command(flatten)]
    solver: SolverFlags,
}

impl ReviewArgs {
    fn config(&self) -> anyhow::Result<Config> {
        let options = Options {
            games: true,
            first: self.first,
            needs_true_columns: true,
            reply: self.answer.clone(),
            ..self.rules.added_to(self.reading.options())?
        };
        ensure!(!options.last, "--last would leave no moves to review");
        // The page says of each game what an audit of games would.
        let Options { first, games, ignores_labels, .. } = options;
        let criteria = Criteria { first, games, ignores_labels, ..Criteria::default() };
        let choice = RowChoice {
            reviews: true,
            only_flagged: self.flagged,
            only_totals: self.totals.is_some(),
            ..RowChoice::default()
        };
        let mut config = self.run.config(options, criteria, None, choice)?;
        let request = SolveRequest {
            precision: if self.exact { Precision::Exact } else { Precision::Value },
            moves: MoveDetail::Best,
        };
        config.solvers = Some(self.solver.pool(request, config.threads));
        let group = self.totals.as_deref().or(self.html.as_ref().map(|_| "player"));
        config.grouping = group.map(|name| grouping(name, &mut config)).transpose()?;
        config.page = self.html.as_ref().map(|_| PageRoom::new(self.flagged));
        Ok(config)
    }

    fn columns(&self) -> anyhow::Result<Vec<ReviewColumn>> {
        let is_available = |column: &ReviewColumn| {
            self.exact || !matches!(column, ReviewColumn::Score | ReviewColumn::BestScore)
        };
        ensure!(
            self.columns.iter().all(|request| is_available(&request.column)),
            "the columns score and best_score need --exact"
        );
        let usual = ReviewColumn::VARIANTS.iter().copied().filter(is_available);
        Ok(ColumnRequest::resolve(
            &self.columns,
            usual.filter(|column| *column != ReviewColumn::Blunder),
        ))
    }
}

pub fn run(args: &ReviewArgs) -> anyhow::Result<Status> {
    let start = Instant::now();
    let (columns, mut config) = (args.columns()?, args.config()?);
    let kept = config.options.keep.clone();
    let mut report =
        ReviewReport { columns, kept, only_flagged: args.flagged, is_for_terminal: false, wording };
    let Some(outputs) =
        Outputs::open(&args.run, args.html.as_deref(), None, report.header(), &mut config)?
    else {
        return Ok(Status::Success);
    };
    report.is_for_terminal = outputs.is_terminal();
    let config = Arc::new(config);
    let audited = outputs.fill(&config, report, |audited| page(audited, &config, None))?;

    args.run.print_summary(&Summary { audited: &audited, config: &config }, start);
    let tally = &audited.tally;
    let has_failed = tally.errors > 0
        || (args.strict && tally.moves.mistakes + tally.moves.illegal + tally.moves.unread > 0);
    Ok(if has_failed { Status::BoardFailed } else { Status::Success })
}
