//! The JSON container: what is known about a JSON file ([`Json`]), and the loop that splits it ([`JsonSplitter`]).
//!
//! For each value that `scanner` cuts out, `walk` finds the positions in it. There are two ways to find them. One
//! follows the path of the *main* field, which is the field that holds the position, such as `games.moves`. The other
//! searches for `board` keys at any depth.
//!
//! A value that is too long to hold in memory is *opened*, which means that its items are read one at a time.

use std::borrow::Cow;

use super::context::states_rules;
use super::paths::leads_to;
use super::scanner::{JsonScanner, ScannedValue, strict};
use super::value::{JsonValue, Object, first_key, is_index, is_whole_board};
use super::walk::{BOARD_KEYS, JsonWalker};
use crate::board::{Size, USUAL_CONNECT};
use crate::format::container::fields::{EventSink, Fields, Request, SplitEvent};
use crate::format::options::{Context, Options};
use crate::format::state::Nesting;
use crate::format::text::lines::{SAMPLE_BYTES, TextLine};
use crate::format::text::window::Text;
use crate::format::text::words::comment;
use crate::record::{Fault, Role, limits};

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
    /// opened value the records are the items, so the keys that lead to them are dropped: `games.*.moves` becomes `moves`.
    /// An index keeps the dot before it, since a bare number counts from 1.
    pub fn find<'a>(&self, name: &'a str) -> Option<&'a str> {
        let dots = name
            .match_indices('.')
            .map(|(dot, _)| dot)
            .take_while(|dot| !name[..*dot].rsplit('.').any(is_index));
        let tails = dots
            .map(|dot| {
                if is_index(first_key(&name[dot + 1..]).0) {
                    &name[dot..]
                } else {
                    &name[dot + 1..]
                }
            })
            .chain([""]);
        let is_opened = matches!(self.shape, Shape::Opened(_));
        let mut names = [name].into_iter().chain(tails.filter(|_| is_opened));
        names.find(|name| {
            (self.item_prefix.is_empty() || !name.starts_with('*'))
                && self.paths.iter().any(|path| leads_to(name, path))
        })
    }

    /// The paths that nothing reads: they do not state the rules, and lie neither at nor below a `used` name.
    pub fn unused_paths(&self, used: &[&String]) -> Vec<String> {
        let is_used = |path: &String| {
            let (padded, last_key) =
                (format!(".{}.", path.to_lowercase()), path.rsplit('.').next().unwrap_or_default());
            let is_below = |name: &str| {
                padded.contains(&format!(".{}.", name.to_lowercase())) || leads_to(name, path)
            };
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
        let item_prefix = if nesting.is_in_list { &self.json.item_prefix[..] } else { &[] };
        let mut scanner =
            JsonScanner { text, one_value_per_line: shape == Shape::Lines, item_prefix };
        if shape == Shape::InLines
            || scanner.is_at_comment()
            || (*nesting == Nesting::default() && scanner.is_at_title())
        {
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
            JsonEvent::Member if self.changes_rules(json) => {
                sink(SplitEvent::Damaged(Fault::LateRules.of_file_at(*line), None))
            }
            JsonEvent::Record | JsonEvent::Member => {}
        }
        match self.walk(json, Some(json), is_item, sink) {
            Ok(_) => {}
            // Reading can go on after a broken value only at the next line of JSON Lines or the next item of a list.
            // Otherwise what follows may be the inside of the broken value, so the file ends here.
            Err(error)
                if shape != Shape::Lines
                    && (!is_item || (error.is_eof() && text.peek(1).is_empty())) =>
            {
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

    /// Splits the line just read, which is a comment, a title or a line of a log that may have an object in it.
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

/// How the records of a JSON file are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each line is a record, even if it is damaged. This is JSON Lines.
    Lines,
    /// Each top-level value is a record.
    Values,
    /// The value at this offset in the file is too long to read whole, and is opened.
    Opened(u64),
    /// The file is a log in which some lines have an object, as in `12:00 INFO {"board": ...}`.
    InLines,
}

/// What [`JsonRecords::step`] has read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonEvent {
    /// A list or an object was opened or closed.
    Bracket,
    /// A top-level value, or an item of an open list.
    Record,
    /// A member of an open object, wrapped as `{"key": value}`.
    Member,
}

pub struct JsonRecords<'a, 't> {
    pub shape: Shape,
    pub scanner: JsonScanner<'a, 't>,
    pub nesting: &'a mut Nesting,
    /// The size of a board that is a flat list.
    pub size: Size,
}

impl JsonRecords<'_, '_> {
    /// Reads the next bracket, record or member, and puts the last two in `value`. `None` at the end or on a failure.
    pub fn step(&mut self, value: &mut ScannedValue) -> Option<JsonEvent> {
        let is_at_top = *self.nesting == Nesting::default();
        let Some(byte) =
            (if is_at_top { self.scanner.peek_below_titles() } else { self.scanner.peek_value() })
        else {
            return if is_at_top {
                None
            } else {
                self.fail("the file ends inside a list or an object")
            };
        };
        let is_to_open = self.shape == Shape::Opened(self.scanner.text.position().offset);
        match byte {
            b']' if self.nesting.is_in_list => self.nesting.is_in_list = false,
            _ if self.nesting.is_in_list => {
                return self.scanner.next(value).then_some(JsonEvent::Record);
            }
            b'}' if self.nesting.open_objects > 0 => self.nesting.open_objects -= 1,
            _ if self.nesting.open_objects > 0 => return self.member(value),
            b'[' if is_to_open => self.nesting.is_in_list = true,
            b'{' if is_to_open => self.nesting.open_objects = 1,
            _ => return self.scanner.next(value).then_some(JsonEvent::Record),
        }
        self.scanner.take().map(|_| JsonEvent::Bracket)
    }

    /// Ends the text with an error, unless it has only been cut off. Always returns `None`.
    fn fail(&mut self, cause: &str) -> Option<JsonEvent> {
        let text = &mut *self.scanner.text;
        if !text.is_cut_off() {
            text.fail(Fault::InvalidJson(cause.to_owned()).of_file_at(text.position().line));
        }
        None
    }

    /// Takes a member of an open object, or opens it if it is a long list of records or wraps one.
    fn member(&mut self, value: &mut ScannedValue) -> Option<JsonEvent> {
        let key = self.scanner.key();
        let (Some(key), Some(byte)) = (key, self.scanner.peek_value()) else {
            return self.fail("expected a key and a value");
        };
        if self.nesting.open_objects < limits::JSON_DEPTH
            && should_open(self.scanner.text.peek(SAMPLE_BYTES), &key, self.size)
        {
            self.nesting.is_in_list = byte == b'[';
            self.nesting.open_objects += usize::from(byte == b'{');
            return self.scanner.take().map(|_| JsonEvent::Bracket);
        }
        if !self.scanner.next(value) {
            return None;
        }
        value.put_under(key);
        Some(JsonEvent::Member)
    }
}

/// Whether to open the member with this `key`, whose value starts `text`. It is opened if it does not end within
/// `text`, and is an object or a list of records.
fn should_open(text: &[u8], key: &str, size: Size) -> bool {
    let mut value = ScannedValue::default();
    // Whether the first value in `bytes` is a whole board. `None` if that value is cut off or invalid.
    let mut next_in = |bytes: &[u8]| {
        let is_scanned = JsonScanner::new(&mut Text::whole(bytes)).next(&mut value);
        JsonValue::parse(&value.json)
            .ok()
            .filter(|_| is_scanned)
            .map(|value| is_whole_board(value, size))
    };
    let is_boards = BOARD_KEYS.iter().any(|name| name.eq_ignore_ascii_case(key));
    match text {
        _ if next_in(text).is_some() => false,
        [b'{', ..] => true,
        [b'[', items @ ..] if is_boards => next_in(items) == Some(true),
        [b'[', items @ ..] => {
            items.trim_ascii_start().starts_with(b"{") || next_in(items) == Some(true)
        }
        _ => false,
    }
}
