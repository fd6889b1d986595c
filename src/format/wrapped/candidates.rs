//! The places in a sample's lines that might hold boards or games, each with the content that suits it best.

use std::sync::Arc;

use super::reader::{Dialect, Inner};
use super::source::{Grouping, Part, Pieces, Source};
use super::stretches::{after, stretches};
use super::survey::{MOST_PLACES, ROWS_SURVEYED, Survey, numbered_span, rows};
use crate::format::candidate::{Candidate, Candidates, MOST_PIECES, Stance};
use crate::format::content::{Content, may_hold};
use crate::format::encoding::order::Order;
use crate::format::fields::{DELIMITERS, Delimiter};
use crate::format::json;
use crate::format::notes::Notes;
use crate::format::options::Options;
use crate::format::text::lines::TextLine;
use crate::format::text::sample::Sample;
use crate::record::{Format, Symbol};

/// How many of the words in a log are tried.
const MOST_WORDS: usize = 6;

/// Among the words of a line, less is not worth a look.
const SHORTEST_PIECE: usize = 12;

/// The most fields that may stand before a row's cells.
const MOST_LEADING_FIELDS: usize = 12;

pub fn candidates(sample: Sample<'_>, stance: Stance, options: &Options) -> Candidates<Dialect> {
    let notes = sample.lines().take(ROWS_SURVEYED).find_map(|line| Notes::of_game_name(&line.text));
    let mut search = Search { sample, options, notes, candidates: Candidates::default() };
    let rows = rows(sample);
    let delimiters =
        DELIMITERS.map(Delimiter::Byte).into_iter().chain([Delimiter::Spaces, Delimiter::Nothing]);
    for survey in delimiters.filter_map(|delimiter| Survey::of(&rows, delimiter, options)) {
        search.in_table(&survey, stance);
        // The words of a header are not another table.
        if !survey.names.is_empty() && !search.candidates.found.is_empty() {
            break;
        }
    }
    if stance == Stance::Open {
        search.in_lines(&rows);
    }
    search.candidates
}

struct Search<'a> {
    sample: Sample<'a>,
    options: &'a Options,
    /// The rules that the file states, as only OpenSpiel does.
    notes: Option<Notes>,
    candidates: Candidates<Dialect>,
}

