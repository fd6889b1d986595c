//! The flags that several commands share.

use std::mem::discriminant;
use std::num::NonZero;

use anyhow::ensure;
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use encoding_rs::Encoding;

use super::values::{encoding, field, kept_names, precision, side, symbols};
use super::wording::{flags, with_value};
use crate::audit::SolverPool;
use crate::format::{Options, Pattern};
use crate::record::{Criteria, Format, MoveDetail, Role, Setting, SolveRequest, Symbol};
use crate::solve::{Precision, Solver, USUAL_LIMIT};

#[derive(Args)]
// A flag that an error offers is pasted after those that were given.
#[command(args_override_self = true)]
#[command(mut_group("SolverFlags", |group| group.requires("solve")))]
pub struct BoardFlags {
    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    reading: ReadingFlags,

    /// Discs may lie anywhere and in any number, as in the findWinner exercise
    #[arg(long, conflicts_with_all = ["legal", "games", "solve"], help_heading = "The game")]
    no_gravity: bool,

    /// Decide whether each board could have been played, and give a move order
    #[arg(long, help_heading = "Auditing")]
    legal: bool,

    /// Join the boards of episodes, transcripts and logs into games, and check each step
    #[arg(long, help_heading = "Auditing")]
    games: bool,

    /// Find who wins with perfect play; --solve=exact also finds how soon
    #[arg(long, value_name = "exact", num_args = 0..=1, require_equals = true, default_missing_value = "value", value_parser = precision(), hide_possible_values = true, help_heading = "Solving")]
    solve: Option<Precision>,

    #[command(flatten)]
    solver: SolverFlags,

    /// The disc that moved first
    #[arg(long, value_name = "SYMBOL", value_parser = Symbol::parse_disc, allow_negative_numbers = true,  help_heading = "Auditing")]
    first: Option<Symbol>,
}

/// The size of the board and the length of a line.
#[derive(Args)]
pub struct RuleFlags {
    /// How many in a row win [default: 4, or what the file states]
    #[arg(long, value_name = "K", value_parser = side(), help_heading = "The game")]
    connect: Option<usize>,

    /// Refuse boards that are not square
    #[arg(long, help_heading = "The game")]
    square: bool,

    /// The rows that every board must have [move lists and tables: 6]
    #[arg(long, value_name = "N", value_parser = side(), help_heading = "The game")]
    rows: Option<usize>,

    /// The columns that every board must have [move lists and tables: 7]
    #[arg(long, value_name = "N", value_parser = side(), help_heading = "The game")]
    cols: Option<usize>,
}

#[derive(Args)]
pub struct SolverFlags {
    #[arg(help = format!("Give up on a board after searching N positions [default: none in the standard game, else {USUAL_LIMIT}]"))]
    #[arg(long, value_name = "N", help_heading = "Solving")]
    solve_limit: Option<u64>,

    /// Search even the positions that the opening book has
    #[arg(long, help_heading = "Solving")]
    no_book: bool,
}

/// How a file is to be read, whatever is then done with its boards.
#[derive(Args)]
pub struct ReadingFlags {
    /// The files' format
    #[arg(long, value_enum, default_value_t, help_heading = "Reading")]
    format: FormatChoice,

    /// The text's encoding, such as latin1 or gbk [default: detected]
    #[arg(long, value_name = "LABEL", value_parser = encoding, help_heading = "Reading")]
    encoding: Option<&'static Encoding>,

    /// The empty cell and the two discs, as in 2,0,1 or ,R,Y for a blank empty cell
    #[arg(long, value_name = "EMPTY,A,B", value_parser = symbols, allow_hyphen_values = true, help_heading = "Reading")]
    symbols: Option<[Symbol; 3]>,

    /// Read the first row of each board as its bottom row
    #[arg(long, help_heading = "Reading")]
    bottom_first: bool,

    /// Cells are listed column by column, from the bottom up; short columns are filled up
    #[arg(long, conflicts_with = "bottom_first", help_heading = "Reading")]
    by_columns: bool,

    /// Say what a column or a JSON path holds: board, moves, move, row, player, game, winner, outcome, value, score, player1, player2, reason, rows, cols or connect
    ///
    /// Give it once for each role. NAME is a JSON path such as meta.winner or *.turns.0, a column's name, its number from 1, or
    /// a range such as 2..43. ROLE= alone turns a guess off. NAME alone is the field with the board or the moves.
    #[arg(long, value_name = "ROLE=NAME", value_parser = field, allow_hyphen_values = true, help_heading = "Reading")]
    field: Vec<Setting>,

    /// Read only what matches in each line; groups named for roles, as in `(?<move>\d)`, make each match a record
    ///
    /// With no group called board, moves or move, each line is cut down to its matches, or to their first groups,
    /// and the file is then read as usual.
    #[arg(long = "match", value_name = "REGEX", value_parser = Pattern::new, allow_hyphen_values = true, help_heading = "Reading")]
    pattern: Option<Pattern>,

