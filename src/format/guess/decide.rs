//! Deciding a file's dialect.
//!
//! What the caller or the file states comes first: a pattern, JSON, named fields, or a header that names the
//! boards. Otherwise the file gets its plain reading, as a move list or as grids. That stands if its boards make
//! sense or have a usual size. If not, each place that might hold positions is tried, and the best must convince.

use super::candidate::Candidate;
use super::header::may_name_positions;
use super::json::JsonSample;
use super::move_list::{self, MoveList};
use super::numbering::NumberingSigns;
use super::pieces::{self, MOST_RECORDS};
use super::search::{Columns, SchemaSearch};
use super::trial::Trial;
use super::{json_shape, labels, template};
use crate::board::kernel;
use crate::format::container::json::Shape;
use crate::format::container::piece::Piece;
use crate::format::container::splitter::Container;
use crate::format::dialect::Dialect;
use crate::format::gate::plausibility;
use crate::format::options::Options;
use crate::format::text::lines::TextLine;
use crate::format::text::sample::{SAMPLE_BYTES, Sample};
use crate::format::text::window::Text;
use crate::record::{Excerpt, Fault, Format, ReadError, Role, Setting, limits};

/// How far a sample grows while it shows too little to decide by.
const MOST_SAMPLE_BYTES: usize = limits::JSON_RECORD_BYTES;

/// Works out how `text` is written. It only looks ahead, so reading still starts at the beginning.
pub fn decide(text: &mut Text<'_>, options: &Options) -> Trial {
    if let Err(error) = refuse_what_is_no_text(text) {
        return Trial::refusal(error);
    }
    let json_shape = json_shape::guess(text, options);
    let mut bytes = SAMPLE_BYTES;
    loop {
        let sample = Sample::of(text, bytes);
        let can_grow = !sample.is_whole && sample.bytes.len() == bytes && bytes < MOST_SAMPLE_BYTES;
        let json =
            json_shape.clone().map(|(shape, outer)| JsonSample::of(shape, outer, sample, options));
        let shows_records = match &json {
            Some(json) => json.has_records(),
            // A pattern may keep only a few of the lines.
            None => sample.filter.is_none() || sample.lines().nth(MOST_RECORDS).is_some(),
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
                return decider.with_help(trial);
            }
        }
        bytes *= 4;
    }
}

/// Like [`decide`], with `settings` added to the options.
pub fn retry(text: &mut Text<'_>, options: &Options, settings: &[Setting]) -> Trial {
    let options = options.with(settings);
    let outer = text.set_filter(options.filter());
    let trial = decide(text, &options);
    text.set_filter(outer);
    trial
}

/// Decides on one sample.
struct Decider<'a> {
    sample: Sample<'a>,
    options: &'a Options,
    search: SchemaSearch<'a>,
    /// Whether the sample shows too little, such as only empty boards or no move at an edge of the board.
    needs_more_text: bool,
}

