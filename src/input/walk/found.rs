//! A file that the walk has reached, and how to open it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::ArchiveEntry;
use super::folder::{self, Handle};
use crate::input::source::{MapPolicy, ReadBuffer, Source};
use crate::record::ReadError;

/// The name that stands for standard input.
pub const STDIN: &str = "-";

/// The moves in an argument that names no file, and is all digits or a link that ends in `pos=` and digits.
pub fn position_in(argument: &Path) -> Option<&str> {
    let text = argument.to_str()?;
    let moves = text.rsplit_once("pos=").map_or(text, |(_, moves)| moves);
    (!moves.is_empty()
        && moves.bytes().all(|byte| byte.is_ascii_digit())
        && argument.symlink_metadata().is_err())
    .then_some(moves)
}

/// A file to audit, or a place where the walk failed.
pub struct Found {
    pub path: PathBuf,
    pub(super) access: Access,
}

pub enum Access {
    Stdin,
    /// The moves that the path itself spells.
    Position(String),
    ByPath,
    /// Opening by name within an open folder spares the kernel a walk down the whole path.
    InFolder {
        handle: Option<Arc<Handle>>,
        is_link: bool,
    },
    InArchive(Box<ArchiveEntry>),
    Failed(Box<ReadError>),
}

impl Found {
    /// Opens the file and lets `work` have its bytes.
    pub fn read<T>(
        &self,
        policy: MapPolicy,
        buffer: &mut ReadBuffer,
        work: impl FnOnce(&Source<'_>) -> T,
    ) -> Result<T, ReadError> {
        let cannot_read = |error| ReadError::io("read the file", &error);
        let (file, reads_to_the_end) = match &self.access {
            Access::Stdin => return Ok(work(&Source::stdin().map_err(cannot_read)?)),
            Access::Position(moves) => return Ok(work(&Source::Whole(moves.as_bytes()))),
            Access::Failed(error) => return Err(ReadError::clone(error)),
            Access::InArchive(entry) => {
                let source = entry.open().and_then(|entry| Source::unpacking(entry, buffer));
                return Ok(work(
                    &source.map_err(|error| ReadError::io("unpack the file", &error))?,
                ));
            }
            Access::ByPath => (File::open(&self.path), false),
            Access::InFolder { handle, is_link } => (
                folder::open_file(handle.as_deref(), &self.path),
                !is_link && handle.as_ref().is_some_and(|folder| folder.reads_to_the_end),
            ),
        };
        let file = file.map_err(|error| ReadError::io("open the file", &error))?;
        Ok(work(&Source::new(file, reads_to_the_end, policy, buffer).map_err(cannot_read)?))
    }
}
