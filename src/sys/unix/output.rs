//! What replacing a file takes.

use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

/// Whether `path` names an open descriptor, as `/dev/stdout` leads to, which has to be written as it is.
pub fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

/// Its files are never more open than the `old` one that they replace.
pub fn temporary_builder(old: Option<&Metadata>) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(old.map_or(0o666, |old| old.mode() & 0o7777)));
    builder
}

pub fn copy_permissions(old: &Metadata, new: &File) -> io::Result<()> {
    // Only root may give a file away; for anyone else it is already theirs.
    let _ = fchown(new, Some(old.uid()), Some(old.gid()));
    new.set_permissions(old.permissions())
}

/// Makes a rename in `folder` survive a power cut, where the folder can be opened and its file system can.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        result => result,
    }
}

/// Puts a failure to open or replace the file at a path into plainer words, if there are any.
pub fn explain(error: io::Error, _: &Path) -> io::Error {
    error
}