impl Search<'_> {
    fn in_table(&mut self, survey: &Survey, stance: Stance) {
        let (width, cells) = (survey.table.width, self.options.assumed_size().cells());
        let fields = |span| Part::Fields(Arc::clone(&survey.table), span);
        if self.candidates.fields.is_empty() {
            self.candidates
                .fields
                .extend(survey.names.iter().filter(|name| !name.is_empty()).cloned());
        }
        // A report of our own has its boards under `cells`, and their numbers under `board`.
        if let Some(index) = survey.names.iter().position(|name| name == "cells")
            && self.options.field.is_none()
            && survey.column(index).all(|cells| cells.contains('/') || cells.is_empty())
        {
            let is_as_written = |content| content == Content::Cells(Order::RowsFromTop, None);
            return self.try_source(
                "cells",
                fields(index..index + 1),
                Grouping::Single,
                is_as_written,
            );
        }
        for index in (0..width.min(MOST_PLACES)).filter(|_| stance == Stance::Open) {
            let name = survey.names.get(index).map_or("", String::as_str);
            let is_named =
                self.options.field.as_ref().map(|field| field.trim().eq_ignore_ascii_case(name));
            self.candidates.has_field |= is_named == Some(true);
            let is_items = survey.mostly(index, |field| {
                Symbol::parse(field).is_some() && field.len() <= 2
                    || Symbol::parse(field).is_some_and(Symbol::could_be_cell)
            });
            let is_data =
                || survey.column(index).any(|field| may_hold(field) || field.starts_with('{'));
            if is_named == Some(false) || (is_named.is_none() && !is_items && !is_data()) {
                continue;
            } else if !is_items || name == "moves" {
                let is_own =
                    name == "moves" && survey.is_report() && self.options.moves_from.is_none();
                let is_allowed = |content| !is_own || content == Content::Moves(0);
                self.try_source(name, fields(index..index + 1), Grouping::Single, is_allowed);
            } else if !survey.names.is_empty() && width < cells {
                self.try_items(
                    name,
                    fields(index..index + 1),
                    survey.id().filter(|id| *id != index),
                );
            }
        }
        if self.options.field.is_some() {
            return;
        }
        let is_cell: Vec<_> = (0..width.min(MOST_LEADING_FIELDS + 3 * cells))
            .map(|index| {
                survey
                    .mostly(index, |field| Symbol::parse(field).is_some_and(Symbol::could_be_cell))
            })
            .collect();
        for (start, planes) in
            (0..=MOST_LEADING_FIELDS).flat_map(|start| (1..=3).map(move |planes| (start, planes)))
        {
            if is_cell.get(start..start + planes * cells).is_some_and(|span| !span.contains(&false))
            {
                let is_allowed = |content| {
                    if planes == 1 {
                        matches!(content, Content::Cells(..))
                    } else {
                        matches!(content, Content::Planes { .. })
                    }
                };
                self.try_source(
                    "",
                    fields(start..start + planes * cells),
                    Grouping::Single,
                    is_allowed,
                );
            }
        }
        if let Some(span) = numbered_span(&survey.names).filter(|_| stance == Stance::Open) {
            let name = if survey.names[span.start].starts_with('m') { "moves" } else { "" };
            self.try_source(name, fields(span), Grouping::Single, |content| {
                matches!(content, Content::Moves(_))
            });
            self.candidates
                .found
                .iter_mut()
                .filter(|found| found.name == name)
                .for_each(|found| found.reading.field = None);
        }
    }

    fn in_lines(&mut self, rows: &[TextLine]) {
        if rows.iter().any(|row| row.text.contains("{\"") || row.text.contains("{'")) {
            self.try_json(Part::After("{".to_owned()));
        }
        if self.options.field.is_some() {
            return;
        }
        if 2 * rows.iter().filter(|row| may_hold(&row.text)).count() >= rows.len() {
            self.try_source("", Part::Line, Grouping::Single, |_| true);
        }
        let is_long = |text: &str| text.len() >= SHORTEST_PIECE && may_hold(text);
        if rows.iter().any(|row| after(&row.text, "[").is_some_and(is_long)) {
            self.try_source("", Part::After("[".to_owned()), Grouping::Single, |_| true);
        }
        if 3 * rows.iter().filter(|row| Symbol::parse(&row.text).is_some()).count() > rows.len() {
            self.try_items(if self.notes.is_some() { "moves" } else { "" }, Part::Line, None);
        }
        let mut words = Vec::new();
        for (word, rest) in rows.iter().flat_map(|row| stretches(&row.text)) {
            if !words.contains(&word) && is_long(rest) {
                words.push(word);
            }
        }
        for word in words.into_iter().take(MOST_WORDS) {
            self.try_source(word, Part::After(word.to_owned()), Grouping::Single, |_| true);
        }
    }

    fn try_items(&mut self, name: &str, part: Part, id: Option<usize>) {
        let (is_open_spiel, cells) = (self.notes.is_some(), self.options.assumed_size().cells());
        let is_moves =
            |content| matches!(content, Content::Moves(origin) if origin == 0 || !is_open_spiel);
        self.try_source(name, part.clone(), Grouping::Items { id, most: usize::MAX }, is_moves);
        self.try_source(name, part, Grouping::Items { id, most: cells }, |content| {
            matches!(content, Content::Cells(..))
        });
    }

    fn pieces(&self, part: Part, grouping: Grouping) -> (Source, Vec<(String, Notes)>) {
        let source = Source { part, grouping, notes: self.notes.clone().unwrap_or_default() };
        let (mut text, mut pieces) = (self.sample.text(), Pieces::new(&source));
        let all = std::iter::from_fn(|| pieces.next(&mut text))
            .take(MOST_PIECES * 16)
            .flatten()
            .flatten();
        let pieces = all.map(|piece| (piece.text, piece.notes)).take(MOST_PIECES).collect();
        (source, pieces)
    }

    fn try_source(
        &mut self,
        name: &str,
        part: Part,
        grouping: Grouping,
        is_allowed: impl Fn(Content) -> bool,
    ) {
        let (source, pieces) = self.pieces(part, grouping);
        let is_field = matches!(source.part, Part::Fields(..)) && !name.is_empty();
        let fits_format = |content| match self.options.format {
            Some(Format::Moves) => matches!(content, Content::Moves(_)),
            Some(Format::Table) => is_field || !matches!(content, Content::Moves(_)),
            format => format.is_none(),
        };
        let nested = json::weigh_nested(&pieces, self.options);
        let best = Content::best(&pieces, self.options, |content| {
            is_allowed(content) && fits_format(content)
        });
        let (content, weight) = match best {
            _ if nested.boards > 0 => (None, nested),
            Some((content, weight)) => (Some(content), weight),
            None => return,
        };
        let reading = Dialect {
            source,
            inner: content.map_or(Inner::Json(None), Inner::Content),
            field: is_field.then(|| name.to_owned()),
        };
        self.candidates.found.push(Candidate { name: name.to_owned(), content, weight, reading });
    }

    /// For a line with a JSON object in it.
    fn try_json(&mut self, part: Part) {
        let (source, pieces) = self.pieces(part.clone(), Grouping::Single);
        if pieces.is_empty() || !self.options.allows(Format::Json) {
            return;
        }
        if self.options.field.is_none() && json::weigh_nested(&pieces, self.options).boards > 0 {
            return self.try_source("board", part, Grouping::Single, |_| false);
        }
        let records: Vec<_> = pieces.iter().filter_map(|(text, _)| json::strict(text)).collect();
        let picks = json::candidates(&records, &Notes::default(), Stance::Open, self.options);
        let dialect = |pick: json::Pick| Dialect {
            source: source.clone(),
            field: Some(pick.path.join(".")),
            inner: Inner::Json(Some(pick)),
        };
        self.candidates.extend(picks.map(dialect));
    }
}
