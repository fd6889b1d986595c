//! The first records of a sample, split once so that they can be decoded in many ways.

use std::collections::HashSet;

use crate::format::assemble::Assembler;
use crate::format::container::json::Nesting;
use crate::format::container::piece::{Fields, Piece, Request};
use crate::format::container::splitter::Splitter;
use crate::format::gate::score::SampleScore;
use crate::format::options::Options;
use crate::format::schema::Schema;
use crate::format::state::ParserState;
use crate::format::text::comments::connect_note;
use crate::format::text::sample::Sample;
use crate::record::{ReadError, Record};

/// How many records a reading is judged by.
pub const MOST_RECORDS: usize = 64;

/// How many it is judged by if each holds only a move or a cell.
const MOST_PARTIAL_RECORDS: usize = 2048;

/// A reading that gives this many errors and no board is given up.
const MOST_MISSES: usize = 8;

/// A [`Piece`] that owns its text.
enum SavedPiece {
    Record(Box<Fields<'static>>),
    Break,
    Other(u64, String),
    Damaged(ReadError, Option<String>),
}

pub struct Pieces {
    saved: Vec<SavedPiece>,
    /// Whether the file has no more.
    is_complete: bool,
}

impl Pieces {
    /// A position that comes again is left out, so that a file that opens with a thousand empty boards is judged
    /// by what follows them.
    pub fn of(schema: &Schema, sample: Sample<'_>, options: &Options) -> Self {
        let Request { main, shape, .. } = schema.request;
        let most = if shape.is_partial() { MOST_PARTIAL_RECORDS } else { MOST_RECORDS };
        let (mut saved, mut seen, mut records) = (Vec::new(), HashSet::new(), 0);
        let is_complete = split(schema, sample, options, |piece| {
            let piece = match piece {
                Piece::Record(fields)
                    if shape.is_partial() || seen.insert(fields.value(main).map(str::to_owned)) =>
                {
                    SavedPiece::Record(Box::new(fields.to_static()))
                }
                Piece::Damaged(error, words) => {
                    SavedPiece::Damaged(error, words.map(str::to_owned))
                }
                Piece::Break if shape.is_partial() => SavedPiece::Break,
                Piece::Other(line, text) if connect_note(text).is_some() => {
                    SavedPiece::Other(line, text.to_owned())
                }
                _ => return true,
            };
            records +=
                usize::from(matches!(piece, SavedPiece::Record(_) | SavedPiece::Damaged(..)));
            saved.push(piece);
            records < most
        });
        Self { saved, is_complete }
    }

    pub fn records(&self) -> impl Iterator<Item = &Fields<'static>> + Clone {
        self.saved.iter().filter_map(|piece| {
            if let SavedPiece::Record(fields) = piece { Some(&**fields) } else { None }
        })
    }

    /// What `schema` makes of them. It must ask for the same fields as the one that they were split by.
    pub fn read(&self, schema: &Schema, options: &Options) -> Vec<Result<Record, ReadError>> {
        let (mut assembler, mut state, mut results) =
            (Assembler::new(schema, options), ParserState::default(), Vec::new());
        for piece in &self.saved {
            let piece = match piece {
                SavedPiece::Record(fields) => Piece::Record(fields),
                SavedPiece::Break => Piece::Break,
                SavedPiece::Other(line, text) => Piece::Other(*line, text),
                SavedPiece::Damaged(error, words) => {
                    Piece::Damaged(error.clone(), words.as_deref())
                }
            };
            assembler.take(piece, &mut state, &mut |result| results.push(result));
            if results.len() == MOST_MISSES && results.iter().all(Result::is_err) {
                return results;
            }
        }
        if self.is_complete {
            assembler.finish(&mut state, &mut |result| results.push(result));
        }
        results
    }

    pub fn score(&self, schema: &Schema, options: &Options) -> SampleScore {
        SampleScore::of(&self.read(schema, options))
    }
}

/// Passes the pieces of `sample` to `take` until that gives `false`. Tells whether those were all of the file's.
pub fn split(
    schema: &Schema,
    sample: Sample<'_>,
    options: &Options,
    mut take: impl FnMut(Piece<'_, '_>) -> bool,
) -> bool {
    let mut splitter = Splitter::new(&schema.container, &schema.request, options);
    let (mut text, mut nesting, mut wants_more) = (sample.text(), Nesting::default(), true);
    while wants_more
        && splitter
            .next(&mut text, &mut nesting, &mut |piece| wants_more = wants_more && take(piece))
    {
    }
    wants_more && sample.is_whole
}

/// The values that the first records have in each of the fields with these `names`.
pub fn values_of(
    names: &[String],
    schema: &Schema,
    sample: Sample<'_>,
    options: &Options,
) -> Vec<Vec<String>> {
    const MOST_VALUES: usize = 200;
    let schema = Schema {
        request: Request { keep: names.to_vec(), ..schema.request.clone() },
        ..schema.clone()
    };
    let mut values = vec![Vec::new(); names.len()];
    split(&schema, sample, options, |piece| {
        if let Piece::Record(fields) = piece {
            values
                .iter_mut()
                .zip(&fields.kept)
                .for_each(|(values, text)| values.push(text.trim().to_owned()));
        }
        values.first().is_some_and(|values| values.len() < MOST_VALUES)
    });
    values
}
