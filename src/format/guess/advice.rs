//! Trying settings on a file's sample, to find those that mend its errors.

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
const MOST_REMEDIES: usize = 3;

/// Each idea has the sample read again, so a large sample gets fewer.
const MOST_BYTES_RETRIED: usize = 12 << 20;

/// What may stand before each row of a board in a comment or a log.
const PREFIXES: [&str; 6] = ["# ", "// ", "] ", ": ", "> ", "* "];

/// For each kind of error in a file's sample, the remedies that work.
#[derive(Clone, Debug, Default)]
pub struct Remedies(Vec<(Discriminant<Fault>, Arc<Vec<Remedy>>)>);

impl Remedies {
    pub fn of(trial: &Trial, text: &mut Text<'_>, options: &Options) -> Self {
        let no_board = trial.results.is_empty().then(|| trial.no_board.clone().of_file());
        let errors = trial.errors().chain(&no_board).chain(&trial.closing_error);
        let mut advice = Self::default();
        for error in errors {
            if advice.0.iter().any(|(kind, _)| *kind == discriminant(&error.fault)) {
                continue;
            }
            let (ideas, must_make_sense) =
                ideas(error, trial, Sample::of(text, SAMPLE_BYTES), options);
            let mut working: Vec<_> = ideas
                .into_iter()
                .take(1 + MOST_BYTES_RETRIED / (trial.bytes + 1))
                .filter_map(|remedy| {
                    let score = retry(text, options, &remedy).score();
                    let is_mended = score.errors == 0
                        && score.boards > 0
                        && (score.is_significant() || !must_make_sense);
                    is_mended.then_some((score, remedy))
                })
                .collect();
            working.sort_by_key(|(score, _)| Reverse(score.makes_sense()));
            let is_best = |score: &SampleScore| score.makes_sense() == working[0].0.makes_sense();
            let best = working.iter().filter(|(score, _)| is_best(score)).take(MOST_REMEDIES);
            advice.0.push((
                discriminant(&error.fault),
                Arc::new(best.map(|(_, remedy)| remedy.clone()).collect()),
            ));
        }
        advice
    }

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

/// What might mend `error`, and whether it is so long a shot that the boards would have to make sense.
fn ideas(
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
    let is_general = before.errors > before.boards;
    let ideas = match &error.fault {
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
                origins().chain(larger().into_iter().filter(|_| is_general)).collect(),
                !is_general,
            );
        }
        Fault::MaybeEmpty(_) | Fault::Stray(_) => {
            legends(sample, 0).into_iter().chain(alternatives()).collect()
        }
        Fault::ForeignMark(_)
        | Fault::NoBoard
        | Fault::NoBoardAmong(_)
        | Fault::RowLayout
        | Fault::RowWidth { .. }
            if is_general || before.records() == 0 =>
        {
            let lines: Vec<_> =
                sample.lines_with_comments().take(200).map(|line| line.text).collect();
            let is_before_rows = |mark: &&&str| {
                has_grid(
                    lines.iter().map(|line| line.split_once(**mark).map_or("", |(_, rest)| rest)),
                )
            };
            let legends = if has_grid(lines.iter().map(String::as_str)) {
                legends(sample, 3)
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
    (ideas, false)
}

/// Whether four lines in a row are equally long and have no more than three marks.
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

fn marks(text: &str) -> impl Iterator<Item = Symbol> {
    text.chars()
        .filter(|c| !c.is_whitespace() && !",;|[](){}\"'".contains(*c))
        .map(Symbol::from_char)
}

/// Each way to name the commonest symbols of the lines that have few, if there are at least `fewest`.
fn legends(sample: Sample<'_>, fewest: usize) -> Vec<Remedy> {
    let (mut grid, mut rows) = (SymbolGrid::new(1), 0);
    for line in sample.lines_with_comments().take(200) {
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
