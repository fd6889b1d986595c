//! Reading one JSON board: a list of strings, nested rows, a flat list or one string.

use super::notes::Notes;
use super::value::Value;
use crate::board::Size;
use crate::format::carry::Carry;
use crate::format::grid::split_string;
use crate::format::lines::plain_text;
use crate::format::options::Options;
use crate::format::roles;
use crate::format::sheet::Sheet;
use crate::format::spellings::Listed;
use crate::record::{Claim, Excerpt, Fault, ReadError, Record, Spot, Symbol, limits};

/// A fault, and the index of the item that has it.
type Flaw = (Fault, Option<usize>);

/// `lifted` are the board's cells, if the cutter has read them.
pub fn record(
    board: Value<'_>,
    lifted: Option<&Listed>,
    line: u64,
    notes: &Notes,
    options: &Options,
    carry: &mut Carry,
) -> Result<Record, ReadError> {
    let mut sheet = match lifted {
        Some(cells) => {
            cells.to_sheet(flat_size(cells.len(), line, notes, options)?.cols, 0..cells.len())
        }
        None => sheet(board, line, notes, options)?,
    };
    let found = sheet.size();
    let stated =
        Size { rows: notes.rows.unwrap_or(found.rows), cols: notes.cols.unwrap_or(found.cols) };
    if stated != found {
        return Err(Fault::JsonDiffers { found, stated }.at(line));
    } else if found.rows.max(found.cols) > limits::SIDE {
        return Err(Fault::LargeBoard.at(line));
    }
    let is_flipped = notes.bottom_first || options.bottom_first;
    if is_flipped {
        sheet.flip();
    }
    let (board, legend) = roles::read(&sheet, options.symbols, carry).map_err(|doubt| {
        doubt.error(line, |at| {
            let row = if is_flipped { found.rows - 1 - at.row } else { at.row };
            (line, Spot::Item(Some(row), Some(at.col)))
        })
    })?;
    // A `winner` key may hold a name or a seat number, which the board cannot contradict.
    let is_comparable = |claim: &Claim| match claim {
        Claim::One(symbol) => legend.player(*symbol).is_some(),
        _ => true,
    };
    Ok(Record {
        connect: notes.connect,
        first: notes.first,
        claim: notes.claim.map(|claim| legend.claim(claim)).filter(is_comparable),
        players: notes.players.clone(),
        ..Record::new(line, board, legend)
    })
}

/// The cells as written.
fn sheet(
    board: Value<'_>,
    line: u64,
    notes: &Notes,
    options: &Options,
) -> Result<Sheet, ReadError> {
    let flat = |cells: Result<Vec<Symbol>, Flaw>| {
        let cells = cells.map_err(|(fault, index)| fault.at_spot(line, Spot::Item(None, index)))?;
        let mut sheet = Sheet::new(flat_size(cells.len(), line, notes, options)?.cols);
        sheet.extend(cells);
        Ok(sheet)
    };
    if let Some(text) = board.string() {
        let rows = text.split(['\n', '/']).map(|row| row.trim_end_matches('\r'));
        return match rows.filter(|row| !row.is_empty()).collect::<Vec<_>>()[..] {
            [only] => flat(string_cells(only)),
            ref rows => stacked(line, rows.iter().copied().map(string_cells)),
        };
    }
    let items =
        board.items().ok_or_else(|| Fault::NotA(Excerpt::of(board.text()), "board").at(line))?;
    if 2 * items.iter().take(9).filter(|item| item.is_row()).count() > items.len().min(9) {
        stacked(line, items.into_iter().map(row_cells))
    } else {
        flat(list_cells(&items))
    }
}

fn flat_size(cells: usize, line: u64, notes: &Notes, options: &Options) -> Result<Size, ReadError> {
    let unknown = || Fault::UnknownSize(cells, options.size_given(notes.rows, notes.cols)).at(line);
    options.size_holding(cells, notes.rows, notes.cols).ok_or_else(unknown)
}

fn string_cells(text: &str) -> Result<Vec<Symbol>, Flaw> {
    let mut cells = Vec::new();
    let style = if text.is_ascii() {
        split_string(text, &mut cells)
    } else {
        split_string(&plain_text(text), &mut cells)
    };
    match style {
        Some(style) if !style.has_margins() => Ok(cells),
        _ => Err((Fault::NotA(Excerpt::of(text), "row of cells"), None)),
    }
}

fn list_cells(items: &[Value<'_>]) -> Result<Vec<Symbol>, Flaw> {
    let mut cells = Vec::with_capacity(items.len());
    cells.extend(items.iter().map_while(|item| item.symbol()));
    match items.get(cells.len()) {
        Some(item) => Err((Fault::NotA(Excerpt::of(item.text()), "cell"), Some(cells.len()))),
        None => Ok(cells),
    }
}

fn row_cells(row: Value<'_>) -> Result<Vec<Symbol>, Flaw> {
    match (row.string(), row.items()) {
        (Some(text), _) => string_cells(&text),
        (_, Some(items)) => list_cells(&items),
        _ => Err((Fault::NotA(Excerpt::of(row.text()), "row"), None)),
    }
}

fn stacked(
    line: u64,
    rows: impl Iterator<Item = Result<Vec<Symbol>, Flaw>>,
) -> Result<Sheet, ReadError> {
    let mut sheet: Option<Sheet> = None;
    for (row, cells) in rows.enumerate() {
        let error = |(fault, index): Flaw| fault.at_spot(line, Spot::Item(Some(row), index));
        let cells = cells.map_err(error)?;
        let sheet = sheet.get_or_insert_with(|| Sheet::new(cells.len()));
        match (cells.len(), sheet.cols()) {
            (_, 0) => return Err(Fault::NoCells.at(line)),
            (found, expected) if found != expected => {
                return Err(error((Fault::RowWidth { found, expected }, None)));
            }
            _ => sheet.extend(cells),
        }
    }
    sheet.ok_or_else(|| Fault::NoCells.at(line))
}
