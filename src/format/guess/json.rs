//! Deciding whether a file is JSON, how its records are laid out, and which paths in them might hold positions.
//!
//! The first byte is not enough. `[4, 4, 5]` on each line is a move list, and `{0, 1, 2},` is a row of a C array. So
//! a file is JSON only if it has keys or whole boards, or is a long list that does not end within the sample.
//!
//! Each path in the first records is a place if its values could be positions. In `{"game": {"played": "4455667"}}`
//! that is `game.played`. One more place stands for all `board` keys at any depth.

use super::place::{Content, Naming, Place};
use super::split_sample::MAX_RECORDS;
use crate::format::container::json::context::players_in;
use crate::format::container::json::paths::{MAX_PATHS, PathSample, leads_to, paths_in};
use crate::format::container::json::scanner::{JsonScanner, ScannedValue};
use crate::format::container::json::splitter::{
    Json, JsonEvent, JsonRecords, Shape, object_in_line,
};
use crate::format::container::json::value::{JsonValue, Object, holds_boards, is_whole_board};
use crate::format::container::splitter::Container;
use crate::format::encoding::row::SMALLEST_SURE_SIDE;
use crate::format::options::{Context, Options};
use crate::format::state::Nesting;
use crate::format::text::lines::{SAMPLE_BYTES, Sample};
use crate::format::text::window::{Text, TextPosition};
use crate::format::text::words::has_usual_cells;
use crate::record::{Format, limits};

/// An object that ends within this many bytes is one record. A longer one is opened.
const WHOLE_OBJECT_BYTES: usize = 4 << 20;

/// How many lists or lines are tested for JSON, since the first may be damaged, or an empty list.
const MAX_VALUES_TESTED: usize = 3;

/// A list of numbers that is cut short needs more commas than this to be JSON. With fewer, it is more likely a grid's
/// row or a game that has lost its bracket.
const MAX_COMMAS_IN_ROW: usize = 30;

/// How many lines are looked through for a JSON object in mid-line.
const MAX_LOG_LINES: usize = 64;

/// The rules and the players' names that an opened object states outside its records.
#[derive(Clone, Default)]
pub struct OuterMembers {
    pub context: Context,
    pub players: Option<[String; 2]>,
}

/// The layout of the file, or `None` if it is not JSON. It consumes no text.
pub fn shape_of(text: &mut Text<'_>, options: &Options) -> Option<(Shape, OuterMembers)> {
    let sample = Sample::of(text, SAMPLE_BYTES);
    if !options.allows(Format::Json) || options.record_pattern().is_some() {
        return None;
    } else if !is_json(sample.bytes, options) && !is_titled_json(sample) {
        if options.format != Some(Format::Json) {
            return None;
        }
        // With `--format json` the file is read as JSON anyway, and as a log if its objects start in mid-line.
        let is_log = sample
            .lines()
            .take(MAX_LOG_LINES)
            .any(|line| line.text.find("{\"").is_some_and(|start| start > 0));
        if is_log {
            return Some((Shape::InLines, OuterMembers::default()));
        }
    }
    let (first, start) = first_value(sample);
    let (bytes, is_whole) =
        (&sample.bytes[(start - sample.start.offset) as usize..], sample.is_whole);
    let is_long_list = first == Some(b'[') && is_long_list(bytes, options);
    Some(match first {
        _ if has_value_per_line(bytes) => (Shape::Lines, OuterMembers::default()),
        _ if is_long_list => (Shape::Opened(start), OuterMembers::default()),
        Some(b'{') if !is_whole && is_long_object(text) => (
            Shape::Opened(start),
            outer_members(Sample::of(text, limits::JSON_RECORD_BYTES), options),
        ),
        _ => (Shape::Values, OuterMembers::default()),
    })
}

/// The first byte of the first value, below any comments and titles, and its offset.
fn first_value(sample: Sample<'_>) -> (Option<u8>, u64) {
    let mut text = sample.text();
    (JsonScanner::new(&mut text).peek_below_titles(), text.position().offset)
}

/// Whether the sample is titles and then nothing but one value with keys, or one on each line.
fn is_titled_json(sample: Sample<'_>) -> bool {
    if memchr::memchr(b'{', sample.bytes).is_none() {
        return false;
    }
    let (titles, rest) =
        sample.bytes.split_at((first_value(sample).1 - sample.start.offset) as usize);
    if String::from_utf8_lossy(titles).lines().filter(|line| has_usual_cells(line)).count()
        >= SMALLEST_SURE_SIDE
    {
        return false;
    }
    let mut text = Text::part(rest, TextPosition::START, sample.is_whole);
    let mut scanner = JsonScanner::new(&mut text);
    if !starts_with_key(rest) {
        return starts_with_damaged_line(rest);
    }
    !scanner.next(&mut ScannedValue::default())
        || scanner.peek_value().is_none_or(|next| next == b'{')
}

