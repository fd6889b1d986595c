//! Working out which file a key's path means.

use std::path::Path;

use anyhow::{Context, bail};

use crate::input::escape;

pub struct Locator {
    working_folder: String,
    /// The audited paths.
    roots: Vec<String>,
    /// The folders that a relative path may start from.
    bases: Vec<String>,
}

pub struct Place {
    /// As [`Locator::name`] would give it.
    pub name: String,
    pub exists: bool,
}

impl Locator {
    pub fn new(key: &Path, roots: &[&Path]) -> anyhow::Result<Self> {
        let working_folder =
            escape::path(&std::env::current_dir().context("cannot find the current folder")?)
                .into_owned();
        let name = |path: &Path| joined(&working_folder, &escape::path(path));
        let folder_of =
            |path: &Path| if path.is_dir() { name(path) } else { name(&path.join("..")) };
        let audited = roots.iter().map(|root| folder_of(root));
        // A report made elsewhere starts its paths with the audited folder's own name.
        let above_audited =
            roots.iter().filter(|root| root.is_dir()).map(|root| name(&root.join("..")));
        let mut bases = vec![name(Path::new("."))];
        for base in audited.chain([folder_of(key)]).chain(above_audited) {
            if !bases.contains(&base) {
                bases.push(base);
            }
        }
        let mut roots: Vec<_> = roots.iter().map(|root| name(root).to_lowercase()).collect();
        roots.sort_unstable();
        Ok(Self { roots, bases, working_folder })
    }

    /// One spelling for each file, made without asking the file system.
    pub fn name(&self, path: &str) -> String {
        joined(&self.working_folder, path)
    }

    pub fn locate(&self, path: &str) -> anyhow::Result<Place> {
        let mut names: Vec<_> = self
            .bases
            .iter()
            .map(|base| joined(base, path))
            .filter(|name| self.is_audited(name))
            .collect();
        names.dedup();
        let as_reported = self.name(path);
        let existing: Vec<_> = names.iter().filter(|name| Path::new(name).exists()).collect();
        let name = match existing[..] {
            [first, ..] if *first == as_reported => first,
            [first, .., last] if first != last => {
                bail!("{path:?} could be {first:?} or {last:?}; write it as the report does")
            }
            [first, ..] => first,
            [] => {
                return Ok(Place {
                    name: names.into_iter().next().unwrap_or(as_reported),
                    exists: false,
                });
            }
        };
        Ok(Place { name: name.clone(), exists: true })
    }

    fn is_audited(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        let ancestors = name.match_indices('/').map(|(end, _)| &name[..end]).chain([&*name]);
        self.roots.is_empty()
            || ancestors.into_iter().any(|ancestor| {
                self.roots.binary_search_by(|root| root.as_str().cmp(ancestor)).is_ok()
            })
    }
}

/// `path` from `base`, with one kind of slash and no `.` or `..`. The root is the empty string.
fn joined(base: &str, path: &str) -> String {
    let base = if path.starts_with('/') { "" } else { base };
    let mut parts = Vec::new();
    for part in base.split(['/', '\\']).chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.iter().flat_map(|part| ["/", part]).collect()
}
