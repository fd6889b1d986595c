//! Cuts arrays into records by their shape, and streams those as JSON Lines, with a line for each board.

use std::io::{self, Read};

use super::allowance::Allowance;
use super::array::{Array, json_key};
use crate::board::Size;
use crate::format::{Options, Text};
use crate::record::BinaryKind::Array as ARRAY;
use crate::record::{Fault, Limit, ReadError, limits};

/// The field that the readers take for a board even if it breaks the rules of the game.
pub const BOARD_FIELD: &str = "board";

/// The field for an array that may as well be labels or moves.
const OTHER_FIELD: &str = "array";

/// A board has a plane for each player, and perhaps one more. No board is this narrow.
const MOST_PLANES: usize = 3;

/// A shorter list is not worth reporting as a board of the wrong size.
const FEWEST_FLAT_CELLS: usize = 16;

/// A string of up to this many characters is a cell, such as `X` or `-1`.
const CELL_CHARS: usize = 2;

/// About how much memory each byte of a record takes, once it is JSON as well.
const JSON_GROWTH: usize = 8;

/// What each record of an array holds, from the least like a board to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Other,
    /// A list with a value for each cell of a board, or of its planes.
    Flat,
    /// Rows of cells, or planes of them.
    Grid,
}

/// How an array is cut into records.
#[derive(Clone)]
pub struct Cut {
    pub records: usize,
    /// The shape of one record.
    shape: Vec<usize>,
    pub content: Content,
}

impl Cut {
    /// Goes by the array alone, which may be one board or a stack of them.
    pub fn of(array: &mut Array<'_>, options: &Options) -> Self {
        let size = options.assumed_size();
        let stacked = Self::stacked(array, size);
        let is_one_board = match cell_shape(array, size)[..] {
            // A short list of numbers may be a game.
            [count] => {
                (is_flat(count, size) && !array.is_structured)
                    || (count < size.cells() && !array.is_textual())
            }
            [rows, cols] => is_grid(Size { rows, cols }, options),
            [planes, _, _] if planes <= MOST_PLANES && array.is_binary() => true,
            [_, _, planes] => planes <= MOST_PLANES,
            _ => false,
        };
        if is_one_board && array.shape.first() != Some(&1) {
            Self::new(1, &array.shape, &cell_shape(array, size), size)
        } else {
            stacked
        }
    }

    /// A record for each value of the first index.
    pub fn stacked(array: &Array<'_>, size: Size) -> Self {
        let Some((records, shape)) = array.shape.split_first() else {
            return Self { records: 1, shape: Vec::new(), content: Content::Other };
        };
        let cells = cell_shape(array, size);
        Self::new(*records, shape, &cells[usize::from(*records != 1)..], size)
    }

    fn new(records: usize, shape: &[usize], cell_shape: &[usize], size: Size) -> Self {
        let content = match cell_shape {
            [count] if is_flat(*count, size) => Content::Flat,
            _ if cell_shape.iter().filter(|length| **length > MOST_PLANES).count() > 1 => {
                Content::Grid
            }
            [2 | 3, count] if *count == size.cells() => Content::Flat,
            _ => Content::Other,
        };
        Self { records, shape: squeezed(shape), content }
    }

    fn values(&self) -> usize {
        self.shape.iter().product()
    }
}

/// `shape` without the lengths of 1, such as a network's one input channel.
fn squeezed(shape: &[usize]) -> Vec<usize> {
    shape.iter().copied().filter(|length| *length != 1).collect()
}

/// The array's shape in cells. Where its strings are rows or whole boards, their characters are one more index.
fn cell_shape(array: &Array<'_>, size: Size) -> Vec<usize> {
    let mut shape = squeezed(&array.shape);
    let has_many_cells = |width: &usize| match shape[..] {
        _ if *width <= CELL_CHARS => false,
        [rows] | [_, rows] if rows == *width || (rows, *width) == (size.rows, size.cols) => true,
        [_] => *width == size.cells(),
        _ => false,
    };
    shape.extend(array.string_width.filter(has_many_cells));
    shape
}

fn is_flat(count: usize, size: Size) -> bool {
    (1..=MOST_PLANES).any(|planes| count == planes * size.cells())
}

/// Whether an array of two indices is one board. If that is in doubt it is taken for flat boards, which get an error if
/// they are not, whereas any number of flat boards would pass for one grid.
fn is_grid(shape: Size, options: &Options) -> bool {
    let Size { rows, cols } = shape;
    if (options.rows, options.cols) == (Some(rows), Some(cols)) {
        return true;
    }
    let is_small = rows.max(cols) < Size::STANDARD.cells();
    !is_flat(cols, options.assumed_size()) && (is_small || rows == cols)
}