/// Whether `text` is JSON Lines whose first line has lost its start.
fn starts_with_damaged_line(text: &[u8]) -> bool {
    text.split(|byte| *byte == b'\n').skip(1).take(4).any(|line| line.starts_with(b"{\""))
        && has_value_per_line(text)
}

/// Whether `text` starts with an object's key, or with a list of such objects.
fn starts_with_key(text: &[u8]) -> bool {
    let mut marks =
        text.iter().filter(|byte| !byte.is_ascii_whitespace()).skip_while(|byte| **byte == b'[');
    marks.next() == Some(&b'{')
        && matches!(marks.next(), Some(b'"' | b'\''))
        && marks.take(64).any(|byte| *byte == b':')
}

/// Whether a file that begins with `start` is JSON, rather than a grid or moves in brackets.
fn is_json(start: &[u8], options: &Options) -> bool {
    let text = &mut Text::whole(start);
    let mut scanner = JsonScanner::new(text);
    match scanner.peek_value() {
        // Braces also hold the rows of a C array.
        Some(b'{') => scanner
            .take()
            .and(scanner.peek_value())
            .is_none_or(|next| matches!(next, b'"' | b'}') || start.contains(&b':')),
        // A file that opens as JSON stays JSON, however it is damaged further on.
        Some(b'[') if starts_with_key(scanner.text.at_hand()) => true,
        Some(b'[') => {
            scanner.one_value_per_line = has_value_per_line(start);
            let (mut value, size) = (ScannedValue::default(), options.assumed_size());
            (0..MAX_VALUES_TESTED).any(|index| {
                match scanner.next(&mut value).then(|| JsonValue::parse(&value.json)) {
                    Some(Ok(value)) => is_whole_board(value, size) || holds_boards(value, size),
                    Some(Err(error)) => {
                        let is_list_of_many = || {
                            value.json[1..].trim_start().starts_with(['[', '{', '"'])
                                || value.json.matches(',').count() > MAX_COMMAS_IN_ROW
                        };
                        index == 0
                            && !scanner.one_value_per_line
                            && error.is_eof()
                            && is_list_of_many()
                    }
                    // The scanner has met a limit, such as that on nesting, which the JSON reader should report.
                    None => scanner.text.failure().is_some(),
                }
            })
        }
        _ => false,
    }
}

/// Whether the object that `text` starts with is too long to read whole. A Kaggle episode gets a higher limit, since
/// its boards are checked against the steps around them, which needs the whole episode.
fn is_long_object(text: &mut Text<'_>) -> bool {
    let start = text.peek(SAMPLE_BYTES);
    let is_episode = ["\"steps\"", "\"observation\""]
        .iter()
        .all(|key| memchr::memmem::find(start, key.as_bytes()).is_some());
    !ends_in(Sample::of(
        text,
        if is_episode { limits::JSON_RECORD_BYTES } else { WHOLE_OBJECT_BYTES },
    ))
}

/// Whether the first value ends within the sample, or the file does.
fn ends_in(sample: Sample<'_>) -> bool {
    let mut text = sample.text();
    let mut scanner = JsonScanner::new(&mut text);
    scanner.peek_below_titles().is_some() && scanner.next(&mut ScannedValue::default())
}

/// Reads the rules and the players' names from the object that `sample` starts with, skipping its lists. They may
/// come after the records, so they are looked for in advance.
fn outer_members(sample: Sample<'_>, options: &Options) -> OuterMembers {
    let text = &mut sample.text();
    let mut scanner = JsonScanner::new(text);
    let (mut outer, mut value) = (OuterMembers::default(), ScannedValue::default());
    scanner.peek_below_titles().and_then(|_| scanner.take());
    while let Some(key) = scanner.key() {
        match scanner.peek_value() {
            Some(b'[') => {
                scanner.take();
                while scanner.peek_value().is_some_and(|byte| byte != b']')
                    && scanner.next(&mut value)
                {}
                scanner.take();
            }
            // A long inner object will be opened too, so its members count as outer ones.
            Some(b'{') if !ends_in(Sample::of(scanner.text, SAMPLE_BYTES)) => drop(scanner.take()),
            _ if scanner.next(&mut value) => {
                value.put_under(key);
                if let Ok(member) = Object::parse(&value.json) {
                    outer.context = outer.context.with(&member, options);
                    outer.players =
                        players_in(&member).map(|names| names.map(String::from)).or(outer.players);
                }
            }
            _ => break,
        }
        while scanner.peek_value() == Some(b'}') {
            scanner.take();
        }
    }
    outer
}

