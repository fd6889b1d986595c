//! Deciding a file's dialect.
//!
//! The plain reading is the format that the file has on its face. It stands if its boards make sense or are
//! drawn as grids. Otherwise each place that might hold boards is weighed, and the winner has to earn it.

use super::batch::{Batch, Need};
use super::candidate::{MOST_PIECES, Stance};
use super::dialect::Dialect;
use super::gate::score::SampleScore;
use super::options::Options;
use super::state::ParserState;
use super::text::sample::{SAMPLE_BYTES, Sample};
use super::text::window::Text;
use super::{grid, json, moves, table, wrapped};
use crate::record::{Excerpt, Fault, Format, ReadError, Reading, Record, Setting, limits};

/// A dialect, what its first record is to expect, and what it makes of the sample.
pub struct Trial {
    pub dialect: Result<(Dialect, ParserState), ReadError>,
    pub results: Vec<Result<Record, ReadError>>,
    /// Whether those are all that the file has.
    pub is_complete: bool,
    /// How many bytes were looked at for them.
    pub bytes: usize,
}

/// It consumes nothing.
pub fn sniff(text: &mut Text<'_>, options: &Options) -> Trial {
    if let Err(error) = refuse_what_is_no_text(text) {
        return Trial::of(Err(error), text, options);
    }
    let plain = Trial::of(plain_dialect(text, options), text, options);
    let plain = drawn_rival(&plain, text, options).unwrap_or(plain);
    let Some(stance) = plain.stance(text, options) else { return plain };
    let sample = Sample::of(text, plain.bytes);
    let candidates = match &plain.dialect {
        Ok((Dialect::Json(json), _)) => json::candidates(
            &json.records(sample, MOST_PIECES, options),
            &json.notes,
            stance,
            options,
        )
        .map(|pick| Dialect::Json(json.picking(pick))),
        _ => wrapped::candidates(sample, stance, options)
            .map(|dialect| Dialect::Wrapped(Box::new(dialect))),
    };
    match candidates.winner(stance, options) {
        Ok(None) => plain,
        Ok(Some(dialect)) => Trial::of(Ok((dialect, ParserState::default())), text, options),
        Err(fault) => Trial::of(Err(fault.of_file()), text, options),
    }
}

/// Like [`sniff`], with `settings` added to the options.
pub fn retry(text: &mut Text<'_>, options: &Options, settings: &[Setting]) -> Trial {
    let options = options.with(settings);
    let outer = text.set_filter(options.filter.clone());
    let trial = sniff(text, &options);
    text.set_filter(outer);
    trial
}

/// Rows of digits are also games. If they are poor ones and make good boards, they are grids.
fn drawn_rival(plain: &Trial, text: &mut Text<'_>, options: &Options) -> Option<Trial> {
    let weight = SampleScore::of(&plain.results);
    let is_moves = match &plain.dialect {
        Ok((dialect, _)) => matches!(dialect, Dialect::Moves(_)),
        Err(error) => matches!(
            error.fault,
            Fault::NumbersPastColumns(_) | Fault::UnclearZero | Fault::UnclearNumbering(_)
        ),
    };
    (is_moves && options.format.is_none() && !weight.is_significant()).then_some(())?;
    let (dialect, state) = grid::Dialect::sniff(Sample::of(text, SAMPLE_BYTES), options);
    let drawn = Trial::of(Ok((Dialect::Grid(dialect), state)), text, options);
    let rival = SampleScore::of(&drawn.results);
    let is_empty_cell = |error: &ReadError| error.fault == Fault::NotA(Excerpt::of("."), "move");
    let is_less_damaged = rival.records() > 0
        && plain.results.iter().any(|result| result.as_ref().is_err_and(is_empty_cell));
    ((rival.is_significant() && rival.errors <= weight.errors) || is_less_damaged).then_some(drawn)
}

impl Trial {
    fn of(
        dialect: Result<(Dialect, ParserState), ReadError>,
        text: &mut Text<'_>,
        options: &Options,
    ) -> Self {
        let bytes = sample_bytes(text, dialect.as_ref().ok().map(|(dialect, _)| dialect));
        let sample = Sample::of(text, bytes);
        let (results, is_complete) = match &dialect {
            Ok((Dialect::Grid(grid), _)) if grid.is_boardless() => (Vec::new(), sample.is_whole),
            Ok((dialect, state)) => read_start(dialect, *state, sample, options),
            Err(error) => (vec![Err(error.clone())], true),
        };
        Self { dialect, results, is_complete, bytes: sample.bytes.len() }
    }

