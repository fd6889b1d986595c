//! Measures an xls workbook. Its cells refer to shared strings and formulas, and calamine gives each cell a copy.
//!
//! The workbook is a stream of records: first those that all sheets share, and then each sheet's.

use std::io::{Cursor, Read};

use cfb::CompoundFile;

use super::allowance::Tally;
use crate::record::BinaryKind::Workbook;
use crate::record::{Fault, Limit, ReadError, limits};

// The types of record, by their names in the format's specification.
const FORMULA: u16 = 0x0006;
const EOF: u16 = 0x000a;
const FILE_PASS: u16 = 0x002f;
const CONTINUE: u16 = 0x003c;
const BOUND_SHEET: u16 = 0x0085;
const MUL_RK: u16 = 0x00bd;
const MUL_BLANK: u16 = 0x00be;
const R_STRING: u16 = 0x00d6;
const MERGE_CELLS: u16 = 0x00e5;
const SST: u16 = 0x00fc;
const LABEL_SST: u16 = 0x00fd;
const BLANK: u16 = 0x0201;
const LABEL: u16 = 0x0204;
const STRING: u16 = 0x0207;
const ROW: u16 = 0x0208;
const ARRAY: u16 = 0x0221;
const SHR_FMLA: u16 = 0x04bc;
const BOF: u16 = 0x0809;

/// About how many bytes of text a byte of a formula is spelt out as.
const FORMULA_GROWTH: usize = 4;

/// Counts the cells and the text that calamine would hold, and fails if they are past a limit.
pub fn measure(file: &[u8]) -> Result<Tally, ReadError> {
    let stream = workbook_stream(file)?;
    let (mut tally, mut strings) = (Tally::new(limits::HELD_WORKBOOK_CELLS), Vec::new());
    let (mut shared, mut sheets) = (Records(&stream), Vec::new());
    while let Some((kind, data)) = shared.next() {
        match kind {
            FILE_PASS => return Err(Fault::Encrypted(Workbook).of_file()),
            BOUND_SHEET => sheets.extend(u32_at(data, 0)),
            SST => {
                let data = data.get(8..).unwrap_or_default();
                let lengths = SharedStrings { data, rest: shared.clone() };
                strings = lengths.take(limits::HELD_WORKBOOK_CELLS + 1).collect();
            }
            EOF => break,
            _ => {}
        }
    }
    if sheets.len() > limits::SHEETS {
        return Err(Workbook.past(Limit::Count(limits::SHEETS, "sheets")));
    }
    Tally::new(limits::HELD_WORKBOOK_CELLS).add_cells(strings.len())?;
    for start in sheets {
        count_sheet(Records(stream.get(start..).unwrap_or_default()), &strings, &mut tally)?;
    }
    Ok(tally)
}

fn workbook_stream(file: &[u8]) -> Result<Vec<u8>, ReadError> {
    let damaged = |error| Workbook.failure(error);
    let mut compound = CompoundFile::open(Cursor::new(file)).map_err(damaged)?;
    if compound.exists("EncryptedPackage") {
        return Err(Fault::Encrypted(Workbook).of_file());
    }
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| compound.is_stream(name)) else {
        return Err(Fault::DOCUMENT.of_file());
    };
    let mut stream = Vec::new();
    let opened = compound.open_stream(name).map_err(damaged)?;
    if opened.len() > file.len() as u64 {
        return Err(Workbook.damaged("it is cut off"));
    }
    opened.take(file.len() as u64).read_to_end(&mut stream).map_err(damaged)?;
    Ok(stream)
}

/// `strings` has the length of each shared string.
fn count_sheet(
    records: Records<'_>,
    strings: &[usize],
    tally: &mut Tally,
) -> Result<(), ReadError> {
    // A chart in the sheet has a start and an end of its own.
    let (mut depth, mut shared_formula) = (0, 0);
    for (kind, data) in records {
        let (mut cells, mut text_bytes) = (1, 0);
        match kind {
            BOF => depth += 1,
            EOF if depth <= 1 => return Ok(()),
            EOF => depth -= 1,
            BLANK | MUL_BLANK | ROW => cells = 0,
            MUL_RK => cells = data.len() / 6,
            LABEL | R_STRING | STRING => text_bytes = data.len(),
            LABEL_SST => match u32_at(data, 6).and_then(|index| strings.get(index)) {
                Some(length) => text_bytes = *length,
                // calamine would leave the cell blank.
                None => return Err(Workbook.damaged("a cell's text is missing")),
            },
            ARRAY | SHR_FMLA => shared_formula = data.len().max(shared_formula),
            FORMULA => text_bytes = FORMULA_GROWTH * data.len().max(shared_formula),
            // calamine would panic.
            MERGE_CELLS if u16_at(data, 0).is_none_or(|count| 2 + 8 * count > data.len()) => {
                return Err(Workbook.damaged("its list of merged cells is cut off"));
            }
            _ => {}
        }
        tally.add_cells(cells)?;
        tally.add_text(text_bytes)?;
    }
    Err(Workbook.damaged("a sheet is cut off"))
}

fn u16_at(data: &[u8], offset: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*data.get(offset..)?.first_chunk()?).into())
}

fn u32_at(data: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*data.get(offset..)?.first_chunk()?) as usize)
}

/// The type and the data of each record.
#[derive(Clone)]
struct Records<'a>(&'a [u8]);

impl<'a> Iterator for Records<'a> {
    type Item = (u16, &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        let (kind, length) = (u16_at(self.0, 0)?, u16_at(self.0, 2)?);
        Some((kind as u16, &self.0.split_off(..4 + length)?[4..]))
    }
}

/// The length in bytes of each shared string. The strings run on from `data` through the records that continue it.
struct SharedStrings<'a> {
    data: &'a [u8],
    rest: Records<'a>,
}

impl SharedStrings<'_> {
    fn next_record(&mut self) -> Option<()> {
        (_, self.data) = self.rest.next().filter(|(kind, _)| *kind == CONTINUE)?;
        Some(())
    }
}

impl Iterator for SharedStrings<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        const IS_WIDE: u8 = 1;
        const HAS_PHONETICS: u8 = 4;
        const HAS_RUNS: u8 = 8;
        while self.data.is_empty() {
            self.next_record()?;
        }
        let mut chars = u16_at(self.data.split_off(..2)?, 0)?;
        let mut flags = *self.data.split_off_first()?;
        let (mut bytes, mut formatting) = (0, 0);
        if flags & HAS_RUNS != 0 {
            formatting += 4 * u16_at(self.data.split_off(..2)?, 0)?;
        }
        if flags & HAS_PHONETICS != 0 {
            formatting += u32_at(self.data.split_off(..4)?, 0)?;
        }
        loop {
            let width = if flags & IS_WIDE == 0 { 1 } else { 2 };
            let here = chars.min(self.data.len() / width);
            bytes += self.data.split_off(..here * width)?.len();
            chars -= here;
            if chars == 0 {
                break;
            }
            // Each record that continues a string says again how wide its characters are.
            self.next_record()?;
            flags = *self.data.split_off_first()?;
        }
        while self.data.split_off(..formatting).is_none() {
            formatting -= self.data.len();
            self.next_record()?;
        }
        Some(bytes)
    }
}
