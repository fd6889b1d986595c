//! The steps that decide a file's dialect, which is how the file is written.
//!
//! They work on a *sample* from the start of the file. The first step that applies decides:
//!
//! 1. Binary and empty files are refused.
//! 2. If the caller gave a pattern with fields or named some fields, or the file is JSON, the search for the
//!    positions is kept within that. `--format grid` needs no search.
//! 3. If a table's header clearly names the positions, as `board` or `moves` does, that column is used.
//! 4. The file gets its *default reading*, as a move list or as drawn grids. That is kept if it is good enough.
//! 5. Every place that might hold positions is tried: each column, each JSON path in a log line, and the text after a
//!    word. The best is used if there is enough evidence for it.
//! 6. Otherwise the file is read by a field with a clear name, or by the default reading after all, so that the
//!    errors say what is wrong with its records.
//!
//! A sample may show too little, such as only empty boards. It is then made four times as large, and the steps are
//! run again.

use super::candidate::Candidate;
use super::header::may_name_positions;
use super::json::JsonSample;
use super::move_list::{self, MoveList};
use super::numbering::NumberingEvidence;
use super::search::{ColumnsToTry, SchemaSearch};
use super::split_sample::{self, MAX_RECORDS};
use super::trial::Trial;
use super::{json_shape, labels, template};
use crate::board::kernel;
use crate::format::container::fields::SplitEvent;
use crate::format::container::json::Shape;
use crate::format::container::splitter::Container;
use crate::format::dialect::Dialect;
use crate::format::encoding::board::BoardEncoding;
use crate::format::gate::plausibility;
use crate::format::options::Options;
use crate::format::text::lines::TextLine;
use crate::format::text::sample::{SAMPLE_BYTES, Sample};
use crate::format::text::window::Text;
use crate::record::{Excerpt, Fault, Format, ReadError, Role, Setting, limits};

/// The largest that a sample may grow.
const MAX_SAMPLE_BYTES: usize = limits::JSON_RECORD_BYTES;

/// How many lines are looked through for a table's header, which may come after titles.
const MAX_LINES_TO_HEADER: usize = 100;

/// Works out how `text` is written. It only looks ahead, so reading still starts at the beginning.
pub fn decide(text: &mut Text<'_>, options: &Options) -> Trial {
    if let Err(error) = refuse_binary_or_blank(text) {
        return Trial::refusal(error);
    }
    let json_shape = json_shape::guess(text, options);
    let mut bytes = SAMPLE_BYTES;
    loop {
        let sample = Sample::of(text, bytes);
        let can_grow = !sample.is_whole && sample.bytes.len() == bytes && bytes < MAX_SAMPLE_BYTES;
        let json =
            json_shape.clone().map(|(shape, outer)| JsonSample::of(shape, outer, sample, options));
        let shows_records = match &json {
            Some(json) => json.has_records(),
            // A pattern may keep only a few of the lines.
            None => sample.filter.is_none() || sample.lines().nth(MAX_RECORDS).is_some(),
        };
        if shows_records || !can_grow {
            let mut decider = Decider {
                sample,
                options,
                search: SchemaSearch::new(sample, options),
                needs_more_text: false,
            };
            let trial = decider.decide(json.as_ref()).unwrap_or_else(Trial::refusal);
            if !(decider.needs_more_text && can_grow) {
                return decider.with_error_hints(trial);
            }
        }
        bytes *= 4;
    }
}

/// Like [`decide`], with `settings` added to the options. It is used to see what some flags would do.
pub fn retry(text: &mut Text<'_>, options: &Options, settings: &[Setting]) -> Trial {
    let options = options.with(settings);
    let outer = text.set_filter(options.filter());
    let trial = decide(text, &options);
    text.set_filter(outer);
    trial
}

/// Runs the steps on one sample.
struct Decider<'a> {
    sample: Sample<'a>,
    options: &'a Options,
    search: SchemaSearch<'a>,
    /// Whether a larger sample could change the answer, as when this one has only empty boards, or no move that shows
    /// whether columns count from 0 or 1.
    needs_more_text: bool,
}

