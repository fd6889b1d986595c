//! Writing the fields of a CSV row. The length of a number or a word is as good as random, so each is copied
//! at a fixed width and then cut, which needs no call and no branch.

use std::borrow::Cow;
use std::fmt::Display;

use crate::input::escape;
use crate::record::{Claim, Symbol};

/// Short fields are gathered up to this many bytes before they are moved to the report.
const GATHERED_BYTES: usize = 64;

/// No field that is copied at a fixed width is wider.
const WIDEST: usize = 16;

/// Where short fields are gathered. Unlike a `Vec`'s, its length can stay in a register.
type Scratch = [u8; GATHERED_BYTES + WIDEST];

/// Fields on their way to `out`, each with the comma after it.
pub struct FieldWriter<'a> {
    out: &'a mut Vec<u8>,
    scratch: &'a mut Scratch,
    len: usize,
}

/// One of our own words, which never needs quotes, with its comma and padding.
pub struct FixedField([u8; WIDEST], usize);

impl FixedField {
    pub const fn new(word: &str) -> Self {
        let mut bytes = [b','; WIDEST];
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
    /// Adds to `out` all that `write` writes.
    #[inline(always)]
    pub fn append(out: &mut Vec<u8>, write: impl FnOnce(&mut FieldWriter<'_>)) {
        let mut fields = FieldWriter { out, scratch: &mut [0; _], len: 0 };
        write(&mut fields);
        fields.flush();
    }

    #[inline(always)]
    fn flush(&mut self) -> &mut Vec<u8> {
        if self.len > 0 {
            let end = self.out.len() + std::mem::take(&mut self.len);
            self.out.extend_from_slice(self.scratch);
            self.out.truncate(end);
        }
        self.out
    }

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

    /// Text that needs no quotes, or has them.
    #[inline(always)]
    pub fn prepared(&mut self, bytes: &[u8]) {
        self.flush().extend_from_slice(bytes);
        self.blank();
    }

    #[inline(always)]
    pub fn text(&mut self, text: impl Display) {
        write_text(self.flush(), &text);
        self.blank();
    }

    #[inline(always)]
    pub fn word(&mut self, word: &FixedField) {
        self.put(&word.0, word.1);
    }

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

    /// One field, with spaces between.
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

/// Ends the row whose fields begin at `start`.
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
    out.extend_from_slice(quoted(text.to_string().into()).as_bytes());
}

/// A path as a field that neither a spreadsheet nor, if it goes to one, a terminal will run.
pub fn path_field(path: Cow<'_, str>, is_for_terminal: bool) -> Cow<'_, str> {
    let path = escape::for_spreadsheet(path);
    quoted(if is_for_terminal { escape::for_terminal(path) } else { path })
}

/// `text` as a field.
pub fn quoted(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.bytes().fold(false, |found, byte| found | matches!(byte, b',' | b'"' | b'\n' | b'\r'))
    {
        return text;
    }
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    let _ = writer.write_record([&*text]);
    let record = writer.into_inner().unwrap_or_default();
    String::from_utf8_lossy(record.strip_suffix(b"\n").unwrap_or_default()).into_owned().into()
}
