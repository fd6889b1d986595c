//! Finding the flags to suggest in an error message.
//!
//! A *remedy* is a list of settings, such as `--rows 7 --cols 8`. For each kind of error in the sample, which is the
//! start of the file, `remedies_to_try` lists some that might help. The sample is then guessed at and read again with
//! each. A remedy is offered only if it gives some boards and no errors at all, so a message never suggests flags
//! that fail on the start of the file.
//!
//! An error of a kind that first appears after the sample gets no remedies.

use std::cmp::Reverse;
use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use super::decide::retry;
use super::trial::Trial;
use crate::board::Size;
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::gate::score::SampleScore;
use crate::format::options::Options;
use crate::format::text::sample::{SAMPLE_BYTES, Sample};
use crate::format::text::window::Text;
use crate::record::{Fault, Format, ReadError, Reading, Remedy, Role, Setting, Symbol, limits};

/// The most remedies that one error offers.
const MAX_REMEDIES: usize = 3;

/// Each remedy that is tried reads the sample again. This bounds the total, so a large sample gets fewer tries.
const MAX_BYTES_RETRIED: usize = 12 << 20;

/// How many lines are looked through for symbols and prefixes to suggest.
const MAX_LINES: usize = 200;

/// What may stand before each row of a board in a comment or a log.
const PREFIXES: [&str; 6] = ["# ", "// ", "] ", ": ", "> ", "* "];

/// For each kind of error in a file's sample, the remedies that work.
#[derive(Clone, Debug, Default)]
pub struct Remedies(Vec<(Discriminant<Fault>, Arc<Vec<Remedy>>)>);

impl Remedies {
    /// Finds remedies for the errors in `trial`, which was read from the start of `text`. It consumes no text.
    pub fn of(trial: &Trial, text: &mut Text<'_>, options: &Options) -> Self {
        let no_board = trial.results.is_empty().then(|| trial.no_board.clone().of_file());
        let errors = trial.errors().chain(&no_board).chain(&trial.closing_error);
        let mut advice = Self::default();
        for error in errors {
            if advice.0.iter().any(|(kind, _)| *kind == discriminant(&error.fault)) {
                continue;
            }
            let (to_try, must_be_significant) =
                remedies_to_try(error, trial, Sample::of(text, SAMPLE_BYTES), options);
            let mut working: Vec<_> = to_try
                .into_iter()
                .take(1 + MAX_BYTES_RETRIED / (trial.bytes + 1))
                .filter_map(|remedy| {
                    let score = retry(text, options, &remedy).score();
                    let is_fixed = score.errors == 0
                        && score.boards > 0
                        && (score.is_significant() || !must_be_significant);
                    is_fixed.then_some((score, remedy))
                })
                .collect();
            // If some remedies give valid boards, offer only those.
            working.sort_by_key(|(score, _)| Reverse(score.is_mostly_valid()));
            let is_best =
                |score: &SampleScore| score.is_mostly_valid() == working[0].0.is_mostly_valid();
            let best = working.iter().filter(|(score, _)| is_best(score)).take(MAX_REMEDIES);
            advice.0.push((
                discriminant(&error.fault),
                Arc::new(best.map(|(_, remedy)| remedy.clone()).collect()),
            ));
        }
        advice
    }

    /// Attaches the remedies to each error in `readings` that is of a known kind.
    #[inline]
    pub fn add_to(&self, readings: &mut [Reading]) {
        for (kind, remedies) in &self.0 {
            for reading in &mut *readings {
                if let Reading::Error(error) = reading
                    && discriminant(&error.fault) == *kind
                {
                    error.remedies = Some(Arc::clone(remedies));
                }
            }
        }
    }
}