/// Whether the file has a whole value on each line, going by the first lines, one of which may be damaged.
fn has_value_per_line(start: &[u8]) -> bool {
    let is_whole = |line: &[u8]| {
        let text = &mut Text::whole(line);
        let mut scanner = JsonScanner::new(text);
        matches!(line.trim_ascii_end(), [b'{', .., b'}'] | [b'[', .., b']'])
            && takes_whole_value(&mut scanner)
            && scanner.peek_value().is_none()
    };
    // Blank lines, comments and Markdown's code fences do not count.
    let lines = start
        .split(|byte| matches!(byte, b'\n' | b'\r'))
        .filter(|line| !matches!(line.trim_ascii(), [] | [b'/' | b'#' | b'`', ..]));
    match lines.take(MAX_VALUES_TESTED).collect::<Vec<_>>()[..] {
        [first, ..] if is_whole(first) => true,
        // The first line may be a title or damaged. If it opens a list, the next lines are items of that one value.
        [first, second, ref third @ ..] => {
            !first.trim_ascii_end().ends_with(b"[")
                && is_whole(second)
                && third.iter().all(|line| is_whole(line))
        }
        _ => false,
    }
}

/// Whether the file is one list of boards that does not end within `start`, and so is read item by item.
fn is_long_list(start: &[u8], options: &Options) -> bool {
    if takes_whole_value(&mut JsonScanner::new(&mut Text::whole(start))) {
        return false;
    }
    let text = &mut Text::whole(start);
    let (mut scanner, mut value) = (JsonScanner::new(text), ScannedValue::default());
    scanner.peek_value().and_then(|_| scanner.take());
    scanner.peek_value() == Some(b'{')
        || (scanner.next(&mut value)
            && JsonValue::parse(&value.json)
                .is_ok_and(|item| is_whole_board(item, options.assumed_size())))
}

/// Consumes the next value, and returns whether it is complete and valid.
fn takes_whole_value(scanner: &mut JsonScanner<'_, '_>) -> bool {
    let mut value = ScannedValue::default();
    scanner.next(&mut value) && JsonValue::parse(&value.json).is_ok()
}

/// What the first records of a JSON file show.
pub struct JsonSample {
    json: Json,
    /// The rules that the file states outside its records.
    context: Context,
    paths: Vec<PathSample>,
    has_records: bool,
    /// The records with their long lists cut short, if they are too long to be parsed again for each place.
    shortened: Option<String>,
}

impl JsonSample {
    /// Parses the first records of `sample`. `shape` and `outer` come from [`shape_of`].
    pub fn of(shape: Shape, outer: OuterMembers, sample: Sample<'_>, options: &Options) -> Self {
        // A field that the caller has named may be in only a few records.
        let most = if options.names_fields() { usize::MAX } else { MAX_RECORDS };
        let (mut records, item_prefix) = match shape {
            Shape::InLines => (
                sample.lines().filter_map(|line| object_in_line(&line)).take(most).collect(),
                Vec::new(),
            ),
            _ => first_records(shape, sample, most, options),
        };
        let is_long = !options.names_fields()
            && matches!(shape, Shape::Values | Shape::Lines)
            && records.iter().any(|json| json.len() > 4 * SAMPLE_BYTES);
        let shortened = is_long.then(|| {
            records = records
                .iter()
                .filter_map(|json| Some(shorten(JsonValue::parse(json).ok()?).replace('\n', " ")))
                .collect();
            records.join("\n") + "\n"
        });
        // The members of an opened object are records of their own, but only together show whether their keys are data.
        if matches!(shape, Shape::Opened(_)) && item_prefix.is_empty() && !records.is_empty() {
            records = vec![format!(
                "{{{}}}",
                records
                    .iter()
                    .filter(|member| Object::parse(member).is_ok())
                    .map(|member| &member[1..member.len() - 1])
                    .collect::<Vec<_>>()
                    .join(",")
            )];
        }
        let values: Vec<_> =
            records.iter().filter_map(|json| JsonValue::parse(json).ok()).collect();
        let paths = paths_in(&values, options.assumed_size());
        let names = paths.iter().map(|path| path.name.clone()).collect();
        let json = Json {
            shape,
            finds_board_keys: false,
            expects_boards: false,
            is_episode: false,
            paths: names,
            players: outer.players,
            item_prefix,
        };
        Self { json, context: outer.context, paths, has_records: !records.is_empty(), shortened }
    }

