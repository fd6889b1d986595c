//! Recognises clean grids, which are rows of `.` and two letters with nothing else, by their line ends alone.
//!
//! The commonest kind of file then needs no sample and no parsing: its bytes go straight to the kernel, which validates
//! them as it looks for a winner. If that fails, the file is read like any other.

use super::shape::{SMALLEST_SURE_SIDE, may_be_fragment};
use super::template::{TAIL_BYTES, clean_legend};
use crate::board::kernel::{Bytes, GridLayout, LineEnding, Scan, Scanner};
use crate::board::{EMPTY, Size};
use crate::format::options::Options;
use crate::format::text::sample::SAMPLE_BYTES;
use crate::format::text::window::Text;
use crate::record::{Scanned, limits};

/// How many bytes of the first row are checked before a scan is tried. They only save a scan that would fail.
const FIRST_BYTES_CHECKED: usize = 8;

/// The layout of the board that `text` starts with, if it may be a clean grid. Only a scan can confirm it.
pub fn guess(text: &mut Text<'_>, options: &Options) -> Option<GridLayout> {
    let first_row = first_row(text, options)?;
    let layout = with_rows(first_row, count_rows(text, first_row)?, options)?;
    text.reserve_memory(layout.span());
    // A short, wide grid with more after it may be part of a board, which the careful reader decides.
    let most_bytes = layout.span() + TAIL_BYTES;
    (!may_be_fragment(layout.size) || text.peek(most_bytes).len() < most_bytes).then_some(layout)
}

/// Scans a file of `len` bytes, of which `text` is the start, if it is one clean grid. The file's length
/// gives the height, so the grid is neither held in memory nor gone through twice.
pub fn scan_alone(
    text: &mut Text<'_>,
    file: &dyn Bytes,
    len: usize,
    options: &Options,
    scan: impl FnOnce(&Scanner) -> Option<Scan>,
) -> Option<Scanned> {
    let (first_row, mut buffer) = (first_row(text, options)?, Vec::new());
    let tail = file.part(len.saturating_sub(TAIL_BYTES)..len, &mut buffer)?;
    let span = len - tail.iter().rev().take_while(|byte| matches!(byte, b'\n' | b'\r')).count();
    let layout = with_rows(first_row, span.div_ceil(first_row.stride()), options)
        .filter(|layout| layout.span() == span)?;
    let scan = scan(&Scanner::new(layout, options.connect_given(None)))?;
    Some(Scanned { line: 1, size: layout.size, scan, legend: clean_legend(&scan, layout.size)? })
}

/// The layout of the first line, if the options leave clean grids possible.
fn first_row(text: &mut Text<'_>, options: &Options) -> Option<GridLayout> {
    if !options.allows_clean_grids() {
        return None;
    }
    let start = text.peek(limits::SIDE + 2);
    let row = &start[..memchr::memchr(b'\n', start)?];
    let (row, ending) =
        row.strip_suffix(b"\r").map_or((row, LineEnding::Lf), |row| (row, LineEnding::CrLf));
    let starts_clean = row
        .iter()
        .take(FIRST_BYTES_CHECKED)
        .all(|byte| byte.is_ascii_alphabetic() || *byte == EMPTY);
    // A line with as many cells as a whole board, usually 42, may be a table with a board on each line.
    let may_be_table = options.format.is_none() && row.len() == options.assumed_size().cells();
    let is_fit =
        starts_clean && !may_be_table && (SMALLEST_SURE_SIDE..=limits::SIDE).contains(&row.len());
    is_fit.then_some(GridLayout { size: Size { rows: 1, cols: row.len() }, ending })
}

/// How many rows come before a blank line or the end, if they are few enough to hold.
fn count_rows(text: &mut Text<'_>, first_row: GridLayout) -> Option<usize> {
    const MAX_BYTES: usize = limits::HELD_CELLS + 2 * limits::SIDE + 1;
    let stride = first_row.stride();
    let (mut rows, mut wanted) = (1, SAMPLE_BYTES);
    loop {
        let bytes = text.peek(wanted);
        // Each of these runs from one row's line feed into the next row.
        let joints = bytes.get(rows * stride - 1..).unwrap_or_default().chunks(stride);
        rows += joints
            .take(limits::SIDE - rows)
            .take_while(|joint| matches!(joint, [b'\n', b' '..=b'~', ..]))
            .count();
        match bytes.get(rows * stride - 1..=rows * stride) {
            Some([b'\n', b'\n' | b'\r']) => return Some(rows),
            Some(_) => return None,
            None if bytes.len() < wanted => return Some(rows),
            None => {}
        }
        wanted = Some((2 * wanted).min(MAX_BYTES)).filter(|more| *more > wanted)?;
    }
}

/// The layout of `rows` rows like `first_row`, if the limits and the options allow that size.
fn with_rows(first_row: GridLayout, rows: usize, options: &Options) -> Option<GridLayout> {
    let size = Size { rows, ..first_row.size };
    let is_fit = (SMALLEST_SURE_SIDE..=limits::SIDE).contains(&rows)
        && options.unmet_size_requirement(size).is_none();
    is_fit.then_some(GridLayout { size, ..first_row })
}
