//! Recognises the audit's own files, which the walk skips: its outputs and the answer key.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use same_file::Handle;

use crate::sys::{self, Fingerprint};

/// The identity of a regular file, whatever path leads to it. It does not keep the file open, because on Windows that
/// would prevent replacing the file.
#[derive(Clone, Copy, Debug)]
pub struct FileId {
    digest: u64,
    fingerprint: Fingerprint,
}

impl FileId {
    /// Returns `None` for a folder, a device or a pipe. Those are not opened, because opening one could block.
    pub fn at(path: &Path) -> Option<Self> {
        if path.is_file() { Self::of(&File::open(path).ok()?) } else { None }
    }

    pub fn of_stdin() -> Option<Self> {
        Self::of(&sys::duplicate(std::io::stdin()).ok()?)
    }

    pub fn of(file: &File) -> Option<Self> {
        let fingerprint =
            Fingerprint::of(&file.metadata().ok().filter(|metadata| metadata.is_file())?);
        let handle = file.try_clone().and_then(Handle::from_file).ok()?;
        Some(Self {
            digest: BuildHasherDefault::<DefaultHasher>::new().hash_one(handle),
            fingerprint,
        })
    }

    /// Whether a file with `fingerprint` could be this one, which may have been written to meanwhile.
    pub fn may_have(self, fingerprint: Fingerprint) -> bool {
        self.fingerprint.may_become(fingerprint)
    }
}

impl PartialEq for FileId {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

#[derive(Clone, Default)]
pub struct OwnFiles {
    /// The files to which output is being written now.
    pub being_written: Vec<FileId>,
    /// The files that the outputs will replace.
    pub replaced: Vec<FileId>,
    pub key: Option<FileId>,
}

impl OwnFiles {
    /// The identity of the file at `path`, if it is one of these. A `fingerprint` from the folder's listing rules out
    /// most files without opening them.
    #[inline]
    pub fn find(&self, path: &Path, fingerprint: Option<Fingerprint>) -> Option<FileId> {
        let at_rest = || self.replaced.iter().chain(&self.key);
        let may_be = at_rest().any(|own| fingerprint.is_none_or(|mark| own.fingerprint == mark))
            || self
                .being_written
                .iter()
                .any(|own| fingerprint.is_none_or(|mark| own.may_have(mark)));
        let file = if may_be { FileId::at(path)? } else { return None };
        at_rest().chain(&self.being_written).any(|own| *own == file).then_some(file)
    }
}
