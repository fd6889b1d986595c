//! The files that belong to the audit itself, which it must not take for input.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use anyhow::{bail, ensure};
use same_file::Handle;

use crate::sys::{self, Mark};

/// Which regular file something is. It keeps nothing open, as on Windows that would stop the file's replacement.
#[derive(Clone, Copy, Debug)]
pub struct FileId {
    digest: u64,
    mark: Mark,
}

impl FileId {
    /// `None` for a folder, a device or a pipe, which opening could block on.
    pub fn at(path: &Path) -> Option<Self> {
        if path.is_file() { Self::of(&File::open(path).ok()?) } else { None }
    }

    pub fn of_stdin() -> Option<Self> {
        Self::of(&sys::duplicate(std::io::stdin()).ok()?)
    }

    pub fn of(file: &File) -> Option<Self> {
        let mark = Mark::of(&file.metadata().ok().filter(|metadata| metadata.is_file())?);
        let handle = file.try_clone().and_then(Handle::from_file).ok()?;
        Some(Self { digest: BuildHasherDefault::<DefaultHasher>::new().hash_one(handle), mark })
    }
}

impl PartialEq for FileId {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

/// What would be lost with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holding {
    /// An earlier report or page, or nothing.
    Output,
    Boards,
    Other,
}

/// How an input came to be one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    InFolder,
    /// Among others, so perhaps by a wildcard.
    Named,
    Alone,
}

#[derive(Default)]
pub struct OwnFiles {
    pub being_written: Vec<FileId>,
    /// The files that the report and the page will replace.
    pub replaced: Vec<(FileId, Holding)>,
    pub key: Option<FileId>,
}

impl OwnFiles {
    fn at_rest(&self) -> impl Iterator<Item = &FileId> {
        self.replaced.iter().map(|(file, _)| file).chain(&self.key)
    }

    /// The identity of the file at `path`, unless its `mark` shows that it is none of them.
    #[inline]
    pub fn suspect(&self, path: &Path, mark: Option<Mark>) -> Option<FileId> {
        let may_be = self.at_rest().any(|own| mark.is_none_or(|mark| own.mark == mark))
            || self
                .being_written
                .iter()
                .any(|own| mark.is_none_or(|mark| own.mark.may_become(mark)));
        if may_be { FileId::at(path) } else { None }
    }

    /// Whether the input at `path` is one of them. It fails if replacing it would lose what was meant as input.
    pub fn claim(&self, file: &FileId, path: &Path, reach: Reach) -> anyhow::Result<bool> {
        for (_, holding) in self.replaced.iter().filter(|(own, _)| own == file) {
            let path = path.display();
            if *holding == Holding::Boards {
                bail!(
                    "the report would replace the input {path}, which holds boards; choose another file for it"
                );
            }
            ensure!(
                reach == Reach::InFolder || (reach, *holding) == (Reach::Named, Holding::Output),
                "the report would replace the input {path}; choose another file for it"
            );
        }
        Ok(self.at_rest().chain(&self.being_written).any(|own| own == file))
    }
}
