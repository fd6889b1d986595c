//! Listing the fields that some JSON records have, with examples of their values, for `guess` to choose among.
//!
//! A field is named by its path. `{"id": 7, "games": [{"moves": "445"}]}` has the paths `id` and `games.moves`: a
//! list of objects adds nothing to a path.

use super::value::JsonValue;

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

/// The paths in `records`, in the order in which they first appear.
pub fn paths_in<'a>(records: impl IntoIterator<Item = JsonValue<'a>>) -> Vec<PathSample> {
    let mut paths = Vec::new();
    records.into_iter().for_each(|record| add(&mut paths, "", record));
    paths
}

/// Adds the paths in `value`, which lies at the path `name`.
fn add(paths: &mut Vec<PathSample>, name: &str, value: JsonValue<'_>) {
    let has_objects =
        value.is_list() && value.text().trim_start_matches(['[', ' ', '\n', '\t']).starts_with('{');
    if let Some(object) = value.object() {
        for (key, member) in object.members().take(MAX_PATHS) {
            add(
                paths,
                &if name.is_empty() { key.to_owned() } else { format!("{name}.{key}") },
                member,
            );
        }
    } else if has_objects {
        value.items().into_iter().flatten().take(MAX_ITEMS).for_each(|item| add(paths, name, item));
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
