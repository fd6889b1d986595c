//! Learning a quick way to read the rest of a file from the records of its sample.

use super::pieces::{MOST_RECORDS, Pieces};
use crate::board::Board;
use crate::format::container::json::Nesting;
use crate::format::container::piece::{Fields, Piece};
use crate::format::container::splitter::Splitter;
use crate::format::container::template::RecordTemplate;
use crate::format::encoding::board::BoardEncoding;
use crate::format::encoding::template::CellTemplate;
use crate::format::options::Options;
use crate::format::schema::{Schema, SchemaTemplate};
use crate::format::state::ParserState;
use crate::format::text::sample::Sample;
use crate::record::Role;

/// `None` unless most of the `pieces` have boards whose cells are written alike.
pub fn learn(
    schema: &Schema,
    pieces: &Pieces,
    sample: Sample<'_>,
    options: &Options,
) -> Option<SchemaTemplate> {
    let BoardEncoding::Cells { symbols: Some(symbols), .. } = schema.encoding else { return None };
    if schema.request.shape.is_partial() {
        return None;
    }
    let context = pieces.records().next()?.context;
    let decode = |fields| {
        let text = board_text(fields)?;
        Some((
            text,
            schema.encoding.decode(text, fields, options, &mut ParserState::default()).ok()?,
        ))
    };
    let decoded: Vec<_> = pieces.records().filter_map(decode).collect();
    let examples: Vec<_> = decoded.iter().map(|(text, record)| (*text, record)).collect();
    let cells = CellTemplate::learn(&examples, schema.encoding.order(context, options), symbols)?;
    let record =
        learn_record(schema, &cells, sample, options).filter(|record| record.context() == context);
    Some(SchemaTemplate { cells, symbols, context, record })
}

/// The template of the first line or JSON value that has one board, which `cells` reads.
fn learn_record(
    schema: &Schema,
    cells: &CellTemplate,
    sample: Sample<'_>,
    options: &Options,
) -> Option<RecordTemplate> {
    let mut splitter = Splitter::new(&schema.container, &schema.request, options);
    let (mut text, mut nesting, mut board) =
        (sample.text(), Nesting::default(), Board::empty(cells.size()));
    for _ in (0..MOST_RECORDS).filter(|_| options.pattern.is_none()) {
        let mut records = Vec::new();
        splitter.next(&mut text, &mut nesting, &mut |piece| {
            if let Piece::Record(fields) = piece {
                records.push(fields.to_static());
            }
        });
        if let [fields] = &records[..]
            && board_text(fields)
                .is_some_and(|text| cells.read(text.as_bytes(), &mut board) == Some(text.len()))
            && let Some(template) = RecordTemplate::learn(
                &schema.container,
                &schema.request,
                splitter.last_text(),
                fields,
                nesting,
            )
        {
            return Some(template);
        }
    }
    None
}

fn board_text<'a>(fields: &'a Fields<'_>) -> Option<&'a str> {
    fields.texts[Role::Board].as_deref()
}
