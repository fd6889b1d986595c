//! Collects the cells of one sheet, and writes them as CSV.
//!
//! A sheet has no edges, so the one thing to decide is which blank cells to write. Around a table, or a board that
//! marks its empty cells, they are margins, and as rows of commas they would be one more board. On a board that leaves
//! its empty cells blank, they are cells.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::ops::Range;

use super::allowance::{Allowance, Tally};
use crate::board::USUAL_CONNECT;
use crate::format::Text;
use crate::input::part::{Origin, Part};
use crate::record::{Emptiness, PartName, ReadError, Symbol};

/// A row of up to this many cells may be a title, such as `Winner:` and `R`. A longer row of words belongs to a table.
const TITLE_CELLS: usize = 2;

/// A number from here on is neither a disc nor the label of a row.
const FIRST_LONG_NUMBER: u32 = 1000;

/// A used range with a longer side than this is a formatted page, not the outline of a board.
const LONGEST_OUTLINE: usize = 100;

/// A row and a column, from 0.
type Position = (u32, u32);

#[derive(Clone, PartialEq, Eq)]
pub struct Area {
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Area {
    pub fn between(first: Position, last: Position) -> Self {
        let through = |first: u32, last: u32| first as usize..(last as usize).saturating_add(1);
        Self { rows: through(first.0, last.0), cols: through(first.1, last.1) }
    }

    /// The smallest area around `cells`, which are in reading order and not none.
    fn around(cells: &[Cell]) -> Self {
        let cols = || cells.iter().map(|cell| cell.col);
        let first = (cells[0].row, cols().min().unwrap_or(0));
        Self::between(first, (cells[cells.len() - 1].row, cols().max().unwrap_or(0)))
    }

    fn cells(&self) -> usize {
        self.rows.len().saturating_mul(self.cols.len())
    }

    fn surrounds(&self, inner: &Self) -> bool {
        let covers = |outer: &Range<usize>, inner: &Range<usize>| {
            outer.start <= inner.start && inner.end <= outer.end
        };
        self != inner && covers(&self.rows, &inner.rows) && covers(&self.cols, &inner.cols)
    }
}

struct Cell {
    row: u32,
    col: u32,
    /// Its place in [`Sheet::text`].
    text: Range<u32>,
}

fn rows(cells: &[Cell]) -> impl Iterator<Item = &[Cell]> {
    cells.chunk_by(|a, b| a.row == b.row)
}

/// What a row of a sheet holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowKind {
    /// No more different symbols than a board has.
    Board,
    /// More symbols than that, as in a ruler or a labelled row.
    Symbols,
    Title,
    Fields,
}

impl RowKind {
    fn is_drawn(self) -> bool {
        matches!(self, Self::Board | Self::Symbols)
    }
}

/// Which blank cells are written.
enum Layout {
    /// Each row that is not blank has all the table's columns.
    Table,
    /// Each run of drawn rows has its own columns.
    MarkedBoards,
    /// Each row but a title has the columns of this area.
    BlankBoards(Area),
}

pub struct Sheet<'s, 'a> {
    /// The cells that are not blank.
    cells: Vec<Cell>,
    text: String,
    /// The area that the file says is in use, which includes blank cells that have a border or a colour.
    pub used_range: Option<Area>,
    tally: &'s mut Tally,
    allowance: &'s mut Allowance<'a>,
}

impl<'s, 'a> Sheet<'s, 'a> {
    pub fn new(tally: &'s mut Tally, allowance: &'s mut Allowance<'a>) -> Self {
        Self { cells: Vec::new(), text: String::new(), used_range: None, tally, allowance }
    }

    pub fn add(&mut self, (row, col): Position, text: &str) -> Result<(), ReadError> {
        if text.is_empty() {
            return Ok(());
        }
        self.tally.add_cells(1)?;
        self.tally.add_text(text.len())?;
        self.allowance.hold(2 * (size_of::<Cell>() + text.len()))?;
        let start = self.text.len() as u32;
        self.text.push_str(text);
        self.cells.push(Cell { row, col, text: start..self.text.len() as u32 });
        Ok(())
    }

