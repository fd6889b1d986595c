//! The table that a delimiter makes of a sample's lines: its header, its rows, and the fields with a known meaning.

use std::ops::Range;
use std::sync::Arc;

use super::source::{Table, close_quotes};
use crate::format::content::may_hold;
use crate::format::fields::{Delimiter, Splitter};
use crate::format::options::Options;
use crate::format::text::comments::{has_word, is_blank_or_comment};
use crate::format::text::lines::TextLine;
use crate::format::text::sample::Sample;
use crate::record::{Symbol, unquoted};

/// How many rows show a table's shape.
pub const ROWS_SURVEYED: usize = 200;

/// How many fields are tried.
pub const MOST_PLACES: usize = 64;

pub fn rows(sample: Sample<'_>) -> Vec<TextLine> {
    let (mut text, mut line, mut rows) = (sample.text(), TextLine::default(), Vec::new());
    while rows.len() < ROWS_SURVEYED && line.read(&mut text) {
        if !is_blank_or_comment(&line.text) {
            close_quotes(&mut line, &mut text);
            rows.push(line.clone());
        }
    }
    rows
}

/// A sample's rows, if one delimiter makes a table of them.
pub struct Survey {
    pub table: Arc<Table>,
    /// In lower case, and empty if there is no header.
    pub names: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Survey {
    pub fn of(lines: &[TextLine], delimiter: Delimiter, options: &Options) -> Option<Self> {
        let mut splitter = Splitter::new(delimiter);
        let mut fields = |line: &TextLine| {
            splitter
                .split(&line.text)
                .iter()
                .map(|field| unquoted(field.trim()).to_owned())
                .collect::<Vec<_>>()
        };
        let mut all: Vec<_> = lines.iter().map(|line| (line, fields(line))).collect();
        if delimiter == Delimiter::Nothing {
            let is_cell = |field: &&String| Symbol::parse(field).is_some_and(Symbol::could_be_cell);
            let mut lengths: Vec<_> =
                all.iter().map(|(_, fields)| fields.iter().take_while(is_cell).count()).collect();
            lengths.sort_unstable();
            // A label that is glued to the cells is shorter than a row.
            let cells = options.assumed_size().cells();
            lengths.get(lengths.len() / 2).filter(|length| (cells..cells + 6).contains(length))?;
            all.iter_mut().for_each(|(_, fields)| fields.truncate(cells));
        }
        let count = |width: usize| all.iter().filter(|(_, fields)| fields.len() == width).count();
        // Rows of moves are ragged, under a header that is as wide as the longest game.
        let is_header = |fields: &[String]| {
            fields.iter().any(|name| has_word(name, 2) || name.len() == 2)
                && fields.iter().all(|name| {
                    name.len() < 40 && (name.is_empty() || name.contains(char::is_alphabetic))
                })
        };
        let ragged = all
            .iter()
            .take(3)
            .map(|(_, fields)| fields)
            .find(|fields| numbered_span(fields).is_some() && is_header(fields));
        let width = ragged.map(Vec::len).or_else(|| {
            all.iter()
                .take(20)
                .map(|(_, fields)| fields.len())
                .max_by_key(|width| (count(*width), *width))
        })?;
        let least = if delimiter == Delimiter::Nothing {
            options.assumed_size().cells()
        } else {
            2 - usize::from(options.field.is_some() && delimiter == Delimiter::Byte(b','))
        };
        if width < least || (ragged.is_none() && 2 * count(width) < all.len()) {
            return None;
        }
        // Titles and units may be as wide as the table. Of the rows above its data, the fullest names the fields.
        let is_data = |fields: &[String]| {
            fields
                .iter()
                .any(|field| may_hold(field) || (field.len() < 4 && field.parse::<i32>().is_ok()))
        };
        let data = all
            .iter()
            .position(|(_, fields)| {
                is_data(fields) && !is_header(fields) && fields.len() >= width.min(4)
            })
            .unwrap_or(0);
        let above = all[..data]
            .iter()
            .enumerate()
            .filter(|(_, (_, fields))| fields.len() == width && is_header(fields));
        let fullest = above.rev().max_by_key(|(_, (_, fields))| {
            fields.iter().filter(|name| name.starts_with(char::is_alphabetic)).count()
        });
        let start = fullest
            .map(|(index, _)| index)
            .or_else(|| all.iter().position(|(_, fields)| fields.len() == width))?;
        let (first, below) = (&all[start], &all[data.max(start + 1)..]);
        let is_unlike_rows = below.iter().take(5).all(|(_, fields)| {
            !is_header(fields) || fields.iter().zip(&first.1).all(|(field, name)| field != name)
        });
        let header = (is_header(&first.1) && is_unlike_rows && delimiter != Delimiter::Nothing)
            .then_some(first);
        let names: Vec<_> =
            header.iter().flat_map(|(_, names)| names).map(|name| name.to_lowercase()).collect();

        let column =
            |wanted: &str| names.iter().position(|name| name.replace(['_', ' '], "") == wanted);
        let pairs = [
            ["player1", "player2"],
            ["p1", "p2"],
            ["first", "second"],
            ["red", "yellow"],
            ["home", "away"],
        ];
        let players =
            pairs.iter().find_map(|[first, second]| Some([column(first)?, column(second)?]));
        let table = Table {
            delimiter,
            width,
            header: header.map(|(line, _)| (*line).clone()),
            first_row: header.and(below.first()).map_or(0, |(line, _)| line.start.offset),
            winner: column("claimed").or(column("winner")),
            players,
        };
        let rows = all[if header.is_some() { data.max(start + 1) } else { start }..]
            .iter()
            .map(|(_, fields)| fields.clone())
            .filter(|fields| fields.len() == width && fields.iter().any(|field| !field.is_empty()))
            .collect();
        Some(Self { table: Arc::new(table), names, rows })
    }

    /// Whether it has a column that only a report of our own has, whose moves count from 0.
    pub fn is_report(&self) -> bool {
        self.names.iter().any(|name| name == "win_direction")
    }

    pub fn column(&self, index: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row[index].as_str())
    }

