//! Searching the start of a file for the field that holds its positions, which are boards or lists of moves.
//!
//! Each `in_` method lists the *places* of one kind that might hold them, such as the columns of a table or the paths
//! in JSON. Each place is read in the way that suits it best, which gives a [`Candidate`]. If the caller has named
//! the field, only that place is tried.
//!
//! [`SchemaSearch::take_best`] then chooses among the candidates that have enough evidence, first by name and then by
//! score. If two fields are about equally good, it returns an error that names both, and does not pick one.
//!
//! The evidence is the field's name and its values together. A column called `board` only has to decode, so its faulty
//! boards are reported. One called `state` must also be mostly valid. One called `x7` must be too good to be chance.

use std::cmp::Reverse;
use std::mem::discriminant;

use super::json::{JsonSample, OuterMembers};
use super::numbering::NumberingEvidence;
use super::place::{Content, Naming, Place};
use super::split_sample::SplitSample;
use super::table::TableSample;
use super::{encoding, groups, log, plausibility};
use crate::format::assemble::schema::{BoardEncoding, Schema};
use crate::format::container::json::splitter::Shape;
use crate::format::container::splitter::Container;
use crate::format::container::table::Separator;
use crate::format::encoding::symbols::UCI_SYMBOLS;
use crate::format::options::Options;
use crate::format::pattern::Pattern;
use crate::format::score::SampleScore;
use crate::format::text::lines::{Sample, TextLine};
use crate::record::{Contents, Excerpt, Fault, FieldNames, Role};

/// Each place costs a few passes over the sample, so a large sample has only its first places tried.
const MAX_BYTES_TRIED: usize = 16 << 20;

/// How many lines of a log are looked through for places.
const MAX_LINES: usize = 200;

/// Which columns of a table are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ColumnsToTry {
    /// Those that a header calls `board` or `moves`, or names cell by cell.
    ClearlyNamed,
    All,
}

/// The candidates found so far in one sample.
pub struct SchemaSearch<'a> {
    sample: Sample<'a>,
    /// The first of the sample's lines that are neither blank nor comments.
    lines: &'a [TextLine],
    options: &'a Options,
    pub candidates: Vec<Candidate>,
    /// What the file was seen to hold, for an error to describe.
    pub contents: Option<Contents>,
    /// The first field that the caller has named and that some container lacked.
    missing_field: Option<String>,
    /// Whether some container has had every field that the caller has named, if any.
    has_named_fields: bool,
}

impl<'a> SchemaSearch<'a> {
    pub fn new(sample: Sample<'a>, lines: &'a [TextLine], options: &'a Options) -> Self {
        Self {
            sample,
            lines: &lines[..lines.len().min(MAX_LINES)],
            options,
            candidates: Vec::new(),
            contents: None,
            missing_field: None,
            has_named_fields: false,
        }
    }

    /// Tries the groups of the caller's `pattern`.
    pub fn in_matches(&mut self, pattern: &Pattern) {
        let container = Container::Matches(pattern.clone());
        self.contents = Some(Contents::Groups(FieldNames(container.field_names())));
        self.in_container(&container, self.sample, Vec::new, |name| {
            Some(Place::new(&container, name, Content::POSITIONS))
        });
    }

    /// Tries the `board` keys of a JSON file and, if they give no good boards, each of its paths.
    pub fn in_json(&mut self, json: &JsonSample) {
        let (container, options) = (json.container(), self.options);
        let names: Vec<_> =
            container.field_names().into_iter().filter(|name| !name.is_empty()).collect();
        if !names.is_empty() {
            self.contents.get_or_insert(Contents::Json(FieldNames(names)));
        }
        if options.field.is_none()
            && [Role::Board, Role::Moves].iter().all(|role| options.field_with(*role).is_none())
        {
            // Boards under a `board` key are used unless most cannot be decoded. Otherwise faulty boards could lose
            // to some other field, and never be reported.
            self.in_container(&container, self.sample, || vec![json.board_key_place()], |_| None);
            if self
                .candidates
                .last()
                .is_some_and(|found| found.score.boards >= found.score.errors.max(1))
            {
                return;
            }
        }
        self.in_container(
            &container,
            json.sample(self.sample),
            || json.places(),
            |name| json.named_place(name),
        );
    }

