//! Opens, reads and identifies files on Unix, and says how it encodes and compares their paths.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::{File, Metadata};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, MetadataExt as _};
use std::path::{Path, PathBuf};

use walkdir::OpenOptions;
use walkdir::cursor::{Dir, ReadDirEntry};
use walkdir::os::unix::{DirEntryExt, MetadataExt, OpenOptionsExt};

/// A cheap fingerprint of a file, which a folder's listing gives without another system call: the low bits of its inode
/// number. Files with different marks are different, but equal marks need a closer check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(u32);

impl Fingerprint {
    pub fn of(metadata: &Metadata) -> Self {
        Self(metadata.ino() as u32)
    }

    pub fn of_entry(entry: &ReadDirEntry<'_>) -> Self {
        Self(entry.ino() as u32)
    }

    /// Whether a file that had this mark could have the `later` one after being written to.
    pub fn may_become(self, later: Self) -> bool {
        self == later
    }
}

/// The device and inode numbers, which identify a folder whatever path leads to it.
pub fn folder_id(metadata: &walkdir::Metadata) -> Option<(u64, u64)> {
    Some((metadata.dev(), metadata.ino()))
}

/// Options for reading a file that was listed as a regular one. If a FIFO has replaced it, opening does not block.
pub fn open_options() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).custom_flags(libc::O_NONBLOCK);
    options
}

/// Reads by the bare system call, which is measurably cheaper than libc's for small files.
#[inline]
pub fn read(file: &File, buffer: &mut [u8]) -> io::Result<usize> {
    Ok(rustix::io::retry_on_intr(|| rustix::io::read(file, &mut *buffer))?)
}

/// Reads from `position`. Callers must assume that this moves the file's cursor, as it does on Windows.
pub fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<usize> {
    file.read_at(buffer, position)
}

/// Whether a short read of a file in `folder` always means the end of the file, which saves a second read. That holds
/// for local file systems, but not for FUSE, network mounts or `/proc`.
#[cfg(target_os = "linux")]
pub fn short_read_means_eof(folder: &Dir) -> bool {
    // ext2 to ext4, XFS, Btrfs, F2FS, ZFS, tmpfs and overlayfs, by the numbers that `statfs` gives them.
    const LOCAL: [u32; 7] =
        [0xef53, 0x5846_5342, 0x9123_683e, 0xf2f5_2010, 0x2fc1_2fc1, 0x0102_1994, 0x794c_7630];
    rustix::fs::fstatfs(folder).is_ok_and(|system| LOCAL.contains(&(system.f_type as u32)))
}

#[cfg(not(target_os = "linux"))]
pub fn short_read_means_eof(_: &Dir) -> bool {
    false
}

/// Whether names that differ only in case are usually one file.
pub const IGNORES_CASE: bool = cfg!(target_os = "macos");

/// Whether a name in NFC and the same name in NFD are usually one file.
pub const IGNORES_NORMALIZATION: bool = cfg!(target_os = "macos");

/// The reverse of [`OsStr::as_encoded_bytes`].
#[inline]
pub fn path_from_bytes(bytes: &[u8]) -> Cow<'_, Path> {
    Cow::Borrowed(Path::new(OsStr::from_bytes(bytes)))
}

/// A path or a pattern with `/` between its parts.
#[inline]
pub fn with_slashes(path: Cow<'_, str>) -> Cow<'_, str> {
    path
}

/// Expands wildcards in path arguments. On Unix the shell has already done so.
pub fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.to_vec()
}
