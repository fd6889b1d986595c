//! Splitting a line into fields.

use csv_core::{ReadRecordResult, ReaderBuilder, Terminator};

/// What spreadsheets and programs put between fields, with those that text seldom has first.
pub const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Byte(u8),
    Spaces,
    /// Each character of the first word is a field, and so is each later word.
    Nothing,
}

impl Delimiter {
    /// The one that cuts `text` into at least `fields`, if any does.
    pub fn giving(text: &str, fields: usize) -> Option<Self> {
        let candidates =
            DELIMITERS.map(Self::Byte).into_iter().chain([Self::Spaces, Self::Nothing]);
        candidates.into_iter().find(|delimiter| match delimiter {
            Self::Nothing => words(text).next().is_some_and(|word| word.chars().count() == fields),
            Self::Byte(byte) if text.bytes().filter(|other| other == byte).count() + 1 < fields => {
                false
            }
            _ => text.len() + 1 >= fields && Splitter::new(*delimiter).split(text).len() >= fields,
        })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty())
}

/// Splits line after line, reusing its buffers.
pub struct Splitter {
    delimiter: Delimiter,
    /// Built for the first line that has a quote, since that takes as long as a hundred lines.
    csv: Option<Box<csv_core::Reader>>,
    unquoted: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    pub fn new(delimiter: Delimiter) -> Self {
        Self { delimiter, csv: None, unquoted: Vec::new(), ends: Vec::new() }
    }

    pub fn split<'a>(&'a mut self, text: &'a str) -> Vec<&'a str> {
        match self.delimiter {
            Delimiter::Byte(byte) if text.contains('"') => self.split_quoted(text, byte),
            Delimiter::Byte(byte) => {
                let mut fields = Vec::with_capacity(48);
                // As an array, the pattern is matched inline, which is quicker for short fields.
                fields.extend(text.split([char::from(byte)]));
                fields
            }
            Delimiter::Spaces => text.split_whitespace().collect(),
            Delimiter::Nothing => {
                let mut words = words(text);
                words.next().unwrap_or("").split_inclusive(|_| true).chain(words).collect()
            }
        }
    }

    fn split_quoted(&mut self, text: &str, delimiter: u8) -> Vec<&str> {
        let csv = self.csv.get_or_insert_with(|| {
            Box::new(
                ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(0)).build(),
            )
        });
        self.unquoted.resize(text.len() + 1, 0);
        self.ends.resize(text.len() + 2, 0);
        csv.reset();
        let (result, _, length, mut count) =
            csv.read_record(text.as_bytes(), &mut self.unquoted, &mut self.ends);
        if result == ReadRecordResult::InputEmpty {
            count += csv.read_record(&[], &mut self.unquoted[length..], &mut self.ends[count..]).3;
        }
        let starts = std::iter::once(&0).chain(&self.ends);
        let field = |(start, end): (&usize, &usize)| str::from_utf8(&self.unquoted[*start..*end]);
        starts.zip(&self.ends[..count]).map(|bounds| field(bounds).unwrap_or_default()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_hold_delimiters_and_are_taken_off() {
        let mut splitter = Splitter::new(Delimiter::Byte(b','));
        assert_eq!(splitter.split(r#"1,"4,4 ""é""",,"#), ["1", "4,4 \"é\"", "", ""]);
        assert_eq!(splitter.split(r#""a",b"#), ["a", "b"]);
    }
}
