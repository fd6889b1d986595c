//! Lists the immediate subfolders of a named folder or archive, such as one for each student of a class. Totals by
//! folder have a row for each.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::archive::{self, Directory, enclosing_archive, is_archive, is_hidden_entry};
use super::walker::Selection;

/// The folders and the archives in `root` that a walk enters, empty ones too, in the order of their names.
pub fn subfolders(root: &Path, selection: &Selection) -> anyhow::Result<Vec<PathBuf>> {
    let filter = selection.globs.below(root)?;
    let mut folders = Vec::new();
    if root.is_dir() {
        let cannot_read = || format!("cannot read the folder {}", root.display());
        for entry in fs::read_dir(root).with_context(cannot_read)? {
            let (path, entry) =
                entry.map(|entry| (entry.path(), entry)).with_context(cannot_read)?;
            let is_hidden =
                entry.file_name().as_encoded_bytes().starts_with(b".") && !selection.hidden;
            // A link that is not followed counts too, so that its error row shows in the totals.
            let is_entered = path.is_dir() || (is_archive(&path) && path.is_file());
            if is_entered && !is_hidden {
                folders.push(path);
            }
        }
        folders.sort_unstable();
    } else if let Some(listing) =
        ArchiveListing::at(&wrapping_folder(root).unwrap_or(root.to_owned()), selection.hidden)
    {
        folders.extend(listing.folders().into_iter().map(|name| entry_path(&listing.path, name)));
    }
    folders.retain(|folder| filter.admits(folder, true));
    Ok(folders)
}

/// The single top-level folder of `archive`, if it holds every entry and has subfolders. Zipping the folder `class`
/// gives paths such as `class.zip/class/ann`, and a user who names `class.zip` then means `class.zip/class`.
pub fn wrapping_folder(archive: &Path) -> Option<PathBuf> {
    if !is_archive(archive) {
        return None;
    }
    let listing = ArchiveListing::at(archive, false)?;
    let [name] = Vec::from_iter(listing.folders())[..] else { return None };
    let has_all = listing.entries.iter().all(|(parts, _)| parts[0] == name);
    let has_folders =
        listing.entries.iter().any(|(parts, is_folder)| parts.len() + usize::from(*is_folder) > 2);
    (has_all && has_folders).then(|| entry_path(archive, name))
}

fn entry_path(folder: &Path, name: &str) -> PathBuf {
    let mut path = folder.to_owned();
    archive::push(&mut path, name);
    path
}

/// The entries of an archive that lie below `path`, which is the archive or a folder in it.
struct ArchiveListing {
    path: PathBuf,
    /// The components of each entry's path relative to `path`, and whether it is a folder or an archive.
    entries: Vec<(Vec<String>, bool)>,
}

impl ArchiveListing {
    /// `None` if `path` is not an archive or in one, or that cannot be read. The walk then reports why.
    fn at(path: &Path, takes_hidden: bool) -> Option<Self> {
        let archive = if is_archive(path) { path } else { enclosing_archive(path)?.0 };
        let Directory { files, folders, .. } = Directory::read(File::open(archive).ok()?).ok()?;
        let inside: Vec<_> = path
            .iter()
            .skip(archive.iter().count())
            .map(|part| part.to_string_lossy().into_owned())
            .collect();
        let all = files
            .into_iter()
            .map(|(parts, _)| {
                let is_folder = parts.last().is_some_and(|name| is_archive(name.as_ref()));
                (parts, is_folder)
            })
            .chain(folders.into_iter().map(|parts| (parts, true)));
        let below = all.filter_map(|(parts, is_folder)| {
            Some((parts.strip_prefix(&inside[..])?.to_vec(), is_folder))
        });
        let entries = below.filter(|(parts, _)| {
            parts.first().is_some_and(|name| !is_hidden_entry(name, takes_hidden))
        });
        Some(Self { path: path.to_owned(), entries: entries.collect() })
    }

    /// The names of the folders directly below `path`.
    fn folders(&self) -> BTreeSet<&str> {
        self.entries
            .iter()
            .filter(|(parts, is_folder)| *is_folder || parts.len() > 1)
            .map(|(parts, _)| parts[0].as_str())
            .collect()
    }
}
