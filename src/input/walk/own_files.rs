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
    pub being_written: Option<Handle>,
    /// The file that the report will replace.
    pub replaced: Option<Handle>,
    /// Whether that file holds boards, so that it must not be both read and replaced.
    pub replaced_holds_boards: bool,
    pub key: Option<Handle>,
}

impl OwnFiles {
    fn all(&self) -> impl Iterator<Item = &Handle> {
        [&self.being_written, &self.replaced, &self.key].into_iter().flatten()
    }

    /// Whether an entry could be one of them, going by the low half of its inode number.
    pub fn has_inode(&self, inode: u32) -> bool {
        self.all().any(|own| own.ino() as u32 == inode)
    }

    pub fn is_being_written(&self, file: &Handle) -> bool {
        self.being_written.as_ref() == Some(file)
    }

    /// Whether the input at `path` is one of them. It fails if the report would destroy its boards.
    pub fn claim(&self, file: &Handle, path: &Path) -> anyhow::Result<bool> {
        ensure!(
            !(self.replaced_holds_boards && self.replaced.as_ref() == Some(file)),
            "the report would replace the input {}, which holds boards; choose another --output",
            path.display()
        );
        Ok(self.all().any(|own| own == file))
    }
}
