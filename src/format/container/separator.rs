//! Splitting one line of a table into columns, at a delimiter or at blanks. With a delimiter, quotes work as in CSV:
//! `1,"4,4,5",X` has three columns.

use csv_core::{ReadRecordResult, ReaderBuilder, Terminator};
use smallvec::SmallVec;

/// The delimiters that are tried for a table. Those that are rare in ordinary text come first.
pub const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Byte(u8),
    /// One or more blanks.
    Blanks,
}

/// The columns of one row. A column for each cell of a standard board, and a few more, fit without allocating.
pub type Columns<'a> = SmallVec<[&'a str; 48]>;

/// Whether `c` may stand between or around the moves of a game.
#[inline]
pub fn is_between_moves(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '\r' | ',' | ';' | '|' | '[' | ']' | '(' | ')' | '"' | '\'')
}

/// Splits line after line, reusing its buffers.
pub struct ColumnSplitter {
    separator: Separator,
    /// Built for the first line that has a quote, since that takes as long as a hundred lines.
    csv: Option<Box<csv_core::Reader>>,
    /// The columns of the last quoted line, end to end and without their quotes.
    unquoted: Vec<u8>,
    /// Where each column ends in `unquoted`.
    ends: Vec<usize>,
}

impl ColumnSplitter {
    pub fn new(separator: Separator) -> Self {
        Self { separator, csv: None, unquoted: Vec::new(), ends: Vec::new() }
    }

    /// Appends the columns of `text` to `columns`.
    #[inline]
    pub fn split<'a>(&'a mut self, text: &'a str, columns: &mut Columns<'a>) {
        match self.separator {
            Separator::Byte(byte) if has_quote(text) => self.split_quoted(text, byte, columns),
            Separator::Byte(byte) => {
                let mut start = 0;
                for end in (0..text.len()).filter(|end| text.as_bytes()[*end] == byte) {
                    columns.push(&text[start..end]);
                    start = end + 1;
                }
                columns.push(&text[start..]);
            }
            Separator::Blanks => columns.extend(text.split_whitespace()),
        }
    }

    pub fn split_owned(&mut self, text: &str) -> Vec<String> {
        let mut columns = Columns::new();
        self.split(text, &mut columns);
        columns.into_iter().map(str::to_owned).collect()
    }

    fn split_quoted<'a>(&'a mut self, text: &str, delimiter: u8, columns: &mut Columns<'a>) {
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
        let column = |(start, end): (&usize, &usize)| str::from_utf8(&self.unquoted[*start..*end]);
        columns.extend(
            starts.zip(&self.ends[..count]).map(|bounds| column(bounds).unwrap_or_default()),
        );
    }
}

#[inline]
pub fn has_quote(text: &str) -> bool {
    memchr::memchr(b'"', text.as_bytes()).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_hold_delimiters_and_are_taken_off() {
        let mut splitter = ColumnSplitter::new(Separator::Byte(b','));
        assert_eq!(splitter.split_owned(r#"1,"4,4 ""é""",,"#), ["1", "4,4 \"é\"", "", ""]);
        assert_eq!(splitter.split_owned(r#""a",b"#), ["a", "b"]);
    }
}
