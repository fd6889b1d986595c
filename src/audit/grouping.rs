//! What rows are added up by: a folder, a field or a player. In a class, each group is a student.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::input::PathFields;
use crate::record::Details;

/// The name of a group, as its row of the totals has it.
pub type Group = Arc<str>;

pub enum Grouping {
    /// These folders, with their paths as the report writes them.
    Folder(BTreeSet<Group>),
    /// The group of `--from-path` with this name.
    Path(String),
    /// The field with this name, and its index among those that are kept.
    Field(String, usize),
    /// The players of each game, or whoever made each move.
    Player,
}

impl Grouping {
    /// The heading of the totals' first column.
    pub fn name(&self) -> &str {
        match self {
            Self::Folder(_) => "folder",
            Self::Path(name) | Self::Field(name, _) => name,
            Self::Player => "player",
        }
    }

    /// Whether all the rows of a file are in one group, which its path shows.
    pub fn is_by_path(&self) -> bool {
        matches!(self, Self::Folder(_) | Self::Path(_))
    }

    /// The groups that get a row even if they have no file.
    pub fn known(&self) -> impl Iterator<Item = &Group> {
        if let Self::Folder(folders) = self { Some(folders) } else { None }.into_iter().flatten()
    }

    /// The group of the file at `path`, which has these `fields`. Of several folders, it is the innermost.
    pub fn of_file(&self, path: &str, fields: Option<&PathFields<'_, '_>>) -> Option<Group> {
        match self {
            Self::Folder(folders) => {
                let ancestors = path.rmatch_indices('/').map(|(end, _)| &path[..end]);
                [path]
                    .into_iter()
                    .chain(ancestors)
                    .find_map(|ancestor| folders.get(ancestor))
                    .cloned()
            }
            Self::Path(name) => fields?.get(name).map(Group::from),
            Self::Field(..) | Self::Player => None,
        }
    }

    /// The group of a record, if that goes by one of its fields.
    pub fn of_record(&self, details: Option<&Arc<Details>>) -> Option<Group> {
        let Self::Field(_, index) = self else { return None };
        Some(details?.kept.get(*index)?.trim()).filter(|value| !value.is_empty()).map(Group::from)
    }
}
