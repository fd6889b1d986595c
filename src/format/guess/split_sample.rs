//! The first records of a file, split into fields once and kept, so that they can be decoded in many ways.
//!
//! Guessing tries several encodings on each field that might hold boards. Splitting the text again for each would be
//! wasted work, since only the decoding differs.
//!
//! Once the field is chosen, the same records teach the templates, which are fast paths that never change a result.

use std::collections::HashSet;

use crate::board::Board;
use crate::format::assemble::assembler::Assembler;
use crate::format::assemble::schema::{BoardEncoding, BoardTemplate, Schema};
use crate::format::container::fields::{Fields, Request, SplitEvent};
use crate::format::container::record_template::RecordTemplate;
use crate::format::container::splitter::Splitter;
use crate::format::encoding::cell_template::{CellTemplate, MIN_EXAMPLES};
use crate::format::encoding::moves::{self, Numbering};
use crate::format::options::Options;
use crate::format::score::SampleScore;
use crate::format::state::{Nesting, ParserState};
use crate::format::text::lines::Sample;
use crate::format::text::words::connect_note;
use crate::record::{ReadError, Record, Role};

/// How many records a guess is judged by.
pub const MAX_RECORDS: usize = 64;

/// The same where each record holds only one move or one cell.
const MAX_PARTIAL_RECORDS: usize = 2048;

/// Decoding is given up if this many results at the start are all errors.
const MAX_LEADING_ERRORS: usize = 8;

/// A [`SplitEvent`] that owns its text.
enum SavedEvent {
    Record(Box<Fields<'static>>),
    Break,
    Other(u64, String),
    Damaged(ReadError, Option<String>),
}

pub struct SplitSample {
    saved: Vec<SavedEvent>,
    /// Whether `saved` reaches the end of the file.
    is_complete: bool,
}

impl SplitSample {
    /// Splits the first records of `sample` by `schema`. A position that has been seen before is left out, so that a
    /// file that opens with a thousand empty boards is judged by what follows them.
    pub fn of(schema: &Schema, sample: Sample<'_>, options: &Options) -> Self {
        let Request { main, shape, .. } = schema.request;
        let most = if shape.is_partial() { MAX_PARTIAL_RECORDS } else { MAX_RECORDS };
        let (mut saved, mut seen, mut records) = (Vec::new(), HashSet::new(), 0);
        let is_complete = split(schema, sample, options, |event| {
            let event = match event {
                SplitEvent::Record(fields)
                    if shape.is_partial() || seen.insert(fields.value(main).map(str::to_owned)) =>
                {
                    SavedEvent::Record(Box::new(fields.to_static()))
                }
                SplitEvent::Damaged(error, words) => {
                    SavedEvent::Damaged(error, words.map(str::to_owned))
                }
                SplitEvent::Break if shape.is_partial() => SavedEvent::Break,
                SplitEvent::Other(line, text) if connect_note(text).is_some() => {
                    SavedEvent::Other(line, text.to_owned())
                }
                _ => return true,
            };
            records +=
                usize::from(matches!(event, SavedEvent::Record(_) | SavedEvent::Damaged(..)));
            saved.push(event);
            records < most
        });
        Self { saved, is_complete }
    }

    pub fn records(&self) -> impl Iterator<Item = &Fields<'static>> + Clone {
        self.saved.iter().filter_map(|event| {
            if let SavedEvent::Record(fields) = event { Some(&**fields) } else { None }
        })
    }

    /// Decodes the records by `schema`, which must ask for the same fields as the schema that split them.
    pub fn read(&self, schema: &Schema, options: &Options) -> Vec<Result<Record, ReadError>> {
        let (mut assembler, mut state, mut results) =
            (Assembler::new(schema, options), ParserState::default(), Vec::new());
        for event in &self.saved {
            let event = match event {
                SavedEvent::Record(fields) => SplitEvent::Record(fields),
                SavedEvent::Break => SplitEvent::Break,
                SavedEvent::Other(line, text) => SplitEvent::Other(*line, text),
                SavedEvent::Damaged(error, words) => {
                    SplitEvent::Damaged(error.clone(), words.as_deref())
                }
            };
            assembler.take(event, &mut state, &mut |result| results.push(result));
            if results.len() == MAX_LEADING_ERRORS && results.iter().all(Result::is_err) {
                return results;
            }
        }
        if self.is_complete {
            assembler.finish(&mut state, &mut |result| results.push(result));
        }
        results
    }

