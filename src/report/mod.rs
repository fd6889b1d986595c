//! The CSV report: its columns, its rows as bytes, and where they go.

mod destination;
mod prepared;
mod row;
mod usual;

use std::borrow::Cow;

use serde::Serialize;

pub use self::destination::Destination;
pub use self::row::{Column, Field, Row};
use crate::escape;

/// A file's path, made ready once for all its rows.
pub struct PathField<'a> {
    text: Cow<'a, str>,
    /// As csv writes it, if that is not `text` itself.
    quoted: Option<Vec<u8>>,
}

impl<'a> PathField<'a> {
    pub fn new(path: Cow<'a, str>, is_for_terminal: bool) -> Self {
        let text = escape::for_spreadsheet(path);
        let text = if is_for_terminal { escape::for_terminal(text) } else { text };
        let quoted =
            text.bytes().fold(false, |found, byte| found | needs_quotes(byte)).then(|| {
                let mut quoted = Vec::new();
                write_record(&mut quoted, [&text]);
                quoted.pop();
                quoted
            });
        Self { text, quoted }
    }

    /// As it stands in a row.
    fn bytes(&self) -> &[u8] {
        self.quoted.as_deref().unwrap_or(self.text.as_bytes())
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

fn needs_quotes(byte: u8) -> bool {
    matches!(byte, b',' | b'"' | b'\n' | b'\r')
}

pub fn write_header(out: &mut Vec<u8>, columns: &[Column]) {
    write_record(out, columns);
}

/// Whether a file that begins with `start` has a report's header.
pub fn starts_with_header(start: &[u8]) -> bool {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(start);
    reader.deserialize::<Vec<Column>>().next().is_some_and(|header| header.is_ok())
}

#[inline(always)]
pub fn write_row(out: &mut Vec<u8>, row: &Row<'_>, columns: &[Column]) {
    if !prepared::write(out, row, columns) {
        write_through_csv(out, row, columns);
    }
}

fn write_through_csv(out: &mut Vec<u8>, row: &Row<'_>, columns: &[Column]) {
    write_record(out, columns.iter().map(|column| row.field(*column)).collect::<Vec<_>>());
}

fn write_record(out: &mut Vec<u8>, record: impl Serialize) {
    let mut writer =
        csv::WriterBuilder::new().has_headers(false).buffer_capacity(256).from_writer(out);
    writer
        .serialize(record)
        .and_then(|()| Ok(writer.flush()?))
        .expect("a flat record can be written to memory");
}
