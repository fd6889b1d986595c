//! One NumPy array: reads its header through npyz, and writes its values as JSON, a few at a time.

use std::io::{self, BufRead, Cursor, Read, Write};

use npyz::half::f16;
use npyz::{DType, Deserialize, NpyHeader, Order, TypeChar, TypeRead};

use super::allowance::Allowance;
use crate::format::Text;
use crate::record::BinaryKind::Array as ARRAY;
use crate::record::{Fault, Limit, ReadError, limits};

/// NumPy itself refuses a longer header.
const HEADER_BYTES: usize = 10_000;

/// The time that npyz takes over a header doubles with each level of brackets, so this many may be open at once.
const HEADER_DEPTH: usize = 6;

/// Writes the value that has these bytes as JSON.
type Printer = Box<dyn Fn(&[u8], &mut Vec<u8>) -> io::Result<()> + Send>;

pub struct Array<'a> {
    pub shape: Vec<usize>,
    /// How many characters each value has room for, if the values are strings.
    pub string_width: Option<usize>,
    /// Whether each value has named fields.
    pub is_structured: bool,
    /// Whether the first index changes fastest in `data`, instead of the last.
    is_fortran: bool,
    value_bytes: usize,
    print: Printer,
    /// The values that have not been written yet.
    data: Text<'a>,
}

impl<'a> Array<'a> {
    /// Reads the header of an `.npy` file.
    pub fn open(mut file: Text<'a>) -> Result<Self, ReadError> {
        check_header(&mut file)?;
        let header = NpyHeader::from_reader(&mut file).map_err(|error| ARRAY.failure(error))?;
        if header.uses_pickled_array() {
            return Err(Fault::Pickled.of_file());
        }
        let dtype = header.dtype();
        let shape: Vec<_> = header.shape().iter().map(|length| *length as usize).collect();
        let string_width = match &dtype {
            DType::Plain(plain) => [TypeChar::ByteStr, TypeChar::UnicodeStr]
                .contains(&plain.type_char())
                .then_some(plain.size_field() as usize),
            _ => None,
        };
        Ok(Self {
            is_fortran: header.order() == Order::Fortran && shape.len() > 1,
            shape,
            string_width,
            is_structured: matches!(dtype, DType::Record(_)),
            value_bytes: dtype.num_bytes().unwrap_or(0),
            print: printer(&dtype).ok_or_else(|| Fault::OddValues(dtype.descr()).of_file())?,
            data: file,
        })
    }

    /// Whether one value may be a whole board or a game, as a string or named fields may.
    pub fn is_textual(&self) -> bool {
        self.is_structured || self.string_width.is_some()
    }

    /// How many bytes the values in `shape` take.
    pub fn bytes_in(&self, shape: &[usize]) -> usize {
        shape.iter().copied().fold(self.value_bytes, usize::saturating_mul)
    }

    /// How many bytes [`Self::make_sequential`] will hold.
    pub fn bytes_to_hold(&self) -> usize {
        if self.is_fortran { self.bytes_in(&self.shape) } else { 0 }
    }

    /// Call this before writing. In Fortran order each board is spread over the whole array, so that is read and
    /// reordered.
    pub fn make_sequential(&mut self, allowance: &mut Allowance<'_>) -> Result<(), ReadError> {
        let size = self.bytes_to_hold();
        if size == 0 {
            return Ok(());
        }
        check_fortran_size(size)?;
        allowance.hold(2 * size)?;
        let mut stored = vec![0; size];
        self.data.read_exact(&mut stored).map_err(|error| ARRAY.failure(error))?;
        self.finish()?;
        let mut ordered = Vec::with_capacity(size);
        gather(&stored, &self.shape, self.value_bytes, self.value_bytes, &mut ordered);
        (self.data, self.is_fortran) = (Text::stream(Cursor::new(ordered)), false);
        Ok(())
    }

