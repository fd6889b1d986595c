//! Finding the board inside a run: without row labels, frames, padding, and a rule taken for a row.

use super::cells::Style;
use super::is_standard;
use super::lexer::ordinal;
use super::run::Run;
use crate::board::Size;
use crate::format::sheet::Sheet;
use crate::symbol::{Emptiness, Symbol};

/// The part of a run's sheet that is cells.
pub struct Crop {
    pub first_row: usize,
    /// Never empty.
    pub cols: Vec<usize>,
}

impl Crop {
    pub fn of(run: &Run) -> Self {
        let sheet = &run.sheet;
        let mut cols: Vec<_> = (0..sheet.size().cols).collect();
        if run.style != Style::Adjacent && cols.len() > 2 {
            drop_edges(run, &mut cols);
            drop_padding(run, &mut cols);
        }
        let size = Size { rows: run.rows(), cols: cols.len() };
        Self { first_row: usize::from(starts_with_rule(sheet, &cols, size)), cols }
    }

    pub fn size(&self, run: &Run) -> Size {
        Size { rows: run.rows() - self.first_row, cols: self.cols.len() }
    }

    pub fn apply(&self, sheet: Sheet) -> Sheet {
        if self.first_row == 0 && self.cols.len() == sheet.size().cols {
            sheet
        } else {
            sheet.cropped(self.first_row, &self.cols)
        }
    }
}

fn is_blank(sheet: &Sheet, col: usize) -> bool {
    sheet.column(col).all(|cell| cell == Symbol::Blank)
}

/// Whether a column counts the rows, up or down.
pub fn is_labels(sheet: &Sheet, col: usize) -> bool {
    let steps = || {
        sheet
            .column(col)
            .zip(sheet.column(col).skip(1))
            .map(|(above, below)| Some((ordinal(below)? - ordinal(above)?).rem_euclid(10)))
    };
    // Three cells can count by chance, as 0 1 2 does.
    let is_long_enough =
        sheet.size().rows >= 4 || (sheet.size().rows >= 2 && sheet.symbols().len() > 3);
    is_long_enough && (steps().all(|step| step == Some(1)) || steps().all(|step| step == Some(9)))
}

fn drop_edges(run: &Run, cols: &mut Vec<usize>) {
    let (sheet, last) = (&run.sheet, cols.len() - 1);
    let is_margin = |col| is_blank(sheet, col) || is_labels(sheet, col);
    let (left, right) = if run.style.has_margins()
        || (run.style == Style::Bars && is_margin(0) && is_margin(last))
    {
        // Bars only between the cells look like a frame when both outer columns are empty.
        let is_unframed = run.style == Style::Bars
            && sheet.size() == Size::STANDARD
            && run.texts[0].text.starts_with(' ')
            && is_blank(sheet, 0);
        (is_margin(0) && !is_unframed, is_margin(last) && !is_unframed)
    } else {
        (is_labels(sheet, 0), is_labels(sheet, last))
    };
    cols.retain(|col| !(*col == 0 && left || *col == last && right));
    // A table's own index, just inside its frame.
    if run.style == Style::Bars && left && cols.len() > 2 && is_labels(sheet, cols[0]) {
        cols.remove(0);
    }
}

/// Drops blank columns that only space the cells out or follow a closing delimiter.
fn drop_padding(run: &Run, cols: &mut Vec<usize>) {
    let sheet = &run.sheet;
    if !sheet.symbols().contains(&Symbol::Blank) {
        return;
    }
    let blank: Vec<_> = cols.iter().map(|col| is_blank(sheet, *col)).collect();
    let filled = || cols.iter().zip(&blank).filter(|(_, blank)| !**blank).map(|(col, _)| *col);
    let cells = || filled().flat_map(|col| sheet.column(col));
    let blank_is_a_cell =
        !cells().any(|cell| cell != Symbol::Blank && cell.emptiness() >= Emptiness::Usual);

    if !blank_is_a_cell {
        let (first, last) = (filled().next(), filled().next_back());
        let is_inside =
            |col: usize| run.style != Style::Framed && first < Some(col) && Some(col) < last;
        *cols = cols
            .iter()
            .zip(&blank)
            .filter(|(col, blank)| !**blank || is_inside(**col))
            .map(|(col, _)| *col)
            .collect();
    } else if run.style == Style::Framed && cols.len() >= 9 {
        let is_spacing = |parity: &usize| blank.iter().skip(*parity).step_by(2).all(|blank| *blank);
        if let Some(parity) = [0, 1].into_iter().find(is_spacing) {
            *cols = cols.iter().copied().skip(1 - parity).step_by(2).collect();
        }
    }
}

/// Whether the top row is dashes or blanks that no other row uses, above a board that is whole without it.
fn starts_with_rule(sheet: &Sheet, cols: &[usize], size: Size) -> bool {
    let cell = |row, col: &usize| sheet.get(crate::board::Coord { row, col: *col });
    let filler = cell(0, &cols[0]);
    if !matches!(filler, Symbol::Blank | Symbol::Char('-' | '_' | '*' | '~'))
        || cols.iter().any(|col| cell(0, col) != filler)
    {
        return false;
    }
    let mut below = (1..size.rows).flat_map(|row| cols.iter().map(move |col| cell(row, col)));
    let has_other_empty = below.clone().any(|cell| cell.emptiness() >= Emptiness::Usual);
    let is_whole = !is_standard(size) && is_standard(Size { rows: size.rows - 1, ..size });
    size.rows > 1 && !below.any(|cell| cell == filler) && (has_other_empty || is_whole)
}
