//! A view of JSON that is parsed one level at a time.
//!
//! A [`JsonValue`] is only a slice of the record's text, and its items or members are parsed when they are asked for.
//! So no tree is built, and the address of a value tells where in the file it is.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::record::Symbol;

/// Valid JSON: a slice of its record's text.
#[derive(Clone, Copy)]
pub struct JsonValue<'a>(&'a str);

impl<'de> Deserialize<'de> for JsonValue<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|raw| Self(raw.get()))
    }
}

impl<'a> JsonValue<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }

    pub fn text(self) -> &'a str {
        self.0
    }

    pub fn is_list(self) -> bool {
        self.text().starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.text().starts_with('{')
    }

    /// The items, or `None` if this is not a list.
    pub fn items(self) -> Option<Vec<Self>> {
        let inside = self.text().strip_prefix('[')?.strip_suffix(']')?;
        if inside
            .bytes()
            .fold(false, |is_nested, byte| is_nested | matches!(byte, b'[' | b'{' | b'"'))
        {
            return serde_json::from_str(self.text()).ok();
        }
        // In a valid list with no strings or nesting, every comma separates two items.
        let mut items = Vec::with_capacity(inside.len() / 2 + 1);
        let mut start = 0;
        for item in inside.as_bytes().split(|byte| *byte == b',') {
            items.push(Self(inside[start..start + item.len()].trim_ascii()));
            start += item.len() + 1;
        }
        items.retain(|item| !item.text().is_empty());
        Some(items)
    }

    pub fn object(self) -> Option<Object<'a>> {
        if self.is_object() { Object::parse(self.text()).ok() } else { None }
    }

    /// A list such as `[3, "X"]` as an object with the keys `1` and `2`, if `path` starts with such a key.
    /// A list of nothing but lists or objects is a list of records instead.
    pub fn tuple(self, path: &str) -> Option<Object<'a>> {
        let items = self.items().filter(|_| path.starts_with(|c: char| c.is_ascii_digit()))?;
        let is_tuple = items.iter().any(|item| !item.is_list() && !item.is_object());
        is_tuple
            .then(|| Object((1..).map(|key: usize| key.to_string().into()).zip(items).collect()))
    }

    pub fn string(self) -> Option<Cow<'a, str>> {
        let inside = self.text().strip_prefix('"')?.strip_suffix('"')?;
        if !inside.contains('\\') {
            return Some(inside.into());
        }
        serde_json::from_str(self.text()).ok().map(|JsonString(text)| text)
    }

    /// A string's content, or any other value as written.
    pub fn scalar(self) -> Cow<'a, str> {
        self.string().unwrap_or(Cow::Borrowed(self.text()))
    }

    pub fn symbol(self) -> Option<Symbol> {
        Symbol::parse(&self.scalar())
    }

    /// Whether the value could be one cell or one move.
    pub fn is_single(self) -> bool {
        self.symbol().is_some_and(|symbol| symbol.could_be_cell() || self.text().len() < 3)
    }

    /// Whether the value could be a row of a board: a list, or a string that is not just one cell.
    pub fn is_row(self) -> bool {
        // A string of spaces or digits, such as `"120"`, parses as one symbol but is several cells.
        let is_cell = |text: &str| {
            !text.starts_with("  ") && self.symbol().is_some_and(Symbol::could_be_cell)
        };
        self.is_list() || self.string().is_some_and(|text| !is_cell(&text))
    }

    pub fn number(self) -> Option<f64> {
        self.scalar().trim().parse().ok()
    }
}

#[derive(Deserialize)]
struct JsonString<'a>(#[serde(borrow)] Cow<'a, str>);

/// An object's members, in the order written.
pub struct Object<'a>(Vec<(Cow<'a, str>, JsonValue<'a>)>);

impl<'a> Object<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }

    /// The member with the first of `keys` that is there, in any letter case.
    /// Of two with the same key the last counts, as in Python and JavaScript.
    #[inline]
    pub fn get(&self, keys: &[&str]) -> Option<JsonValue<'a>> {
        keys.iter()
            .find_map(|wanted| self.0.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(wanted)))
            .map(|(_, value)| *value)
    }

    /// Follows the first key of `path`, and returns that member's value and the rest of the path. A key may have dots
    /// of its own, so the longest key that matches is taken.
    #[inline]
    pub fn step<'p>(&self, path: &'p str) -> Option<(JsonValue<'a>, &'p str)> {
        let steps = self.0.iter().filter_map(|(key, value)| {
            let (start, rest) = path.split_at_checked(key.len())?;
            let rest = if rest.is_empty() { rest } else { rest.strip_prefix('.')? };
            start.eq_ignore_ascii_case(key).then_some((*value, rest))
        });
        steps.rev().min_by_key(|(_, rest)| rest.len())
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, JsonValue<'a>)> {
        self.0.iter().map(|(key, value)| (&**key, *value))
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Members;

        impl<'de> Visitor<'de> for Members {
            type Value = Object<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut members = Vec::new();
                while let Some((JsonString(key), value)) = map.next_entry()? {
                    members.push((key, value));
                }
                Ok(Object(members))
            }
        }

        deserializer.deserialize_map(Members)
    }
}
