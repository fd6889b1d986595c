//! Implements `--from-path`: the named groups of a regular expression, found in a file's path, are fields of its records.

use regex::Captures;

use crate::format::{GivenFields, Pattern};
use crate::record::Role;

#[derive(Clone, Debug)]
pub struct FromPath(Pattern);

impl FromPath {
    pub fn new(pattern: &str) -> Result<Self, String> {
        let pattern = Pattern::new(pattern).map_err(|error| error.to_string())?;
        let is_group = |role: &Role| pattern.group(role.name()).is_some();
        if pattern.group_names().next().is_none() {
            Err(r"the pattern has no named group, such as (?<student>\w+)".to_owned())
        } else if let Some(role) = GivenFields::BOARD_ROLES.into_iter().find(is_group) {
            Err(format!("the role {role} must come from the file, so give that group another name"))
        } else {
            Ok(Self(pattern))
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.group_names()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.group(name).is_some()
    }

    /// The fields of the file that the report calls `path`. `None` if the pattern does not match.
    pub fn fields<'p>(&self, path: &'p str) -> Option<PathFields<'_, 'p>> {
        Some(PathFields { pattern: &self.0, groups: self.0.regex().captures(path)? })
    }
}

pub struct PathFields<'a, 'p> {
    pattern: &'a Pattern,
    groups: Captures<'p>,
}

impl<'p> PathFields<'_, 'p> {
    pub fn get(&self, name: &str) -> Option<&'p str> {
        Some(self.groups.get(self.pattern.group(name)?)?.as_str()).filter(|text| !text.is_empty())
    }
}