    /// Tries the sample as a table, with each separator that splits it evenly.
    pub fn in_tables(&mut self, columns: ColumnsToTry) {
        let only_sure_names = columns == ColumnsToTry::ClearlyNamed;
        let (sample, options) = (self.sample, self.options);
        let one_column =
            options.names_fields().then(|| TableSample::of_one_column(sample, options)).flatten();
        for table in TableSample::all(sample, self.lines, options).into_iter().chain(one_column) {
            let has_header = table.table.header.is_some();
            if table.table.separator != Separator::Blanks
                && table.table.width > 1
                && let Some(row) = table.rows.first().filter(|_| !table.is_prose())
            {
                self.contents.get_or_insert_with(|| {
                    if has_header {
                        Contents::Table(FieldNames(table.container().field_names()))
                    } else {
                        Contents::BareTable(table.table.width, Excerpt::of(&row.join(",")))
                    }
                });
            }
            let is_sure = |place: &Place| {
                let naming = |content: &Content| {
                    place.naming.unwrap_or(Naming::of(&place.title, content.role()))
                };
                place.contents.iter().map(naming).any(Naming::is_sure)
            };
            let places = || {
                table
                    .places(options)
                    .into_iter()
                    .filter(|place| !only_sure_names || is_sure(place))
                    .collect()
            };
            if has_header || !only_sure_names {
                self.in_container(&table.container(), sample, places, |name| {
                    table.named_place(name, options)
                });
            }
            // This separator gave a header, and boards have been found, so do not try to split the same lines by another.
            if has_header && self.candidates.iter().any(|found| found.score.boards > 0) {
                return;
            }
        }
    }

    /// Tries a file that is not JSON in each way, from the most structured to the least.
    pub fn in_text(&mut self) {
        let Self { sample, lines, options, .. } = *self;
        if lines.iter().any(|line| {
            line.text.match_indices('{').any(|(at, _)| line.text[at + 1..].starts_with(['"', '\'']))
        }) {
            self.in_json(&JsonSample::of(Shape::InLines, OuterMembers::default(), sample, options));
        }
        self.in_tables(ColumnsToTry::All);
        if !options.names_fields() {
            self.try_places(log::places(lines, options), sample);
        }
        // For an error to quote, take the longest of the first lines. An excerpt shows only 40 characters, so the
        // first line of that length will do.
        if let Some(longest) =
            lines.iter().take(10).rev().max_by_key(|line| line.text.trim().len().min(40))
        {
            self.contents.get_or_insert(Contents::Lines(Excerpt::of(&longest.text)));
        }
    }

