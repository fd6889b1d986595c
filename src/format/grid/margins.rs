//! Finds the cells inside a run of rows, by cropping row labels, frames, padding and a rule that was taken for a row.
//!
//! `6 | . R G |` is split into a label, three cells and the spaces around them. Only whole columns can show which is
//! which: labels count up or down, and padding is blank in every row.

use super::lexer::{is_filler, marks_empty, ordinal};
use super::likeness::is_standard;
use super::run::RowRun;
use crate::board::{Coord, Size};
use crate::format::encoding::row::Style;
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::text::words::{WORD, has_word};
use crate::record::{Emptiness, Symbol};

/// A framed row whose every other column is blank is taken as spaced out only from this width. A narrower one
/// may be a board with a few empty columns.
const NARROWEST_SPACED: usize = 9;

/// `|X| |O|`, where each cell has bars of its own, makes 13 columns of a board's 7. A row is read that way only from
/// that width. Otherwise a board with discs only in every other column would be halved.
const NARROWEST_DOUBLED: usize = 13;

/// Such a grid must also be wider than tall by more than this. Otherwise a large square board could be halved.
const DOUBLED_MARGIN: usize = 5;

/// A column of at least this many cells that count up or down is labels. A shorter one is only if the grid has too
/// many symbols otherwise, as the cells 0, 1 and 2 can count by chance and would then be cropped.
const MIN_ROW_LABELS: usize = 4;

/// The part of a run's grid that is cells.
pub struct Crop {
    /// 1 if the run's top line is a rule, and otherwise 0.
    pub first_row: usize,
    /// The columns to keep, of which there is at least one.
    pub cols: Vec<usize>,
}

impl Crop {
    pub fn of(run: &RowRun) -> Self {
        let grid = &run.grid;
        let mut cols: Vec<_> = (0..grid.size().cols).collect();
        if run.style != Style::Adjacent && cols.len() > 2 {
            drop_edges(run, &mut cols);
            drop_padding(run, &mut cols);
        }
        let size = Size { rows: run.rows(), cols: cols.len() };
        Self {
            first_row: usize::from(run.usual != Some(size) && starts_with_rule(run, &cols, size)),
            cols,
        }
    }

    pub fn size(&self, run: &RowRun) -> Size {
        Size { rows: run.rows() - self.first_row, cols: self.cols.len() }
    }

    pub fn apply(&self, grid: SymbolGrid) -> SymbolGrid {
        if self.first_row == 0 && self.cols.len() == grid.size().cols {
            grid
        } else {
            grid.cropped(self.first_row, &self.cols)
        }
    }
}

fn is_blank(grid: &SymbolGrid, col: usize) -> bool {
    grid.column(col).all(|cell| cell == Symbol::Blank)
}

/// Whether a column counts the rows, up or down.
pub fn is_labels(grid: &SymbolGrid, col: usize) -> bool {
    let steps = || {
        grid.column(col)
            .zip(grid.column(col).skip(1))
            .map(|(above, below)| Some((ordinal(below)? - ordinal(above)?).rem_euclid(10)))
    };
    let is_long_enough =
        grid.size().rows >= MIN_ROW_LABELS || (grid.size().rows >= 2 && grid.symbols().len() > 3);
    // Only last digits are compared, so a step of 9 counts down.
    is_long_enough && (steps().all(|step| step == Some(1)) || steps().all(|step| step == Some(9)))
}

/// Drops the first and the last column if they are labels, or lie outside a frame.
fn drop_edges(run: &RowRun, cols: &mut Vec<usize>) {
    let (grid, last) = (&run.grid, cols.len() - 1);
    let is_margin = |col| is_blank(grid, col) || is_labels(grid, col);
    let (left, right) = match run.style {
        Style::Bars => {
            // A blank that is spelt out, such as `None`, is an empty cell and not a margin.
            let is_spelt = |piece: Option<&str>| {
                piece.is_some_and(|piece| has_word(piece, WORD) && Symbol::parse(piece).is_some())
            };
            let pieces = || run.first_text().split('|');
            let first = pieces().next().and_then(|piece| piece.split_whitespace().next());
            bar_margins(
                run,
                is_margin(0) && !is_spelt(first),
                is_margin(last) && !is_spelt(pieces().next_back()),
            )
        }
        style if style.has_margins() => (is_margin(0), is_margin(last)),
        _ => (is_labels(grid, 0), is_labels(grid, last)),
    };
    cols.retain(|col| !(*col == 0 && left || *col == last && right));
    // A table's own index, just inside its frame.
    if run.style == Style::Bars && left && cols.len() > 2 && is_labels(grid, cols[0]) {
        cols.remove(0);
    }
}

