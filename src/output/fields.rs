//! Writing the fields of a CSV row. The length of a number or a word is as good as random, so each is copied
//! at a fixed width and then cut, which needs no call and no branch.

use std::borrow::Cow;
use std::fmt::Display;

use crate::record::{Claim, Symbol};

/// One row in the making. Each field is written with the comma after it.
pub struct Fields<'a> {
    out: &'a mut Vec<u8>,
    start: usize,
}

/// One of our own words, which never needs quotes, with its comma and padding.
pub struct Word([u8; 16], usize);

impl Word {
    pub const fn new(word: &str) -> Self {
        let mut bytes = [b','; 16];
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

impl<'a> Fields<'a> {
    #[inline(always)]
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { start: out.len(), out }
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        let end = self.out.len() + len;
        self.out.extend_from_slice(bytes);
        self.out.truncate(end);
    }

    #[inline(always)]
    pub fn blank(&mut self) {
        self.out.push(b',');
    }

    /// Text that needs no quotes, or has them.
    #[inline(always)]
    pub fn prepared(&mut self, bytes: &[u8]) {
        self.out.extend_from_slice(bytes);
        self.blank();
    }

    #[inline(never)]
    pub fn text(&mut self, text: impl Display) {
        self.prepared(quoted(text.to_string().into()).as_bytes());
    }

    #[inline(always)]
    pub fn word(&mut self, word: &Word) {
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
        for number in numbers {
            self.number(*number as u64);
            self.replace_comma(b' ');
        }
        if numbers.is_empty() { self.blank() } else { self.replace_comma(b',') }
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

    #[inline(always)]
    fn replace_comma(&mut self, byte: u8) {
        if let Some(comma) = self.out.last_mut() {
            *comma = byte;
        }
    }

    #[inline(always)]
    pub fn end_row(mut self) {
        // A row of one blank field is written as "", to tell it from no row.
        if self.out.len() == self.start + 1 {
            self.replace_comma(b'"');
            self.prepared(b"\"");
        }
        self.replace_comma(b'\n');
    }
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
