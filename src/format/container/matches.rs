//! The matches of a pattern as records.

use regex::CaptureLocations;

use super::piece::{Fields, Piece, Request, Sink};
use crate::format::pattern::Pattern;
use crate::format::text::comments::is_blank_or_comment;
use crate::format::text::lines::TextLine;
use crate::record::Role;

pub struct MatchSplitter<'a> {
    pattern: &'a Pattern,
    request: &'a Request,
    groups: Vec<(Role, usize)>,
    kept_groups: Vec<Option<usize>>,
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

    pub fn split(&mut self, line: &TextLine, sink: Sink<'_>) {
        let (number, text, request) = (line.number(), line.text.as_str(), self.request);
        // What the caller's own pattern leaves out is meant to be left out. A guessed one has to answer for it.
        let is_guessed = request.is_guessed(request.main);
        if is_guessed && is_blank_or_comment(text) {
            return sink(Piece::Other(number, text));
        }
        let mut start = 0;
        while start < text.len()
            && let Some(whole) = self.pattern.regex().captures_read_at(&mut self.found, text, start)
        {
            if is_guessed && whole.start() > start {
                sink(Piece::Other(number, &text[start..whole.start()]));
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
            fields.maybe_words = fields.texts[request.main].clone().filter(|_| is_guessed);
            if !whole.is_empty() {
                sink(Piece::Record(&fields));
            }
        }
        if start == 0 || (is_guessed && start < text.len()) {
            sink(Piece::Other(number, &text[start..]));
        }
    }
}
