//! A fast writer for the fields of a CSV row, used by both reports.
//!
//! The lengths of short fields are unpredictable. So each is copied at a fixed width into a scratch buffer, and only
//! its real length is kept. That avoids a call to `memcpy` and a mispredicted branch for each field.

use std::borrow::Cow;
use std::fmt::Display;

use crate::input::escape;
use crate::record::{Claim, Symbol};

/// Short fields are gathered up to this many bytes before they are moved to the report.
const GATHERED_BYTES: usize = 64;

/// The most bytes that one fixed-width copy writes.
const FIXED_WIDTH: usize = 16;

/// Where short fields are gathered. Unlike a `Vec`'s, its length can stay in a register.
type Scratch = [u8; GATHERED_BYTES + FIXED_WIDTH];

/// Appends fields to `out`, each followed by a comma. [`end_row`] turns the last comma into a newline.
pub struct FieldWriter<'a> {
    out: &'a mut Vec<u8>,
    scratch: &'a mut Scratch,
    len: usize,
}

/// A constant word that needs no quotes, such as `win`. It holds the word padded with commas, and the length of the
/// word with one comma.
pub struct FixedField([u8; FIXED_WIDTH], usize);

impl FixedField {
    pub const fn new(word: &str) -> Self {
        let mut bytes = [b','; FIXED_WIDTH];
        bytes.split_at_mut(word.len()).0.copy_from_slice(word.as_bytes());
        Self(bytes, word.len() + 1)
    }
}

/// `000,` to `999,`.
static DIGITS: [[u8; 4]; 1000] = {
    let (mut digits, mut number) = ([[b','; 4]; 1000], 0);
    while number < 1000 {
        digits[number][0] = b'0' + (number / 100) as u8;
        digits[number][1] = b'0' + (number / 10 % 10) as u8;
        digits[number][2] = b'0' + (number % 10) as u8;
        number += 1;
    }
    digits
};

impl FieldWriter<'_> {
    /// Calls `write` with a writer, and appends all the fields that it writes to `out`.
    #[inline(always)]
    pub fn append(out: &mut Vec<u8>, write: impl FnOnce(&mut FieldWriter<'_>)) {
        let mut fields = FieldWriter { out, scratch: &mut [0; _], len: 0 };
        write(&mut fields);
        fields.flush();
    }

    /// Moves the gathered fields to `out`, and returns `out` so that a long field can be appended directly.
    #[inline(always)]
    fn flush(&mut self) -> &mut Vec<u8> {
        if self.len > 0 {
            let end = self.out.len() + std::mem::take(&mut self.len);
            self.out.extend_from_slice(self.scratch);
            self.out.truncate(end);
        }
        self.out
    }

    /// Copies all `N` of `bytes` to the scratch buffer, but keeps only the first `len`.
    #[inline(always)]
    fn put<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        if self.len > GATHERED_BYTES {
            self.flush();
        }
        self.scratch[self.len..][..N].copy_from_slice(bytes);
        self.len += len;
    }

    #[inline(always)]
    pub fn blank(&mut self) {
        self.put(b",", 1);
    }

    /// Writes `bytes` as they are. They must need no quotes, or be quoted already.
    #[inline(always)]
    pub fn raw(&mut self, bytes: &[u8]) {
        self.flush().extend_from_slice(bytes);
        self.blank();
    }

    /// Writes `text`, in quotes if it needs them, and with no formula after a semicolon.
    #[inline(always)]
    pub fn text(&mut self, text: impl Display) {
        write_text(self.flush(), &text);
        self.blank();
    }

    #[inline(always)]
    pub fn fixed(&mut self, word: &FixedField) {
        self.put(&word.0, word.1);
    }

    /// Writes `number` in decimal. It looks up three digits at a time in [`DIGITS`], and shifts out the leading
    /// zeros.
    #[inline(always)]
    pub fn number(&mut self, number: u64) {
        let digits = |group: u64| u32::from_le_bytes(DIGITS[group as usize % 1000]);
        if number < 1000 {
            let zeros = usize::from(number < 100) + usize::from(number < 10);
            self.put(&(digits(number) >> (8 * zeros)).to_le_bytes(), 4 - zeros);
        } else if number < 1_000_000_000 {
            let [high, middle] = [number / 1_000_000, number / 1000]
                .map(|group| u128::from(digits(group) & 0xff_ffff));
            let padded = high | middle << 24 | u128::from(digits(number)) << 48;
            let zeros =
                (padded as u64 ^ u64::from_le_bytes([b'0'; 8])).trailing_zeros() as usize / 8;
            self.put(&(padded >> (8 * zeros)).to_le_bytes(), 10 - zeros);
        } else {
            self.text(number);
        }
    }

    #[inline(always)]
    pub fn number_or_blank(&mut self, number: Option<u64>) {
        match number {
            Some(number) => self.number(number),
            None => self.blank(),
        }
    }

    /// Writes `numbers` as one field, separated by spaces.
    pub fn numbers(&mut self, numbers: &[usize]) {
        for (index, number) in numbers.iter().enumerate() {
            self.number(*number as u64);
            if index + 1 < numbers.len() {
                self.scratch[self.len - 1] = b' ';
            }
        }
        if numbers.is_empty() {
            self.blank();
        }
    }

    #[inline(always)]
    pub fn claim_or_blank(&mut self, claim: Option<Claim>) {
        match claim {
            None => self.blank(),
            Some(Claim::Nobody) => self.put(b"-,", 2),
            Some(Claim::One(Symbol::Char(letter @ 'A'..='Z'))) => {
                self.put(&[letter as u8, b','], 2)
            }
            Some(Claim::One(Symbol::Number(digit @ -9..=9))) => {
                // Shift out the minus sign unless the digit is negative.
                let unsigned = usize::from(digit >= 0);
                let bytes = [b'-', b'0' + digit.unsigned_abs() as u8, b',', 0];
                self.put(
                    &(u32::from_le_bytes(bytes) >> (8 * unsigned)).to_le_bytes(),
                    3 - unsigned,
                );
            }
            Some(claim) => self.text(claim),
        }
    }
}

