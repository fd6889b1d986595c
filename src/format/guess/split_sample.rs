//! The first records of a file, split into fields once and kept, so that they can be decoded in many ways.
//!
//! Guessing tries several encodings on each field that might hold boards. Splitting the text again for each would be
//! wasted work, since only the decoding differs.

use std::collections::HashSet;

use crate::format::assemble::Assembler;
use crate::format::container::fields::{Fields, Request, SplitEvent};
use crate::format::container::json::Nesting;
use crate::format::container::splitter::Splitter;
use crate::format::gate::score::SampleScore;
use crate::format::options::Options;
use crate::format::schema::Schema;
use crate::format::state::ParserState;
use crate::format::text::comments::connect_note;
use crate::format::text::sample::Sample;
use crate::record::{ReadError, Record};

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