/// Whether the text left of the first bar, and that right of the last, is outside the board. In `  | X | O`, the blank
/// start may be indentation or an empty column with no outer bar. Its width and the expected number of columns decide.
fn bar_margins(run: &RowRun, may_be_left: bool, may_be_right: bool) -> (bool, bool) {
    let (grid, text) = (&run.grid, run.first_text());
    let widths: Vec<_> = text.split('|').map(|piece| piece.chars().count()).collect();
    let (Some(left), Some(inner), Some(right)) = (widths.first(), widths.get(1), widths.last())
    else {
        return (false, false);
    };
    let could_be_cell = |width: usize, col: usize| {
        width > 0 && (width == *inner || width + 1 == *inner) && is_blank(grid, col)
    };
    let (left_could_be_cell, right_could_be_cell) =
        (could_be_cell(*left, 0), could_be_cell(*right, grid.cols() - 1));
    if !(may_be_left && may_be_right) {
        return (may_be_left && !left_could_be_cell, may_be_right && !right_could_be_cell);
    }
    let wanted =
        run.stated_cols.or((run.rows() == Size::STANDARD.rows).then_some(Size::STANDARD.cols));
    // How many of the two ends must be cells for the board to have the wanted width.
    match wanted.and_then(|wanted| (wanted + 2).checked_sub(grid.cols())) {
        Some(2) if left_could_be_cell => (false, false),
        Some(1) if *left == 0 && right_could_be_cell => (true, false),
        Some(1) if left_could_be_cell && !right_could_be_cell => (false, true),
        _ => (true, true),
    }
}

/// Drops blank columns that only space the cells out or follow a closing delimiter.
fn drop_padding(run: &RowRun, cols: &mut Vec<usize>) {
    let grid = &run.grid;
    if !grid.symbols().contains(&Symbol::Blank) || run.stated_cols == Some(cols.len()) {
        return;
    }
    let blank: Vec<_> = cols.iter().map(|col| is_blank(grid, *col)).collect();
    let filled = || cols.iter().zip(&blank).filter(|(_, blank)| !**blank).map(|(col, _)| *col);
    let cells = || filled().flat_map(|col| grid.column(col));
    let has_mark = |test: fn(Symbol) -> bool| {
        grid.symbols().iter().any(|symbol| {
            *symbol != Symbol::Blank && test(*symbol) && cells().any(|cell| cell == *symbol)
        })
    };
    let blank_is_padding = has_mark(marks_empty)
        || (has_mark(|symbol| symbol.emptiness() == Emptiness::Usual)
            && cells().all(|cell| cell != Symbol::Blank));
    let spacing =
        [0, 1].into_iter().find(|parity| blank.iter().skip(*parity).step_by(2).all(|blank| *blank));

    if blank_is_padding {
        let (first, last) = (filled().next(), filled().next_back());
        // A blank column among the others is lost cells, unless every other one is blank.
        let is_lost = |col: usize| {
            run.style != Style::Framed && spacing.is_none() && first < Some(col) && Some(col) < last
        };
        *cols = cols
            .iter()
            .zip(&blank)
            .filter(|(col, blank)| !**blank || is_lost(**col))
            .map(|(col, _)| *col)
            .collect();
        return;
    }
    let spacing = match run.style {
        Style::Framed => spacing.filter(|_| cols.len() >= NARROWEST_SPACED),
        Style::Bars => (cols.len() >= NARROWEST_DOUBLED
            && cols.len() % 2 == 1
            && cols.len() > run.rows() + DOUBLED_MARGIN
            && blank.iter().skip(1).step_by(2).all(|blank| *blank))
        .then_some(1),
        _ => None,
    };
    if let Some(parity) = spacing {
        *cols = cols.iter().copied().skip(1 - parity).step_by(2).collect();
    } else if blank.last() == Some(&true)
        && run.stated_cols == Some(cols.len() - 1)
        && matches!(run.style, Style::Delimited(_))
    {
        cols.pop();
    }
}

/// Whether the top row is dashes or blanks that no other row uses, above a board that is whole without it.
fn starts_with_rule(run: &RowRun, cols: &[usize], size: Size) -> bool {
    let grid = &run.grid;
    let cell = |row, col: &usize| grid.get(Coord { row, col: *col });
    let filler = cell(0, &cols[0]);
    if !is_filler(filler) || cols.iter().any(|col| cell(0, col) != filler) {
        return false;
    }
    let mut below = (1..size.rows).flat_map(|row| cols.iter().map(move |col| cell(row, col)));
    let has_other_empty = below.clone().any(|cell| cell.emptiness() >= Emptiness::Usual);
    let may_be_rule =
        filler == Symbol::Blank || run.style == Style::Adjacent || run.style == Style::Spaced;
    let is_whole =
        may_be_rule && !is_standard(size) && is_standard(Size { rows: size.rows - 1, ..size });
    size.rows > 1 && !below.any(|cell| cell == filler) && (has_other_empty || is_whole)
}
