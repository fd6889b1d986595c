//! Tells a board from text that only looks like one.
//!
//! Any long text has lines such as `...`, `=====` or `0 1 0` that split into a few kinds of cell. They are noise,
//! and are passed over with no error. A stray is a cell whose symbol is not one of its grid's three commonest.

use std::borrow::Cow;

use crate::board::Size;
use crate::format::encoding::row::{SMALLEST_SURE_SIDE, Style};
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::encoding::symbols::{Evidence, is_usual_disc};
use crate::format::options::Options;
use crate::record::{Emptiness, Symbol};

/// A run of at most this many rows may turn out to be titles or a header, so it keeps its tokens. Otherwise the
/// lines `1` and `1`, a count of boards and the player to move, would be damaged rows of the board below.
pub const SHORT_RUN: usize = 2;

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

/// Whether a run of rows, which make `grid`, has few enough symbols to be worth a closer look.
pub fn may_be_board(grid: &SymbolGrid, style: Style, options: &Options) -> bool {
    let (symbols, size) = (grid.symbols(), grid.size());
    let is_empty =
        |symbol: &Symbol| symbol.emptiness() >= Emptiness::Usual || options.has_symbol(*symbol);
    if size.rows == 1 && size.cols < SHORTEST_OPEN_ROW {
        return symbols.iter().all(|symbol| is_usual_disc(*symbol) || is_empty(symbol));
    }
    let has_empty = symbols.iter().any(is_empty);
    let has_labels =
        style.has_margins() && size.cols >= NARROWEST_LABELLED && size.rows <= SHORT_RUN;
    let most_symbols = 2 + if has_labels { size.rows + 1 } else { usize::from(has_empty) };
    symbols.len() <= most_symbols
        || (has_empty && size.rows > 1 && size.cols >= SMALLEST_SURE_SIDE)
        || (size.rows.min(size.cols) >= SMALLEST_SURE_SIDE
            && CELLS_PER_STRAY_AT_FIRST * strays(grid) <= size.cells())
}

/// How much a grid with this `corner`, whose rows are written in this `style`, looks like a board. `rows` counts all its
/// undamaged rows, and `is_announced` says that a ruler or a header states its size.
pub fn likeness(
    corner: &SymbolGrid,
    style: Style,
    rows: usize,
    is_announced: bool,
    options: &Options,
) -> Likeness {
    let (cols, counts) = (corner.cols(), corner.commonest());
    let symbols = || counts.iter().take(3).map(|(symbol, _)| *symbol);
    let empty = symbols()
        .filter(|symbol| *symbol != Symbol::Blank || style != Style::Labelled)
        .max_by_key(|symbol| symbol.emptiness())
        .filter(|empty| empty.emptiness() >= Emptiness::Possible);
    let has_usual_discs = symbols()
        .all(|symbol| Some(symbol) == empty || is_usual_disc(symbol) || options.has_symbol(symbol));
    // Any two symbols can fill a board evenly, so a full one has to be of the size that is expected.
    let is_full = counts.len() == 2 && empty.is_none() && corner.size() == options.assumed_size();
    let obeys_rules = || Evidence::of(corner).rule_violations(empty) == 0;
    let is_played = || (is_full || (counts.len() == 3 && empty.is_some())) && obeys_rules();
    let is_full_size = rows.min(cols) >= FULL_HEIGHT;

    let is_drawn = is_announced || matches!(style, Style::Bars | Style::Boxed);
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
    if !has_few_strays(corner) || is_tiny || is_decoration || is_repeated_word {
        return Likeness::Noise;
    }
    // A small matrix of numbers has to make sense.
    let has_marks = || empty.is_some_and(|empty| empty != Symbol::ZERO) || obeys_rules();
    let is_board = (has_usual_discs && (is_full_size || is_drawn || has_marks()))
        || (is_full_size && empty.is_some() && counts.len() > 2)
        || is_played();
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

/// The bottom left [`CORNER`] of the columns `cols` of `grid`.
pub fn corner<'a>(grid: &'a SymbolGrid, cols: &[usize]) -> Cow<'a, SymbolGrid> {
    let (top, cols) =
        (grid.size().rows.saturating_sub(CORNER.rows), &cols[..cols.len().min(CORNER.cols)]);
    if top == 0 && cols.len() == grid.cols() {
        Cow::Borrowed(grid)
    } else {
        Cow::Owned(grid.cropped(top, cols))
    }
}

pub fn has_few_strays(grid: &SymbolGrid) -> bool {
    grid.symbols().len() <= 3 || CELLS_PER_STRAY * strays(grid) <= grid.len()
}

/// Whether a list of numbers is more likely a program's constant. It is if it has neither the expected size nor the
/// shape and the two players of the exercise's boards, and is far from a game or has no rows of its own.
pub fn is_constant(grid: &SymbolGrid, is_nested: bool, options: &Options) -> bool {
    let (size, symbols) = (grid.size(), grid.symbols());
    symbols.iter().all(|symbol| matches!(symbol, Symbol::Number(_)))
        && !(options.no_gravity
            || size == options.assumed_size()
            || (size.rows == size.cols && symbols.len() > 2))
        && (!is_nested || Evidence::of(grid).rule_violations(Some(Symbol::ZERO)) > 2)
}

/// How many cells hold none of the three commonest symbols.
fn strays(grid: &SymbolGrid) -> usize {
    grid.commonest().iter().skip(3).map(|(_, count)| count).sum()
}

/// Fewer rows than this cannot hold a vertical line, and are seldom a whole board. Otherwise three rows that have
/// lost the rest of their board would pass for a small one.
pub const FULL_HEIGHT: usize = 4;

/// A grid whose width is at least this percentage of its height may be part of a board. Otherwise an 8x8 board
/// with a stray blank line across its middle would pass for two boards.
const FRAGMENT_WIDTH_PERCENT: usize = 150;

/// A board has at most this many more rows than columns, unless its size is stated. Otherwise a 4x7 board
/// above a 6x7 one would be refused as a possible 10x7.
const MAX_EXTRA_ROWS: usize = 2;

/// Whether a grid is so much wider than tall that it may be only part of a board.
pub fn may_be_fragment(size: Size) -> bool {
    100 * size.cols >= FRAGMENT_WIDTH_PERCENT * size.rows || size.rows < FULL_HEIGHT.min(size.cols)
}

/// Whether `size` is 6x7 or square, as most boards are.
pub fn is_standard(size: Size) -> bool {
    size == Size::STANDARD || size.rows == size.cols
}

/// Whether a grid is so much taller than wide that it is probably several boards, as two 6x7 boards make a 12x7.
pub fn is_unusually_tall(size: Size) -> bool {
    size.rows > size.cols + MAX_EXTRA_ROWS
}
