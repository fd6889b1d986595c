//! The folders directly in a PATH, such as one for each student of a class.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::archive::{Directory, archive_around, is_archive, is_hidden_entry};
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
            let is_entered = (path.is_dir() && (selection.follow || !path.is_symlink()))
                || (is_archive(&path) && path.is_file());
            folders.extend((is_entered && !is_hidden).then_some(path));
        }
        folders.sort_unstable();
    } else if let Some(listing) =
        ArchiveListing::at(&wrapping_folder(root).unwrap_or(root.to_owned()), selection.hidden)
    {
        folders.extend(listing.folders().into_iter().map(|name| listing.path.join(name)));
    }
    folders.retain(|folder| filter.admits(folder, true));
    Ok(folders)
}

/// The one folder that holds all of an `archive`, if it has folders in it. Zipping `class` gives
/// `class.zip/class/ann`, and there `class.zip/class` is what a user means by `class.zip`.
pub fn wrapping_folder(archive: &Path) -> Option<PathBuf> {
    let listing = ArchiveListing::at(Some(archive).filter(|path| is_archive(path))?, false)?;
    let [name] = Vec::from_iter(listing.folders())[..] else { return None };
    let has_all = listing.entries.iter().all(|(parts, _)| parts[0] == name);
    let has_folders =
        listing.entries.iter().any(|(parts, is_folder)| parts.len() + usize::from(*is_folder) > 2);
    (has_all && has_folders).then(|| archive.join(name))
}

/// What lies below a place in an archive.
struct ArchiveListing {
    path: PathBuf,
    /// The parts of each entry's path from there on, and whether it is a folder.
    entries: Vec<(Vec<String>, bool)>,
}

impl ArchiveListing {
    /// `None` if `path` is not an archive or in one, or that cannot be read. The walk then reports why.
    fn at(path: &Path, takes_hidden: bool) -> Option<Self> {
        let archive = if is_archive(path) { path } else { archive_around(path)?.0 };
        let Directory { files, folders, .. } = Directory::read(File::open(archive).ok()?).ok()?;
        let inside: Vec<_> = path
            .iter()
            .skip(archive.iter().count())
            .map(|part| part.to_string_lossy().into_owned())
            .collect();
        let all = files
            .into_iter()
            .map(|(parts, _)| (parts, false))
            .chain(folders.into_iter().map(|parts| (parts, true)));
        let below = all.filter_map(|(parts, is_folder)| {
            Some((parts.strip_prefix(&inside[..])?.to_vec(), is_folder))
        });
        let entries = below.filter(|(parts, _)| {
            parts.first().is_some_and(|name| !is_hidden_entry(name, takes_hidden))
        });
        Some(Self { path: path.to_owned(), entries: entries.collect() })
    }

    fn folders(&self) -> BTreeSet<&str> {
        self.entries
            .iter()
            .filter(|(parts, is_folder)| *is_folder || parts.len() > 1)
            .map(|(parts, _)| parts[0].as_str())
            .collect()
    }
}