    /// `None` if this reading stands.
    fn stance(&self, text: &mut Text<'_>, options: &Options) -> Option<Stance> {
        let weight = SampleScore::of(&self.results);
        let has_boards = weight.usual > 0 && weight.usual >= weight.errors;
        match self.dialect.as_ref().map(|(dialect, _)| dialect) {
            _ if options.field.is_some() => Some(Stance::Open),
            _ if options.format == Some(Format::Grid) => None,
            Ok(Dialect::Grid(_)) if has_boards => None,
            Ok(Dialect::Table(schema))
                if schema.states_winners() && weight.errors > weight.boards =>
            {
                None
            }
            Ok(Dialect::Moves(_)) => (!weight.makes_sense()
                || moves::has_header(Sample::of(text, SAMPLE_BYTES)))
            .then_some(Stance::Open),
            Ok(Dialect::Table(_) | Dialect::Json(_))
                if weight.boards > 0 && weight.boards >= weight.errors =>
            {
                (4 * weight.sensible < weight.boards && options.order().is_none())
                    .then_some(Stance::Rearrange)
            }
            _ => Some(Stance::Open),
        }
    }
}

/// The first records of a sample, and whether the file has no more.
fn read_start(
    dialect: &Dialect,
    mut state: ParserState,
    sample: Sample<'_>,
    options: &Options,
) -> (Vec<Result<Record, ReadError>>, bool) {
    let (mut text, mut readings) = (sample.text(), Vec::new());
    let mut has_more = true;
    while has_more && readings.len() < 4 * MOST_PIECES {
        let until = text.position().offset + (4 << 10);
        has_more = dialect.read(
            &mut text,
            &mut state,
            &mut Batch::new(options, Need::Cells, until, &mut readings),
        );
    }
    (
        readings.into_iter().filter_map(Reading::into_record).collect(),
        !has_more && !text.is_cut_off(),
    )
}

/// How much of a file has to be looked at to see any of its records.
fn sample_bytes(text: &mut Text<'_>, dialect: Option<&Dialect>) -> usize {
    let mut shows_a_record = |bytes: &usize| {
        let sample = Sample::of(text, *bytes);
        sample.is_whole
            || match dialect {
                Some(Dialect::Json(json)) => {
                    !json.records(sample, 1, &Options::default()).is_empty()
                }
                _ => sample.filter.is_none() || sample.lines().nth(MOST_PIECES).is_some(),
            }
    };
    [SAMPLE_BYTES, 1 << 20]
        .into_iter()
        .find(|bytes| shows_a_record(bytes))
        .unwrap_or(limits::JSON_RECORD_BYTES)
}

/// Tries the formats from the most distinctive to the least.
fn plain_dialect(
    text: &mut Text<'_>,
    options: &Options,
) -> Result<(Dialect, ParserState), ReadError> {
    let (is_asked, bytes) = (options.format.is_some(), sample_bytes(text, None));
    let sample = Sample::of(text, bytes);
    if options.allows(Format::Json) && sample.filter.is_none() && is_json(sample, options) {
        return Ok((Dialect::Json(json::sniff(text, options)), ParserState::default()));
    }
    if options.format != Some(Format::Grid) {
        let lines: Vec<_> = sample.lines().collect();
        if options.allows(Format::Table)
            && let Some(schema) = table::Schema::find(&lines, options)?
        {
            return Ok((Dialect::Table(Box::new(schema)), ParserState::default()));
        }
        if options.allows(Format::Moves) && (is_asked || moves::is_move_list(&lines, options)) {
            return Ok((Dialect::Moves(moves::sniff(text, options)?), ParserState::default()));
        }
    }
    if !options.allows(Format::Grid) {
        return Err(Fault::NoBoard.of_file());
    }
    let (dialect, state) = grid::Dialect::sniff(sample, options);
    Ok((Dialect::Grid(dialect), state))
}

/// A file that is said to be JSON is read as such, unless it is lines that each have some.
fn is_json(sample: Sample<'_>, options: &Options) -> bool {
    let is_log = || {
        sample
            .lines()
            .take(MOST_PIECES)
            .any(|line| line.text.find("{\"").is_some_and(|start| start > 0))
    };
    json::is_json(sample.bytes, options) || (options.format.is_some() && !is_log())
}

fn refuse_what_is_no_text(text: &mut Text<'_>) -> Result<(), ReadError> {
    let start = text.peek(SAMPLE_BYTES);
    let controls =
        start.iter().filter(|byte| matches!(byte, 0..=6 | 0x0e..=0x19 | 0x1c..=0x1f)).count();
    if controls > 1 && controls > start.len() / 32 {
        Err(Fault::Binary.of_file())
    } else if start.len() < SAMPLE_BYTES && start.trim_ascii().is_empty() {
        Err(text.take_failure().unwrap_or(Fault::Empty.of_file()))
    } else {
        Ok(())
    }
}
