//! Reads the sheets of an xlsx, xls or ods workbook through calamine.

use std::fmt::Write;
use std::io::{self, Cursor, Read};

use calamine::{
    Data, DataRef, ExcelDateTime, Ods, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions,
    Xlsx, XlsxError,
};

use super::allowance::{Allowance, Tally, too_many_cells};
use super::package::{Entry, Package};
use super::sheet::{Area, Sheet};
use super::{ods, xls};
use crate::format::Text;
use crate::input::part::Part;
use crate::record::BinaryKind::Workbook;
use crate::record::{Fault, Limit, PartName, ReadError, limits};

/// Stands for a formula that was saved without its result, as libraries do. A blank would pass for an empty cell.
const UNCALCULATED: &str = "=uncalculated";

/// A spreadsheet keeps 15 digits, so a number from here on may have lost some, and must not pass for a list of moves.
const FIRST_ROUNDED_NUMBER: f64 = 1e15;

/// About how much memory calamine takes for a cell of a workbook that it holds whole, and for a style of an xlsx.
const HELD_CELL_BYTES: usize = 192;
const STYLE_BYTES: usize = 512;

pub fn read_zipped(
    file: Text<'_>,
    mut allowance: Allowance<'_>,
) -> Result<Vec<Part<'static>>, ReadError> {
    let bytes = allowance.read_all(file, Workbook, limits::WORKBOOK_BYTES)?;
    let package = Package::new(bytes, Workbook)?;
    let is_xlsx = package.has("workbook.xml");
    if package.has("workbook.bin") {
        return Err(Fault::OtherKind("a binary workbook", "save it as xlsx").of_file());
    } else if !is_xlsx && !package.has("mimetype") {
        return Err(Fault::PACKED.of_file());
    }
    allowance.hold(2 * unpacked_size(&package)?)?;
    let file = Cursor::new(package.bytes.clone());
    if is_xlsx {
        allowance.hold(xlsx_tables_size(&package)?)?;
        return read_xlsx(Xlsx::new(file).map_err(|error| Workbook.damaged(error))?, allowance);
    }
    allowance.hold(held_size(&ods::measure(&package)?))?;
    read_held(Ods::new(file).map_err(|error| Workbook.damaged(error))?, allowance)
}

pub fn read_compound(
    file: Text<'_>,
    mut allowance: Allowance<'_>,
) -> Result<Vec<Part<'static>>, ReadError> {
    let bytes = allowance.read_all(file, Workbook, limits::WORKBOOK_BYTES)?;
    allowance.hold(2 * bytes.len())?;
    allowance.hold(held_size(&xls::measure(&bytes)?))?;
    // Only calamine learns how far apart the cells lie. Most workbooks are small, and need not wait for their turn.
    const FEW_CELLS: usize = 1 << 14;
    for max_cells in [FEW_CELLS, limits::HELD_WORKBOOK_CELLS] {
        allowance.hold(2 * max_cells * size_of::<Data>())?;
        let mut options = XlsOptions::default();
        options.max_cells = max_cells;
        match Xls::new_with_options(Cursor::new(&bytes), options) {
            Ok(workbook) => return read_held(workbook, allowance),
            Err(XlsError::CellLimitExceeded { .. }) => {}
            Err(error) => return Err(Workbook.damaged(error)),
        }
    }
    Err(too_many_cells(limits::HELD_WORKBOOK_CELLS))
}

/// How many bytes `package` unpacks to. Each entry is unpacked, since calamine would not hold it to its stated size.
fn unpacked_size(package: &Package) -> Result<usize, ReadError> {
    let size = package.entries.iter().map(|entry| entry.size).fold(0, u64::saturating_add);
    if size > limits::UNPACKED_WORKBOOK_BYTES as u64 {
        return Err(Workbook.past(Limit::Bytes(limits::UNPACKED_WORKBOOK_BYTES, " unpacked")));
    }
    for entry in &package.entries {
        io::copy(&mut entry.open(), &mut io::sink()).map_err(|error| Workbook.failure(error))?;
    }
    Ok(size as usize)
}

/// About how much memory calamine takes for the strings and the styles that an xlsx's cells refer to.
fn xlsx_tables_size(package: &Package) -> Result<usize, ReadError> {
    const TOO_MANY_STYLES: Limit = Limit::Bytes(limits::WORKBOOK_TEXT_BYTES, " of styles");
    let strings: u64 = package.ending_in("sharedStrings.xml").map(|entry| entry.size).sum();
    Tally::new(0).add_text(strings as usize)?;
    let mut styles = 0_usize;
    for entry in package.ending_in("styles.xml") {
        styles = styles.saturating_add(styles_size(entry)?);
    }
    if styles > limits::WORKBOOK_TEXT_BYTES {
        return Err(Workbook.past(TOO_MANY_STYLES));
    }
    Ok(2 * strings as usize + styles)
}

