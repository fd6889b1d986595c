//! One interface to the four containers. A container is the outer syntax of a file, such as CSV or JSON.
//!
//! A [`Container`] describes that syntax and never changes. A [`Splitter`] uses it to cut text into records, and
//! picks out of each record the fields that a [`Request`] asks for.

use regex::CaptureLocations;

use super::fields::{EventSink, Fields, Request, SplitEvent};
use super::json::splitter::{Json, JsonSplitter, split_embedded};
use super::lines::{LineLayout, split_line};
use super::table::{TableFormat, TableSplitter};
use crate::format::options::Options;
use crate::format::pattern::Pattern;
use crate::format::state::Nesting;
use crate::format::text::announcement;
use crate::format::text::lines::TextLine;
use crate::format::text::window::Text;
use crate::format::text::words::is_blank_or_comment;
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
    Json(JsonSplitter<'a>),
    Matches(MatchSplitter<'a>),
}

impl<'a> Splitter<'a> {
    pub fn new(container: &'a Container, request: &'a Request, options: &'a Options) -> Self {
        let kind = match container {
            Container::Lines(layout) => SplitterKind::Lines(*layout),
            Container::Table(table) => SplitterKind::Table(TableSplitter::new(table, request)),
            Container::Json(json) => SplitterKind::Json(JsonSplitter::new(json, request, options)),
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
        let sink: EventSink<'_> = &mut |event| match event {
            SplitEvent::Record(fields)
                if Role::RULES.iter().any(|role| fields.texts[*role].is_some()) =>
            {
                match fields.rules(request) {
                    Ok(context) => sink(SplitEvent::Record(&Fields { context, ..fields.clone() })),
                    Err(fault) => sink(SplitEvent::Damaged(
                        fault.at(fields.line),
                        fields.maybe_title.as_deref(),
                    )),
                }
            }
            event => sink(event),
        };
        // In any container, the board field may hold a JSON object such as `{"board": ...}`. Look inside it.
        let sink: EventSink<'_> = &mut |event| match event {
            SplitEvent::Record(fields)
                if fields.texts[Role::Board]
                    .as_ref()
                    .is_some_and(|board| board.starts_with('{')) =>
            {
                split_embedded(fields, request, options, sink)
            }
            // An apostrophe keeps a spreadsheet from taking `---X---` for a formula.
            SplitEvent::Record(fields)
                if fields
                    .value(Role::Board)
                    .is_some_and(|board| board.starts_with("'-") && !board.ends_with('\'')) =>
            {
                let mut plain = fields.clone();
                plain.texts[Role::Board] =
                    fields.value(Role::Board).map(|board| board[1..].to_owned().into());
                sink(SplitEvent::Record(&plain))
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
                split_line(line, announced, *layout, request, sink);
            }
            SplitterKind::Json(_) => {}
        }
        true
    }
}

pub struct MatchSplitter<'a> {
    pattern: &'a Pattern,
    request: &'a Request,
    /// Each requested role, with the number of its group.
    groups: Vec<(Role, usize)>,
    /// The group for each field named by `--keep`, or `None` if the pattern has no such group.
    kept_groups: Vec<Option<usize>>,
    /// Where the groups lie in the last match. It is kept to reuse its memory.
    found: CaptureLocations,
}

impl<'a> MatchSplitter<'a> {
    pub fn new(pattern: &'a Pattern, request: &'a Request) -> Self {
        let fields = request.fields.iter();
        Self {
            pattern,
            request,
            groups: fields
                .filter_map(|(role, field)| Some((role, pattern.group(&field.name)?)))
                .collect(),
            kept_groups: request.keep.iter().map(|name| pattern.group(name)).collect(),
            found: pattern.regex().capture_locations(),
        }
    }

    /// Passes each match in `line` to `sink` as a record.
    pub fn split(&mut self, line: &TextLine, sink: EventSink<'_>) {
        let written =
            line.written.as_deref().filter(|written| self.pattern.regex().is_match(written));
        let (number, text, request) = (line.number(), written.unwrap_or(&line.text), self.request);
        // A guessed pattern may be wrong, so the text between its matches is passed on too, to be checked for boards
        // that would be lost. The caller's own pattern is trusted to leave out only what it should.
        let is_guessed = request.is_guessed(request.main);
        if is_guessed && is_blank_or_comment(text) {
            return sink(SplitEvent::Other(number, text));
        }
        let mut start = 0;
        while start < text.len()
            && let Some(whole) = self.pattern.regex().captures_read_at(&mut self.found, text, start)
        {
            if is_guessed && whole.start() > start {
                sink(SplitEvent::Other(number, &text[start..whole.start()]));
            }
            // An empty match must not be found again.
            start = text.ceil_char_boundary(whole.end().max(whole.start() + 1));
            let group =
                |group: usize| self.found.get(group).map(|(start, end)| text[start..end].into());
            let mut fields = Fields { line: number, context: request.context, ..Fields::default() };
            self.groups.iter().for_each(|(role, index)| fields.texts[*role] = group(*index));
            fields.kept.extend(
                self.kept_groups.iter().map(|index| index.and_then(group).unwrap_or_default()),
            );
            fields.clean();
            fields.maybe_title = fields.texts[request.main].clone().filter(|_| is_guessed);
            if !whole.is_empty() {
                sink(SplitEvent::Record(&fields));
            }
        }
        if start == 0 || (is_guessed && start < text.len()) {
            sink(SplitEvent::Other(number, &text[start..]));
        }
    }
}