impl Decider<'_> {
    /// `json` is set if the file is JSON. An error refuses the whole file.
    fn decide(&mut self, json: Option<&JsonSample>) -> Result<Trial, ReadError> {
        let (sample, options) = (self.sample, self.options);
        if let Some(pattern) = options.record_pattern() {
            self.search.in_matches(pattern);
        } else if let Some(json) = json {
            self.search.in_json(json);
        } else if options.names_fields() {
            self.search.in_text();
        } else if options.format == Some(Format::Grid) {
            return Ok(Trial::of_grids(sample, options));
        } else {
            return self.decide_on_lines(&sample.lines().collect::<Vec<_>>());
        }
        match self.take_best()?.or_else(|| self.search.take_fallback()) {
            Some(best) => self.complete_and_read(best),
            None => Err(self.no_board().of_file()),
        }
    }

    /// Steps 3 to 6, for a file that is not JSON and for which the caller has named no fields.
    fn decide_on_lines(&mut self, lines: &[TextLine]) -> Result<Trial, ReadError> {
        if lines.iter().take(MAX_LINES_TO_HEADER).any(|line| may_name_positions(&line.text)) {
            self.search.in_tables(ColumnsToTry::ClearlyNamed);
            self.search.candidates.retain(|found| found.naming.is_sure());
            if let Some(best) = self.take_best()? {
                return self.complete_and_read(best);
            }
        }
        let default = self.default_reading(lines);
        if default.as_ref().is_ok_and(|default| is_good_enough(default, lines)) {
            return default;
        }
        self.search.candidates.clear();
        self.search.in_text();
        if let Some(best) = self.take_best()? {
            return self.complete_and_read(best);
        }
        if !default.as_ref().is_ok_and(|default| default.score().of_usual_size > 0) {
            // Do not fall back on a word in a log, since any text may say `board` before some dots.
            self.search.candidates.retain(|found| {
                !found.naming.is_sure() || !matches!(found.schema.container, Container::Matches(_))
            });
            if let Some(fallback) = self.search.take_fallback() {
                return self.complete_and_read(fallback);
            }
        }
        self.refuse_odd_shape(default?)
    }

    /// Takes the best of the candidates found so far. `None` if none has enough evidence.
    fn take_best(&mut self) -> Result<Option<Candidate>, ReadError> {
        self.needs_more_text |= self.search.needs_more_text();
        self.search.take_best().map_err(Fault::of_file)
    }

    /// Completes the schema of the chosen candidate, and reads the sample with it. The numbering of the columns is
    /// settled on the whole sample, unnamed labels are added, and a fast path is learnt.
    fn complete_and_read(&mut self, mut best: Candidate) -> Result<Trial, ReadError> {
        let (sample, options) = (self.sample, self.options);
        let has_moves = [Role::Moves, Role::Move]
            .iter()
            .any(|role| best.schema.request.fields[*role].is_some());
        if has_moves && best.place.numbering.is_none() {
            let mut evidence = NumberingEvidence::default();
            split_sample::split(&best.schema, sample, options, |event| {
                if let SplitEvent::Record(fields) = event {
                    evidence.add_fields(fields, options);
                }
                true
            });
            self.needs_more_text |= evidence.is_undecided() && options.moves_from.is_none();
            best.schema.numbering = evidence.conclude(options).map_err(Fault::of_file)?;
        }
        if let Container::Json(json) = &mut best.schema.container {
            json.is_episode =
                best.split_sample.records().next().is_some_and(|fields| fields.episode.is_some());
            json.expects_boards =
                json.shape != Shape::InLines && best.split_sample.records().next().is_some();
        }
        labels::add_by_convention(&mut best, sample, options);
        best.schema.template = template::learn(&best.schema, &best.split_sample, sample, options);
        let has_planes = matches!(best.schema.encoding, BoardEncoding::Planes { .. });
        let trial = labels::trial_with_checked_winner(best.schema, sample, options);
        if has_planes && !(options.relative || options.knows_starter || options.no_gravity) {
            plausibility::check_planes(&trial.results)?;
        }
        Ok(trial)
    }

    /// Reads the sample as a move list or as drawn grids, whichever it looks like.
    fn default_reading(&mut self, lines: &[TextLine]) -> Result<Trial, ReadError> {
        let (sample, options) = (self.sample, self.options);
        let grids = || {
            let sample = if sample.filter.is_some() { sample } else { sample.first(SAMPLE_BYTES) };
            let trial = Trial::of_grids(sample, options);
            plausibility::check_grids(&trial.results, sample).map(|()| trial)
        };
        match options.format {
            None if move_list::is_move_list(lines, options) => {}
            None => return grids(),
            Some(Format::Moves) => {}
            Some(_) => return Err(Fault::NoBoard.of_file()),
        }
        let needed_more_text = self.needs_more_text;
        let games = MoveList::of(sample, options).and_then(|list| {
            self.needs_more_text |= list.evidence.is_undecided() && options.moves_from.is_none();
            list.schema(options)
        });
        let games = games.map(|schema| labels::trial_of_move_list(schema, sample, options));
        if options.format.is_some() {
            return games;
        }
        let games =
            games.and_then(|games| plausibility::check_games(&games.results).map(|()| games));
        if games.as_ref().is_ok_and(|games| games.score().is_significant()) {
            return games;
        }
        // Rows of digits can be read both as games and as grids. The games were not convincing, so try grids. They
        // are taken if they are convincing and have no more errors, or if a `.` was found among the moves.
        let Ok(grids) = grids() else { return games };
        // A move list that is refused counts as one error.
        let (errors, has_empty_cell) = games.as_ref().map_or((1, false), |games| {
            (
                games.score().errors,
                games.errors().any(|error| error.fault == Fault::NotA(Excerpt::of("."), "move")),
            )
        });
        let score = grids.score();
        if (score.is_significant() && score.errors <= errors)
            || (has_empty_cell && score.records() > 0)
        {
            self.needs_more_text = needed_more_text;
            return Ok(grids);
        }
        games
    }

    /// Refuses grids of a shape that nobody plays on, if their text also reads as something else. For example, 10
    /// lines of 42 cells are a 10x42 grid, but more likely 10 boards. The caller can allow the shape with `--rows` or
    /// `--cols`.
    fn refuse_odd_shape(&self, default: Trial) -> Result<Trial, ReadError> {
        let Some(record) =
            plausibility::oddly_shaped(&default.results).filter(|record| record.history.is_none())
        else {
            return Ok(default);
        };
        let (size, floats) =
            (record.board.size(), kernel::scan(&record.board, record.connect()).floating);
        if self.options.rows == Some(size.rows) || self.options.cols == Some(size.cols) {
            return Ok(default);
        }
        for other in self
            .search
            .candidates
            .iter()
            .filter(|found| found.score.errors == 0 && found.score.filled > 0)
        {
            // A wide grid with floating discs, whose every row reads as a board, is a table of faulty boards.
            let is_table = matches!(other.schema.container, Container::Table(_));
            if other.starts_record() && is_table && floats {
                return Err(Fault::TableOrGrid(size.cols).of_file_at(record.line));
            }
            // Otherwise the other reading counts only if it uses the same text as the grid: whole lines, or the only
            // column.
            let is_whole_line = other.starts_record() || (size.cols == 1 && is_table);
            if is_whole_line && (other.score.is_mostly_valid() || (size.cols == 1 && floats)) {
                return Err(Fault::OddShape(size).of_file_at(record.line));
            }
        }
        Ok(default)
    }

    /// The error for a file with no board. It says what the file does have, if the search saw that.
    fn no_board(&self) -> Fault {
        self.search.contents.clone().map_or(Fault::NoBoard, Fault::NoBoardAmong)
    }

    /// Adds to `trial` what is needed for helpful errors: what the file has, and the flags for other readings.
    fn with_error_hints(&self, mut trial: Trial) -> Trial {
        for error in trial.results.iter_mut().filter_map(|result| result.as_mut().err()) {
            if error.fault == Fault::NoBoard {
                error.fault = self.no_board();
            }
        }
        Trial {
            no_board: self.no_board(),
            alternatives: self.search.remedies(),
            bytes: self.sample.bytes.len(),
            ..trial
        }
    }
}

/// Whether the default reading of a file with these `lines` is good enough to look no further. Grids need only have a
/// usual size, since their boards may really be faulty. Games must be mostly valid and have no table header.
fn is_good_enough(default: &Trial, lines: &[TextLine]) -> bool {
    let score = default.score();
    match default.dialect {
        Some((Dialect::Grid(_), _)) => score.of_usual_size >= score.errors.max(1),
        _ => score.is_mostly_valid() && !move_list::has_header(lines),
    }
}

/// Refuses a file that is binary or blank.
fn refuse_binary_or_blank(text: &mut Text<'_>) -> Result<(), ReadError> {
    let start = text.peek(SAMPLE_BYTES);
    // A terminal's log has bells, backspaces and escapes, so those are not counted.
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