/// An array that gives each record one field.
pub struct Column<'a> {
    /// `None` if the array's values are the records themselves.
    pub name: Option<String>,
    pub array: Array<'a>,
    pub cut: Cut,
}

/// The text of an `.npy` file.
pub fn of_npy<'a>(
    file: Text<'a>,
    options: &Options,
    allowance: &mut Allowance<'_>,
) -> Result<Text<'a>, ReadError> {
    let mut array = Array::open(file)?;
    let cut = Cut::of(&mut array, options);
    let name = match cut.content {
        Content::Other if cut.shape.is_empty() && array.is_textual() => None,
        Content::Other if array.shape.len() < 2 => Some(OTHER_FIELD),
        Content::Other if cut.shape.len() < 2 && cut.values() < FEWEST_FLAT_CELLS => {
            Some(OTHER_FIELD)
        }
        _ => Some(BOARD_FIELD),
    };
    let (name, records) = (name.map(str::to_owned), cut.records);
    json_lines(vec![Column { name, array, cut }], records, allowance)
}

/// The text of `records` records. A column that has only one, such as `inarow`, gives it to them all.
pub fn json_lines<'a>(
    columns: Vec<Column<'a>>,
    records: usize,
    allowance: &mut Allowance<'_>,
) -> Result<Text<'a>, ReadError> {
    if columns.iter().any(|column| column.array.shape.contains(&0)) {
        return Ok(Text::whole(&[]));
    }
    // Single numbers alone could be no more than the moves of one game.
    if let [only] = &columns[..]
        && only.cut.shape.is_empty()
        && !only.array.is_textual()
        && records > limits::GAME_RECORDS
    {
        return Err(Fault::NoBoard.of_file());
    }
    let record_bytes = columns.iter().map(|column| column.array.bytes_in(&column.cut.shape));
    let record_bytes = record_bytes.fold(0, usize::saturating_add);
    if record_bytes > limits::ARRAY_RECORD_BYTES {
        return Err(ARRAY.past(Limit::Bytes(limits::ARRAY_RECORD_BYTES, " for each board")));
    }
    allowance.hold(record_bytes * JSON_GROWTH)?;
    let has_names = columns.iter().all(|column| column.name.is_some());
    let mut fields = Vec::new();
    for Column { name, mut array, cut } in columns {
        array.make_sequential(allowance)?;
        let mut prefix = name.as_deref().map(json_key).unwrap_or_default().into_bytes();
        let mut shape = Some(cut.shape);
        if let Some(shape) = shape.take_if(|_| cut.records < records) {
            array.write(&shape, &mut prefix)?;
        }
        fields.push(Field { prefix, array, shape });
    }
    Ok(Text::stream(JsonLines { fields, has_names, left: records, line: Vec::new(), sent: 0 }))
}

struct Field<'a> {
    /// The field's key, and its value too if that never changes.
    prefix: Vec<u8>,
    array: Array<'a>,
    /// The shape of the values that follow the prefix, if any do.
    shape: Option<Vec<usize>>,
}

struct JsonLines<'a> {
    fields: Vec<Field<'a>>,
    has_names: bool,
    /// How many records are still to be written.
    left: usize,
    line: Vec<u8>,
    /// How many bytes of `line` have been read.
    sent: usize,
}

impl JsonLines<'_> {
    /// Leaves `line` empty after the last record.
    fn write_line(&mut self) -> Result<(), ReadError> {
        let Self { fields, line, .. } = self;
        if self.left == 0 {
            return fields.iter_mut().try_for_each(|field| field.array.finish());
        }
        self.left -= 1;
        let mut separator = b'{';
        for Field { prefix, array, shape } in fields {
            line.extend(self.has_names.then(|| std::mem::replace(&mut separator, b',')));
            line.extend_from_slice(prefix);
            if let Some(shape) = shape {
                array.write(shape, line)?;
            }
        }
        line.extend_from_slice(if self.has_names { b"}\n" } else { b"\n" });
        Ok(())
    }
}

impl Read for JsonLines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.sent == self.line.len() {
            self.line.clear();
            self.sent = 0;
            self.write_line().map_err(io::Error::other)?;
        }
        let count = (&self.line[self.sent..]).read(buffer)?;
        self.sent += count;
        Ok(count)
    }
}