    /// Copy these fields of each record into the report, as in id,split or c0..c41, or * for all
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = kept_names, help_heading = "Reading")]
    // The full path keeps clap from taking the inner list for the values of one occurrence.
    keep: Vec<std::vec::Vec<String>>,

    /// Boards are seen from the mover's side: the first player symbol, or the first plane, is whoever is to move
    #[arg(long, help_heading = "Reading")]
    relative: bool,

    /// The number of the leftmost column in move lists [default: what the file's moves show, or else 1]
    #[arg(long, value_name = "0|1", value_parser = RangedU64ValueParser::<usize>::new().range(0..=1), help_heading = "Reading")]
    moves_from: Option<usize>,

    /// Keep only the final board of each file
    #[arg(long, help_heading = "Reading")]
    last: bool,

    /// Do not check the results that files state
    #[arg(long, help_heading = "Reading")]
    no_labels: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum FormatChoice {
    #[default]
    Auto,
    Grid,
    Moves,
    Table,
    Json,
}

impl BoardFlags {
    /// The `Flags:` line of `show`, which repeats a reading: the `decided` settings, then any other reading flags that
    /// were given.
    pub fn repeating(&self, decided: &[Setting]) -> String {
        let reading = &self.reading;
        let given = [
            self.rules.rows.map(Setting::Rows),
            self.rules.cols.map(Setting::Cols),
            self.rules.connect.map(Setting::Connect),
            reading.symbols.map(Setting::Symbols),
            reading.bottom_first.then_some(Setting::BottomFirst),
            reading.by_columns.then_some(Setting::ByColumns),
            reading.moves_from.map(Setting::MovesFrom),
            reading
                .pattern
                .as_ref()
                .map(|pattern| Setting::Match(pattern.regex().as_str().to_owned())),
        ];
        let is_open = |setting: &Setting| {
            !decided.iter().any(|other| match (setting, other) {
                (Setting::Role(role, _), Setting::Role(other, _)) => role == other,
                (Setting::Field(_), Setting::Role(role, _)) => Role::MAIN.contains(role),
                _ => discriminant(other) == discriminant(setting),
            })
        };
        let settings: Vec<_> = decided
            .iter()
            .cloned()
            .chain(given.into_iter().flatten().chain(reading.field.clone()).filter(is_open))
            .collect();
        let others = [
            (!reading.keep.is_empty())
                .then(|| with_value("--keep", &reading.keep.concat().join(","))),
            reading.encoding.map(|encoding| with_value("--encoding", encoding.name())),
            self.no_gravity.then(|| "--no-gravity".to_owned()),
            self.first.map(|disc| with_value("--first", &disc.to_string())),
            reading.relative.then(|| "--relative".to_owned()),
            self.rules.square.then(|| "--square".to_owned()),
            reading.no_labels.then(|| "--no-labels".to_owned()),
        ];
        [flags(&settings)]
            .into_iter()
            .chain(others.into_iter().flatten())
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn resolve(&self) -> anyhow::Result<(Options, Criteria)> {
        let Self { legal, no_gravity, games, first, .. } = *self;
        let options = Options {
            games,
            no_gravity,
            first,
            needs_true_columns: self.solve.is_some(),
            ..self.rules.added_to(self.reading.options())?
        };
        Ok((
            options,
            Criteria {
                legal,
                no_gravity,
                first,
                ignores_labels: self.reading.no_labels,
                games,
                needs_answer: false,
            },
        ))
    }

    /// `None` without `--solve`.
    pub fn solvers(&self, moves: MoveDetail, threads: usize) -> Option<SolverPool> {
        Some(self.solver.pool(SolveRequest { precision: self.solve?, moves }, threads))
    }
}

impl RuleFlags {
    pub fn added_to(&self, options: Options) -> anyhow::Result<Options> {
        let Self { connect, square, rows, cols } = *self;
        ensure!(
            !square || rows.zip(cols).is_none_or(|(rows, cols)| rows == cols),
            "with --square, --rows and --cols must be equal"
        );
        Ok(Options { connect, square, rows, cols, ..options })
    }
}

impl SolverFlags {
    pub fn pool(&self, request: SolveRequest, threads: usize) -> SolverPool {
        let solver = self.solve_limit.into_iter().fold(Solver::new(), Solver::with_limit);
        let solver = if self.no_book { solver.without_book() } else { solver };
        SolverPool::new(request, &solver.with_threads(threads), threads)
    }
}

impl ReadingFlags {
    pub fn options(&self) -> Options {
        let Self { symbols, bottom_first, by_columns, moves_from, last, no_labels, .. } = *self;
        Options {
            format: match self.format {
                FormatChoice::Auto => None,
                FormatChoice::Grid => Some(Format::Grid),
                FormatChoice::Moves => Some(Format::Moves),
                FormatChoice::Table => Some(Format::Table),
                FormatChoice::Json => Some(Format::Json),
            },
            symbols,
            bottom_first,
            by_columns,
            pattern: self.pattern.clone(),
            encoding: self.encoding,
            keep: self.keep.concat(),
            relative: self.relative,
            ignores_labels: no_labels,
            moves_from,
            last,
            ..Options::default()
        }
        .with(&self.field)
    }
}

/// The default number of threads, which is one for each core.
pub fn all_threads() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
