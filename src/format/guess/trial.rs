//! A trial is the result of reading a sample, which is the start of a file, in one dialect.
//!
//! It uses the same code that would read the whole file, so its records and errors are the real ones. `decide`
//! compares trials and returns the one that it chose. If that trial covers the whole file, its results are used as
//! they are, and the file is not read again.

use crate::format::assemble::schema::Schema;
use crate::format::batch::{Batch, Need};
use crate::format::dialect::Dialect;
use crate::format::grid;
use crate::format::options::Options;
use crate::format::score::SampleScore;
use crate::format::state::ParserState;
use crate::format::text::lines::{Sample, TextLine};
use crate::record::{Fault, ReadError, Reading, Record};

/// A trial stops once it has about this many records.
const TRIAL_RECORDS: usize = 256;

/// How much text a trial reads between two checks of `TRIAL_RECORDS`.
const BATCH_BYTES: u64 = 4 << 10;

pub struct Trial {
    /// The dialect, and the parser's state at the first record. `None` if the file is refused, in which case
    /// `results` has the one error that says why.
    pub dialect: Option<(Dialect, ParserState)>,
    pub results: Vec<Result<Record, ReadError>>,
    /// Whether `results` covers the whole file.
    pub is_complete: bool,
    /// What to report if the file turns out to have no record.
    pub no_board: Fault,
    /// What to report about the file after its records.
    pub closing_error: Option<ReadError>,
}

impl Trial {
    /// A trial that refuses the whole file with `error`.
    pub fn refusal(error: ReadError) -> Self {
        Self {
            dialect: None,
            results: vec![Err(error)],
            is_complete: true,
            no_board: Fault::NoBoard,
            closing_error: None,
        }
    }

    /// Reads `sample` as drawn grids. `lines` are its lines.
    pub fn of_grids(sample: Sample<'_>, lines: &[TextLine], options: &Options) -> Self {
        let (dialect, state, only) = grid::GridDialect::guess(sample, lines, options);
        let Some(only) = only else {
            return Self::of(Dialect::Grid(dialect), state, sample, options);
        };
        let mut readings = Vec::new();
        Batch::new(options, Need::Cells, 0, &mut readings).push(only);
        Self::with((Dialect::Grid(dialect), state), readings, true)
    }

    pub fn of_schema(schema: Schema, sample: Sample<'_>, options: &Options) -> Self {
        Self::of(Dialect::Records(Box::new(schema)), ParserState::default(), sample, options)
    }

    fn of(dialect: Dialect, start: ParserState, sample: Sample<'_>, options: &Options) -> Self {
        let (mut text, mut state, mut readings) = (sample.text(), start, Vec::new());
        let is_boardless = matches!(&dialect, Dialect::Grid(grid) if grid.is_boardless());
        let mut has_more = !is_boardless;
        while has_more && readings.len() < TRIAL_RECORDS {
            let until = text.position().offset + BATCH_BYTES;
            has_more = dialect.read(
                &mut text,
                &mut state,
                &mut Batch::new(options, Need::Cells, until, &mut readings),
            );
        }
        Self::with((dialect, start), readings, sample.is_whole && !has_more && !text.is_cut_off())
    }

    fn with(dialect: (Dialect, ParserState), readings: Vec<Reading>, is_complete: bool) -> Self {
        let results = readings.into_iter().filter_map(Reading::into_record).collect();
        Self {
            dialect: Some(dialect),
            results,
            is_complete,
            no_board: Fault::NoBoard,
            closing_error: None,
        }
    }

    pub fn score(&self) -> SampleScore {
        SampleScore::of(&self.results)
    }

    pub fn errors(&self) -> impl Iterator<Item = &ReadError> {
        self.results.iter().filter_map(|result| result.as_ref().err())
    }
}
