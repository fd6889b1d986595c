//! Taking what lies under a path of keys out of a JSON value.

use super::search::holds_boards;
use super::value::Value;
use crate::format::content::Content;
use crate::format::notes::Notes;
use crate::format::options::Options;

/// The most paths of a record that are weighed, or listed in an error.
const MOST_PATHS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pick {
    /// A key goes into an object, and into each item of a list.
    pub path: Vec<String>,
    /// `None` if what lies there is JSON with a `board` key, most likely in a string.
    pub content: Option<Content>,
}

/// Gets the value at which a piece starts, its text, and what is said around it.
pub type Visitor<'v, 'a> = &'v mut dyn FnMut(Value<'a>, &str, &Notes);

impl Pick {
    pub fn visit<'a>(
        &self,
        value: Value<'a>,
        notes: &Notes,
        options: &Options,
        visit: Visitor<'_, 'a>,
    ) {
        let mut items = Vec::new();
        self.walk(value, &self.path, notes, options, &mut items, visit);
        items.into_iter().for_each(|(item, notes)| visit(item, &item.scalar(), &notes));
    }

    /// Single cells or moves go to `items`, for the list around them to join up.
    fn walk<'a>(
        &self,
        value: Value<'a>,
        path: &[String],
        notes: &Notes,
        options: &Options,
        items: &mut Vec<(Value<'a>, Notes)>,
        visit: Visitor<'_, 'a>,
    ) {
        if let Some(([key, rest @ ..], object)) =
            (!path.is_empty()).then(|| value.object()).flatten().map(|object| (path, object))
        {
            if let Some(inner) = object.get(&[key]) {
                self.walk(
                    inner,
                    rest,
                    &notes.with(&object).labelled(&object),
                    options,
                    items,
                    visit,
                );
            }
        } else if value.is_list() && (!path.is_empty() || self.is_several(value, options)) {
            let mut own = Vec::new();
            value
                .items()
                .into_iter()
                .flatten()
                .for_each(|item| self.walk(item, path, notes, options, &mut own, visit));
            if !own.is_empty() {
                let texts: Vec<_> = own.iter().map(|(item, _)| item.text()).collect();
                visit(value, &format!("[{}]", texts.join(",")), notes);
            }
        } else if path.is_empty() && is_item(value) {
            items.push((value, notes.clone()));
        } else if path.is_empty() {
            visit(value, &value.scalar(), notes);
        }
    }

    /// Whether `list` holds several boards or games, rather than the parts of one.
    fn is_several(&self, list: Value<'_>, options: &Options) -> bool {
        let opening = list.text().bytes().filter(|byte| !byte.is_ascii_whitespace());
        let depth = opening.take_while(|byte| *byte == b'[').count();
        let starts_with_several = || {
            list.items().is_some_and(|items| items.first().is_some_and(|first| !is_item(*first)))
        };
        match self.content {
            Some(Content::Cells(..)) => holds_boards(list, options),
            Some(Content::Planes { .. }) => depth > 3,
            Some(Content::Moves(_) | Content::Drawing) | None => starts_with_several(),
        }
    }
}

fn is_item(value: Value<'_>) -> bool {
    value.symbol().is_some_and(|symbol| symbol.could_be_cell() || value.text().len() < 3)
}

/// Adds the paths to all that `value` holds, in the order written.
pub fn collect_paths(value: Value<'_>, path: &mut Vec<String>, paths: &mut Vec<Vec<String>>) {
    if let Some(object) = value.object() {
        for (key, member) in object.members().take(MOST_PATHS) {
            path.push(key.to_owned());
            collect_paths(member, path, paths);
            path.pop();
        }
    } else if value.is_list()
        && value.text().trim_start_matches(['[', ' ', '\n', '\t']).starts_with('{')
    {
        value
            .items()
            .into_iter()
            .flatten()
            .take(8)
            .for_each(|item| collect_paths(item, path, paths));
    } else if paths.len() < MOST_PATHS && !paths.contains(path) {
        paths.push(path.clone());
    }
}