    pub fn mostly(&self, index: usize, test: impl Fn(&str) -> bool) -> bool {
        5 * self.column(index).filter(|field| test(field)).count() >= 4 * self.rows.len().max(1)
    }

    /// The field that says which game a row belongs to: it keeps each of its values for a run of rows.
    pub fn id(&self) -> Option<usize> {
        let runs = |index: usize| {
            let mut runs: Vec<_> = self.column(index).collect();
            // One row may have a damaged id, which no other has.
            let is_alone =
                |value: &str| runs.iter().filter(|other| **other == value).nth(1).is_none();
            let is_stray = |rows: &[&str]| rows[0] == rows[2] && is_alone(rows[1]);
            if let Some(above) = runs.windows(3).position(is_stray) {
                runs.remove(above + 1);
            }
            runs.dedup();
            let count = runs.len();
            runs.sort_unstable();
            runs.dedup();
            (runs.len() == count && 3 * count <= self.rows.len()).then_some((index, count))
        };
        let ids = (0..self.table.width.min(MOST_PLACES)).filter_map(runs);
        ids.rev().max_by_key(|(_, count)| *count).map(|(index, _)| index)
    }
}

/// The fields that are named as one word with numbers that count up, as `m1`, `m2` and `m3` are.
pub fn numbered_span(names: &[String]) -> Option<Range<usize>> {
    let stem = |name: &String| {
        Some(name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase())
            .filter(|stem| stem.len() < name.len())
    };
    let mut start = 0;
    let spans = names.chunk_by(|a, b| stem(a).is_some() && stem(a) == stem(b)).map(|alike| {
        start += alike.len();
        start - alike.len()..start
    });
    spans.max_by_key(Range::len).filter(|span| span.len() >= 4)
}
