//! Reading files and telling them apart.

use std::fs::{File, Metadata};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt as _};

use walkdir::OpenOptions;
use walkdir::cursor::{Dir, ReadDirEntry};
use walkdir::os::unix::{DirEntryExt, MetadataExt, OpenOptionsExt};

/// What a folder's listing tells about a file for free, which rules out that it is most others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(u32);

impl Mark {
    pub fn of(metadata: &Metadata) -> Self {
        Self(metadata.ino() as u32)
    }

    pub fn of_entry(entry: &ReadDirEntry<'_>) -> Self {
        Self(entry.ino() as u32)
    }

    /// Whether writing to a file with this mark could give it the `later` one.
    pub fn may_become(self, later: Self) -> bool {
        self == later
    }
}

pub fn folder_id(metadata: &walkdir::Metadata) -> Option<(u64, u64)> {
    Some((metadata.dev(), metadata.ino()))
}

/// For a file that was listed as a regular one. Should a FIFO have taken its place, opening does not wait.
pub fn open_options() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).custom_flags(libc::O_NONBLOCK);
    options
}

/// The bare system call, which is measurably cheaper than libc's for small files.
#[inline]
pub fn read(file: &File, buffer: &mut [u8]) -> io::Result<usize> {
    Ok(rustix::io::retry_on_intr(|| rustix::io::read(file, &mut *buffer))?)
}

/// It may move the file's own position.
pub fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<usize> {
    file.read_at(buffer, position)
}

/// Whether a read of one of the folder's files stops short only at the file's end.
/// Local disks keep to that, and FUSE, network mounts and `/proc` do not.
#[cfg(target_os = "linux")]
pub fn reads_to_the_end(folder: &Dir) -> bool {
    // ext2 to ext4, XFS, Btrfs, F2FS, ZFS, tmpfs and overlayfs, by the numbers that `statfs` gives them.
    const LOCAL: [u32; 7] =
        [0xef53, 0x5846_5342, 0x9123_683e, 0xf2f5_2010, 0x2fc1_2fc1, 0x0102_1994, 0x794c_7630];
    rustix::fs::fstatfs(folder).is_ok_and(|system| LOCAL.contains(&(system.f_type as u32)))
}

#[cfg(not(target_os = "linux"))]
pub fn reads_to_the_end(_: &Dir) -> bool {
    false
}
