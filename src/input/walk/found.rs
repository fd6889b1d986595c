//! [`Found`] is one result of the walk. It records how to open the file, which a worker thread does later.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::ArchiveEntry;
use super::folder::{self, Handle};
use crate::input::source::{MapPolicy, ReadBuffer, Source};
use crate::record::ReadError;

/// The name that stands for standard input.
pub const STDIN: &str = "-";

/// The moves in an argument that is a position instead of a file: `4453`, or a URL that ends in `pos=4453`. Returns
/// `None` for any other argument, or if a file with that name exists.
pub fn position_in(argument: &Path) -> Option<&str> {
    let text = argument.to_str()?;
    let moves = text.rsplit_once("pos=").map_or(text, |(_, moves)| moves);
    let is_all_digits = !moves.is_empty() && moves.bytes().all(|byte| byte.is_ascii_digit());
    if is_all_digits && argument.symlink_metadata().is_err() { Some(moves) } else { None }
}

/// A file to audit, or a place where the walk failed.
pub struct Found {
    pub path: PathBuf,
    pub(super) access: Access,
}

/// How to get the bytes of a [`Found`].
pub enum Access {
    Stdin,
    /// The argument is itself a list of moves. See [`position_in`].
    Position(String),
    ByPath,
    /// A file found in a folder. Opening it through the folder's `handle` saves the system from resolving the whole
    /// path.
    InFolder {
        handle: Option<Arc<Handle>>,
        is_link: bool,
    },
    InArchive(Box<ArchiveEntry>),
    /// The walk failed here, and the error becomes a row of the report.
    Failed(Box<ReadError>),
}

impl Found {
    /// Opens the file, calls `work` with its bytes, and returns what `work` returns.
    pub fn read<T>(
        &self,
        policy: MapPolicy,
        buffer: &mut ReadBuffer,
        work: impl FnOnce(&Source<'_>) -> T,
    ) -> Result<T, ReadError> {
        let cannot_read = |error| ReadError::io("read the file", error);
        let (file, short_read_means_eof) = match &self.access {
            Access::Stdin => return Ok(work(&Source::stdin().map_err(cannot_read)?)),
            Access::Position(moves) => return Ok(work(&Source::Whole(moves.as_bytes()))),
            Access::Failed(error) => return Err(ReadError::clone(error)),
            Access::InArchive(entry) => {
                let source = entry.open().and_then(|entry| Source::unpacking(entry, buffer));
                return Ok(work(&source.map_err(|error| ReadError::io("unpack the file", error))?));
            }
            Access::ByPath => (File::open(&self.path), false),
            Access::InFolder { handle, is_link } => (
                folder::open_file(handle.as_deref(), &self.path),
                !is_link && handle.as_ref().is_some_and(|folder| folder.short_read_means_eof),
            ),
        };
        let file = file.map_err(|error| ReadError::io("open the file", error))?;
        Ok(work(&Source::new(file, short_read_means_eof, policy, buffer).map_err(cannot_read)?))
    }
}