    /// Adds the candidates of one `container`, unless it lacks a field that the caller has named. If the caller has
    /// named the field with the positions, `named` gives its place. Otherwise `guessed` lists the places to try.
    fn in_container(
        &mut self,
        container: &Container,
        sample: Sample<'_>,
        guessed: impl FnOnce() -> Vec<Place>,
        named: impl Fn(&str) -> Option<Place>,
    ) {
        let options = self.options;
        let mut names = options
            .field
            .as_deref()
            .into_iter()
            .chain(Role::ALL.into_iter().filter_map(|role| options.field_with(role)));
        if let Some(missing) = names.find(|name| container.find(name).is_none()) {
            self.missing_field.get_or_insert(missing.to_owned());
            return;
        }
        self.has_named_fields = true;
        let given = |name: Option<&str>, naming, contents: fn(&Place) -> &'static [Content]| {
            let place = named(name?)?;
            Some(Place { contents: contents(&place), naming: Some(naming), ..place })
        };
        // `board=NAME` on a column of single values means that each record is one cell.
        let board =
            given(options.field_with(Role::Board), Naming::Given, |place| match place.contents {
                Content::SINGLE_ITEMS => &[Content::OneCell],
                _ => Content::BOARDS,
            });
        let moves = given(options.field_with(Role::Moves), Naming::Given, |_| &[Content::Moves]);
        // A plain `--field NAME` leaves open whether the field holds boards or moves.
        let either = given(options.field.as_deref(), Naming::Given, |place| match place.contents {
            Content::SINGLE_ITEMS => Content::SINGLE_ITEMS,
            _ => Content::POSITIONS,
        });
        let places = match board.or(moves).or(either) {
            Some(place) => vec![place],
            None => {
                let one_move = given(options.field_with(Role::Move), Naming::GivenMove, |_| {
                    &[Content::OneMove]
                });
                let is_unassigned = |place: &Place| {
                    options.may_guess(Role::Board, &place.name)
                        || options.may_guess(Role::Moves, &place.name)
                };
                // A named `move` may be the move chosen in a position, so other fields are still tried as whole
                // positions. But if a `row` is named too, each record only places one disc, and no field is a position.
                let may_be_beside_move = |place: &Place| {
                    one_move.is_none()
                        || (place.contents != Content::SINGLE_ITEMS
                            && options.field_with(Role::Row).is_none())
                };
                let mut places = guessed();
                places.retain(|place| is_unassigned(place) && may_be_beside_move(place));
                one_move.into_iter().chain(places).collect()
            }
        };
        self.try_places(places, sample);
    }

    fn try_places(&mut self, mut places: Vec<Place>, sample: Sample<'_>) {
        places.truncate(1 + MAX_BYTES_TRIED / (sample.bytes.len() + 1));
        self.candidates
            .extend(places.iter().filter_map(|place| Candidate::of(place, sample, self.options)));
    }

    /// Removes and returns the best candidate, or `None` if none has enough evidence. It is an error if a field that
    /// the caller has named is missing, if a plain `--field NAME` has no board, or if several fields are about equally
    /// good.
    pub fn take_best(&mut self) -> Result<Option<Candidate>, Fault> {
        let options = self.options;
        self.candidates.sort_by_key(|found| Reverse((found.is_accepted(options), found.rank())));
        let contents = || self.contents.clone().unwrap_or(Contents::Lines(Excerpt::of("")));
        if let Some(name) = self.missing_field.clone().filter(|_| !self.has_named_fields) {
            return Err(Fault::NoSuchField(name, Box::new(contents())));
        }
        let mut accepted = self.candidates.iter().filter(|found| found.is_accepted(options));
        let Some(best) = accepted.next() else { return Ok(None) };
        // One lone move or cell in the whole sample is no board.
        let is_single_item =
            best.schema.request.shape.is_partial() && best.split_sample.records().nth(1).is_none();
        if let Some(name) =
            options.field.clone().filter(|_| best.score.boards == 0 || is_single_item)
        {
            return Err(Fault::NoBoardInField(name, Box::new(contents())));
        }
        let mut titles = vec![best.place.title.clone()];
        titles.extend(
            accepted
                .filter(|other| other.is_tied_with(best))
                .map(|other| other.place.title.clone()),
        );
        if titles.len() > 1 {
            return Err(Fault::UnclearField(FieldNames(titles)));
        }
        Ok(Some(self.candidates.remove(0)))
    }

    /// Removes and returns a candidate to use although none has enough evidence. It has a clear name, or a name that
    /// hints at moves and a player field beside it, or else it reads JSON's `board` keys.
    /// That is probably what the file means, and an error for each of
    /// its records says more than refusing the file would.
    pub fn take_fallback(&mut self) -> Option<Candidate> {
        let has_players = |found: &Candidate| {
            found.naming == Naming::HintedMoves && found.schema.request.is_guessed(Role::Player)
        };
        let by_name = || {
            self.candidates
                .iter()
                .position(|found| found.naming.is_sure() && found.score.records() > 0)
        };
        // Where a sample of JSON has no board, one may still come later under a `board` key.
        let by_key = || {
            self.candidates.iter().position(|found| match &found.schema.container {
                Container::Json(json) => json.finds_board_keys && json.shape != Shape::InLines,
                _ => false,
            })
        };
        let index =
            by_name().or_else(|| self.candidates.iter().position(has_players)).or_else(by_key)?;
        Some(self.candidates.remove(index))
    }

    /// Whether a larger sample could change the outcome, as it could if all the boards so far are empty.
    pub fn needs_more_text(&self) -> bool {
        let is_blank =
            |found: &Candidate| found.score.boards > found.score.errors && found.score.filled == 0;
        let lacks_matches = self.options.record_pattern().is_some()
            && self.candidates.iter().all(|found| found.score.records() == 0);
        let lacks_key = !self.has_named_fields
            && self.missing_field.is_some()
            && matches!(self.contents, Some(Contents::Json(_)));
        let has_discs = self
            .candidates
            .iter()
            .any(|found| found.score.filled > 0 && found.is_accepted(self.options));
        lacks_matches || lacks_key || (!has_discs && self.candidates.iter().any(is_blank))
    }
}

pub struct Candidate {
    pub place: Place,
    pub schema: Schema,
    /// The first records, already split by `schema`.
    pub split_sample: SplitSample,
    pub score: SampleScore,
    /// How strongly the name of the place says that it holds positions.
    pub naming: Naming,
}