    /// Whether the array is small, and all its values are 0 or 1.
    pub fn is_binary(&mut self) -> bool {
        const MOST_BYTES: usize = 1 << 20;
        let (size, mut json) = (self.bytes_in(&self.shape), Vec::new());
        size <= MOST_BYTES
            && self.data.peek(size).chunks_exact(self.value_bytes).all(|value| {
                json.clear();
                (self.print)(value, &mut json).is_ok() && matches!(json[..], [b'0' | b'1'])
            })
    }

    /// Writes the next values as nested lists of this `shape`.
    pub fn write(&mut self, shape: &[usize], json: &mut Vec<u8>) -> Result<(), ReadError> {
        let size = self.bytes_in(shape);
        let values = self.data.peek(size);
        if values.len() < size {
            let cut_off = || io::ErrorKind::UnexpectedEof.into();
            let failure = self.data.take_failure().map_or_else(cut_off, io::Error::other);
            return Err(ARRAY.failure(failure));
        }
        write_lists(values, shape, &self.print, json).map_err(|error| ARRAY.failure(error))?;
        self.data.consume(size);
        Ok(())
    }

    /// Checks that nothing follows the last value.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        match self.data.fill_buf().map_err(|error| ARRAY.failure(error))? {
            [] => Ok(()),
            _ => Err(Fault::AfterArray.of_file()),
        }
    }
}

pub fn check_fortran_size(bytes: usize) -> Result<(), ReadError> {
    if bytes > limits::FORTRAN_BYTES {
        return Err(ARRAY.past(Limit::Bytes(limits::FORTRAN_BYTES, " in Fortran order")));
    }
    Ok(())
}

