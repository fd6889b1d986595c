//! Reading a table by its schema.

use super::row::{self, is_title};
use super::schema::Schema;
use crate::format::batch::Batch;
use crate::format::carry::Carry;
use crate::format::fields::Splitter;
use crate::format::lines::{TextLine, is_blank_or_comment};
use crate::format::roles;
use crate::format::text::Text;
use crate::record::{Claim, Excerpt, Fault, ReadError, Record, Spot};

impl Schema {
    /// Gives `false` at the end of the text.
    pub fn read(&self, text: &mut Text<'_>, carry: &mut Carry, batch: &mut Batch<'_>) -> bool {
        let (mut line, mut splitter) = (TextLine::default(), Splitter::new(self.delimiter));
        while !batch.is_full(text.position()) {
            if !line.read(text) {
                return false;
            }
            if !is_blank_or_comment(&line.text) && !self.is_heading(&line) {
                match self.record(line.number(), &splitter.split(&line.text), carry) {
                    Err(_) if is_title(&line.text) => {}
                    result => batch.push(result),
                }
            }
        }
        true
    }

    /// Whether the line is the header, comes before it, or repeats it where two files were joined.
    fn is_heading(&self, line: &TextLine) -> bool {
        let is_heading = |header: &TextLine| {
            line.start.offset <= header.start.offset || line.text == header.text
        };
        self.header.as_ref().is_some_and(is_heading)
    }

    fn record(&self, line: u64, fields: &[&str], carry: &mut Carry) -> Result<Record, ReadError> {
        if fields.len() != self.width {
            return Err(Fault::FieldCount { found: fields.len(), expected: self.width }.at(line));
        }
        let not_a = |field: usize, wanted| {
            Fault::NotA(Excerpt::of(fields[field]), wanted).at_spot(line, Spot::Column(field + 1))
        };
        let sheet = self.sheet(fields).map_err(|field| not_a(field, "cell"))?;
        let (board, legend) = roles::read(&sheet, self.symbols, carry).map_err(|doubt| {
            doubt.error(line, |at| {
                (line, Spot::Column(self.cell_fields[at.row * self.size.cols + at.col] + 1))
            })
        })?;
        let claim = match self.winner_field.map(|field| (field, Claim::parse(fields[field]))) {
            Some((field, None)) if row::cell(fields[field]).is_none() => {
                return Err(not_a(field, "winner"));
            }
            label => label.and_then(|(_, claim)| claim).map(|claim| legend.claim(claim)),
        };
        Ok(Record { first: self.first, claim, ..Record::new(line, board, legend) })
    }
}
