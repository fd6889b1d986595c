//! Opens, reads and identifies files on Windows.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::os::windows::fs::{FileExt, MetadataExt as _};

use walkdir::OpenOptions;
use walkdir::cursor::{Dir, ReadDirEntry};
use walkdir::os::windows::MetadataExt;

const TICKS_PER_SECOND: u64 = 10_000_000;

/// A cheap fingerprint of a file: the second of its last write, since a folder's listing has no file numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(metadata: &Metadata) -> Self {
        Self(metadata.last_write_time() / TICKS_PER_SECOND)
    }

    pub fn of_entry(entry: &ReadDirEntry<'_>) -> Self {
        Self(
            entry.cached_metadata().map_or(0, |metadata| metadata.last_write_time())
                / TICKS_PER_SECOND,
        )
    }

    pub fn may_become(self, later: Self) -> bool {
        // The listed time of a file that is open may be out of date, so allow a minute's difference.
        self.0 <= later.0 + 60
    }
}

pub fn folder_id(metadata: &walkdir::Metadata) -> Option<(u64, u64)> {
    Some((metadata.volume_serial_number()?.into(), metadata.file_index()?))
}

pub fn open_options() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true);
    options
}

pub fn read(mut file: &File, buffer: &mut [u8]) -> io::Result<usize> {
    file.read(buffer)
}

pub fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<usize> {
    file.seek_read(buffer, position)
}

pub fn short_read_means_eof(_: &Dir) -> bool {
    false
}
