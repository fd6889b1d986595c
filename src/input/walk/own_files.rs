//! Recognises the audit's own files: the report, the HTML page and the answer key. The walk skips them, and fails if
//! writing the output would destroy an input.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use anyhow::{bail, ensure};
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
}

impl PartialEq for FileId {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

/// What an existing file holds, which decides whether the output may replace it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileContents {
    /// An earlier report or page, or nothing.
    Output,
    Boards,
    Other,
}

/// How a file came to be an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It was found by walking a folder.
    InFolder,
    /// It was named along with other paths, so it may have been matched by a shell wildcard.
    Named,
    /// It was the only path named, or it is standard input.
    Alone,
}

#[derive(Default)]
pub struct OwnFiles {
    /// The files to which output is being written now.
    pub being_written: Vec<FileId>,
    /// The files that the report and the page will replace.
    pub replaced: Vec<(FileId, FileContents)>,
    pub key: Option<FileId>,
}

impl OwnFiles {
    fn replaced_and_key(&self) -> impl Iterator<Item = &FileId> {
        self.replaced.iter().map(|(file, _)| file).chain(&self.key)
    }

    /// Returns the identity of the file at `path` if it may be one of the audit's own files. `fingerprint` is a cheap
    /// fingerprint from the folder listing, which rules out most files without opening them.
    #[inline]
    pub fn candidate_id(&self, path: &Path, fingerprint: Option<Fingerprint>) -> Option<FileId> {
        let may_be = self
            .replaced_and_key()
            .any(|own| fingerprint.is_none_or(|fingerprint| own.fingerprint == fingerprint))
            || self.being_written.iter().any(|own| {
                fingerprint.is_none_or(|fingerprint| own.fingerprint.may_become(fingerprint))
            });
        if may_be { FileId::at(path) } else { None }
    }

    /// Returns `true` if the input `file`, found at `path`, is one of the audit's own files and should be skipped.
    /// Fails if the output would replace a file that holds boards, or one that the user seems to have meant as input.
    pub fn check_input(&self, file: &FileId, path: &Path, origin: Origin) -> anyhow::Result<bool> {
        for (_, contents) in self.replaced.iter().filter(|(own, _)| own == file) {
            let path = path.display();
            if *contents == FileContents::Boards {
                bail!(
                    "the report would replace the input {path}, which holds boards; choose another file for it"
                );
            }
            ensure!(
                origin == Origin::InFolder
                    || (origin, *contents) == (Origin::Named, FileContents::Output),
                "the report would replace the input {path}; choose another file for it"
            );
        }
        Ok(self.replaced_and_key().chain(&self.being_written).any(|own| own == file))
    }
}
