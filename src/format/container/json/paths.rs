//! The paths to all that some records hold, each with examples of its values.

use super::value::JsonValue;

/// The most paths that are kept. A document with more is keyed by its data rather than by names.
pub const MOST_PATHS: usize = 100;

/// How many items of a list are looked into.
const MOST_ITEMS: usize = 8;

/// The most bytes of a value that are kept as an example.
const EXAMPLE_BYTES: usize = 4096;

pub struct PathSample {
    /// Its keys with dots between. It is empty for the record itself.
    pub name: String,
    pub examples: Vec<String>,
}

/// In the order written.
pub fn paths_in<'a>(records: impl IntoIterator<Item = JsonValue<'a>>) -> Vec<PathSample> {
    let mut paths = Vec::new();
    records.into_iter().for_each(|record| add(&mut paths, "", record));
    paths
}

fn add(paths: &mut Vec<PathSample>, name: &str, value: JsonValue<'_>) {
    let has_objects =
        value.is_list() && value.text().trim_start_matches(['[', ' ', '\n', '\t']).starts_with('{');
    if let Some(object) = value.object() {
        for (key, member) in object.members().take(MOST_PATHS) {
            add(
                paths,
                &if name.is_empty() { key.to_owned() } else { format!("{name}.{key}") },
                member,
            );
        }
    } else if has_objects {
        value
            .items()
            .into_iter()
            .flatten()
            .take(MOST_ITEMS)
            .for_each(|item| add(paths, name, item));
    } else {
        let index = paths.iter().position(|path| path.name == name).unwrap_or(paths.len());
        if index == paths.len() && index < MOST_PATHS {
            paths.push(PathSample { name: name.to_owned(), examples: Vec::new() });
        }
        if let Some(path) = paths.get_mut(index).filter(|path| path.examples.len() < MOST_PATHS) {
            let text = value.scalar();
            path.examples.push(text[..text.floor_char_boundary(EXAMPLE_BYTES)].to_owned());
        }
    }
}
