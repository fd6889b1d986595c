//! Tables with a board per row, as data sets are published.

mod header;
mod row;
mod schema;

use self::row::is_title;
pub use self::schema::Schema;
use super::entry::excerpt;
use super::legend::{Doubt, Legends};
use super::lines::{Lines, TextLine, is_blank_or_comment};
use super::{Entry, ReadError, Reading};
use crate::source::Input;
use crate::symbol::Victor;

pub struct Reader<'a> {
    lines: Lines<'a>,
    line: TextLine,
    schema: Schema,
    legends: Legends,
}

impl<'a> Reader<'a> {
    pub fn new(text: Input<'a>, schema: Schema) -> Self {
        let legends = Legends::new(schema.symbols);
        Self { lines: Lines::new(text), line: TextLine::default(), schema, legends }
    }

    /// Whether the line is the header, comes before it, or repeats it where two files were joined.
    fn is_heading(&self) -> bool {
        self.schema.header.as_ref().is_some_and(|header| {
            self.line.number <= header.number || self.line.text == header.text
        })
    }

    fn read(&mut self) -> Reading {
        let (line, schema) = (self.line.number, &self.schema);
        let fields = schema.delimiter.split(&self.line.text);
        if fields.len() != schema.width {
            return Err(ReadError::at(
                line,
                format_args!(
                    "the row has {} fields, but the table has {}",
                    fields.len(),
                    schema.width
                ),
            ));
        }
        let not_a = |field: usize, wanted| {
            ReadError::at_column(
                line,
                field + 1,
                format_args!("{} is not a {wanted}", excerpt(fields[field])),
            )
        };
        let sheet = schema.sheet(&fields).map_err(|field| not_a(field, "cell"))?;
        let (board, legend) = self.legends.read(&sheet).map_err(|doubt| match doubt {
            Doubt::Stray(_, at) => ReadError::at_column(
                line,
                schema.cell_fields[at.row * schema.size.cols + at.col] + 1,
                doubt.cause(),
            ),
            Doubt::MaybeEmpty(_) => ReadError::at(line, doubt.cause()),
        })?;
        let label = schema.winner_field.filter(|field| !is_unlabelled(fields[*field]));
        let claim = label
            .map(|field| Victor::parse(fields[field]).ok_or_else(|| not_a(field, "winner")))
            .transpose()?;
        Ok(Entry {
            first: schema.first,
            claim: claim.map(|claim| legend.claim(claim)),
            ..Entry::new(line, board, legend)
        })
    }
}

fn is_unlabelled(field: &str) -> bool {
    Victor::parse(field).is_none() && row::cell(field).is_some()
}

impl Iterator for Reader<'_> {
    type Item = Reading;

    fn next(&mut self) -> Option<Reading> {
        while self.lines.read(&mut self.line) {
            if is_blank_or_comment(&self.line.text) || self.is_heading() {
                continue;
            }
            match self.read() {
                Err(_) if is_title(&self.line.text) => {}
                reading => return Some(reading),
            }
        }
        self.lines.finish().map(Err)
    }
}