/// Each `xf` tag gets its own copy of a font and a number format, neither of which is longer than the longest tag.
fn styles_size(entry: &Entry) -> Result<usize, ReadError> {
    let mut xml = Vec::with_capacity(entry.size as usize);
    entry.open().read_to_end(&mut xml).map_err(|error| Workbook.failure(error))?;
    let tags = || xml.split(|byte| *byte == b'<');
    let is_style = |tag: &&[u8]| {
        let name = tag.split(|byte| b" \t\r\n/>".contains(byte)).next();
        name.is_some_and(|name| name.ends_with(b"xf"))
    };
    let longest = tags().map(<[u8]>::len).max().unwrap_or(0);
    let copies = tags().filter(is_style).count().saturating_mul(STYLE_BYTES + longest);
    Ok(copies.saturating_add(xml.len() * 8))
}

fn held_size(tally: &Tally) -> usize {
    tally.cells * HELD_CELL_BYTES + 2 * tally.text_bytes
}

/// Reads an xlsx cell by cell, so that cells which lie far apart cost nothing.
fn read_xlsx<R: Read + io::Seek>(
    mut workbook: Xlsx<R>,
    allowance: Allowance<'_>,
) -> Result<Vec<Part<'static>>, ReadError> {
    read_sheets(&sheet_names(&workbook)?, allowance, |name, sheet| {
        let mut cells = match workbook.worksheet_cells_reader(name) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(()),
            cells => cells.map_err(|error| Workbook.damaged(error))?,
        };
        sheet.used_range = Some(Area::between(cells.dimensions().start, cells.dimensions().end));
        while let Some(cell) =
            cells.next_cell_with_formula_metadata().map_err(|error| Workbook.damaged(error))?
        {
            match cell.value {
                DataRef::Empty if cell.formula.is_some() => sheet.add(cell.pos, UNCALCULATED)?,
                DataRef::SharedString(text) => sheet.add(cell.pos, text)?,
                value => sheet.add(cell.pos, &text_of(value.into()))?,
            }
        }
        Ok(())
    })
}

/// Reads a workbook that calamine holds whole.
fn read_held<R: Read + io::Seek>(
    mut workbook: impl Reader<R, Error: std::fmt::Display>,
    allowance: Allowance<'_>,
) -> Result<Vec<Part<'static>>, ReadError> {
    read_sheets(&sheet_names(&workbook)?, allowance, |name, sheet| {
        let range = workbook.worksheet_range(name).map_err(|error| Workbook.damaged(error))?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, col, value)| {
            sheet.add((top + row as u32, left + col as u32), &text_of(value.clone()))
        })
    })
}

/// The names of the worksheets, each with whether it is hidden. Hidden ones come last, so that the boards which a
/// person sees have the numbers that they would expect, and a visible key is found first.
fn sheet_names<R: Read + io::Seek>(
    workbook: &impl Reader<R>,
) -> Result<Vec<(String, bool)>, ReadError> {
    let sheets = workbook.sheets_metadata();
    if sheets.len() > limits::SHEETS {
        return Err(Workbook.past(Limit::Count(limits::SHEETS, "sheets")));
    }
    let mut names: Vec<_> = sheets
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .map(|sheet| (sheet.name.clone(), sheet.visible != SheetVisible::Visible))
        .collect();
    names.sort_by_key(|(_, is_hidden)| *is_hidden);
    Ok(names)
}

/// Has `fill` add the cells of each sheet, and makes a part of each that is not empty.
fn read_sheets(
    names: &[(String, bool)],
    mut allowance: Allowance<'_>,
    mut fill: impl FnMut(&str, &mut Sheet<'_, '_>) -> Result<(), ReadError>,
) -> Result<Vec<Part<'static>>, ReadError> {
    let (mut tally, mut parts) = (Tally::new(limits::WORKBOOK_CELLS), Vec::new());
    for (name, is_hidden) in names {
        let part_name = PartName::new(if *is_hidden { "hidden sheet" } else { "sheet" }, name);
        let mut sheet = Sheet::new(&mut tally, &mut allowance);
        let part = fill(name, &mut sheet).and_then(|()| sheet.into_part(part_name.clone()));
        parts.extend(part.map_err(|error| error.in_part(part_name))?);
    }
    Ok(parts)
}

/// A cell's value as a CSV file would have it.
fn text_of(value: Data) -> String {
    match value {
        Data::String(text) => text,
        Data::Float(number) if number.abs() >= FIRST_ROUNDED_NUMBER => {
            format!("{number:.5E}").replace('E', "E+")
        }
        Data::Bool(is_true) => (if is_true { "TRUE" } else { "FALSE" }).to_owned(),
        Data::DateTime(time) => time_text(time),
        other => other.to_string(),
    }
}

/// A date is stored as a count of days, such as 45123, which would read as a game.
fn time_text(time: ExcelDateTime) -> String {
    const DAYS_TO_YEAR_10000: f64 = 2_958_466.0;
    if time.is_duration() || !(1.0..DAYS_TO_YEAR_10000).contains(&time.as_f64()) {
        let seconds = (time.as_f64() * 86_400.0).round() as i64;
        let (sign, seconds) = (if seconds < 0 { "-" } else { "" }, seconds.unsigned_abs());
        return format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let mut text = format!("{year:04}-{month:02}-{day:02}");
    if (hour, minute, second) != (0, 0, 0) {
        let _ = write!(text, " {hour:02}:{minute:02}:{second:02}");
    }
    text
}
