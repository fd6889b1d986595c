//! The files that belong to the audit itself, which it must not take for input.

use std::path::Path;

use anyhow::ensure;
use same_file::Handle;

/// The identity of the file at `path`, unless it is a folder, a device or a pipe, which opening could block on.
pub fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

#[derive(Default)]
pub struct OwnFiles {
    pub being_written: Vec<Handle>,
    /// The files that the report and the page will replace, and whether each holds boards, so that it must
    /// not be both read and replaced.
    pub replaced: Vec<(Handle, bool)>,
    pub key: Option<Handle>,
}

impl OwnFiles {
    fn all(&self) -> impl Iterator<Item = &Handle> {
        self.being_written.iter().chain(self.replaced.iter().map(|(file, _)| file)).chain(&self.key)
    }

    /// Whether an entry could be one of them, going by the low half of its inode number.
    pub fn has_inode(&self, inode: u32) -> bool {
        self.all().any(|own| own.ino() as u32 == inode)
    }

    pub fn is_being_written(&self, file: &Handle) -> bool {
        self.being_written.contains(file)
    }

    /// Whether the input at `path` is one of them. It fails if the report would destroy its boards.
    pub fn claim(&self, file: &Handle, path: &Path) -> anyhow::Result<bool> {
        ensure!(
            !self.replaced.iter().any(|(own, holds_boards)| *holds_boards && own == file),
            "the report would replace the input {}, which holds boards; choose another file for it",
            path.display()
        );
        Ok(self.all().any(|own| own == file))
    }
}
