//! A view of JSON that is parsed one level at a time.
//!
//! A [`JsonValue`] is only a slice of the record's text, and its items or members are parsed when they are asked for.
//! So no tree is built, and the address of a value tells where in the file it is.
//!
//! A list of lists may be one board or several flat ones. That is decided by the nesting, the lengths and the expected
//! size of a board.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::board::Size;
use crate::format::container::fields::FieldShape;
use crate::record::{Emptiness, Symbol};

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

    /// The object to look for `path` in. For a list, that is its items under their indices, if `path` starts with one.
    /// With `is_column`, they count from 1, and a list of nothing but lists or objects is one of records instead.
    pub fn members_for(self, path: &str, is_column: bool) -> Option<Object<'a>> {
        if !self.is_list() || !is_index(first_key(path).0) {
            return self.object();
        }
        let items = self.items().filter(|items| {
            !is_column || items.iter().any(|item| !item.is_list() && !item.is_object())
        })?;
        Some(Object::of(
            (usize::from(is_column)..).map(|key| key.to_string().into()).zip(items).collect(),
        ))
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

/// The first key of `path`, and the rest.
pub fn first_key(path: &str) -> (&str, &str) {
    let path = path.trim_start_matches('.');
    path.split_once('.').unwrap_or((path, ""))
}

pub fn is_index(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_digit())
}

/// An object with more members than this gets an index, since each of its records may look something up in it.
const MAX_SEARCHED: usize = 32;

pub struct Object<'a> {
    /// In the order written.
    members: Vec<(Cow<'a, str>, JsonValue<'a>)>,
    /// For a large object, where each key is among them, in lower case.
    index: OnceCell<HashMap<String, usize>>,
}

impl<'a> Object<'a> {
    fn of(members: Vec<(Cow<'a, str>, JsonValue<'a>)>) -> Self {
        Self { members, index: OnceCell::new() }
    }

    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }

    /// The member with the first of `keys` that is there, in any letter case.
    /// Of two with the same key the last counts, as in Python and JavaScript.
    #[inline]
    pub fn get(&self, keys: &[&str]) -> Option<JsonValue<'a>> {
        if self.members.len() > MAX_SEARCHED {
            let index = self.index.get_or_init(|| {
                self.members().map(|(key, _)| key.to_ascii_lowercase()).zip(0..).collect()
            });
            return keys
                .iter()
                .find_map(|key| Some(self.members[*index.get(&key.to_ascii_lowercase())?].1));
        }
        keys.iter().find_map(|wanted| {
            Some(self.members.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(wanted))?.1)
        })
    }

    /// Follows the first key of `path`, and returns that member's value and the rest of the path. A key may have dots
    /// of its own, so the longest key that matches is taken.
    #[inline]
    pub fn step<'p>(&self, path: &'p str) -> Option<(JsonValue<'a>, &'p str)> {
        let path = path.trim_start_matches('.');
        let splits = path.rmatch_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
        [(path, "")]
            .into_iter()
            .chain(splits)
            .find_map(|(key, rest)| Some((self.get(&[key])?, rest)))
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, JsonValue<'a>)> {
        self.members.iter().map(|(key, value)| (&**key, *value))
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
                Ok(Object::of(members))
            }
        }

        deserializer.deserialize_map(Members)
    }
}

/// A board has three symbols, and a damaged one may have a fourth. A list with more is taken for a game's moves.
const MAX_CELL_VALUES: usize = 4;

/// Whether `list` holds several values of this `shape`, and so is not one value itself.
#[inline]
pub fn holds_several(list: JsonValue<'_>, shape: FieldShape) -> bool {
    match shape {
        _ if !list.is_list() => false,
        FieldShape::Cells(size) => holds_boards(list, size),
        FieldShape::Planes => {
            // One board's planes are three lists deep: plane, row and cell.
            let opening = list.text().bytes().filter(|byte| !byte.is_ascii_whitespace());
            opening.clone().take_while(|byte| *byte == b'[').count() > 3
                || opening.clone().find(|byte| *byte != b'[') == Some(b'{')
        }
        FieldShape::Flat => {
            // A list of numbers is one game, which need not be parsed to tell.
            let starts_with_number = list.text()[1..].starts_with(|c: char| c.is_ascii_digit());
            !starts_with_number
                && list
                    .items()
                    .is_some_and(|items| items.first().is_some_and(|first| !first.is_single()))
        }
        FieldShape::OneMove | FieldShape::OneCell(_) => true,
    }
}

