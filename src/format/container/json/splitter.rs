//! JSON as a container: from one record to the next, and the fields in each.

use std::borrow::Cow;

use super::context::states_rules;
use super::records::{JsonEvent, Nesting, Records, Shape};
use super::scanner::{JsonScanner, ScannedValue, strict};
use super::value::{JsonValue, Object};
use super::walk::JsonWalker;
use crate::board::USUAL_CONNECT;
use crate::format::container::piece::{Context, Fields, Piece, Request, Sink};
use crate::format::options::Options;
use crate::format::text::comments::{comment, has_word};
use crate::format::text::lines::TextLine;
use crate::format::text::window::Text;
use crate::record::{Fault, Role};

#[derive(Clone, Debug)]
pub struct Json {
    pub shape: Shape,
    /// Whether boards are looked for under `board` keys at any depth, rather than along the main field's path.
    pub finds_board_keys: bool,
    /// Whether a record with no board in it is an error.
    pub expects_boards: bool,
    /// Whether the first record is a Kaggle episode.
    pub is_episode: bool,
    /// The paths that the first records have.
    pub paths: Vec<String>,
    /// The names that an opened object gives outside its records.
    pub players: Option<[String; 2]>,
    /// How a record in a list begins, up to its first value.
    pub opening: Vec<u8>,
}

impl Json {
    /// The path by which records reach the field that a caller calls `name`. In an object that has been opened
    /// the records are its items, so the keys that lead to them are left out.
    pub fn find<'a>(&self, name: &'a str) -> Option<&'a str> {
        let is_below = |inner: &str, outer: &str| {
            inner.get(..outer.len()).is_some_and(|start| start.eq_ignore_ascii_case(outer))
                && matches!(inner.as_bytes().get(outer.len()), None | Some(b'.'))
        };
        // A number picks an item of a list, whose items have no paths of their own.
        let is_known = |name: &&str| {
            let list = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let list = list
                .strip_suffix('.')
                .or(list.is_empty().then_some(list))
                .filter(|_| !name.is_empty());
            self.paths.iter().any(|path| {
                is_below(path, name) || list.is_some_and(|list| path.eq_ignore_ascii_case(list))
            })
        };
        let tails = name.match_indices('.').map(|(dot, _)| &name[dot + 1..]).chain([""]);
        let is_opened = matches!(self.shape, Shape::Opened(_));
        [name].into_iter().chain(tails.filter(|_| is_opened)).find(is_known)
    }

    /// The paths that are not read for the rules, and lie neither at nor below one of the `used` names.
    pub fn unused_paths(&self, used: &[&String]) -> Vec<String> {
        let is_used = |path: &String| {
            let (padded, last_key) =
                (format!(".{}.", path.to_lowercase()), path.rsplit('.').next().unwrap_or_default());
            let is_below = |name: &str| padded.contains(&format!(".{}.", name.to_lowercase()));
            let is_searched = self.finds_board_keys && (is_below("boards") || is_below("steps"));
            let is_context =
                self.is_episode || path.split('.').any(states_rules) || last_key == "TeamNames";
            path.is_empty() || is_searched || is_context || used.iter().any(|name| is_below(name))
        };
        self.paths.iter().filter(|path| !is_used(path)).cloned().collect()
    }

    /// A guess at where in `text` a record in a list starts.
    pub fn next_item(&self, text: &[u8]) -> Option<usize> {
        let follows_comma = |start: &usize| text[..*start].trim_ascii_end().ends_with(b",");
        memchr::memmem::find_iter(text, &self.opening).find(follows_comma)
    }
}

pub struct JsonSplitter<'a> {
    json: &'a Json,
    request: &'a Request,
    options: &'a Options,
    /// What each record starts out with.
    outer: Fields<'a>,
    value: ScannedValue,
    line: TextLine,
}

impl<'a> JsonSplitter<'a> {
    pub fn new(json: &'a Json, request: &'a Request, options: &'a Options) -> Self {
        let mut outer = Fields { context: request.context, ..Fields::default() };
        if let Some(names) = &json.players {
            [outer.texts[Role::Player1], outer.texts[Role::Player2]] =
                names.each_ref().map(|name| Some(Cow::from(name)));
        }
        Self {
            json,
            request,
            options,
            outer,
            value: ScannedValue::default(),
            line: TextLine::default(),
        }
    }

