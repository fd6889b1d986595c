//! Reading a sample in one way, to see what comes of it.

use crate::format::batch::{Batch, Need};
use crate::format::dialect::Dialect;
use crate::format::gate::score::SampleScore;
use crate::format::grid;
use crate::format::options::Options;
use crate::format::schema::Schema;
use crate::format::state::ParserState;
use crate::format::text::sample::Sample;
use crate::record::{Fault, ReadError, Reading, Record, Remedy};

/// A trial stops once it has about this many records.
const MOST_RECORDS: usize = 256;

pub struct Trial {
    /// With the state that its first record starts in. `None` if the file is refused, for the one error in `results`.
    pub dialect: Option<(Dialect, ParserState)>,
    pub results: Vec<Result<Record, ReadError>>,
    /// Whether those are all that the file has.
    pub is_complete: bool,
    /// The size of the sample.
    pub bytes: usize,
    /// What to report if the file turns out to have no record.
    pub no_board: Fault,
    /// What to report about the file after its records.
    pub closing_error: Option<ReadError>,
    /// The settings for other readings, which an error may offer if they work.
    pub alternatives: Vec<Remedy>,
}

impl Trial {
    pub fn refusal(error: ReadError) -> Self {
        Self {
            dialect: None,
            results: vec![Err(error)],
            is_complete: true,
            bytes: 0,
            no_board: Fault::NoBoard,
            closing_error: None,
            alternatives: Vec::new(),
        }
    }

    pub fn of_grids(sample: Sample<'_>, options: &Options) -> Self {
        let (dialect, state) = grid::Dialect::guess(sample, options);
        Self::of(Dialect::Grid(dialect), state, sample, options)
    }

    pub fn of_schema(schema: Schema, sample: Sample<'_>, options: &Options) -> Self {
        Self::of(Dialect::Records(Box::new(schema)), ParserState::default(), sample, options)
    }

    fn of(dialect: Dialect, start: ParserState, sample: Sample<'_>, options: &Options) -> Self {
        let (mut text, mut state, mut readings) = (sample.text(), start, Vec::new());
        let is_boardless = matches!(&dialect, Dialect::Grid(grid) if grid.is_boardless());
        let mut has_more = !is_boardless;
        while has_more && readings.len() < MOST_RECORDS {
            let until = text.position().offset + (4 << 10);
            has_more = dialect.read(
                &mut text,
                &mut state,
                &mut Batch::new(options, Need::Cells, until, &mut readings),
            );
        }
        Self {
            dialect: Some((dialect, start)),
            results: readings.into_iter().filter_map(Reading::into_record).collect(),
            is_complete: sample.is_whole && !has_more && !text.is_cut_off(),
            bytes: sample.bytes.len(),
            ..Self::refusal(Fault::NoBoard.of_file())
        }
    }

    pub fn score(&self) -> SampleScore {
        SampleScore::of(&self.results)
    }

    pub fn errors(&self) -> impl Iterator<Item = &ReadError> {
        self.results.iter().filter_map(|result| result.as_ref().err())
    }
}
