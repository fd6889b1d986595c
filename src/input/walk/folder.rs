//! Lists one folder's entries in sorted order, and opens them by name relative to the open folder.
//!
//! This uses walkdir's folder handles rather than its sorting cursor, for two reasons: names packed
//! into one buffer take a third of the memory, and a handle can be shared with the threads that open files.

use std::fs::File;
use std::io;
use std::path::{Path, is_separator};
use std::sync::Arc;

use walkdir::cursor::{Dir, ReadDirBuffer};
use walkdir::{FileType, Metadata};

use crate::sys::{self, Fingerprint, path_from_bytes};

/// Under every system's limit on the length of a path.
const SAFE_PATH_BYTES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    Link,
    Special,
}

impl EntryKind {
    pub fn of(file_type: FileType) -> Self {
        if file_type.is_file() {
            Self::File
        } else if file_type.is_dir() {
            Self::Folder
        } else if file_type.is_symlink() {
            Self::Link
        } else {
            Self::Special
        }
    }
}

/// An open folder.
pub struct Handle {
    dir: Dir,
    /// Whether a short read of a file in this folder means the end of the file. See [`sys::short_read_means_eof`].
    pub short_read_means_eof: bool,
    /// A clone of `Handles::count`, so that its reference count tracks the number of open handles.
    _counted: Arc<()>,
}

/// Limits the number of open [`Handle`]s. The entries of a folder that gets no handle are opened by their full paths.
pub struct Handles {
    count: Arc<()>,
    most: usize,
}

impl Handles {
    pub fn new(most: usize) -> Self {
        Self { count: Arc::default(), most }
    }

    /// Makes a handle from the folder that `dir` opens. Returns `None` if the limit is reached or `dir` fails.
    fn try_open(&self, dir: impl FnOnce() -> io::Result<Dir>) -> Option<Arc<Handle>> {
        if Arc::strong_count(&self.count) > self.most {
            return None;
        }
        let dir = dir().ok()?;
        Some(Arc::new(Handle {
            short_read_means_eof: sys::short_read_means_eof(&dir),
            dir,
            _counted: Arc::clone(&self.count),
        }))
    }
}

#[derive(Clone, Copy)]
pub struct FolderEntry {
    pub fingerprint: Fingerprint,
    /// The offset of the entry's name in `Listing::names`.
    name_start: u32,
    name_len: u16,
    pub kind: EntryKind,
    /// Whether the name starts with a dot, or the system marks the file as hidden in some other way.
    pub is_hidden: bool,
}

/// The entries of one folder that have not been visited yet, sorted by name.
pub struct Listing {
    handle: Option<Arc<Handle>>,
    /// The folder's identity, for detecting link loops, if it was asked for. Unlike a handle, it needs no file
    /// descriptor.
    pub id: Option<(u64, u64)>,
    /// The names of all entries, back to back.
    names: Vec<u8>,
    entries: std::vec::IntoIter<FolderEntry>,
}

impl Listing {
    pub fn read(
        parent: Option<&Arc<Handle>>,
        path: &Path,
        handles: &Handles,
        wants_id: bool,
    ) -> io::Result<Self> {
        let dir = access_path(
            parent.map(Arc::as_ref),
            path,
            |dir, name| dir.open_dir(name),
            |path| Dir::open(path),
        )?;
        let id = wants_id
            .then(|| dir.self_metadata())
            .transpose()?
            .and_then(|metadata| sys::folder_id(&metadata));
        let handle = handles.try_open(|| dir.try_clone());

        let (mut names, mut entries) = (Vec::new(), Vec::new());
        let mut reader = dir.read_dir(ReadDirBuffer::new())?;
        while let Some(entry) = reader.next() {
            let entry = entry?;
            let name = entry.file_name().as_encoded_bytes();
            let name_start = u32::try_from(names.len())
                .map_err(|_| io::Error::other("it has too many entries"))?;
            entries.push(FolderEntry {
                fingerprint: Fingerprint::of_entry(&entry),
                name_start,
                name_len: name.len() as u16,
                kind: EntryKind::of(entry.file_type()),
                is_hidden: name.starts_with(b".") || entry.is_hidden(),
            });
            names.extend_from_slice(name);
        }
        entries.sort_unstable_by_key(|entry| entry.name(&names));
        Ok(Self { handle, id, names, entries: entries.into_iter() })
    }

    pub fn handle(&self) -> Option<&Arc<Handle>> {
        self.handle.as_ref()
    }

    /// The next entry, and its name.
    pub fn next(&mut self) -> Option<(FolderEntry, &[u8])> {
        self.entries.next().map(|entry| (entry, entry.name(&self.names)))
    }
}

impl FolderEntry {
    fn name<'a>(&self, names: &'a [u8]) -> &'a [u8] {
        &names[self.name_start as usize..][..usize::from(self.name_len)]
    }
}

/// Opens a file that was listed as a regular one.
pub fn open_file(parent: Option<&Handle>, path: &Path) -> io::Result<File> {
    let options = sys::open_options();
    access_path(
        parent,
        path,
        |dir, name| dir.open_file_with(name, &options),
        |path| options.open(path),
    )
}

/// The metadata of the file at `path`, following symbolic links.
pub fn metadata(parent: Option<&Arc<Handle>>, path: &Path) -> io::Result<Metadata> {
    access_path(parent.map(Arc::as_ref), path, |dir, name| dir.metadata(name), walkdir::metadata)
}

/// Runs one operation on `path`. With an open `parent` folder, it calls `by_name` with the file's name. Otherwise it
/// calls `by_path`, unless the path is too long for one system call: then it opens the leading folders in stages and
/// calls `by_name` with the rest.
fn access_path<T>(
    parent: Option<&Handle>,
    path: &Path,
    by_name: impl FnOnce(&Dir, &Path) -> io::Result<T>,
    by_path: impl FnOnce(&Path) -> io::Result<T>,
) -> io::Result<T> {
    let last_slash = |bytes: &[u8]| bytes.iter().rposition(|byte| is_separator(char::from(*byte)));
    let mut rest = path.as_os_str().as_encoded_bytes();
    if let Some(parent) = parent {
        return by_name(&parent.dir, Path::new(path.file_name().unwrap_or_default()));
    }
    let mut reached: Option<Dir> = None;
    while let Some(slash) =
        rest.get(..SAFE_PATH_BYTES).and_then(last_slash).filter(|slash| *slash > 0)
    {
        let stage = path_from_bytes(&rest[..slash]);
        reached = Some(reached.map_or_else(|| Dir::open(&stage), |dir| dir.open_dir(&stage))?);
        rest = &rest[slash + 1..];
    }
    match reached {
        Some(dir) => by_name(&dir, &path_from_bytes(rest)),
        None => by_path(path),
    }
}