    /// `None` if the sheet is empty.
    pub fn into_part(mut self, name: PartName) -> Result<Option<Part<'static>>, ReadError> {
        if self.cells.is_empty() {
            return Ok(None);
        }
        self.cells.sort_by_key(|cell| (cell.row, cell.col));
        self.cells.dedup_by_key(|cell| (cell.row, cell.col));
        let filled = Area::around(&self.cells);
        let layout = self.layout(&filled);
        let area = if let Layout::BlankBoards(area) = &layout { area } else { &filled };
        self.tally.add_cells(area.cells().saturating_sub(self.cells.len()))?;
        self.allowance.hold(2 * (area.cells() + self.text.len()))?;

        let mut csv = Csv::new(&self.text, name, area.rows.start);
        match &layout {
            Layout::Table => rows(&self.cells).for_each(|row| csv.row(row, &filled.cols, 0)),
            Layout::MarkedBoards => self.blocks().for_each(|block| {
                let cols = Area::around(block).cols;
                rows(block).for_each(|row| csv.row(row, &cols, 0));
            }),
            Layout::BlankBoards(Area { rows: drawn, cols }) => {
                for row in rows(&self.cells) {
                    let own = (!self.kind(row).is_drawn()).then(|| Area::around(row).cols);
                    csv.row(row, own.as_ref().unwrap_or(cols), cols.len());
                }
                csv.blank_rows_above(drawn.end, cols.len());
            }
        }
        Ok(Some(Part { text: Text::stream(Cursor::new(csv.text)), origin: Some(csv.origin) }))
    }

    fn symbol(&self, cell: &Cell) -> Option<Symbol> {
        Symbol::parse(cell.text_in(&self.text)).filter(|symbol| match symbol {
            Symbol::Number(number) => number.unsigned_abs() < FIRST_LONG_NUMBER,
            _ => true,
        })
    }

    fn kind(&self, row: &[Cell]) -> RowKind {
        match row.iter().map(|cell| self.symbol(cell)).collect::<Option<BTreeSet<_>>>() {
            Some(symbols) if symbols.len() <= 3 => RowKind::Board,
            Some(_) => RowKind::Symbols,
            None if row.len() <= TITLE_CELLS => RowKind::Title,
            None => RowKind::Fields,
        }
    }

    /// Each run of drawn rows with no blank row in it, and each title.
    fn blocks(&self) -> impl Iterator<Item = &[Cell]> {
        let mut rows = rows(&self.cells).map(|row| (row, self.kind(row).is_drawn())).peekable();
        let mut rest = &self.cells[..];
        std::iter::from_fn(move || {
            let (first, is_drawn) = rows.next()?;
            let (mut count, mut last) = (first.len(), first[0].row);
            while let Some((row, _)) =
                rows.next_if(|(row, is_also)| is_drawn && *is_also && row[0].row - last == 1)
            {
                (count, last) = (count + row.len(), row[0].row);
            }
            rest.split_off(..count)
        })
    }

    fn layout(&self, filled: &Area) -> Layout {
        let of_kind = |kind| rows(&self.cells).filter(move |row| self.kind(row) == kind);
        let has = |kind| of_kind(kind).next().is_some();
        let is_wide = |row: &[Cell]| row.len() > TITLE_CELLS && self.kind(row).is_drawn();
        if has(RowKind::Fields) || (has(RowKind::Title) && !rows(&self.cells).any(is_wide)) {
            return Layout::Table;
        }
        let symbols: BTreeSet<_> =
            of_kind(RowKind::Board).flatten().filter_map(|cell| self.symbol(cell)).collect();
        let are_discs = (1..=2).contains(&symbols.len())
            && symbols.iter().all(|symbol| symbol.emptiness() < Emptiness::Usual);
        // Discs with no gap between them and a margin beside them are a whole board.
        let is_full = filled.cells() == self.cells.len()
            && filled.rows.len().min(filled.cols.len()) >= USUAL_CONNECT
            && filled.cols.start > 0;
        if are_discs && !is_full {
            Layout::BlankBoards(self.outline(filled))
        } else {
            Layout::MarkedBoards
        }
    }

    /// The area of a board whose empty cells are blank. Where nothing shows its top or its left edge, it reaches to
    /// the sheet's.
    fn outline(&self, filled: &Area) -> Area {
        let is_board = |row: &[Cell]| self.kind(row) == RowKind::Board;
        let is_alone = rows(&self.cells).all(is_board);
        if let Some(used) = &self.used_range
            && is_alone
            && used.surrounds(filled)
            && used.rows.len().max(used.cols.len()) <= LONGEST_OUTLINE
        {
            return used.clone();
        }
        let top = if rows(&self.cells).take(1).all(is_board) { 0 } else { filled.rows.start };
        let left = if is_alone { 0 } else { filled.cols.start };
        let drawn = rows(&self.cells).filter(|row| self.kind(row).is_drawn());
        let right = drawn.map(|row| Area::around(row).cols.end).max().unwrap_or(filled.cols.end);
        Area { rows: top..filled.rows.end, cols: left..right }
    }
}

