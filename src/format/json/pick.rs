//! Taking what lies under a path of keys out of a JSON value.

use super::search::holds_boards;
use super::value::Value;
use crate::format::content::{Content, may_hold};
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
        // A number by itself is no game.
        let strings = items.into_iter().filter(|(item, _)| item.string().is_some());
        strings.for_each(|(item, notes)| visit(item, &item.scalar(), &notes));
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

/// The paths to all that some records hold, in the order written.
#[derive(Default)]
pub struct Paths {
    pub all: Vec<Vec<String>>,
    /// Those at which something might be a board, a game or a part of one.
    pub likely: Vec<Vec<String>>,
    path: Vec<String>,
}

impl Paths {
    /// `is_among_many` says that `value` lies in a list that is long enough to be cells or moves.
    pub fn add(&mut self, value: Value<'_>, is_among_many: bool) {
        if let Some(object) = value.object() {
            for (key, member) in object.members().take(MOST_PATHS) {
                self.path.push(key.to_owned());
                self.add(member, is_among_many);
                self.path.pop();
            }
        } else if value.is_list()
            && value.text().trim_start_matches(['[', ' ', '\n', '\t']).starts_with('{')
        {
            let items = value.items().unwrap_or_default();
            items.iter().take(8).for_each(|item| self.add(*item, items.len() > 6));
        } else {
            let text = value.scalar();
            let holds_json = || {
                text.contains("board")
                    && text.trim_start_matches(['[', '"', ' ', '\n']).starts_with('{')
            };
            let is_likely = (is_among_many && is_item(value)) || may_hold(&text) || holds_json();
            for (paths, is_wanted) in [(&mut self.all, true), (&mut self.likely, is_likely)] {
                if is_wanted && paths.len() < MOST_PATHS && !paths.contains(&self.path) {
                    paths.push(self.path.clone());
                }
            }
        }
    }
}