/// Ends the row that begins at offset `start` of `out`, by replacing its last comma with a newline.
#[inline(always)]
pub fn end_row(out: &mut Vec<u8>, start: usize) {
    match &mut out[start..] {
        // A row of one blank field is written as "", to tell it from no row.
        [comma] => {
            *comma = b'"';
            out.extend_from_slice(b"\"\n");
        }
        [.., comma] => *comma = b'\n',
        [] => {}
    }
}

#[inline(never)]
fn write_text(out: &mut Vec<u8>, text: &dyn Display) {
    out.extend_from_slice(quoted(escape::inner_cells(text.to_string().into())).as_bytes());
}

/// Escapes `path` for a spreadsheet, and for a terminal if `is_for_terminal`, then quotes it as a CSV field.
pub fn path_field(path: Cow<'_, str>, is_for_terminal: bool) -> Cow<'_, str> {
    let path = escape::for_spreadsheet(path);
    quoted(if is_for_terminal { escape::for_terminal(path) } else { path })
}

/// Quotes `text` as a CSV field if it has a comma, a quote or a line break, or ends in a cell such as `;-1`.
pub fn quoted(text: Cow<'_, str>) -> Cow<'_, str> {
    let has_special =
        text.bytes().fold(false, |found, byte| found | matches!(byte, b',' | b'"' | b'\n' | b'\r'));
    // Split at semicolons, that cell runs on into the next fields. The quote keeps them from completing a formula.
    let ends_in_signed_cell = || {
        text.ends_with(|c: char| c.is_ascii_digit())
            && text.rsplit_once([';', '\t']).is_some_and(|(_, last)| last.starts_with(['+', '-']))
    };
    if !has_special && !ends_in_signed_cell() {
        return text;
    }
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .buffer_capacity(256)
        .from_writer(Vec::new());
    let _ = writer.write_record([&*text]);
    let record = writer.into_inner().unwrap_or_default();
    String::from_utf8_lossy(record.strip_suffix(b"\n").unwrap_or_default()).into_owned().into()
}