/// The remedies that might fix `error`. The flag is `true` if they are so speculative that being free of errors is
/// not enough, and the boards must also be too good to be chance.
fn remedies_to_try(
    error: &ReadError,
    trial: &Trial,
    sample: Sample<'_>,
    options: &Options,
) -> (Vec<Remedy>, bool) {
    let sized = |size: Size| vec![Setting::Rows(size.rows), Setting::Cols(size.cols)];
    let sizes_holding = |cells: usize| {
        let mut sizes: Vec<_> = (2..=cells.min(limits::SIDE))
            .map(|rows| Size { rows, cols: cells / rows })
            .filter(|size| size.cells() == cells && (2..=limits::SIDE).contains(&size.cols))
            .collect();
        sizes.sort_by_key(|size| (size.rows.abs_diff(size.cols), size.rows));
        sizes.into_iter().take(4).map(sized).collect::<Vec<_>>()
    };
    let heights = || (3..=12).map(|rows| vec![Setting::Rows(rows)]).collect();
    let origins = || (0..=1).map(|origin| vec![Setting::MovesFrom(origin)]);
    let larger = || {
        [(7, 8), (8, 8), (7, 9), (9, 9), (7, 7), (10, 10)]
            .map(|(rows, cols)| sized(Size { rows, cols }))
    };
    let (before, alternatives) = (trial.score(), || trial.alternatives.iter().cloned());
    let as_format = |format| vec![Setting::Format(format)];
    let is_mostly_errors = before.errors > before.boards;
    let to_try = match &error.fault {
        Fault::UnclearField(_)
        | Fault::NoSuchField(..)
        | Fault::NoBoardInField(..)
        | Fault::LeftOut(_) => alternatives().collect(),
        Fault::PlanesOrBoards | Fault::TinyBoard(_) => vec![as_format(Format::Grid)],
        Fault::OddShape(_) => alternatives().chain([as_format(Format::Grid)]).collect(),
        Fault::ShortGames => alternatives().chain([as_format(Format::Moves)]).collect(),
        Fault::UnclearIds => {
            vec![vec![Setting::Role(Role::Moves, "2..".to_owned())], as_format(Format::Moves)]
        }
        Fault::MostlyWrongLabel { field, .. } => {
            let roles =
                [(Role::Outcome, field.as_str()), (Role::Player, field), (Role::Winner, field)];
            roles.map(|(role, name)| vec![Setting::Role(role, name.to_owned())]).into()
        }
        Fault::UnknownSize(cells, _) => sizes_holding(*cells),
        Fault::TableOrGrid(cells) => {
            let as_table = (cells.saturating_sub(2)..=*cells)
                .rev()
                .flat_map(sizes_holding)
                .map(|size| [vec![Setting::Format(Format::Table)], size].concat());
            [Format::Table, Format::Grid].map(as_format).into_iter().chain(as_table).collect()
        }
        Fault::HeaderDiffers(_, size)
        | Fault::RulerDiffers { size, .. }
        | Fault::DoubtfulGrid(size) => vec![sized(*size)],
        Fault::LostRows { rows, .. } => vec![vec![Setting::Rows(*rows)]],
        Fault::LoneDisc | Fault::UnclearGap | Fault::UnclearSpacing => heights(),
        Fault::UnclearZero => origins().collect(),
        Fault::MoveOffBoard { .. }
        | Fault::MoveInFullColumn { .. }
        | Fault::UnclearNumbering(_)
        | Fault::NumbersPastColumns(_) => {
            return (
                origins().chain(larger().into_iter().filter(|_| is_mostly_errors)).collect(),
                !is_mostly_errors,
            );
        }
        Fault::MaybeEmpty(_) | Fault::Stray(_) => {
            symbol_settings(sample, 0).into_iter().chain(alternatives()).collect()
        }
        Fault::ForeignMark(_)
        | Fault::NoBoard
        | Fault::NoBoardAmong(_)
        | Fault::RowLayout
        | Fault::RowWidth { .. }
            if is_mostly_errors || before.records() == 0 =>
        {
            let lines: Vec<_> =
                sample.lines_with_comments().take(MAX_LINES).map(|line| line.text).collect();
            let is_before_rows = |mark: &&&str| {
                has_grid(
                    lines.iter().map(|line| line.split_once(**mark).map_or("", |(_, rest)| rest)),
                )
            };
            let legends = if has_grid(lines.iter().map(String::as_str)) {
                symbol_settings(sample, 3)
            } else {
                Vec::new()
            };
            let prefixes = PREFIXES
                .iter()
                .filter(|_| options.pattern.is_none())
                .filter(is_before_rows)
                .map(|mark| {
                    vec![Setting::Match(format!("{}(.*)", regex::escape(mark).replace("\\#", "#")))]
                });
            let has_no_board = matches!(error.fault, Fault::NoBoard | Fault::NoBoardAmong(_));
            return (
                legends.into_iter().chain(prefixes).chain(alternatives()).collect(),
                has_no_board,
            );
        }
        _ => Vec::new(),
    };
    (to_try, false)
}

/// Whether four lines in a row look like a grid: they are equally long and have at most three different symbols.
fn has_grid<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    lines.collect::<Vec<_>>().windows(4).any(|rows| {
        let mut grid = SymbolGrid::new(1);
        let length = |row: &str| row.chars().count();
        if rows.iter().all(|row| length(row) == length(rows[0])) {
            grid.extend(rows.iter().flat_map(|row| marks(row).take(64)));
        }
        grid.len() >= 16 && grid.symbols().len() <= 3
    })
}

/// The characters of `text` that could be cells, which is all but blanks, separators, brackets and quotes.
fn marks(text: &str) -> impl Iterator<Item = Symbol> {
    text.chars()
        .filter(|c| !c.is_whitespace() && !",;|[](){}\"'".contains(*c))
        .map(Symbol::from_char)
}

/// Three `--symbols` settings, each with another of the three commonest symbols as the empty cell. Only lines that
/// look like rows are counted. The list is empty if there are fewer than `fewest` such lines or symbols.
fn symbol_settings(sample: Sample<'_>, fewest: usize) -> Vec<Remedy> {
    let (mut grid, mut rows) = (SymbolGrid::new(1), 0);
    for line in sample.lines_with_comments().take(MAX_LINES) {
        let mut own = SymbolGrid::new(1);
        own.extend(marks(&line.text).take(256));
        if own.len() >= 3 && own.symbols().len() <= 3 {
            grid.extend(marks(&line.text).take(256));
            rows += 1;
        }
    }
    let counts = grid.commonest();
    if counts.len() < fewest.max(1) || rows < fewest {
        return Vec::new();
    }
    let is_numbers = matches!(counts[0].0, Symbol::Number(_));
    let spare =
        if is_numbers { [0, 1, 2].map(Symbol::Number) } else { ['.', 'X', 'O'].map(Symbol::Char) };
    let unused = spare.into_iter().filter(|symbol| !grid.symbols().contains(symbol));
    let [a, b, c, ..] =
        counts.iter().map(|(symbol, _)| *symbol).chain(unused).collect::<Vec<_>>()[..]
    else {
        return Vec::new();
    };
    [[a, b, c], [b, a, c], [c, a, b]].map(|symbols| vec![Setting::Symbols(symbols)]).into()
}
