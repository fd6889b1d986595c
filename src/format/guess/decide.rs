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

use std::cmp::Reverse;

use super::json::{self, JsonSample};
use super::move_list::{self, MoveList};
use super::numbering::NumberingEvidence;
use super::search::{Candidate, ColumnsToTry, SchemaSearch};
use super::split_sample::{self, MAX_RECORDS, add_templates};
use super::table::may_name_positions;
use super::trial::Trial;
use super::{labels, plausibility};
use crate::board::{Player, Size};
use crate::format::assemble::schema::BoardEncoding;
use crate::format::container::fields::SplitEvent;
use crate::format::container::json::splitter::Shape;
use crate::format::container::splitter::Container;
use crate::format::dialect::Dialect;
use crate::format::options::Options;
use crate::format::text::lines::{SAMPLE_BYTES, Sample, TextLine};
use crate::format::text::window::Text;
use crate::format::text::words::is_between_moves;
use crate::record::{Fault, Format, ReadError, Record, Role, Setting, Symbol, limits};

/// The largest that a sample may grow.
const MAX_SAMPLE_BYTES: usize = limits::JSON_RECORD_BYTES;

/// How many lines are looked through for a table's header, which may come after titles.
const MAX_LINES_TO_HEADER: usize = 100;

/// Works out how `text` is written. It only looks ahead, so reading still starts at the beginning.
pub fn decide(text: &mut Text<'_>, options: &Options) -> Trial {
    if let Err(error) = refuse_binary_or_blank(text) {
        return Trial::refusal(error);
    }
    let json_shape = json::shape_of(text, options);
    let mut bytes = SAMPLE_BYTES;
    loop {
        let sample = Sample::of(text, bytes);
        let can_grow = !sample.is_whole && sample.bytes.len() == bytes && bytes < MAX_SAMPLE_BYTES;
        let json =
            json_shape.clone().map(|(shape, outer)| JsonSample::of(shape, outer, sample, options));
        let shows_records = match &json {
            Some(json) => json.has_records(),
            // A pattern may keep only a few of the lines.
            None => options.filter().is_none() || sample.lines().nth(MAX_RECORDS).is_some(),
        };
        if shows_records || !can_grow {
            let lines: Vec<_> = if json.is_some() { Vec::new() } else { sample.lines().collect() };
            let mut decider = Decider {
                sample,
                lines: &lines,
                options,
                search: SchemaSearch::new(sample, &lines, options),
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

/// Runs the steps on one sample.
struct Decider<'a> {
    sample: Sample<'a>,
    /// The sample's lines that are neither blank nor comments, unless it is JSON.
    lines: &'a [TextLine],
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
            return Ok(Trial::of_grids(sample, self.lines, options));
        } else {
            return self.decide_on_lines();
        }
        match self.take_best()?.or_else(|| self.search.take_fallback()) {
            Some(best) => self.complete_and_read(best),
            None => Err(self.no_board().of_file()),
        }
    }

    /// Steps 3 to 6, for a file that is not JSON and for which the caller has named no fields.
    fn decide_on_lines(&mut self) -> Result<Trial, ReadError> {
        let lines = self.lines;
        if lines.iter().take(MAX_LINES_TO_HEADER).any(|line| may_name_positions(&line.text)) {
            self.search.in_tables(ColumnsToTry::ClearlyNamed);
            self.search.candidates.retain(|found| found.naming.is_sure());
            if let Some(best) = self.take_best()? {
                return self.complete_and_read(best);
            }
        }
        let default = self.default_reading();
        if default.as_ref().is_ok_and(|default| is_good_enough(default, lines)) {
            return default;
        }
        self.search.candidates.clear();
        self.search.in_text();
        if let Some(best) = self.take_best()? {
            let trial = self.complete_and_read(best)?;
            return if default.as_ref().is_ok_and(|default| self.is_better(default, &trial)) {
                default
            } else {
                Ok(trial)
            };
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
        default
    }

    /// Whether the `default` reading, as grids, accounts for the file better than the fields that `trial` has read.
    fn is_better(&self, default: &Trial, trial: &Trial) -> bool {
        let (grids, fields) = (default.score(), trial.score());
        let is_square = |record: &Record| record.board.size().rows == record.board.size().cols;
        // The rows of a large, sparse board also read as a table of boards, most of them empty.
        let are_squares = grids.errors == 0
            && default.results.iter().flatten().all(is_square)
            && (self.options.no_gravity
                || 2 * fields.filled <= fields.boards
                || !fields.is_mostly_valid());
        matches!(default.dialect, Some((Dialect::Grid(_), _)))
            && grids.boards > 0
            && if grids.of_usual_size == 0 {
                are_squares
            } else {
                grids.errors == 0
                    && trial.errors().any(|error| matches!(error.fault, Fault::LeftOut(_)))
            }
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
        best.schema.are_players_from_zero =
            labels::are_players_from_zero(&best.schema, sample, options);
        add_templates(&mut best.schema, &best.split_sample, sample, options);
        let has_planes = matches!(best.schema.encoding, BoardEncoding::Planes { .. });
        let trial = labels::trial_with_checked_winner(best.schema, sample, options);
        if has_planes && !(options.relative || options.first.is_some() || options.no_gravity) {
            plausibility::check_planes(&trial.results)?;
        }
        Ok(trial)
    }

    /// Reads the sample as a move list or as drawn grids, whichever it looks like.
    fn default_reading(&mut self) -> Result<Trial, ReadError> {
        let Self { sample, lines, options, .. } = *self;
        let grids = || {
            let sample =
                if options.filter().is_some() { sample } else { sample.first(SAMPLE_BYTES) };
            let trial = Trial::of_grids(sample, lines, options);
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
        let games = games.and_then(|games| {
            plausibility::check_games(&games.results)?;
            plausibility::check_replays(&games.results, options.assumed_size()).map(|()| games)
        });
        if games.as_ref().is_ok_and(|games| games.score().is_significant()) {
            return games;
        }
        // Rows of digits can be read both as games and as grids. The games were not convincing, so try grids. They
        // are taken if they are convincing and have no more errors, or if a `.` stands among the moves.
        let Ok(grids) = grids() else { return games };
        // A move list that is refused counts as one error.
        let errors = games.as_ref().map_or(1, |games| games.score().errors);
        let has_empty_cell =
            lines.iter().any(|line| line.text.split(is_between_moves).any(|word| word == "."));
        let score = grids.score();
        if (score.is_significant() && score.errors <= errors)
            || (has_empty_cell && score.records() > 0)
        {
            self.needs_more_text = needed_more_text;
            return Ok(grids);
        }
        games
    }

    /// The error for a file with no board. It says what the file does have, if the search saw that.
    fn no_board(&self) -> Fault {
        match (
            symbols_of_rectangle(self.lines).filter(|_| self.options.symbols.is_none()),
            &self.search.contents,
        ) {
            (Some(symbols), _) => Fault::UnknownSymbols(symbols),
            (None, contents) => contents.clone().map_or(Fault::NoBoard, Fault::NoBoardAmong),
        }
    }

    /// Lets the errors of `trial` say what the file has in place of boards.
    fn with_error_hints(&self, mut trial: Trial) -> Trial {
        for error in trial.results.iter_mut().filter_map(|result| result.as_mut().err()) {
            if error.fault == Fault::NoBoard {
                error.fault = self.no_board();
            }
        }
        let no_board = if trial.results.is_empty() { self.no_board() } else { Fault::NoBoard };
        Trial { no_board, ..trial }
    }
}

/// Whether the default reading of a file with these `lines` is good enough to look no further. Grids need only have a
/// usual size, since their boards may really be faulty. Games must be mostly valid and have no table header.
fn is_good_enough(default: &Trial, lines: &[TextLine]) -> bool {
    let score = default.score();
    match default.dialect {
        Some((Dialect::Grid(_), _)) => {
            // A list in an object or in a table's field comes with other fields, such as its winner.
            let has_fields = |line: &TextLine| {
                line.text.as_bytes().windows(2).any(|pair| matches!(pair, b"{\"" | b"{'" | b"\"["))
            };
            let is_table = |error: &ReadError| matches!(error.fault, Fault::TableOrGrid(_));
            let starts_well = matches!(default.results[..], [Ok(_), Ok(_), ..]);
            score.of_usual_size >= if starts_well { 2 } else { score.errors.max(1) }
                && !default.errors().any(is_table)
                && !lines.iter().any(has_fields)
        }
        _ => score.is_mostly_valid() && !move_list::has_header(lines),
    }
}

/// The symbols of the first lines, from the commonest down, if four in a row are equally long and have just three.
fn symbols_of_rectangle(lines: &[TextLine]) -> Option<[Symbol; 3]> {
    let length = |line: &TextLine| line.text.chars().count();
    let mut runs = lines
        .chunk_by(|a, b| length(a) == length(b))
        .filter(|run| run.len().min(length(&run[0])) >= 4);
    runs.find_map(|run| {
        let cells = run.iter().flat_map(|line| line.text.chars()).filter(|c| !is_between_moves(*c));
        let mut symbols = Vec::new();
        for cell in cells {
            let seen = symbols.len();
            match symbols.iter_mut().find(|(symbol, _)| *symbol == cell) {
                Some((_, count)) => *count += 1,
                None if seen == 3 => return None,
                None => symbols.push((cell, 1)),
            }
        }
        symbols.sort_by_key(|&(_, count)| Reverse(count));
        Some(<[_; 3]>::try_from(symbols).ok()?.map(|(cell, _)| Symbol::from_char(cell)))
    })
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

/// The settings that, added to `options`, give the same records as the guess. Empty if the file is refused.
pub fn settings_that_repeat(text: &mut Text<'_>, options: &Options) -> Vec<Setting> {
    let trial = decide(text, options);
    let Some((dialect, _)) = &trial.dialect else { return Vec::new() };
    let records = || trial.results.iter().flatten();
    let symbols = records().filter(|record| record.history.is_none()).find_map(|record| {
        Some(Setting::Symbols([
            record.legend.empty?,
            record.legend.discs[0]?,
            record.legend.discs[1]?,
        ]))
    });
    let rules = records().next().map(|record| {
        let Size { rows, cols } = record.board.size();
        vec![Setting::Rows(rows), Setting::Cols(cols), Setting::Connect(record.connect())]
    });
    let mut to_try = vec![vec![Setting::Format(dialect.read_as(options).format)]];
    if let Dialect::Records(schema) = dialect {
        to_try.extend(schema.settings(options));
    }
    to_try
        .extend(symbols.into_iter().chain(rules.unwrap_or_default()).map(|setting| vec![setting]));

    let mut settings = Vec::new();
    for group in to_try {
        let tried = [settings.clone(), group].concat();
        let again = decide(text, &options.with(&tried)).results;
        if again.len() == trial.results.len() && again.iter().zip(&trial.results).all(is_same) {
            settings = tried;
        }
    }
    settings
}

/// Whether two results are both errors, or records with the same line, rules, labels, first player and discs.
fn is_same(pair: (&Result<Record, ReadError>, &Result<Record, ReadError>)) -> bool {
    let (Ok(a), Ok(b)) = pair else { return pair.0.is_err() == pair.1.is_err() };
    let symbol = |record: &Record, at| {
        record.board.get(at).map(|player: Player| record.legend.discs[player])
    };
    (a.line, a.board.size(), a.connect(), &a.labels, a.first)
        == (b.line, b.board.size(), b.connect(), &b.labels, b.first)
        && a.board.size().coords().all(|at| symbol(a, at) == symbol(b, at))
}
