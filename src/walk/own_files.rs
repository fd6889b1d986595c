//! The files that belong to the audit itself, which it must not take for input.

use std::fs::{File, Metadata};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::ensure;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileId {
    pub device: u64,
    pub inode: u64,
}

impl FileId {
    pub fn of(metadata: &Metadata) -> Self {
        Self { device: metadata.dev(), inode: metadata.ino() }
    }

    /// `None` unless `metadata` is a regular file's.
    pub fn of_file(metadata: io::Result<Metadata>) -> Option<Self> {
        metadata.ok().filter(Metadata::is_file).as_ref().map(Self::of)
    }
}

#[derive(Default)]
pub struct OwnFiles {
    pub being_written: Option<FileId>,
    /// The file that the report will replace.
    pub replaced: Option<FileId>,
    /// Whether that file holds boards, so that it must not be both read and replaced.
    pub replaced_holds_boards: bool,
    pub key: Option<FileId>,
}

impl OwnFiles {
    fn ids(&self) -> impl Iterator<Item = FileId> {
        [self.being_written, self.replaced, self.key].into_iter().flatten()
    }

    /// Whether an entry could be one of them, going by the low half of its inode number.
    pub fn has_inode(&self, inode: u32) -> bool {
        self.ids().any(|id| id.inode as u32 == inode)
    }

    pub fn is_being_written(&self, id: FileId) -> bool {
        self.being_written == Some(id)
    }

    /// Whether the input at `path` is one of them. It fails if the report would destroy its boards.
    pub fn claim(&self, id: FileId, path: &Path) -> anyhow::Result<bool> {
        let is_at_risk = self.replaced_holds_boards && self.replaced == Some(id);
        ensure!(
            !is_at_risk,
            "the report would replace the input {}, which holds boards; choose another --output",
            path.display()
        );
        Ok(self.ids().any(|own| own == id))
    }

    pub fn check_stdin(&self) -> anyhow::Result<()> {
        let stdin =
            io::stdin().as_fd().try_clone_to_owned().and_then(|stdin| File::from(stdin).metadata());
        FileId::of_file(stdin)
            .map_or(Ok(()), |id| self.claim(id, Path::new(super::STDIN)).map(drop))
    }
}
