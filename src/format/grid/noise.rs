//! Telling a board from text that only looks like one.
//!
//! Any long text has lines such as `...`, `=====` or `0 1 0` that split into a few kinds of cell. They are noise,
//! and are passed over with no error.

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

/// An empty grid that is wider, and not of dots, is a decoration.
const WIDEST_EMPTY: usize = 32;

/// An empty grid of fewer than [`FULL_HEIGHT`] rows needs so many cells, and may be only so many times as wide
/// as it is tall. Otherwise two lines of `...` or of `........` in a log would be a board.
const FEWEST_EMPTY_CELLS: usize = 10;
const WIDEST_EMPTY_RATIO: usize = 3;

/// With no ruler or header, a grid needs so many cells. Otherwise `OK` on three lines in a row would be a board.
const FEWEST_CELLS: usize = 8;

/// A single row with fewer cells must be all usual discs and empty marks, as any short word has few letters.
const SHORTEST_OPEN_ROW: usize = 4;

/// A short run this wide may have a row label as its first cell, so its labels do not count as symbols.
const NARROWEST_LABELLED: usize = 6;

/// A run is looked at if at most one cell in so many has a fourth symbol, and is a board, if a damaged one, with
/// at most one in [`CELLS_PER_STRAY`]. Without these, a paragraph with lines of one length would be an error.
const CELLS_PER_STRAY_AT_FIRST: usize = 5;
const CELLS_PER_STRAY: usize = 6;

/// How much a run's cells look like a board's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// They are too few, or of too many kinds, to be a board among text.
    Noise,
    /// They would do for one, but neither their symbols nor their position is a game's.
    Doubtful,
    Board,
}

/// Whether a run has few enough symbols to be worth a closer look.
pub fn may_be_board(run: &RowRun, options: &Options) -> bool {
    let (symbols, size) = (run.grid.symbols(), run.grid.size());
    let is_empty =
        |symbol: &Symbol| symbol.emptiness() >= Emptiness::Usual || options.names(*symbol);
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

/// `rows` counts the run's own and those like it. A ruler or a header may have `announced` it.
pub fn look(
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
        .all(|symbol| Some(symbol) == empty || is_usual_disc(symbol) || options.names(symbol));
    // Any two symbols can fill a board evenly, so a full one has to be of the size that is expected.
    let is_full = counts.len() == 2 && empty.is_none() && corner.size() == options.assumed_size();
    let is_played = (is_full || (counts.len() == 3 && empty.is_some()))
        && Evidence::of(&corner).faults(empty) == 0;
    let is_full_size = rows.min(cols) >= FULL_HEIGHT;

    let is_drawn = is_announced || matches!(run.style, Style::Bars | Style::Boxed);
    let is_decoration = counts.len() == 1
        && !is_drawn
        && if is_full_size {
            cols > WIDEST_EMPTY && counts[0].0 != Symbol::Char('.')
        } else {
            cols > WIDEST_EMPTY_RATIO * rows || rows * cols < FEWEST_EMPTY_CELLS
        };
    let is_repeated_word =
        !has_usual_discs && (1..corner.size().rows).all(|row| corner.row(row).eq(corner.row(0)));
    let is_tiny = rows < 2 || (!is_announced && (cols < 2 || rows * cols < FEWEST_CELLS));
    if CELLS_PER_STRAY * strays(&corner) > corner.size().cells()
        || is_tiny
        || is_decoration
        || is_repeated_word
    {
        return Likeness::Noise;
    }
    // A small matrix of numbers has to make sense.
    let has_marks = empty.is_some_and(|empty| empty != Symbol::ZERO)
        || Evidence::of(&corner).faults(empty) == 0;
    match is_full_size {
        _ if is_played || (has_usual_discs && (is_full_size || is_drawn || has_marks)) => {
            Likeness::Board
        }
        true if empty.is_some() && counts.len() > 2 => Likeness::Board,
        true if counts.len() <= 3 => Likeness::Doubtful,
        false if has_usual_discs && rows.min(cols) >= SMALLEST_SURE_SIDE => Likeness::Doubtful,
        _ => Likeness::Noise,
    }
}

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

pub fn is_usual_disc(symbol: Symbol) -> bool {
    match symbol {
        Symbol::Char(c) => "RGYBXO".contains(c) || !(c.is_ascii() || c.is_alphabetic()),
        Symbol::Number(number) => (-1..=2).contains(&number),
        Symbol::Colour(_) => true,
        Symbol::Blank => false,
    }
}
