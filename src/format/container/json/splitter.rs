//! The JSON container: what is known about a JSON file ([`Json`]), and the loop that splits it ([`JsonSplitter`]).
//!
//! For each value that `records` yields, `walk` finds the positions in it. There are two ways to find them. One
//! follows the path of the *main* field, which is the field that holds the position, such as `games.moves`. The other
//! searches for `board` keys at any depth.
//!
//! A value that is too long to hold in memory is *opened*, which means that its items are read one at a time.

use std::borrow::Cow;

use super::context::states_rules;
use super::records::{JsonEvent, JsonRecords, Nesting, Shape};
use super::scanner::{JsonScanner, ScannedValue, strict};
use super::value::{JsonValue, Object};
use super::walk::JsonWalker;
use crate::board::USUAL_CONNECT;
use crate::format::container::fields::{Context, EventSink, Fields, Request, SplitEvent};
use crate::format::options::Options;
use crate::format::text::comments::{comment, has_word};
use crate::format::text::lines::TextLine;
use crate::format::text::window::Text;
use crate::record::{Fault, Role};

/// What the start of a JSON file showed about it.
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
    /// The players' names, if an opened object gives them outside its records.
    pub players: Option<[String; 2]>,
    /// The bytes that each item of an opened list starts with, such as `{"id"`. A thread that starts in the middle of
    /// the list looks for them.
    pub item_prefix: Vec<u8>,
}

impl Json {
    /// The path by which to request the field that the caller calls `name`, or `None` if the records lack it. In an
    /// opened object the records are the items, so the keys that lead to them are dropped: `games.moves` becomes
    /// `moves`.
    pub fn find<'a>(&self, name: &'a str) -> Option<&'a str> {
        let is_below = |inner: &str, outer: &str| {
            inner.get(..outer.len()).is_some_and(|start| start.eq_ignore_ascii_case(outer))
                && matches!(inner.as_bytes().get(outer.len()), None | Some(b'.'))
        };
        // A path that ends in a number, such as `turn.2`, picks an item of a list. `paths` has only the list.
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

    /// The paths that nothing reads: they do not state the rules, and lie neither at nor below a `used` name.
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

    /// Guesses the offset in `text` at which an item of the opened list starts.
    pub fn find_item_start(&self, text: &[u8]) -> Option<usize> {
        let follows_comma = |start: &usize| text[..*start].trim_ascii_end().ends_with(b",");
        memchr::memmem::find_iter(text, &self.item_prefix).find(follows_comma)
    }
}

pub struct JsonSplitter<'a> {
    json: &'a Json,
    request: &'a Request,
    options: &'a Options,
    /// The fields that each record starts with, before its own are added.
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

    /// Splits the next value or line, and passes what it finds to `sink`. Returns `false` at the end of the text.
    pub fn next(
        &mut self,
        text: &mut Text<'_>,
        nesting: &mut Nesting,
        sink: EventSink<'_>,
    ) -> bool {
        let shape = self.json.shape;
        let mut scanner = JsonScanner { text, one_value_per_line: shape == Shape::Lines };
        if shape == Shape::InLines || scanner.is_at_comment() {
            let is_read = self.line.read(scanner.text);
            if is_read {
                self.split_line(sink);
            }
            return is_read;
        }
        let mut records =
            JsonRecords { shape, scanner, nesting, size: self.options.assumed_size() };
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
                sink(SplitEvent::Other(*line, json));
                return true;
            }
            JsonEvent::Member if self.changes_rules(json) => {
                sink(SplitEvent::Damaged(Fault::LateRules.of_file_at(*line), None))
            }
            JsonEvent::Record | JsonEvent::Member => {}
        }
        match self.walk(json, Some(json), is_item, sink) {
            Ok(_) => {}
            // Reading can go on after a broken value only at the next line of JSON Lines or the next item of a list.
            // Otherwise what follows may be the inside of the broken value, so the file ends here.
            Err(error) if shape != Shape::Lines && (!is_item || error.is_eof()) => {
                text.fail(self.value.syntax_error(&error))
            }
            Err(error) => sink(SplitEvent::Damaged(self.value.syntax_error(&error), None)),
        }
        let needs_board =
            step == JsonEvent::Record && self.json.expects_boards && !text.is_cut_off();
        sink(SplitEvent::EndOfValue { line: *line, needs_board });
        true
    }

    pub fn last_text(&self) -> &str {
        &self.value.json
    }

    /// Splits the line just read, which is a comment or a line of a log that may have an object in it.
    fn split_line(&mut self, sink: EventSink<'_>) {
        let (line, text) = (self.line.number(), self.line.text.as_str());
        self.outer.line = line;
        let value = object_in_line(&self.line).map(|json| ScannedValue { line, json });
        match value.map(|value| (self.walk(&value.json, None, false, sink), value)) {
            Some((Err(error), value)) => {
                sink(SplitEvent::Damaged(value.syntax_error(&error), None))
            }
            Some((Ok(1..), _)) => {}
            _ => sink(SplitEvent::Other(line, text)),
        }
    }

    /// Passes the records in `json` to `sink`, and returns how many there were. `source` is `json` again if its line
    /// breaks are the file's. `is_item` says that it is an item of an opened list, where a board may be a bare
    /// string.
    fn walk(
        &self,
        json: &str,
        source: Option<&str>,
        is_item: bool,
        sink: EventSink<'_>,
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

    /// Whether `member`, of an opened object, states other rules than those that the file's boards are read by.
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

/// The object in a log line such as `INFO {"board": ...}`, as strict JSON unless it is damaged. `None` if the line
/// has no object or is a comment.
pub fn object_in_line(line: &TextLine) -> Option<String> {
    let object_in = |text: &str| {
        strict(&text[["{\"", "{'"].iter().filter_map(|start| text.find(start)).min()?..])
    };
    object_in(line.written())
        .or_else(|| object_in(&line.text))
        .filter(|_| comment(&line.text).is_none())
}

/// Looks for boards in the JSON object that the board field of `fields` holds. If it has none, the record is passed
/// on unchanged.
#[cold]
pub fn split_embedded(
    fields: &Fields<'_>,
    request: &Request,
    options: &Options,
    sink: EventSink<'_>,
) {
    let json = fields.value(Role::Board).and_then(strict).unwrap_or_default();
    let outer = Fields { maybe_title: None, is_embedded: true, ..fields.clone() };
    let mut walker = JsonWalker::new(request, options, &outer, None, sink);
    Object::parse(&json).iter().for_each(|object| walker.search_in(object, None));
    if walker.records == 0 {
        sink(SplitEvent::Record(fields));
    }
}