    /// Gives `false` at the end of the text.
    pub fn next(&mut self, text: &mut Text<'_>, nesting: &mut Nesting, sink: Sink<'_>) -> bool {
        let shape = self.json.shape;
        let mut scanner = JsonScanner { text, is_line_each: shape == Shape::Lines };
        if shape == Shape::InLines || scanner.is_at_comment() {
            let is_read = self.line.read(scanner.text);
            if is_read {
                self.split_line(sink);
            }
            return is_read;
        }
        let mut records = Records { shape, scanner, nesting, size: self.options.assumed_size() };
        let Some(step) = records.step(&mut self.value) else { return false };
        let (ScannedValue { line, json }, is_item) = (&self.value, nesting.is_in_list);
        self.outer.line = *line;
        match step {
            JsonEvent::Bracket => return true,
            // Among lines of JSON, a line of words is a title.
            JsonEvent::Record
                if shape == Shape::Lines
                    && !json.contains(['{', '[', '}', ']', '"'])
                    && has_word(json, 2) =>
            {
                sink(Piece::Other(*line, json));
                return true;
            }
            JsonEvent::Member if self.changes_rules(json) => {
                sink(Piece::Damaged(Fault::LateRules.of_file_at(*line), None))
            }
            JsonEvent::Record | JsonEvent::Member => {}
        }
        match self.walk(json, Some(json), is_item, sink) {
            Ok(_) => {}
            // Without lines or a list to go by, what follows may be the inside of the broken value.
            Err(error) if shape != Shape::Lines && (!is_item || error.is_eof()) => {
                text.fail(self.value.syntax_error(&error))
            }
            Err(error) => sink(Piece::Damaged(self.value.syntax_error(&error), None)),
        }
        let needs_board =
            step == JsonEvent::Record && self.json.expects_boards && !text.is_cut_off();
        sink(Piece::EndOfValue { line: *line, needs_board });
        true
    }

    pub fn last_text(&self) -> &str {
        &self.value.json
    }

    /// For a comment, or a line of a log that may have an object after its own words.
    fn split_line(&mut self, sink: Sink<'_>) {
        let (line, text) = (self.line.number(), self.line.text.as_str());
        self.outer.line = line;
        let value = object_in_line(text).map(|json| ScannedValue { line, json });
        match value.map(|value| (self.walk(&value.json, None, false, sink), value)) {
            Some((Err(error), value)) => sink(Piece::Damaged(value.syntax_error(&error), None)),
            Some((Ok(1..), _)) => {}
            _ => sink(Piece::Other(line, text)),
        }
    }

    /// Gives how many records `json` has. An item of a list of boards may be a bare string.
    fn walk(
        &self,
        json: &str,
        source: Option<&str>,
        is_item: bool,
        sink: Sink<'_>,
    ) -> serde_json::Result<usize> {
        let mut walker = JsonWalker::new(self.request, self.options, &self.outer, source, sink);
        let path = self.request.main_name();
        match (json.as_bytes().first(), self.json.finds_board_keys) {
            (Some(b'{'), true) => walker.search_in(&Object::parse(json)?, None),
            (Some(b'{'), false) if !path.is_empty() => {
                walker.follow_in(&Object::parse(json)?, path, None)
            }
            (_, false) => walker.follow(JsonValue::parse(json)?, path, None),
            (Some(b'['), true) => walker.boards(JsonValue::parse(json)?, None),
            (Some(b'"'), true) if is_item => walker.boards(JsonValue::parse(json)?, None),
            (_, true) => walker.search(JsonValue::parse(json)?, None),
        }
        Ok(walker.records)
    }

    /// Whether a member of an opened object states other rules than its boards were read by.
    fn changes_rules(&self, member: &str) -> bool {
        let rules = |context: Context| {
            (
                context.rows,
                context.cols,
                self.options.connect.or(context.connect).unwrap_or(USUAL_CONNECT),
            )
        };
        let before = self.request.context;
        Object::parse(member)
            .is_ok_and(|member| rules(before.with(&member, self.options)) != rules(before))
    }
}

/// The object that a line of a log has after its own words, as strict JSON unless it is damaged.
pub fn object_in_line(line: &str) -> Option<String> {
    let start = ["{\"", "{'"].iter().filter_map(|start| line.find(start)).min();
    strict(&line[start.filter(|_| comment(line).is_none())?..])
}

/// Splits a record whose board field holds a JSON object. It is handed on as it is if that has no `board` key.
#[cold]
pub fn split_embedded(fields: &Fields<'_>, request: &Request, options: &Options, sink: Sink<'_>) {
    let json = fields.value(Role::Board).and_then(strict).unwrap_or_default();
    let outer = Fields { maybe_words: None, is_embedded: true, ..fields.clone() };
    let mut walker = JsonWalker::new(request, options, &outer, None, sink);
    Object::parse(&json).iter().for_each(|object| walker.search_in(object, None));
    if walker.records == 0 {
        sink(Piece::Record(fields));
    }
}