    pub fn has_records(&self) -> bool {
        self.has_records
    }

    /// The sample to try the places on: the shortened records if there are any, or else the file's own `sample`.
    pub fn sample<'a>(&'a self, sample: Sample<'a>) -> Sample<'a> {
        self.shortened.as_ref().map_or(sample, |text| Sample { bytes: text.as_bytes(), ..sample })
    }

    pub fn container(&self) -> Container {
        Container::Json(self.json.clone())
    }

    /// The place that stands for every `board` key at any depth, and for the boards in Kaggle episodes and bare
    /// lists.
    pub fn board_key_place(&self) -> Place {
        let container = Container::Json(Json { finds_board_keys: true, ..self.json.clone() });
        Place {
            context: self.context,
            naming: Some(Naming::SureBoard),
            ..Place::new(&container, "board", Content::BOARDS)
        }
    }

    /// A place for each path whose values could be positions.
    pub fn places(&self) -> Vec<Place> {
        self.paths
            .iter()
            .map(|path| self.place(&path.name))
            .filter(|place| !place.contents.is_empty())
            .collect()
    }

    /// The place for the path that the caller calls `name`, or `None` if the records lack it.
    pub fn named_place(&self, name: &str) -> Option<Place> {
        self.json.find(name).map(|name| self.place(name))
    }

    fn place(&self, name: &str) -> Place {
        let path = self
            .paths
            .iter()
            .find(|path| path.name.eq_ignore_ascii_case(name))
            .or_else(|| self.paths.iter().find(|path| leads_to(name, &path.name)));
        let contents =
            Content::possible_for(path.iter().flat_map(|path| &path.examples).map(String::as_str));
        Place { context: self.context, ..Place::new(&self.container(), name, contents) }
    }
}

/// The text of `value`, with each long list cut down to the items that start in its first `SAMPLE_BYTES`.
fn shorten(value: JsonValue<'_>) -> String {
    if value.text().len() <= SAMPLE_BYTES {
        return value.text().to_owned();
    } else if let Some(object) = value.object() {
        let member = |(key, value)| format!("{}:{}", serde_json::Value::from(key), shorten(value));
        return format!(
            "{{{}}}",
            object.members().take(MAX_PATHS).map(member).collect::<Vec<_>>().join(",")
        );
    }
    let Some(items) = value.items() else { return value.text().to_owned() };
    let start = value.text().as_ptr().addr();
    let first_items =
        items.into_iter().take_while(|item| item.text().as_ptr().addr() - start < SAMPLE_BYTES);
    format!("[{}]", first_items.map(shorten).collect::<Vec<_>>().join(","))
}

/// The text of the first `most` records. If they are the items of a long list, it also returns the bytes that an item
/// starts with, such as `{"id"`.
fn first_records(
    shape: Shape,
    sample: Sample<'_>,
    most: usize,
    options: &Options,
) -> (Vec<String>, Vec<u8>) {
    let (mut text, mut nesting, mut value) =
        (sample.text(), Nesting::default(), ScannedValue::default());
    let scanner =
        JsonScanner { one_value_per_line: shape == Shape::Lines, ..JsonScanner::new(&mut text) };
    let mut records =
        JsonRecords { shape, scanner, nesting: &mut nesting, size: options.assumed_size() };
    let (mut found, mut item_prefix) = (Vec::new(), Vec::new());
    while found.len() < most {
        if records.nesting.is_in_list
            && item_prefix.is_empty()
            && records.scanner.peek_value().is_some()
        {
            let item = records.scanner.text.peek(64);
            let colon =
                item.iter().position(|byte| *byte == b':').filter(|_| item.starts_with(b"{"));
            let brackets = item
                .iter()
                .take_while(|byte| b"[{\"".contains(byte) || byte.is_ascii_whitespace())
                .count();
            item_prefix = item[..colon.unwrap_or(brackets)].to_vec();
            // Any prefix will let a damaged item end at the next object.
            records.scanner.item_prefix = b"{";
        }
        match records.step(&mut value) {
            Some(JsonEvent::Record | JsonEvent::Member) => found.push(value.json.clone()),
            Some(JsonEvent::Bracket) => {}
            None => break,
        }
    }
    (found, item_prefix)
}
