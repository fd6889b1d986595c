//! Works out which file a path in an answer key refers to.
//!
//! A relative path may start from the current folder, an audited folder or its parent, or the key's own folder, so each
//! of these "bases" is tried. Names are normalised, since macOS stores `é` as two characters (NFD) and most systems as
//! one (NFC).

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, bail};
use unicode_normalization::UnicodeNormalization;

use crate::input::escape;
use crate::input::walk::{drive, is_archive, wrapping_folder};
use crate::sys;

/// The first this many bases are tried for every path. Any others are found through `Locator::by_entry`.
const FEW_BASES: usize = 8;

pub struct Locator {
    working_folder: String,
    /// The audited paths, [`folded`] and sorted.
    roots: Vec<String>,
    /// The folders that a relative path may start from.
    bases: Vec<String>,
    /// The same folders as `bases`, as a set.
    known: HashSet<String>,
    /// Maps a [`folded`] file name to the indices of the bases that contain it. Filled only if there are many bases.
    by_entry: HashMap<String, Vec<usize>>,
}

/// The file that a key's path was resolved to.
pub struct KeyPlace {
    /// As [`Locator::name`] would give it.
    pub name: String,
    pub exists: bool,
}

impl Locator {
    pub fn new(key: &Path, roots: &[&Path]) -> anyhow::Result<Self> {
        let working_folder =
            escape::path(&std::env::current_dir().context("cannot find the current folder")?)
                .into_owned();
        let is_folder = |path: &Path| path.is_dir() || is_archive(path);
        let name = |path: &Path| joined(&working_folder, &escape::path(path));
        let folder_of =
            |path: &Path| if is_folder(path) { name(path) } else { name(&path.join("..")) };
        let audited = roots.iter().flat_map(|root| {
            wrapping_folder(root).map(|inner| name(&inner)).into_iter().chain([folder_of(root)])
        });
        // A report made elsewhere starts its paths with the audited folder's own name.
        let above_audited =
            roots.iter().filter(|root| is_folder(root)).map(|root| name(&root.join("..")));
        let mut known = HashSet::new();
        let all = [name(Path::new("."))]
            .into_iter()
            .chain(audited)
            .chain([folder_of(key)])
            .chain(above_audited);
        let bases: Vec<_> = all.filter(|base| known.insert(base.clone())).collect();
        let mut by_entry = HashMap::<_, Vec<_>>::new();
        for (index, base) in bases.iter().enumerate().filter(|_| bases.len() > FEW_BASES) {
            for entry in std::fs::read_dir(format!("{base}/")).into_iter().flatten().flatten() {
                by_entry
                    .entry(folded(&entry.file_name().to_string_lossy()))
                    .or_default()
                    .push(index);
            }
        }
        let mut roots: Vec<_> = roots.iter().map(|root| folded(&name(root))).collect();
        roots.sort_unstable();
        Ok(Self { roots, bases, known, by_entry, working_folder })
    }

    /// The canonical name of `path`: absolute, with `/` and no `.` or `..`. It does not consult the file system.
    pub fn name(&self, path: &str) -> String {
        joined(&self.working_folder, path)
    }

    /// The paths by which a key may refer to the file with this [name](Self::name): relative to each base above it, and
    /// absolute. They are in NFC, as patterns are.
    pub fn spellings<'a>(&'a self, name: &'a str) -> impl Iterator<Item = String> {
        let bases = name.match_indices('/').filter(|(end, _)| self.known.contains(&name[..*end]));
        bases.map(|(end, _)| &name[end + 1..]).chain([name]).map(|path| nfc(path.to_owned()))
    }

    /// Resolves a key's `path`, and fails if it is ambiguous. Only a file that exists shows which base the path starts
    /// from, so its NFC and NFD forms are tried too.
    pub fn locate(&self, path: &str) -> anyhow::Result<KeyPlace> {
        let as_written = self.locate_as_written(path)?;
        if as_written.exists {
            return Ok(as_written);
        }
        for form in other_forms(path) {
            let place = self.locate_as_written(&form)?;
            if place.exists {
                return Ok(place);
            }
        }
        Ok(as_written)
    }

    fn locate_as_written(&self, path: &str) -> anyhow::Result<KeyPlace> {
        let first_part =
            folded(path.split(['/', '\\']).find(|part| *part != ".").unwrap_or_default());
        let likely = self.by_entry.get(&first_part).into_iter().flatten().copied();
        let bases =
            (0..self.bases.len().min(FEW_BASES)).chain(likely.filter(|index| *index >= FEW_BASES));
        let mut names: Vec<_> = bases
            .map(|index| joined(&self.bases[index], path))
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
                return Ok(KeyPlace {
                    name: names.into_iter().next().unwrap_or(as_reported),
                    exists: false,
                });
            }
        };
        Ok(KeyPlace { name: name.clone(), exists: true })
    }

    /// Whether `name` is at or under an audited path. It is always true if those are not known.
    fn is_audited(&self, name: &str) -> bool {
        let name = folded(name);
        let ancestors = name.match_indices('/').map(|(end, _)| &name[..end]).chain([&*name]);
        self.roots.is_empty()
            || ancestors.into_iter().any(|ancestor| {
                self.roots.binary_search_by(|root| root.as_str().cmp(ancestor)).is_ok()
            })
    }
}

/// Resolves `path` against `base`, giving a name with only `/` and no `.` or `..`. The root folder becomes its drive,
/// or else the empty string. Case and Unicode form are normalised where the system ignores them.
fn joined(base: &str, path: &str) -> String {
    let (base_drive, base) = base.split_at(drive(base).len());
    let (own_drive, path) = path.split_at(drive(path).len());
    let base = if Path::new(path).has_root() || !own_drive.is_empty() { "" } else { base };
    let mut parts = Vec::new();
    for part in base.split(['/', '\\']).chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let drive = if own_drive.is_empty() { base_drive } else { own_drive };
    let drive = drive.trim_start_matches(r"\\?\").replace('\\', "/");
    let name: String =
        [&*drive].into_iter().chain(parts.iter().flat_map(|part| ["/", part])).collect();
    let name = if sys::IGNORES_CASE { name.to_lowercase() } else { name };
    if sys::IGNORES_NORMALIZATION { nfc(name) } else { name }
}

pub fn nfc(name: String) -> String {
    if name.is_ascii() { name } else { name.nfc().collect() }
}

/// A form of `name` that is the same for all names that differ only in letter case or in normalisation.
pub fn folded(name: &str) -> String {
    nfc(name.to_lowercase())
}

/// The NFC and NFD forms of `name`, leaving out any that equals it.
fn other_forms(name: &str) -> impl Iterator<Item = String> {
    let forms: Option<[String; 2]> =
        (!name.is_ascii()).then(|| [name.nfc().collect(), name.nfd().collect()]);
    forms.into_iter().flatten().filter(move |form| form != name)
}
