//! Telling a board from the lines of code, dots and numbers that look like one in any long text.

use super::margins::Crop;
use super::row::Style;
use super::run::{Run, SHORT_RUN};
use super::shape::{FULL_HEIGHT, SMALLEST_SURE_SIDE};
use crate::board::{Coord, Size};
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::encoding::symbols::Evidence;
use crate::format::options::Options;
use crate::record::{Emptiness, Symbol};

/// The bottom left corner of a larger run speaks for all of it.
const CORNER: Size = Size { rows: 32, cols: 256 };

/// An empty grid that is wider, and not of dots, is a decoration.
const WIDEST_EMPTY: usize = 32;

/// How much a run's cells look like a board's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    /// They are too few, or of too many kinds, to be a board among text.
    Scrap,
    /// They would do for one, but neither their symbols nor their position is a game's.
    Doubtful,
    Board,
}

/// Whether a run has few enough symbols to be worth a closer look.
pub fn may_be_board(run: &Run, options: &Options) -> bool {
    let (symbols, size) = (run.sheet.symbols(), run.sheet.size());
    let is_empty =
        |symbol: &Symbol| symbol.emptiness() >= Emptiness::Usual || options.names(*symbol);
    if size.rows == 1 && size.cols < 4 {
        return symbols.iter().all(|symbol| is_usual_disc(*symbol) || is_empty(symbol));
    }
    let has_empty = symbols.iter().any(is_empty);
    let has_labels = run.style.has_margins() && size.cols >= 6 && size.rows <= SHORT_RUN;
    let most_symbols = 2 + if has_labels { size.rows + 1 } else { usize::from(has_empty) };
    symbols.len() <= most_symbols
        || (has_empty && size.rows > 1 && size.cols >= SMALLEST_SURE_SIDE)
        || (size.rows.min(size.cols) >= SMALLEST_SURE_SIDE
            && 5 * strays(&run.sheet) <= size.cells())
}

/// `rows` counts the run's own and those like it. A ruler or a header may have `announced` it.
pub fn look(run: &Run, crop: &Crop, rows: usize, is_announced: bool, options: &Options) -> Look {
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
            cols > 3 * rows || rows * cols < 10
        };
    let is_repeated_word =
        !has_usual_discs && (1..corner.size().rows).all(|row| corner.row(row).eq(corner.row(0)));
    let is_tiny = rows < 2 || (!is_announced && (cols < 2 || rows * cols < 8));
    if 6 * strays(&corner) > corner.size().cells() || is_tiny || is_decoration || is_repeated_word {
        return Look::Scrap;
    }
    // A small matrix of numbers has to make sense.
    let has_marks = empty.is_some_and(|empty| empty != Symbol::ZERO)
        || Evidence::of(&corner).faults(empty) == 0;
    match is_full_size {
        _ if is_played || (has_usual_discs && (is_full_size || is_drawn || has_marks)) => {
            Look::Board
        }
        true if empty.is_some() && counts.len() > 2 => Look::Board,
        true if counts.len() <= 3 => Look::Doubtful,
        false if has_usual_discs && rows.min(cols) >= SMALLEST_SURE_SIDE => Look::Doubtful,
        _ => Look::Scrap,
    }
}

fn corner(run: &Run, crop: &Crop) -> SymbolGrid {
    let size = Size { rows: run.rows().min(CORNER.rows), cols: crop.cols.len().min(CORNER.cols) };
    let top = run.rows() - size.rows;
    SymbolGrid::from_fn(size, |at| {
        run.sheet.get(Coord { row: top + at.row, col: crop.cols[at.col] })
    })
}

/// How many cells hold none of the three commonest symbols.
fn strays(sheet: &SymbolGrid) -> usize {
    sheet.commonest().iter().skip(3).map(|(_, count)| count).sum()
}

pub fn is_usual_disc(symbol: Symbol) -> bool {
    match symbol {
        Symbol::Char(c) => "RGYBXO".contains(c) || !(c.is_ascii() || c.is_alphabetic()),
        Symbol::Number(number) => (-1..=2).contains(&number),
        Symbol::Colour(_) => true,
        Symbol::Blank => false,
    }
}