    pub fn score(&self, schema: &Schema, options: &Options) -> SampleScore {
        SampleScore::under_rules(&self.read(schema, options), options.no_gravity)
    }
}

/// Splits `sample`, and passes what is found to `take` until that returns `false`. Returns whether the end of the
/// file was reached.
pub fn split(
    schema: &Schema,
    sample: Sample<'_>,
    options: &Options,
    mut take: impl FnMut(SplitEvent<'_, '_>) -> bool,
) -> bool {
    let mut splitter = Splitter::new(&schema.container, &schema.request, options);
    let (mut text, mut nesting, mut wants_more) = (sample.text(), Nesting::default(), true);
    while wants_more
        && splitter
            .next(&mut text, &mut nesting, &mut |event| wants_more = wants_more && take(event))
    {
    }
    wants_more && sample.is_whole
}

/// For each of the fields with these `names`, its values in the first records.
pub fn values_of(
    names: &[String],
    schema: &Schema,
    sample: Sample<'_>,
    options: &Options,
) -> Vec<Vec<String>> {
    const MAX_VALUES: usize = 200;
    let schema = Schema {
        request: Request { keep: names.to_vec(), ..schema.request.clone() },
        ..schema.clone()
    };
    let mut values = vec![Vec::new(); names.len()];
    split(&schema, sample, options, |event| {
        if let SplitEvent::Record(fields) = event {
            values
                .iter_mut()
                .zip(&fields.kept)
                .for_each(|(values, text)| values.push(text.trim().to_owned()));
        }
        values.first().is_some_and(|values| values.len() < MAX_VALUES)
    });
    values
}

/// Adds to `schema` the templates that its first records, `split_sample`, allow.
pub fn add_templates(
    schema: &mut Schema,
    split_sample: &SplitSample,
    sample: Sample<'_>,
    options: &Options,
) {
    // A short file has been read by the time that a template would pay.
    if sample.is_whole && split_sample.records().nth(MIN_EXAMPLES).is_none() {
        return;
    }
    schema.board_template = board_template(schema, split_sample, options);
    schema.record_template = match &schema.board_template {
        Some(BoardTemplate { cells, context, .. }) => {
            let mut board = Board::empty(cells.size());
            record_template(schema, sample, options, |text| cells.read(text, &mut board))
                .filter(|record| record.context() == *context)
        }
        None if schema.request.main == Role::Moves && schema.numbering != Numbering::Letters => {
            record_template(schema, sample, options, |text| {
                moves::read_plain(text, &mut Vec::new())
            })
        }
        None => None,
    };
}

/// `None` unless the boards are lists of cells with known symbols, and at least half of `split_sample` are written
/// alike.
fn board_template(
    schema: &Schema,
    split_sample: &SplitSample,
    options: &Options,
) -> Option<BoardTemplate> {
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
    Some(BoardTemplate { cells, symbols, context })
}

/// Learns the text around the position from the first line or JSON value that has exactly one, which `read` can read
/// to its end. `None` if none of the first records will do.
fn record_template(
    schema: &Schema,
    sample: Sample<'_>,
    options: &Options,
    mut read: impl FnMut(&[u8]) -> Option<usize>,
) -> Option<RecordTemplate> {
    let mut splitter = Splitter::new(&schema.container, &schema.request, options);
    let (mut text, mut nesting) = (sample.text(), Nesting::default());
    for _ in 0..MAX_RECORDS {
        let mut records = Vec::new();
        splitter.next(&mut text, &mut nesting, &mut |event| {
            if let SplitEvent::Record(fields) = event {
                records.push(fields.to_static());
            }
        });
        if let [fields] = &records[..]
            && fields.texts[schema.request.main]
                .as_ref()
                .is_some_and(|text| read(text.as_bytes()) == Some(text.len()))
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
