//! Reading a table by its schema.

use std::ops::Range;

use smallvec::SmallVec;

use super::row::{self, is_title};
use super::schema::{Label, Schema};
use crate::format::batch::Batch;
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::encoding::symbols;
use crate::format::fields::{Delimiter, Splitter};
use crate::format::spellings::Spellings;
use crate::format::state::ParserState;
use crate::format::text::comments::is_blank_or_comment;
use crate::format::text::lines::TextLine;
use crate::format::text::window::Text;
use crate::record::{Claim, Excerpt, Fault, Forecast, ReadError, Record, Spot, Symbol};

impl Schema {
    /// Gives `false` at the end of the text.
    pub fn read(
        &self,
        text: &mut Text<'_>,
        state: &mut ParserState,
        batch: &mut Batch<'_>,
    ) -> bool {
        let (mut line, mut splitter) = (TextLine::default(), Splitter::new(self.delimiter));
        let (mut spellings, span) = (Spellings::default(), self.cell_span());
        while !batch.is_full(text.position()) {
            if !line.read(text) {
                return false;
            }
            if !is_blank_or_comment(&line.text) && !self.is_heading(&line) {
                let usual =
                    span.clone().and_then(|span| self.usual_row(&line.text, span, &mut spellings));
                let result = match usual {
                    Some((sheet, label)) => self.record(line.number(), &sheet, label, state),
                    None => self.any_row(line.number(), &splitter.split(&line.text), state),
                };
                match result {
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

    fn label_field(&self) -> Option<usize> {
        self.label.map(|(_, field)| field)
    }

    /// The fields of the cells, if no other lies among them.
    fn cell_span(&self) -> Option<Range<usize>> {
        let span = *self.cell_fields.iter().min()?..self.cell_fields.iter().max()? + 1;
        (span.len() == self.cell_fields.len()).then_some(span)
    }

    /// The cells and the label of a sound row with no quotes, as [`Self::any_row`] would find them.
    #[inline]
    fn usual_row<'a>(
        &self,
        text: &'a str,
        span: Range<usize>,
        spellings: &mut Spellings,
    ) -> Option<(SymbolGrid, Option<&'a str>)> {
        let Delimiter::Byte(delimiter) = self.delimiter else { return None };
        let mut fields = text.splitn(span.start + 1, [char::from(delimiter)]);
        let mut others: SmallVec<[_; 8]> = fields.by_ref().take(span.start).collect();
        let rest = fields.next().filter(|_| !text.contains('"'))?;
        let (cells, length) =
            spellings.read(rest.as_bytes(), [delimiter; 2], span.len(), Symbol::parse)?;
        others.extend(rest[length..].split([char::from(delimiter)]).skip(1));
        (cells.len() == span.len() && others.len() + span.len() == self.width).then(|| {
            let label =
                |field: usize| others[if field < span.start { field } else { field - span.len() }];
            let places = self.cell_fields.iter().map(|field| field - span.start);
            (cells.to_sheet(self.size.cols, places), self.label_field().map(label))
        })
    }

    fn any_row(
        &self,
        line: u64,
        fields: &[&str],
        state: &mut ParserState,
    ) -> Result<Record, ReadError> {
        if fields.len() != self.width {
            return Err(Fault::FieldCount { found: fields.len(), expected: self.width }.at(line));
        }
        let sheet =
            self.sheet(fields).map_err(|field| not_a("cell", fields[field], line, field))?;
        self.record(line, &sheet, self.label_field().map(|field| fields[field]), state)
    }

    fn record(
        &self,
        line: u64,
        sheet: &SymbolGrid,
        label: Option<&str>,
        state: &mut ParserState,
    ) -> Result<Record, ReadError> {
        let (board, legend) = symbols::read(sheet, self.symbols, state).map_err(|doubt| {
            doubt.error(line, |at| {
                (line, Spot::Column(self.cell_fields[at.row * self.size.cols + at.col] + 1))
            })
        })?;
        let record = Record { first: self.first, ..Record::new(line, board, legend) };
        match self.label.zip(label) {
            None => Ok(record),
            Some(((Label::Value, _), text)) => {
                Ok(Record { forecast: Forecast::of_label(text), ..record })
            }
            Some(((Label::Winner, field), text)) => match Claim::parse(text) {
                None if row::cell(text).is_none() && !self.ignores_labels => {
                    Err(not_a("winner", text, line, field))
                }
                claim => Ok(Record {
                    claim: claim.map(|claim| legend.claim(claim).unwrap_or(claim)),
                    ..record
                }),
            },
        }
    }
}

fn not_a(wanted: &'static str, text: &str, line: u64, field: usize) -> ReadError {
    Fault::NotA(Excerpt::of(text), wanted).at_spot(line, Spot::Column(field + 1))
}