impl Candidate {
    /// The best reading of `place`. `None` if the options rule out all that it may hold.
    pub fn of(place: &Place, sample: Sample<'_>, options: &Options) -> Option<Self> {
        let rank = |Self { score, naming, .. }: &Self| {
            (score.is_significant(), score.is_mostly_valid(), score.discs(), score.rank(), *naming)
        };
        let mut best: Option<Self> = None;
        for content in place.contents.iter().filter(|content| place.may_hold(**content, options)) {
            let candidate = Self::with_content(place, *content, sample, options);
            let (score, is_missing) =
                (candidate.score, candidate.split_sample.records().next().is_none());
            if best.as_ref().is_none_or(|best| rank(&candidate) > rank(best)) {
                best = Some(candidate);
                // Other contents cannot do better if the place has no records, or if this one is flawless.
                if is_missing || (score.is_significant() && score.valid == score.records()) {
                    break;
                }
            }
        }
        best
    }

    /// Guesses the rest of the schema for `place` if it holds `content`, and scores the result.
    fn with_content(
        place: &Place,
        content: Content,
        sample: Sample<'_>,
        options: &Options,
    ) -> Self {
        let mut schema = place.schema(content, options);
        let mut naming = place.naming.unwrap_or_else(|| Naming::of(&place.title, content.role()));
        if schema.request.shape.is_partial() && options.field_with(Role::Move).is_none() {
            groups::add_roles(&mut schema, sample, options);
        }
        let split_sample = SplitSample::of(&schema, sample, options);
        if place.numbering.is_none() {
            let mut evidence = NumberingEvidence::default();
            split_sample.records().for_each(|fields| evidence.add_fields(fields, options));
            schema.numbering = evidence.conclude(options).unwrap_or_default();
        }
        let score = if content.role() == Role::Board && place.encoding.is_none() {
            encoding::choose(
                &mut schema,
                content,
                options.order().or(place.order),
                &split_sample,
                naming.is_sure(),
                options,
            )
        } else {
            let results = split_sample.read(&schema, options);
            let is_plausible = place.naming.is_some()
                || naming.is_sure()
                || plausibility::check_games(&results).is_ok();
            SampleScore::of(results.iter().filter(|_| is_plausible))
        };

        // Two forms are as clear as the name `board`: the UCI data set's letters at the start of a row, and a field
        // that holds JSON with a `board` key of its own.
        let is_uci =
            matches!(schema.encoding, BoardEncoding::Cells { symbols: Some(UCI_SYMBOLS), .. });
        let has_json = split_sample.records().any(|fields| fields.is_embedded);
        if content == Content::Cells
            && score.boards > 0
            && ((is_uci && place.starts_record) || has_json)
        {
            naming = naming.max(Naming::SureBoard);
        }
        Self { place: place.clone(), schema, split_sample, score, naming }
    }

    /// Whether there is enough evidence to read the file this way. The clearer the name of the place, the less its
    /// positions have to prove. Boards at the start of their records need less too.
    pub fn is_accepted(&self, options: &Options) -> bool {
        let score = self.score;
        let starts_record = self.starts_record()
            && (options.format.is_some()
                || (score.filled > 0 && 2 * score.valid >= score.records()));
        let by_name = match self.naming {
            Naming::Given | Naming::GivenMove => true,
            Naming::SureBoard => score.of_usual_size >= score.errors.max(1),
            Naming::SureMoves => score.boards >= score.errors.max(1),
            Naming::HintedBoard | Naming::HintedMoves => {
                score.is_mostly_valid() && score.discs() > 0
            }
            Naming::Unnamed => false,
        };
        by_name || starts_record || score.is_significant()
    }

    /// Whether it has boards, and they come first in their records.
    pub fn starts_record(&self) -> bool {
        self.place.starts_record && self.schema.request.main == Role::Board && self.score.boards > 0
    }

    /// A key for choosing among the accepted candidates. Larger is better, and the name counts before the score.
    pub fn rank(&self) -> impl Ord + use<> {
        (
            self.naming,
            self.starts_record() && self.score.is_mostly_valid(),
            self.score.rank(),
            self.score.discs(),
        )
    }

    /// Whether this is another named field that is about as good as `best`, as `state` and `next_state` are. The
    /// choice is then left to the caller.
    pub fn is_tied_with(&self, best: &Self) -> bool {
        let [title, best_title] = [self, best].map(|candidate| &candidate.place.title);
        self.naming == best.naming
            && discriminant(&self.schema.container) == discriminant(&best.schema.container)
            && !title.is_empty()
            && !best_title.is_empty()
            && title != best_title
            && 2 * self.score.valid > best.score.valid
    }
}
