//! The first records of a JSON file, and the places in them that might hold positions.

use super::json_shape::Outer;
use super::names::Naming;
use super::pieces::MOST_RECORDS;
use super::place::{Content, Place};
use crate::format::container::json::paths::{MOST_PATHS, PathSample, paths_in};
use crate::format::container::json::records::{JsonEvent, Records};
use crate::format::container::json::scanner::{JsonScanner, ScannedValue};
use crate::format::container::json::value::JsonValue;
use crate::format::container::json::{Json, Nesting, Shape, object_in_line};
use crate::format::container::piece::Context;
use crate::format::container::splitter::Container;
use crate::format::options::Options;
use crate::format::text::sample::{SAMPLE_BYTES, Sample};

pub struct JsonSample {
    json: Json,
    context: Context,
    paths: Vec<PathSample>,
    has_records: bool,
    /// The records with their long lists cut short, if they are too long to be split for each place.
    shortened: Option<String>,
}

impl JsonSample {
    pub fn of(shape: Shape, outer: Outer, sample: Sample<'_>, options: &Options) -> Self {
        // A field that the caller has named may be in only a few records.
        let most = if options.names_fields() { usize::MAX } else { MOST_RECORDS };
        let (mut records, opening) = match shape {
            Shape::InLines => (
                sample.lines().filter_map(|line| object_in_line(&line.text)).take(most).collect(),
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
            opening,
        };
        Self { json, context: outer.context, paths, has_records: !records.is_empty(), shortened }
    }

    pub fn has_records(&self) -> bool {
        self.has_records
    }

    /// What to try the places on, in place of the file's own `sample`.
    pub fn sample<'a>(&'a self, sample: Sample<'a>) -> Sample<'a> {
        self.shortened.as_ref().map_or(sample, |text| Sample { bytes: text.as_bytes(), ..sample })
    }

    pub fn container(&self) -> Container {
        Container::Json(self.json.clone())
    }

    /// Every `board` key at any depth, and the boards in episodes and bare lists.
    pub fn board_key_place(&self) -> Place {
        let container = Container::Json(Json { finds_board_keys: true, ..self.json.clone() });
        Place {
            context: self.context,
            naming: Some(Naming::SureBoard),
            ..Place::new(&container, "board", Content::BOARDS)
        }
    }

    pub fn places(&self) -> Vec<Place> {
        self.paths
            .iter()
            .map(|path| self.place(&path.name))
            .filter(|place| !place.contents.is_empty())
            .collect()
    }

    pub fn named_place(&self, name: &str) -> Option<Place> {
        self.json.find(name).map(|name| self.place(name))
    }

    fn place(&self, name: &str) -> Place {
        let path = self.paths.iter().find(|path| path.name.eq_ignore_ascii_case(name));
        let contents =
            Content::suiting(path.iter().flat_map(|path| &path.examples).map(String::as_str));
        Place { context: self.context, ..Place::new(&self.container(), name, contents) }
    }
}

/// `value` with only so many items of each list as fill a sample.
fn shorten(value: JsonValue<'_>) -> String {
    if value.text().len() <= SAMPLE_BYTES {
        return value.text().to_owned();
    } else if let Some(object) = value.object() {
        let member = |(key, value)| format!("{}:{}", serde_json::Value::from(key), shorten(value));
        return format!(
            "{{{}}}",
            object.members().take(MOST_PATHS).map(member).collect::<Vec<_>>().join(",")
        );
    }
    let Some(items) = value.items() else { return value.text().to_owned() };
    let start = value.text().as_ptr().addr();
    let first_items =
        items.into_iter().take_while(|item| item.text().as_ptr().addr() - start < SAMPLE_BYTES);
    format!("[{}]", first_items.map(shorten).collect::<Vec<_>>().join(","))
}

/// Also gives how a record in a list begins, up to its first value.
fn first_records(
    shape: Shape,
    sample: Sample<'_>,
    most: usize,
    options: &Options,
) -> (Vec<String>, Vec<u8>) {
    let (mut text, mut nesting, mut value) =
        (sample.text(), Nesting::default(), ScannedValue::default());
    let scanner = JsonScanner { text: &mut text, is_line_each: shape == Shape::Lines };
    let mut records =
        Records { shape, scanner, nesting: &mut nesting, size: options.assumed_size() };
    let (mut found, mut opening) = (Vec::new(), Vec::new());
    while found.len() < most {
        if records.nesting.is_in_list
            && opening.is_empty()
            && records.scanner.peek_value().is_some()
        {
            let item = records.scanner.text.peek(64);
            let colon =
                item.iter().position(|byte| *byte == b':').filter(|_| item.starts_with(b"{"));
            let brackets = item
                .iter()
                .take_while(|byte| b"[{\"".contains(byte) || byte.is_ascii_whitespace())
                .count();
            opening = item[..colon.unwrap_or(brackets)].to_vec();
        }
        match records.step(&mut value) {
            Some(JsonEvent::Record | JsonEvent::Member) => found.push(value.json.clone()),
            Some(JsonEvent::Bracket) => {}
            None => break,
        }
    }
    (found, opening)
}