/// Whether `list` is several boards, and not the rows or cells of one. `size` is that of a board written flat.
pub fn holds_boards(list: JsonValue<'_>, size: Size) -> bool {
    let Some(inside) = list.text().strip_prefix('[').map(str::trim_start) else { return false };
    // Most lists start with a number or a short row of them, and need not be parsed to tell. A row with fewer
    // bytes than a board has cells cannot be a flat board.
    let first_row = inside.strip_prefix('[').and_then(|rest| Some(rest.split_once(']')?.0));
    let is_short_row =
        first_row.is_some_and(|row| row.len() < size.cells() && !row.contains(['[', '{', '"']));
    if is_short_row || !inside.starts_with(['[', '{', '"']) {
        return false;
    }
    let items = list.items().unwrap_or_default();
    items
        .first()
        .is_some_and(|first| is_whole_board(*first, size) && !is_one_square_board(&items, size))
}

/// Whether an `item` of a list is a whole board or an object, and not just a row or a cell.
pub fn is_whole_board(item: JsonValue<'_>, size: Size) -> bool {
    if let Some(text) = item.string() {
        // The string has several rows, an object of its own, or all the cells.
        return text.trim().contains(['\n', '/'])
            || text.starts_with('{')
            || text.chars().count() == size.cells();
    }
    let Some(parts) = item.items() else { return item.is_object() };
    // A game of 42 moves is as long as a flat board, but has more different values.
    let kinds = || parts.iter().map(|part| part.text()).collect::<HashSet<_>>().len();
    (parts.len() == size.cells() && kinds() <= MAX_CELL_VALUES)
        || 2 * parts.iter().filter(|part| part.is_row() || part.is_object()).count() > parts.len()
        || boards_in_tuple(item, size).is_some()
}

/// The boards in `list`, if it is a few things of different kinds, such as a board and the move that was chosen there.
pub fn boards_in_tuple(list: JsonValue<'_>, size: Size) -> Option<Vec<JsonValue<'_>>> {
    const LONGEST_TUPLE: usize = 5;
    let inside = list.text().strip_prefix('[')?.strip_suffix(']')?.trim();
    let has_list_and_more =
        inside.contains('[') && !(inside.starts_with(['[', '{']) && inside.ends_with([']', '}']));
    let mut items =
        has_list_and_more.then(|| list.items())?.filter(|items| items.len() <= LONGEST_TUPLE)?;
    items.retain(|item| is_whole_board(*item, size));
    (!items.is_empty()).then_some(items)
}

/// Whether 42 `items` of 42 cells each are one 42x42 board, and not 42 flat boards of the usual `size`. They are if,
/// read as separate boards, most would be empty or have floating discs.
fn is_one_square_board(items: &[JsonValue<'_>], size: Size) -> bool {
    let is_empty_or_floating = |item: &&JsonValue<'_>| {
        let cells: Vec<_> = match item.string() {
            Some(text) => text.chars().map(Symbol::from_char).collect(),
            None => item.items().into_iter().flatten().filter_map(JsonValue::symbol).collect(),
        };
        let is_empty = |cell: &Symbol| cell.emptiness() >= Emptiness::Usual;
        let mut pairs = cells.iter().zip(cells.iter().skip(size.cols));
        cells.len() == size.cells()
            && (cells.iter().all(is_empty)
                || pairs.any(|(above, below)| !is_empty(above) && is_empty(below)))
    };
    items.len() == size.cells()
        && 2 * items.iter().filter(is_empty_or_floating).count() > items.len()
}
