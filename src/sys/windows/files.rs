//! Opens, reads and identifies files on Windows, and says how it encodes and compares their paths. It also expands
//! wildcards, which its shells leave to the program.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::os::windows::ffi::OsStringExt;
use std::os::windows::fs::{FileExt, MetadataExt as _};
use std::path::{Path, PathBuf};

use glob::{MatchOptions, glob_with};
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

pub const IGNORES_CASE: bool = true;

pub const IGNORES_NORMALIZATION: bool = false;

/// The bytes are WTF-8: UTF-8 that may also encode half of a surrogate pair as if it were a character.
pub fn path_from_bytes(mut bytes: &[u8]) -> Cow<'_, Path> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(Path::new(text));
    }
    let mut wide = Vec::new();
    while let Some(chunk) = bytes.utf8_chunks().next() {
        wide.extend(chunk.valid().encode_utf16());
        let (unit, rest) = match &bytes[chunk.valid().len()..] {
            [0xed, high @ 0xa0..=0xbf, low @ 0x80..=0xbf, rest @ ..] => {
                (0xd000 | u16::from(high & 0x3f) << 6 | u16::from(low & 0x3f), rest)
            }
            [_, rest @ ..] => (char::REPLACEMENT_CHARACTER as u16, rest),
            [] => break,
        };
        wide.push(unit);
        bytes = rest;
    }
    Cow::Owned(OsString::from_wide(&wide).into())
}

pub fn with_slashes(path: Cow<'_, str>) -> Cow<'_, str> {
    // In a verbatim path, `/` is not a separator, so its backslashes must stay.
    if path.contains('\\') && !path.starts_with(r"\\?\") {
        path.replace('\\', "/").into()
    } else {
        path
    }
}

/// Only paths are expanded, never a flag's pattern. A path that matches nothing is kept, to be reported as missing.
pub fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let matches = |path: &PathBuf| {
        let pattern = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists())?;
        let found = glob_with(&pattern.replace('[', "[[]"), options).ok()?;
        let found: Vec<_> =
            found.map(|found| found.unwrap_or_else(|error| error.path().into())).collect();
        Some(found).filter(|found| !found.is_empty())
    };
    paths.iter().flat_map(|path| matches(path).unwrap_or_else(|| vec![path.clone()])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_not_unicode_comes_back_from_its_bytes() {
        for wide in [&[0x61, 0xd800][..], &[0xdfff, 0xe9, 0xd83d, 0xdd34, 0xdbff, 0x2e]] {
            let name = OsString::from_wide(wide);
            assert_eq!(path_from_bytes(name.as_encoded_bytes()).as_os_str(), name);
        }
    }
}
