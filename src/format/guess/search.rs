//! Trying each place in a sample, and choosing among them.

use std::cmp::Reverse;

use super::candidate::Candidate;
use super::json::JsonSample;
use super::json_shape::Outer;
use super::log;
use super::names::Naming;
use super::place::{Content, Place};
use super::table::TableSample;
use crate::format::container::json::Shape;
use crate::format::container::separator::Separator;
use crate::format::container::splitter::Container;
use crate::format::options::Options;
use crate::format::pattern::Pattern;
use crate::format::text::lines::TextLine;
use crate::format::text::sample::Sample;
use crate::record::{Contents, Excerpt, Fault, FieldNames, Remedy, Role};

/// Each place costs a few passes over the sample, so a large sample has only its first places tried.
const MOST_BYTES_TRIED: usize = 16 << 20;

/// How many lines of a log are looked through for places.
const MOST_LINES: usize = 200;

/// Which columns of a table are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Columns {
    /// Those that a header calls `board` or `moves`, or names cell by cell.
    PlainlyNamed,
    All,
}

pub struct SchemaSearch<'a> {
    sample: Sample<'a>,
    options: &'a Options,
    pub candidates: Vec<Candidate>,
    /// What the file was seen to hold, for an error to describe.
    pub contents: Option<Contents>,
    /// A field that the caller has named, and that no container has had so far.
    missing_field: Option<String>,
    /// Whether some container has had every field that the caller has named, if any.
    has_named_fields: bool,
}

impl<'a> SchemaSearch<'a> {
    pub fn new(sample: Sample<'a>, options: &'a Options) -> Self {
        Self {
            sample,
            options,
            candidates: Vec::new(),
            contents: None,
            missing_field: None,
            has_named_fields: false,
        }
    }

    pub fn in_matches(&mut self, pattern: &Pattern) {
        let container = Container::Matches(pattern.clone());
        self.contents = Some(Contents::Groups(FieldNames(container.field_names())));
        self.in_container(&container, self.sample, Vec::new, |name| {
            Some(Place::new(&container, name, Content::POSITIONS))
        });
    }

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
            // Boards under a `board` key stand unless most are unreadable, so that no other field can hide them.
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

    pub fn in_tables(&mut self, columns: Columns) {
        let only_sure_names = columns == Columns::PlainlyNamed;
        let (sample, options) = (self.sample, self.options);
        let one_column =
            options.names_fields().then(|| TableSample::of_one_column(sample, options)).flatten();
        for table in TableSample::all(sample, options).into_iter().chain(one_column) {
            let has_header = table.table.header.is_some();
            if table.table.separator != Separator::Blanks
                && table.table.width > 1
                && let Some(row) = table.rows.first()
            {
                self.contents.get_or_insert_with(|| match has_header {
                    true => Contents::Table(FieldNames(table.container().field_names())),
                    false => Contents::BareTable(table.table.width, Excerpt::of(&row.join(","))),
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
            // The words of a header are not another table.
            if has_header && self.candidates.iter().any(|found| found.score.boards > 0) {
                return;
            }
        }
    }

    /// Tries a file that is not JSON in each way, from the most structured to the least.
    pub fn in_text(&mut self) {
        let (sample, options) = (self.sample, self.options);
        let lines: Vec<TextLine> = sample.lines().take(MOST_LINES).collect();
        if lines.iter().any(|line| line.text.contains("{\"") || line.text.contains("{'")) {
            self.in_json(&JsonSample::of(Shape::InLines, Outer::default(), sample, options));
        }
        self.in_tables(Columns::All);
        if !options.names_fields() {
            self.try_places(log::places(&lines, options), sample);
        }
        // A line of 40 characters fills an excerpt, so the first of those will do.
        if let Some(longest) =
            lines.iter().take(10).rev().max_by_key(|line| line.text.trim().len().min(40))
        {
            self.contents.get_or_insert(Contents::Lines(Excerpt::of(&longest.text)));
        }
    }

    /// Tries the place that the caller has named, or else the `guessed` ones, if the container has all the named fields.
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
            Some(Place {
                contents: contents(&place),
                naming: Some(naming),
                is_only_suggested: false,
                ..place
            })
        };
        let board =
            given(options.field_with(Role::Board), Naming::Given, |place| match place.contents {
                Content::SINGLE_ITEMS => &[Content::OneCell],
                _ => Content::BOARDS,
            });
        let moves = given(options.field_with(Role::Moves), Naming::Given, |_| &[Content::Moves]);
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
                // A move may be chosen in a whole position, but a move with a row is a disc, and has no position beside it.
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
        places.truncate(1 + MOST_BYTES_TRIED / (sample.bytes.len() + 1));
        self.candidates
            .extend(places.iter().filter_map(|place| Candidate::of(place, sample, self.options)));
    }

    /// Takes the candidate that is believed and clearly beats the others, if there is one.
    pub fn take_winner(&mut self) -> Result<Option<Candidate>, Fault> {
        let options = self.options;
        self.candidates.sort_by_key(|found| Reverse((found.is_believed(options), found.rank())));
        let contents = || self.contents.clone().unwrap_or(Contents::Lines(Excerpt::of("")));
        if let Some(name) = self.missing_field.clone().filter(|_| !self.has_named_fields) {
            return Err(Fault::NoSuchField(name, Box::new(contents())));
        }
        let mut believed = self.candidates.iter().filter(|found| found.is_believed(options));
        let Some(best) = believed.next() else { return Ok(None) };
        let is_single_item =
            best.schema.request.shape.is_partial() && best.pieces.records().nth(1).is_none();
        if let Some(name) =
            options.field.clone().filter(|_| best.score.boards == 0 || is_single_item)
        {
            return Err(Fault::NoBoardInField(name, Box::new(contents())));
        }
        let mut titles = vec![best.place.title.clone()];
        titles.extend(
            believed.filter(|other| other.rivals(best)).map(|rival| rival.place.title.clone()),
        );
        if titles.len() > 1 {
            return Err(Fault::UnclearField(FieldNames(titles)));
        }
        Ok(Some(self.candidates.remove(0)))
    }

    /// Takes the candidate to read a file by if none is believed. Its name, or the players beside its moves, show
    /// that it is what the file means, and its errors say more than a refusal would.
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
            self.candidates.iter().position(|found| matches!(&found.schema.container, Container::Json(json) if json.finds_board_keys && json.shape != Shape::InLines))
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
            .any(|found| found.score.filled > 0 && found.is_believed(self.options));
        lacks_matches || lacks_key || (!has_discs && self.candidates.iter().any(is_blank))
    }

    /// The settings for each reading that makes sense, with the best first.
    pub fn remedies(&self) -> Vec<Remedy> {
        // Some column of small numbers makes a short game in nearly any table.
        let is_one_of_many = |found: &Candidate| {
            found.place.is_only_suggested && found.schema.container.field_names().len() > 3
        };
        let sensible = self.candidates.iter().filter(|found| {
            found.score.is_significant()
                || (found.score.makes_sense() && found.score.filled > 0 && !is_one_of_many(found))
        });
        sensible
            .map(|found| found.remedy(self.options))
            .filter(|remedy| !remedy.is_empty())
            .collect()
    }
}
