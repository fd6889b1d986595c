//! Measures an ods workbook. One attribute repeats a cell or a row any number of times, and calamine makes every copy.

use std::io::{BufReader, Read};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::allowance::Tally;
use super::package::{Entry, Package};
use crate::record::BinaryKind::Workbook;
use crate::record::{Fault, ReadError, limits};

/// Counts the cells and the text that calamine would hold, and fails if they are past a limit.
pub fn measure(package: &Package) -> Result<Tally, ReadError> {
    for manifest in package.ending_in("manifest.xml") {
        let mut xml = Vec::with_capacity(manifest.size as usize);
        manifest.open().read_to_end(&mut xml).map_err(|error| Workbook.failure(error))?;
        if memchr::memmem::find(&xml, b"<manifest:encryption-data").is_some() {
            return Err(Fault::Encrypted(Workbook).of_file());
        }
    }
    let mut tally = Tally::new(limits::HELD_WORKBOOK_CELLS);
    package.ending_in("content.xml").try_for_each(|content| count(content, &mut tally))?;
    Ok(tally)
}

/// How far a sheet has been read.
#[derive(Default)]
struct Extent {
    /// How many rows there are from the first that has a value, with the current row's copies.
    rows: usize,
    /// How many columns there are up to the last that has a value.
    cols: usize,
    /// How many cells have been counted.
    counted: usize,
    row_copies: usize,
    /// Where the current cell's copies end.
    col: usize,
    /// How many copies the current cell has, in all the row's copies. It is 0 between cells.
    cell_copies: usize,
}

impl Extent {
    fn start_row(&mut self, copies: usize) {
        let above = if self.cols == 0 { 0 } else { self.rows };
        (self.rows, self.row_copies, self.col) = (above.saturating_add(copies), copies, 0);
    }

    fn start_cell(&mut self, copies: usize) {
        self.col = self.col.saturating_add(copies);
        self.cell_copies = copies.saturating_mul(self.row_copies);
    }

    /// Notes that the current cell has a value, and returns how many cells that adds to the sheet.
    fn fill_cell(&mut self) -> usize {
        self.cols = self.cols.max(self.col);
        let cells = self.rows.saturating_mul(self.cols);
        cells - std::mem::replace(&mut self.counted, cells)
    }
}

fn count(content: &Entry, tally: &mut Tally) -> Result<(), ReadError> {
    let mut xml = Reader::from_reader(BufReader::new(content.open()));
    xml.config_mut().expand_empty_elements = true;
    let (mut sheet, mut buffer) = (Extent::default(), Vec::new());
    loop {
        buffer.clear();
        let event = xml.read_event_into(&mut buffer).map_err(|error| Workbook.damaged(error))?;
        let text_bytes = match event {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table-row" => {
                    sheet.start_row(copies(&tag, "table:number-rows-repeated"));
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    sheet.start_cell(copies(&tag, "table:number-columns-repeated"));
                    let Some(bytes) = value_bytes(&tag) else { continue };
                    tally.add_cells(sheet.fill_cell())?;
                    bytes
                }
                "text:s" => copies(&tag, "text:c"),
                _ => 1,
            },
            Event::End(tag) => {
                match tag.name().as_ref() {
                    "table:table-cell" | "table:covered-table-cell" => sheet.cell_copies = 0,
                    "table:table" if sheet.cell_copies == 0 => sheet = Extent::default(),
                    _ => {}
                }
                0
            }
            Event::Eof => return Ok(()),
            other => other.len(),
        };
        tally.add_text(text_bytes.saturating_mul(sheet.cell_copies))?;
    }
}

/// The number in the attribute `name`, which is 1 by default.
fn copies(tag: &BytesStart<'_>, name: &str) -> usize {
    let value = tag.try_get_attribute(name).ok().flatten();
    value.map_or(1, |attribute| attribute.value.parse().unwrap_or(usize::MAX).max(1))
}

/// The length of the attributes that give a cell its value. `None` if it has none.
fn value_bytes(tag: &BytesStart<'_>) -> Option<usize> {
    let attributes = tag.attributes().flatten().filter(|attribute| {
        let name: &str = attribute.key.as_ref();
        name.starts_with("office:") || name == "table:formula"
    });
    attributes.map(|attribute| attribute.value.len()).reduce(usize::saturating_add)
}
