//! Reading the cells of one JSON board: a list of strings, nested rows, a flat list or one string.

use super::search::Notes;
use super::value::{VARIATION_SELECTOR, Value};
use crate::board::Size;
use crate::format::Options;
use crate::format::entry::excerpt;
use crate::format::grid::split_string;
use crate::format::sheet::Sheet;
use crate::limits;
use crate::symbol::Symbol;

/// The cells as written, or what is wrong with them. Places count from 0, as JSON indices do.
pub fn sheet(board: Value<'_>, notes: &Notes, options: &Options) -> Result<Sheet, String> {
    let sheet = if let Some(text) = board.string() {
        let rows: Vec<_> = text
            .split(['\n', '/'])
            .map(|row| row.trim_end_matches('\r'))
            .filter(|row| !row.is_empty())
            .collect();
        match rows[..] {
            [only] => flat(string_cells(only)?, notes, options)?,
            _ => stacked(rows.into_iter().map(string_cells))?,
        }
    } else {
        let items =
            board.items().ok_or_else(|| format!("{} is not a board", excerpt(board.text())))?;
        if 2 * items.iter().take(9).filter(|item| item.is_row()).count() > items.len().min(9) {
            stacked(items.into_iter().map(row_cells))?
        } else {
            flat(list_cells(items)?, notes, options)?
        }
    };
    let size = sheet.size();
    if notes.rows.is_some_and(|rows| rows != size.rows)
        || notes.cols.is_some_and(|cols| cols != size.cols)
    {
        let stated =
            Size { rows: notes.rows.unwrap_or(size.rows), cols: notes.cols.unwrap_or(size.cols) };
        return Err(format!("the board is {size}, but the JSON around it says {stated}"));
    }
    if size.rows.max(size.cols) > limits::SIDE {
        return Err(format!("the board is too large: the limit is {} a side", limits::SIDE));
    }
    Ok(sheet)
}

fn string_cells(text: &str) -> Result<Vec<Symbol>, String> {
    let mut cells = Vec::new();
    let style = split_string(&text.replace(VARIATION_SELECTOR, ""), &mut cells);
    style
        .filter(|style| !style.has_margins())
        .map(|_| cells)
        .ok_or_else(|| format!("{} is not a row of cells", excerpt(text)))
}

fn list_cells(items: Vec<Value<'_>>) -> Result<Vec<Symbol>, String> {
    let cell = |(index, item): (usize, Value<'_>)| {
        item.symbol()
            .ok_or_else(|| format!("{} at index {index} is not a cell", excerpt(item.text())))
    };
    items.into_iter().enumerate().map(cell).collect()
}

fn row_cells(row: Value<'_>) -> Result<Vec<Symbol>, String> {
    match (row.string(), row.items()) {
        (Some(text), _) => string_cells(&text),
        (_, Some(items)) => list_cells(items),
        _ => Err(format!("{} is not a row", excerpt(row.text()))),
    }
}

fn stacked(rows: impl Iterator<Item = Result<Vec<Symbol>, String>>) -> Result<Sheet, String> {
    let mut sheet: Option<Sheet> = None;
    for (index, cells) in rows.enumerate() {
        let cells = cells.map_err(|cause| format!("in row {index}, {cause}"))?;
        if cells.is_empty() {
            return Err(format!("row {index} of the board is empty"));
        }
        let sheet = sheet.get_or_insert_with(|| Sheet::new(cells.len()));
        if cells.len() != sheet.size().cols {
            return Err(format!(
                "row {index} of the board has {} cells, but row 0 has {}",
                cells.len(),
                sheet.size().cols
            ));
        }
        sheet.extend(cells);
    }
    sheet.ok_or_else(|| "the board is empty".to_owned())
}

fn flat(cells: Vec<Symbol>, notes: &Notes, options: &Options) -> Result<Sheet, String> {
    let stated = Options {
        rows: notes.rows.or(options.rows),
        cols: notes.cols.or(options.cols),
        ..*options
    };
    let Some(size) = stated.size_holding(cells.len()) else {
        return Err(format!(
            "a list of {} cells is not a {} board; give the size with --rows and --cols",
            cells.len(),
            stated.assumed_size()
        ));
    };
    let mut sheet = Sheet::new(size.cols);
    sheet.extend(cells);
    Ok(sheet)
}