/// Refuses a header that npyz would trust with an allocation, take ages over, or overflow on.
fn check_header(file: &mut Text<'_>) -> Result<(), ReadError> {
    const VERSION: usize = 6;
    let start = file.peek(HEADER_BYTES);
    let (length, rest) = match start.get(VERSION..) {
        Some([1, _, a, b, rest @ ..]) => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        Some([_, _, a, b, c, d, rest @ ..]) => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return Ok(()),
    };
    let header = rest.get(..length as usize).map(String::from_utf8_lossy);
    let header = header.ok_or_else(|| ARRAY.damaged("its header is cut off or too long"))?;
    let (mut depth, mut quote, mut is_escaped) = (0_usize, None, false);
    for c in header.chars() {
        match (c, quote) {
            _ if std::mem::take(&mut is_escaped) => {}
            ('\\', Some(_)) => is_escaped = true,
            ('\'' | '"', None) => quote = Some(c),
            (_, Some(_)) => quote = quote.filter(|quote| *quote != c),
            ('(' | '[' | '{', _) => depth += 1,
            (')' | ']' | '}', _) => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > HEADER_DEPTH {
            return Err(ARRAY.damaged("its header is nested too deeply"));
        }
    }
    let shape = header.rsplit("shape").next().and_then(|rest| rest.split(')').next());
    let lengths = shape.unwrap_or_default().split(|c: char| !c.is_ascii_digit());
    let mut lengths = lengths.filter_map(|digits| digits.parse::<usize>().ok());
    match lengths.try_fold(1_usize, |count, length| count.checked_mul(length.max(1))) {
        Some(_) => Ok(()),
        None => Err(ARRAY.damaged("its shape is impossibly large")),
    }
}

/// Appends the values of `stored`, whose first index changes every `stride` bytes, in C order.
fn gather(stored: &[u8], shape: &[usize], stride: usize, value_bytes: usize, out: &mut Vec<u8>) {
    let Some((length, inner)) = shape.split_first() else {
        return out.extend_from_slice(&stored[..value_bytes]);
    };
    for index in 0..*length {
        gather(&stored[index * stride..], inner, stride * length, value_bytes, out);
    }
}

fn write_lists(
    values: &[u8],
    shape: &[usize],
    print: &Printer,
    json: &mut Vec<u8>,
) -> io::Result<()> {
    let Some((length, inner)) = shape.split_first() else { return print(values, json) };
    let mut separator = b'[';
    for item in values.chunks(values.len() / length) {
        json.push(std::mem::replace(&mut separator, b','));
        if inner.is_empty() { print(item, json) } else { write_lists(item, inner, print, json) }?;
    }
    json.push(b']');
    Ok(())
}

/// `None` for values that JSON has no form for, such as complex numbers, and for those that take no room.
fn printer(dtype: &DType) -> Option<Printer> {
    dtype.num_bytes().filter(|bytes| *bytes > 0)?;
    match dtype {
        DType::Plain(_) => scalar_printer(dtype),
        DType::Array(length, item) => {
            let (shape, print) = ([*length as usize], printer(item)?);
            Some(Box::new(move |values, json| write_lists(values, &shape, &print, json)))
        }
        DType::Record(fields) => {
            let member = |field: &npyz::Field| {
                Some((json_key(&field.name), field.dtype.num_bytes()?, printer(&field.dtype)?))
            };
            let members: Vec<_> = fields.iter().map(member).collect::<Option<_>>()?;
            Some(Box::new(move |mut values, json| {
                let mut separator = b'{';
                for (key, size, print) in &members {
                    json.push(std::mem::replace(&mut separator, b','));
                    json.extend_from_slice(key.as_bytes());
                    print(values.split_off(..*size).unwrap_or_default(), json)?;
                }
                json.write_all(b"}")
            }))
        }
    }
}

/// `name` in quotes, and a colon.
pub fn json_key(name: &str) -> String {
    format!("{}:", serde_json::Value::from(name))
}

fn scalar_printer(dtype: &DType) -> Option<Printer> {
    /// `None` unless `dtype` is the one for `T`.
    fn of<T: Deserialize<TypeReader: Send + 'static>>(
        dtype: &DType,
        write: impl Fn(T, &mut Vec<u8>) -> io::Result<()> + Send + 'static,
    ) -> Option<Printer> {
        let reader = T::reader(dtype).ok()?;
        Some(Box::new(move |bytes, json| write(reader.read_one(bytes)?, json)))
    }
    of(dtype, write_integer::<bool>)
        .or_else(|| of(dtype, write_integer::<i8>))
        .or_else(|| of(dtype, write_integer::<i16>))
        .or_else(|| of(dtype, write_integer::<i32>))
        .or_else(|| of(dtype, write_integer::<i64>))
        .or_else(|| of(dtype, write_integer::<u8>))
        .or_else(|| of(dtype, write_integer::<u16>))
        .or_else(|| of(dtype, write_integer::<u32>))
        .or_else(|| of(dtype, write_integer::<u64>))
        .or_else(|| of(dtype, |number: f16, json| write_float(number.to_f32(), json)))
        .or_else(|| of(dtype, write_float::<f32>))
        .or_else(|| of(dtype, write_float::<f64>))
        .or_else(|| of(dtype, |text: String, json| Ok(serde_json::to_writer(json, &text)?)))
}

fn write_integer<T: Into<i128>>(number: T, json: &mut Vec<u8>) -> io::Result<()> {
    match number.into() {
        digit @ 0..=9 => json.write_all(&[b'0' + digit as u8]),
        number => Ok(serde_json::to_writer(json, &number)?),
    }
}

/// Writes `1.0` as `1`, and `-0.0`, which negating a board leaves in its empty cells, as `0`.
fn write_float<T: Into<f64> + Copy + serde::Serialize>(
    number: T,
    json: &mut Vec<u8>,
) -> io::Result<()> {
    let whole = number.into() as i16;
    match number.into() {
        exact if exact == f64::from(whole) => write_integer(whole, json),
        // As `null`, it would pass for an empty cell.
        infinite if infinite.is_infinite() => write!(json, "\"{infinite}\""),
        _ => Ok(serde_json::to_writer(json, &number)?),
    }
}
