//! Learning the templates of a file, once it is known which field holds its boards.
//!
//! A template is a fast path. It holds the text that is the same in every record, so that later records are matched
//! against it and not parsed. A `CellTemplate` covers the board field, and a `RecordTemplate` the text around it.
//! Neither changes a result: a record that does not match is read the slow way.

use super::split_sample::{MAX_RECORDS, SplitSample};
use crate::board::Board;
use crate::format::container::fields::{Fields, SplitEvent};
use crate::format::container::json::Nesting;
use crate::format::container::splitter::Splitter;
use crate::format::container::template::RecordTemplate;
use crate::format::encoding::board::BoardEncoding;
use crate::format::encoding::template::CellTemplate;
use crate::format::options::Options;
use crate::format::schema::{Schema, SchemaTemplate};
use crate::format::state::ParserState;
use crate::format::text::sample::Sample;
use crate::record::Role;

/// `None` unless the boards are lists of cells with known symbols, and at least half of `split_sample` are written
/// alike.
pub fn learn(
    schema: &Schema,
    split_sample: &SplitSample,
    sample: Sample<'_>,
    options: &Options,
) -> Option<SchemaTemplate> {
    let BoardEncoding::Cells { symbols: Some(symbols), .. } = schema.encoding else { return None };
    if schema.request.shape.is_partial() {
        return None;
    }
    let context = split_sample.records().next()?.context;
    let decode = |fields| {
        let text = board_text(fields)?;
        Some((
            text,
            schema.encoding.decode(text, fields, options, &mut ParserState::default()).ok()?,
        ))
    };
    let decoded: Vec<_> = split_sample.records().filter_map(decode).collect();
    let examples: Vec<_> = decoded.iter().map(|(text, record)| (*text, record)).collect();
    let cells = CellTemplate::learn(&examples, schema.encoding.order(context, options), symbols)?;
    let record =
        learn_record(schema, &cells, sample, options).filter(|record| record.context() == context);
    Some(SchemaTemplate { cells, symbols, context, record })
}

/// Learns the text around the board from the first line or JSON value that has exactly one board, which `cells` can
/// read. `None` if none of the first records will do, or if the caller has given a pattern.
fn learn_record(
    schema: &Schema,
    cells: &CellTemplate,
    sample: Sample<'_>,
    options: &Options,
) -> Option<RecordTemplate> {
    let mut splitter = Splitter::new(&schema.container, &schema.request, options);
    let (mut text, mut nesting, mut board) =
        (sample.text(), Nesting::default(), Board::empty(cells.size()));
    if options.pattern.is_some() {
        return None;
    }
    for _ in 0..MAX_RECORDS {
        let mut records = Vec::new();
        splitter.next(&mut text, &mut nesting, &mut |event| {
            if let SplitEvent::Record(fields) = event {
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