impl Decider<'_> {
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
        match self.winner()?.or_else(|| self.search.take_fallback()) {
            Some(winner) => self.trial_of(winner),
            None => Err(self.no_board().of_file()),
        }
    }

    fn decide_on_lines(&mut self, lines: &[TextLine]) -> Result<Trial, ReadError> {
        if lines.iter().take(100).any(|line| may_name_positions(&line.text)) {
            self.search.in_tables(Columns::PlainlyNamed);
            self.search.candidates.retain(|found| found.naming.is_sure());
            if let Some(winner) = self.winner()? {
                return self.trial_of(winner);
            }
        }
        let plain = self.plain_reading(lines);
        if plain.as_ref().is_ok_and(|plain| stands(plain, lines)) {
            return plain;
        }
        self.search.candidates.clear();
        self.search.in_text();
        if let Some(winner) = self.winner()? {
            return self.trial_of(winner);
        }
        if !plain.as_ref().is_ok_and(|plain| plain.score().of_usual_size > 0) {
            // A word in a log is too weak a sign, since any text may say `board` before some dots.
            self.search.candidates.retain(|found| {
                !found.naming.is_sure() || !matches!(found.schema.container, Container::Matches(_))
            });
            if let Some(fallback) = self.search.take_fallback() {
                return self.trial_of(fallback);
            }
        }
        self.unless_odd(plain?)
    }

    fn winner(&mut self) -> Result<Option<Candidate>, ReadError> {
        self.needs_more_text |= self.search.needs_more_text();
        self.search.take_winner().map_err(Fault::of_file)
    }

    /// Settles what the search left open about the `winner`, and reads the sample with it.
    fn trial_of(&mut self, mut winner: Candidate) -> Result<Trial, ReadError> {
        let (sample, options) = (self.sample, self.options);
        let has_moves = [Role::Moves, Role::Move]
            .iter()
            .any(|role| winner.schema.request.fields[*role].is_some());
        if has_moves && winner.place.numbering.is_none() {
            let mut signs = NumberingSigns::default();
            pieces::split(&winner.schema, sample, options, |piece| {
                if let Piece::Record(fields) = piece {
                    signs.add_fields(fields, options);
                }
                true
            });
            self.needs_more_text |= signs.is_open() && options.moves_from.is_none();
            winner.schema.numbering = signs.conclude(options).map_err(Fault::of_file)?;
        }
        if let Container::Json(json) = &mut winner.schema.container {
            json.is_episode =
                winner.pieces.records().next().is_some_and(|fields| fields.episode.is_some());
            json.expects_boards =
                json.shape != Shape::InLines && winner.pieces.records().next().is_some();
        }
        labels::add_by_convention(&mut winner, sample, options);
        winner.schema.template = template::learn(&winner.schema, &winner.pieces, sample, options);
        Ok(labels::trial_with_checked_winner(winner.schema, sample, options))
    }

    /// The file as a move list or as grids, whichever it looks like.
    fn plain_reading(&mut self, lines: &[TextLine]) -> Result<Trial, ReadError> {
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
            self.needs_more_text |= list.signs.is_open() && options.moves_from.is_none();
            list.schema(options)
        });
        let games = games.map(|schema| Trial::of_schema(schema, sample, options));
        if options.format.is_some() {
            return games;
        }
        let games =
            games.and_then(|games| plausibility::check_games(&games.results).map(|()| games));
        if games.as_ref().is_ok_and(|games| games.score().is_significant()) {
            return games;
        }
        // Rows of digits are also games. If they are poor ones and make good boards, they are grids.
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

    /// Refuses a grid of a shape that nobody plays on, if its text also reads as something else.
    fn unless_odd(&self, plain: Trial) -> Result<Trial, ReadError> {
        let Some(record) =
            plausibility::oddly_shaped(&plain.results).filter(|record| record.history.is_none())
        else {
            return Ok(plain);
        };
        let (size, floats) =
            (record.board.size(), kernel::scan(&record.board, record.connect()).floating);
        if self.options.rows == Some(size.rows) || self.options.cols == Some(size.cols) {
            return Ok(plain);
        }
        for rival in self
            .search
            .candidates
            .iter()
            .filter(|found| found.score.errors == 0 && found.score.filled > 0)
        {
            // A wide grid with floating discs, whose every row reads as a board, is a table of faulty boards.
            let is_table = matches!(rival.schema.container, Container::Table(_));
            if rival.starts_record() && is_table && floats {
                return Err(Fault::TableOrGrid(size.cols).of_file_at(record.line));
            }
            // Otherwise the rival has to use the same text as the grid: whole lines, or the only column.
            let is_whole_line = rival.starts_record() || (size.cols == 1 && is_table);
            if is_whole_line && (rival.score.makes_sense() || (size.cols == 1 && floats)) {
                return Err(Fault::OddShape(size).of_file_at(record.line));
            }
        }
        Ok(plain)
    }

    fn no_board(&self) -> Fault {
        self.search.contents.clone().map_or(Fault::NoBoard, Fault::NoBoardAmong)
    }

    /// Adds what an error can say about the file, and the other readings that it can offer.
    fn with_help(&self, mut trial: Trial) -> Trial {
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

/// Whether the plain reading of a file with these `lines` is good enough to look no further.
fn stands(plain: &Trial, lines: &[TextLine]) -> bool {
    let score = plain.score();
    match plain.dialect {
        Some((Dialect::Grid(_), _)) => score.of_usual_size >= score.errors.max(1),
        _ => score.makes_sense() && !move_list::has_header(lines),
    }
}

fn refuse_what_is_no_text(text: &mut Text<'_>) -> Result<(), ReadError> {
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
