//! Tells a board from text that only looks like one.
//!
//! Any long text has lines such as `...`, `=====` or `0 1 0` that split into a few kinds of cell. They are noise,
//! and are passed over with no error. A stray is a cell whose symbol is not one of its grid's three commonest.

use super::margins::Crop;
use super::row::Style;
use super::run::{RowRun, SHORT_RUN};
use super::shape::{FULL_HEIGHT, SMALLEST_SURE_SIDE};
use crate::board::{Coord, Size};
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::encoding::symbols::Evidence;
use crate::format::options::Options;
use crate::record::{Emptiness, Symbol};

/// Only this much of a large run is looked at, from its bottom left corner, so that the cost has a limit.
const CORNER: Size = Size { rows: 32, cols: 256 };

/// An empty grid that is wider than this, and not of dots, is a decoration. Otherwise a banner of four lines of
/// asterisks would be a board.
const WIDEST_EMPTY: usize = 32;

/// An empty grid with a side under [`FULL_HEIGHT`] needs this many cells. Otherwise three lines of `...` in a log
/// would be a board.
const MIN_EMPTY_CELLS: usize = 10;

/// Such a grid may be at most this many times as wide as it is tall. Otherwise two lines of `........` would be a board.
const WIDEST_EMPTY_RATIO: usize = 3;

/// With no ruler or header, a grid needs this many cells. Otherwise `XO` on three lines in a row would be a board.
const MIN_CELLS: usize = 8;

/// A single row with fewer cells than this must be all usual discs and empty marks. Otherwise a file that says
/// only `no` would be a board.
const SHORTEST_OPEN_ROW: usize = 4;

/// In a short run this wide, row labels do not count as symbols. Otherwise the labelled rows that a blank line has
/// cut off from their board would be passed over as text.
const NARROWEST_LABELLED: usize = 6;

/// A run with no empty cell is looked at only if it has this many cells for each stray. Otherwise a list of words of
/// one length would be checked as a board.
const CELLS_PER_STRAY_AT_FIRST: usize = 5;

/// Once its labels are cropped, a board needs this many cells for each stray. Otherwise a small table of digits
/// would be reported as a board with too many symbols.
const CELLS_PER_STRAY: usize = 6;

/// How much a run's cells look like a board's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// They are too few, or of too many kinds, to be a board among text.
    Noise,
    /// They have a board's shape, but neither usual symbols nor a playable position. This becomes an error that asks.
    Doubtful,
    Board,
}

/// Whether a run has few enough symbols to be worth a closer look.
pub fn may_be_board(run: &RowRun, options: &Options) -> bool {
    let (symbols, size) = (run.grid.symbols(), run.grid.size());
    let is_empty =
        |symbol: &Symbol| symbol.emptiness() >= Emptiness::Usual || options.has_symbol(*symbol);
    if size.rows == 1 && size.cols < SHORTEST_OPEN_ROW {
        return symbols.iter().all(|symbol| is_usual_disc(*symbol) || is_empty(symbol));
    }
    let has_empty = symbols.iter().any(is_empty);
    let has_labels =
        run.style.has_margins() && size.cols >= NARROWEST_LABELLED && size.rows <= SHORT_RUN;
    let most_symbols = 2 + if has_labels { size.rows + 1 } else { usize::from(has_empty) };
    symbols.len() <= most_symbols
        || (has_empty && size.rows > 1 && size.cols >= SMALLEST_SURE_SIDE)
        || (size.rows.min(size.cols) >= SMALLEST_SURE_SIDE
            && CELLS_PER_STRAY_AT_FIRST * strays(&run.grid) <= size.cells())
}

/// How much the cropped `run` looks like a board. `rows` counts all the undamaged rows of its block, and
/// `is_announced` says that a ruler or a header states its size.
pub fn likeness(
    run: &RowRun,
    crop: &Crop,
    rows: usize,
    is_announced: bool,
    options: &Options,
) -> Likeness {
    let corner = corner(run, crop);
    let (cols, counts) = (corner.cols(), corner.commonest());
    let symbols = || counts.iter().take(3).map(|(symbol, _)| *symbol);
    let empty = symbols()
        .filter(|symbol| *symbol != Symbol::Blank || run.style != Style::Labelled)
        .max_by_key(|symbol| symbol.emptiness())
        .filter(|empty| empty.emptiness() >= Emptiness::Possible);
    let has_usual_discs = symbols()
        .all(|symbol| Some(symbol) == empty || is_usual_disc(symbol) || options.has_symbol(symbol));
    // Any two symbols can fill a board evenly, so a full one has to be of the size that is expected.
    let is_full = counts.len() == 2 && empty.is_none() && corner.size() == options.assumed_size();
    let is_played = (is_full || (counts.len() == 3 && empty.is_some()))
        && Evidence::of(&corner).rule_violations(empty) == 0;
    let is_full_size = rows.min(cols) >= FULL_HEIGHT;

    let is_drawn = is_announced || matches!(run.style, Style::Bars | Style::Boxed);
    let is_decoration = counts.len() == 1
        && !is_drawn
        && if is_full_size {
            cols > WIDEST_EMPTY && counts[0].0 != Symbol::Char('.')
        } else {
            cols > WIDEST_EMPTY_RATIO * rows || rows * cols < MIN_EMPTY_CELLS
        };
    let is_repeated_word =
        !has_usual_discs && (1..corner.size().rows).all(|row| corner.row(row).eq(corner.row(0)));
    let is_tiny = rows < 2 || (!is_announced && (cols < 2 || rows * cols < MIN_CELLS));
    if CELLS_PER_STRAY * strays(&corner) > corner.size().cells()
        || is_tiny
        || is_decoration
        || is_repeated_word
    {
        return Likeness::Noise;
    }
    // A small matrix of numbers has to make sense.
    let has_marks = empty.is_some_and(|empty| empty != Symbol::ZERO)
        || Evidence::of(&corner).rule_violations(empty) == 0;
    let is_board = is_played
        || (has_usual_discs && (is_full_size || is_drawn || has_marks))
        || (is_full_size && empty.is_some() && counts.len() > 2);
    let is_doubtful = if is_full_size {
        counts.len() <= 3
    } else {
        has_usual_discs && rows.min(cols) >= SMALLEST_SURE_SIDE
    };
    if is_board {
        Likeness::Board
    } else if is_doubtful {
        Likeness::Doubtful
    } else {
        Likeness::Noise
    }
}

/// The bottom left [`CORNER`] of the run's cells.
fn corner(run: &RowRun, crop: &Crop) -> SymbolGrid {
    let size = Size { rows: run.rows().min(CORNER.rows), cols: crop.cols.len().min(CORNER.cols) };
    let top = run.rows() - size.rows;
    SymbolGrid::from_fn(size, |at| {
        run.grid.get(Coord { row: top + at.row, col: crop.cols[at.col] })
    })
}

/// How many cells hold none of the three commonest symbols.
fn strays(grid: &SymbolGrid) -> usize {
    grid.commonest().iter().skip(3).map(|(_, count)| count).sum()
}

/// Whether people often use `symbol` for a disc, as they do `X`, `R`, `1`, `red` and emoji.
pub fn is_usual_disc(symbol: Symbol) -> bool {
    match symbol {
        Symbol::Char(c) => "RGYBXO".contains(c) || !(c.is_ascii() || c.is_alphabetic()),
        Symbol::Number(number) => (-1..=2).contains(&number),
        Symbol::Colour(_) => true,
        Symbol::Blank => false,
    }
}
