//! The Unix parts of replacing an output file safely, by writing a temporary file and renaming it.

use std::fs::{File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

use tempfile::NamedTempFile;

/// Whether `path` names an open descriptor, as the target of `/dev/stdout` does. Such a file must be written in place
/// rather than replaced.
pub fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

/// A builder for a temporary file. One that will replace a file is private until it has that file's permissions.
pub fn temporary_builder(is_replacing: bool) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(if is_replacing { 0o600 } else { 0o666 }));
    builder
}

/// Gives `new` the owner, the group, the ACL and the mode of `old`. Without that group or that ACL, the same mode
/// could let other people in, so then only the owner gets access.
pub fn copy_permissions(old: &Path, new: &NamedTempFile) -> io::Result<()> {
    let (metadata, new) = (old.metadata()?, new.as_file());
    // Any member may give a file to a group, but only root may give it to another owner.
    let _ = fchown(new, None, Some(metadata.gid()));
    let is_same = new.metadata()?.gid() == metadata.gid() && copy_acl(old, new).is_ok();
    let mode = metadata.mode() & if is_same { 0o777 } else { 0o700 };
    // A share may fix the modes of all its files. Anywhere else, a failure leaves the file private.
    let _ = new.set_permissions(Permissions::from_mode(mode));
    let _ = fchown(new, Some(metadata.uid()), None);
    Ok(())
}

#[cfg(target_os = "linux")]
fn copy_acl(old: &Path, new: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
    use rustix::io::Errno;

    /// Linux has no longer attribute.
    const MAX_BYTES: usize = 64 << 10;
    const POSIX: &str = "system.posix_acl_access";

    let mut acl = vec![0; MAX_BYTES];
    for name in [POSIX, "system.nfs4_acl"] {
        match getxattr(old, name, &mut acl[..]) {
            Ok(len) => fsetxattr(new, name, &acl[..len], XattrFlags::empty())?,
            // The new file may have inherited from its folder an ACL that the old one lacks.
            Err(Errno::NODATA) if name == POSIX => match fremovexattr(new, name) {
                Ok(()) | Err(Errno::NODATA | Errno::NOTSUP) => {}
                Err(error) => return Err(error.into()),
            },
            Err(Errno::NODATA | Errno::NOTSUP) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

/// Sets the whole ACL. `fcopyfile` would keep the entries that the new file inherited from its folder.
#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
fn copy_acl(old: &Path, new: &File) -> io::Result<()> {
    use std::ffi::{c_int, c_void};
    use std::os::fd::AsRawFd;

    const ACL_TYPE_EXTENDED: c_int = 0x100;
    unsafe extern "C" {
        safe fn acl_init(count: c_int) -> *mut c_void;
        fn acl_get_fd_np(fd: c_int, kind: c_int) -> *mut c_void;
        fn acl_set_fd_np(fd: c_int, acl: *mut c_void, kind: c_int) -> c_int;
        fn acl_free(acl: *mut c_void) -> c_int;
    }

    let old = File::open(old)?;
    // SAFETY: the descriptor stays open during the call.
    let mut acl = unsafe { acl_get_fd_np(old.as_raw_fd(), ACL_TYPE_EXTENDED) };
    if acl.is_null() && io::Error::last_os_error().kind() == io::ErrorKind::NotFound {
        acl = acl_init(0);
    }
    if acl.is_null() {
        return ignore_unsupported(Err(io::Error::last_os_error()));
    }
    // SAFETY: the descriptor stays open during the call, and `acl` is an ACL that the system allocated.
    let is_set = unsafe { acl_set_fd_np(new.as_raw_fd(), acl, ACL_TYPE_EXTENDED) == 0 };
    let result = if is_set { Ok(()) } else { Err(io::Error::last_os_error()) };
    // SAFETY: `acl` is freed once, and not used again.
    unsafe { acl_free(acl) };
    ignore_unsupported(result)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn copy_acl(_: &Path, _: &File) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Makes what was written to `file` survive a power cut. It is no error if its file system cannot do that.
pub fn sync_file(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // On macOS that was `F_FULLFSYNC`. A share that refuses it may still take a plain `fsync`.
        Err(error) if is_unsupported(&error) => {
            ignore_unsupported(rustix::fs::fsync(file).map_err(io::Error::from))
        }
        result => result,
    }
}

/// Makes a rename in `folder` survive a power cut. It is no error if the folder cannot be opened for lack of
/// permission, or its file system cannot do that.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    match File::open(folder).and_then(|folder| sync_file(&folder)) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
        result => result,
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    let codes = [libc::EINVAL, libc::ENOSYS, libc::ENOTSUP, libc::ENOTTY, libc::EOPNOTSUPP];
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

fn ignore_unsupported(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Rewords a failure to open or replace the file at a path. Unix's own messages are clear, so it changes nothing.
pub fn reword_write_error(error: io::Error, _: &Path) -> io::Error {
    error
}
