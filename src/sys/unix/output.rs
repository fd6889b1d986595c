//! The Unix parts of replacing an output file safely, by writing a temporary file and renaming it.

use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

/// Whether `path` names an open descriptor, as the target of `/dev/stdout` does. Such a file must be written in place
/// rather than replaced.
pub fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

/// A builder for temporary files whose permissions are no wider than those of the `old` file that they replace.
pub fn temporary_builder(old: Option<&Metadata>) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(old.map_or(0o666, |old| old.mode() & 0o7777)));
    builder
}

/// Gives `new` the permissions of `old`, and its owner if that is allowed.
pub fn copy_permissions(old: &Metadata, new: &File) -> io::Result<()> {
    // Only root may change a file's owner, so a failure is ignored.
    let _ = fchown(new, Some(old.uid()), Some(old.gid()));
    new.set_permissions(old.permissions())
}

/// Makes a rename in `folder` survive a power cut. It is no error if the folder cannot be opened for lack of
/// permission, or its file system does not support this.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        result => result,
    }
}

/// Rewords a failure to open or replace the file at a path. Unix's own messages are clear, so it changes nothing.
pub fn reword_write_error(error: io::Error, _: &Path) -> io::Error {
    error
}