impl Cell {
    fn text_in<'t>(&self, text: &'t str) -> &'t str {
        &text[self.text.start as usize..self.text.end as usize]
    }
}

/// A sheet's text as it is being written.
struct Csv<'t> {
    cell_text: &'t str,
    text: String,
    origin: Origin,
    /// The next row to write, from 0, and the line that it will start on, from 1.
    row: usize,
    line: u64,
}

impl<'t> Csv<'t> {
    fn new(cell_text: &'t str, name: PartName, first_row: usize) -> Self {
        let mut origin = Origin::new(name);
        origin.anchor(1, first_row as u64 + 1);
        Self { cell_text, text: String::new(), origin, row: first_row, line: 1 }
    }

    /// Writes the rows up to `row` as `width` blank cells each.
    fn blank_rows_above(&mut self, row: usize, width: usize) {
        while self.row < row {
            self.commas(width.saturating_sub(1));
            self.end_row(0);
        }
    }

    /// Writes the columns `cols` of the row that has these `cells`. Blank rows above it get `blank_width` cells.
    fn row(&mut self, cells: &[Cell], cols: &Range<usize>, blank_width: usize) {
        self.blank_rows_above(cells[0].row as usize, blank_width);
        let (start, mut col) = (self.text.len(), cols.start);
        for cell in cells {
            self.commas(cell.col as usize - col);
            self.field(cell.text_in(self.cell_text), cols.len() == 1);
            col = cell.col as usize;
        }
        self.commas(cols.end - 1 - col);
        self.end_row(self.text[start..].matches('\n').count());
    }

    fn field(&mut self, text: &str, is_only_column: bool) {
        if !text.contains([',', '"', '\r', '\n']) {
            return self.text.push_str(text);
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if is_only_column && text.contains('\n') {
            // It is a board that was pasted into one cell. A blank line parts it from the next.
            self.text.extend([&text, "\n"]);
        } else {
            self.text.extend(["\"", &text.replace('"', "\"\""), "\""]);
        }
    }

    fn commas(&mut self, count: usize) {
        self.text.extend(std::iter::repeat_n(',', count));
    }

    fn end_row(&mut self, inner_line_breaks: usize) {
        self.text.push('\n');
        self.row += 1;
        self.line += 1 + inner_line_breaks as u64;
        if inner_line_breaks > 0 {
            self.origin.anchor(self.line, self.row as u64 + 1);
        }
    }
}
