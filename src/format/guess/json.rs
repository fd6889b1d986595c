//! Listing the places in a JSON file that might hold positions, which are boards or lists of moves.
//!
//! The first records are parsed, and each path in them is a place if its values could be positions. In
//! `{"id": "a", "game": {"played": "4455667"}}` that is `game.played`. One more place stands for all `board` keys at
//! any depth. `search` then tries each place.

use super::json_shape::OuterMembers;
use super::names::Naming;
use super::place::{Content, Place};
use super::split_sample::MAX_RECORDS;
use crate::format::container::fields::Context;
use crate::format::container::json::paths::{MAX_PATHS, PathSample, paths_in};
use crate::format::container::json::records::{JsonEvent, JsonRecords};
use crate::format::container::json::scanner::{JsonScanner, ScannedValue};
use crate::format::container::json::value::JsonValue;
use crate::format::container::json::{Json, Nesting, Shape, object_in_line};
use crate::format::container::splitter::Container;
use crate::format::options::Options;
use crate::format::text::sample::{SAMPLE_BYTES, Sample};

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
    /// Parses the first records of `sample`. `shape` and `outer` come from `json_shape::guess`.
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
        let paths = paths_in(records.iter().filter_map(|json| JsonValue::parse(json).ok()));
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
        let path = self.paths.iter().find(|path| path.name.eq_ignore_ascii_case(name));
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
    let scanner = JsonScanner { text: &mut text, one_value_per_line: shape == Shape::Lines };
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
        }
        match records.step(&mut value) {
            Some(JsonEvent::Record | JsonEvent::Member) => found.push(value.json.clone()),
            Some(JsonEvent::Bracket) => {}
            None => break,
        }
    }
    (found, item_prefix)
}
