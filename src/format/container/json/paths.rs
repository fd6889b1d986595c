//! Listing the fields that some JSON records have, with examples of their values, for `guess` to choose among.
//!
//! A field is named by its path. `{"id": 7, "games": [{"moves": "445"}]}` has the paths `id` and `games.moves`: a
//! list of objects adds nothing to a path. Where an object's keys are data, as in `{"g1": {...}, "g2": {...}}`, they are
//! all `*`. A caller may also write `*` for every item of a list, and a number for one item, from 0.

use super::value::{JsonValue, first_key, is_index, is_whole_board};
use crate::board::Size;
use crate::format::text::words::may_hold_position;

/// The most paths that are kept, and the most examples of each. A document with more paths probably uses data, such
/// as ids, for its keys.
pub const MAX_PATHS: usize = 100;

/// How many items of a list are looked into.
const MAX_ITEMS: usize = 8;

/// The most bytes of a value that are kept as an example.
const EXAMPLE_BYTES: usize = 4096;

pub struct PathSample {
    /// The keys with dots between. It is empty for a record that is not an object.
    pub name: String,
    pub examples: Vec<String>,
}

/// With this many members of one type, an object's keys are data however they are spelt.
const MANY_MEMBERS: usize = 16;

/// Whether the caller's `name` may lead to the listed `path`, or to an object on the way there.
pub fn leads_to(name: &str, path: &str) -> bool {
    let ((key, more), (listed, rest)) = (first_key(name), first_key(path));
    let is_key =
        !path.is_empty() && (key == "*" || listed == "*" || key.eq_ignore_ascii_case(listed));
    match name {
        "" => path.is_empty(),
        _ => {
            (is_key && (more.is_empty() || leads_to(more, rest)))
                || ((key == "*" || is_index(key)) && leads_to(more, path))
        }
    }
}

/// The paths in `records`, in the order in which they first appear. `size` is that of a flat board.
pub fn paths_in(records: &[JsonValue<'_>], size: Size) -> Vec<PathSample> {
    let mut paths = Vec::new();
    records
        .iter()
        .for_each(|record| add(&mut paths, "", *record, Some(size).filter(|_| records.len() == 1)));
    paths
}

/// What members have in common if their keys are data. `None` for one that cannot hold a position.
fn kind_of(key: &str, value: JsonValue<'_>, is_among_many: bool, size: Size) -> Option<String> {
    match value.object() {
        Some(object) => object.members().map(|(key, _)| key).min().map(|key| format!("{{{key}")),
        None if !may_hold_position(&value.scalar()) => None,
        None if is_among_many
            || (is_whole_board(value, size) && !key.to_lowercase().contains("state")) =>
        {
            Some(String::new())
        }
        None => Some(key.replace(char::is_numeric, "")),
    }
}

/// Adds the paths in `value`, which lies at the path `name`. `alone` is the size of a flat board, if the value is
/// the only one there. Keys that come again in others are names, and not data.
fn add(paths: &mut Vec<PathSample>, name: &str, value: JsonValue<'_>, alone: Option<Size>) {
    let has_objects =
        value.is_list() && value.text().trim_start_matches(['[', ' ', '\n', '\t']).starts_with('{');
    if let Some(object) = value.object() {
        let members: Vec<_> = object.members().take(MAX_PATHS).collect();
        let alone_among_several = alone.filter(|_| members.len() > 1);
        let kinds: Vec<_> = members
            .iter()
            .map(|(key, member)| {
                kind_of(key, *member, members.len() >= MANY_MEMBERS, alone_among_several?)
            })
            .collect();
        for ((key, member), kind) in members.iter().zip(&kinds) {
            let is_data = kind.is_some()
                && 2 * kinds.iter().filter(|other| *other == kind).count() > kinds.len();
            let (key, alone) = if is_data { ("*", None) } else { (*key, alone) };
            add(
                paths,
                &if name.is_empty() { key.to_owned() } else { format!("{name}.{key}") },
                *member,
                alone,
            );
        }
    } else if has_objects {
        value
            .items()
            .into_iter()
            .flatten()
            .take(MAX_ITEMS)
            .for_each(|item| add(paths, name, item, None));
    } else {
        let index = paths.iter().position(|path| path.name == name).unwrap_or(paths.len());
        if index == paths.len() && index < MAX_PATHS {
            paths.push(PathSample { name: name.to_owned(), examples: Vec::new() });
        }
        if let Some(path) = paths.get_mut(index).filter(|path| path.examples.len() < MAX_PATHS) {
            let text = value.scalar();
            path.examples.push(text[..text.floor_char_boundary(EXAMPLE_BYTES)].to_owned());
        }
    }
}
