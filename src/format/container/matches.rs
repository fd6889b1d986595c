//! The container in which each match of a regular expression is a record, and its named groups are the fields.
//!
//! With `PUT (?<move>\w)`, the line `PUT d PUT e` has two records, each with a `move` field. The pattern comes from
//! `--match`, or was guessed for a log by `guess::log`.

use regex::CaptureLocations;

use super::fields::{EventSink, Fields, Request, SplitEvent};
use crate::format::pattern::Pattern;
use crate::format::text::comments::is_blank_or_comment;
use crate::format::text::lines::TextLine;
use crate::record::Role;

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
