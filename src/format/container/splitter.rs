//! One interface to the four containers. A container is the outer syntax of a file, such as CSV or JSON.
//!
//! A [`Container`] describes that syntax and never changes. A [`Splitter`] uses it to cut text into records, and
//! picks out of each record the fields that a [`Request`] asks for.

use super::fields::{EventSink, Request, SplitEvent};
use super::json::{self, Json, Nesting};
use super::lines::LineLayout;
use super::matches::MatchSplitter;
use super::table::{TableFormat, TableSplitter};
use crate::format::options::Options;
use crate::format::pattern::Pattern;
use crate::format::text::announcement;
use crate::format::text::comments::is_blank_or_comment;
use crate::format::text::lines::TextLine;
use crate::format::text::window::Text;
use crate::record::Role;

#[derive(Clone, Debug)]
pub enum Container {
    /// Each line is one field. A move list has a layout, which says how to cut an id or a score off the line.
    Lines(Option<LineLayout>),
    Table(TableFormat),
    Json(Json),
    /// Each match is a record, and its groups are the fields.
    Matches(Pattern),
}

impl Container {
    /// The names of the fields, in the order written.
    pub fn field_names(&self) -> Vec<String> {
        match self {
            Self::Lines(_) => Vec::new(),
            Self::Table(table) => (0..table.width).map(|column| table.name_of(column)).collect(),
            Self::Json(json) => json.paths.clone(),
            Self::Matches(pattern) => pattern.group_names().map(str::to_owned).collect(),
        }
    }

    /// The name by which to request the field that the caller calls `name`, or `None` if there is no such field. Only
    /// a JSON path may come back changed.
    pub fn find<'a>(&self, name: &'a str) -> Option<&'a str> {
        match self {
            Self::Lines(_) => None,
            Self::Table(table) => table.columns(name).map(|_| name),
            Self::Json(json) => json.find(name),
            Self::Matches(pattern) => pattern.group(name).map(|_| name),
        }
    }
}

/// Splits text into records, one line or JSON value at a time. It holds the buffers that are reused between them.
pub struct Splitter<'a> {
    request: &'a Request,
    options: &'a Options,
    kind: SplitterKind<'a>,
    line: TextLine,
}

#[expect(clippy::large_enum_variant, reason = "there is only one for each batch")]
enum SplitterKind<'a> {
    Lines(Option<LineLayout>),
    Table(TableSplitter<'a>),
    Json(json::JsonSplitter<'a>),
    Matches(MatchSplitter<'a>),
}

impl<'a> Splitter<'a> {
    pub fn new(container: &'a Container, request: &'a Request, options: &'a Options) -> Self {
        let kind = match container {
            Container::Lines(layout) => SplitterKind::Lines(*layout),
            Container::Table(table) => SplitterKind::Table(TableSplitter::new(table, request)),
            Container::Json(json) => {
                SplitterKind::Json(json::JsonSplitter::new(json, request, options))
            }
            Container::Matches(pattern) => {
                SplitterKind::Matches(MatchSplitter::new(pattern, request))
            }
        };
        Self { request, options, kind, line: TextLine::default() }
    }

    /// The text of the last line or JSON value.
    pub fn last_text(&self) -> &str {
        match &self.kind {
            SplitterKind::Json(json) => json.last_text(),
            _ => &self.line.text,
        }
    }

    /// Splits the next line or JSON value, and passes what it finds to `sink`. Returns `false` at the end of the
    /// text. `nesting` tracks the JSON lists and objects that are open.
    #[inline]
    pub fn next(
        &mut self,
        text: &mut Text<'_>,
        nesting: &mut Nesting,
        sink: EventSink<'_>,
    ) -> bool {
        let Self { request, options, kind, line } = self;
        // In any container, the board field may hold a JSON object such as `{"board": ...}`. Look inside it.
        let sink: EventSink<'_> = &mut |event| match event {
            SplitEvent::Record(fields)
                if fields.texts[Role::Board]
                    .as_ref()
                    .is_some_and(|board| board.starts_with('{')) =>
            {
                json::split_embedded(fields, request, options, sink)
            }
            event => sink(event),
        };
        if let SplitterKind::Json(json) = kind {
            return json.next(text, nesting, sink);
        } else if !line.read(text) {
            return false;
        }
        match kind {
            SplitterKind::Matches(matches) => matches.split(line, sink),
            _ if line.text.trim_start().is_empty() => sink(SplitEvent::Break),
            SplitterKind::Table(table) => table.split(line, text, sink),
            _ if is_blank_or_comment(&line.text) => {
                sink(SplitEvent::Other(line.number(), &line.text))
            }
            SplitterKind::Lines(layout) => {
                let announced = options.games.then(|| announcement::on_next_line(text)).flatten();
                super::lines::split(line, announced, *layout, request, sink);
            }
            SplitterKind::Json(_) => {}
        }
        true
    }
}
