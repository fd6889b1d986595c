//! An open file's bytes: read, mapped or streamed.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Mutex;

use super::decode::GZIP_MAGIC;
use super::positioned::Positioned;
use crate::board::kernel::Bytes;
use crate::format::Text;
use crate::sys::{self, Mapping};

/// A file that fits is read whole, without asking for its size.
const FIRST_READ: usize = 256 << 10;

const CACHE_LINE: usize = 64;

/// From this size, mapping beats reading. `docs/performance.md` has the measurement.
const MAP_FROM: u64 = 2 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapPolicy {
    /// Map large files and read small ones.
    Auto,
    /// Map every file that can be mapped.
    Always,
    /// Read every file.
    Never,
}

/// Where small files land. One per thread, so that opening a file allocates nothing.
pub struct ReadBuffer(Box<[u8]>);

impl Default for ReadBuffer {
    fn default() -> Self {
        Self(vec![0; FIRST_READ + CACHE_LINE].into())
    }
}

impl ReadBuffer {
    /// Both the system's copy and the kernel's loads are quicker from the start of a cache line.
    fn aligned(&mut self) -> &mut [u8] {
        let start = self.0.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        &mut self.0[start..start + FIRST_READ]
    }
}

/// An open file.
pub enum Source<'a> {
    /// All of it, read in one go.
    Whole(&'a [u8]),
    /// A regular file, with how it looked before the bulk of it was read.
    Regular { file: File, before: Metadata, bytes: FileContent<'a> },
    /// A pipe or a device, and what has been read from it.
    Stream(File, &'a [u8]),
    /// An archive's entry, until [`Self::bytes`] takes it.
    Entry(Mutex<Option<Box<dyn Read + Send + 'a>>>),
}

pub enum FileContent<'a> {
    Mapped(Mapping),
    /// These came first, and the file has more.
    Begun(&'a [u8]),
}

impl<'a> Source<'a> {
    /// `reads_to_the_end` says that a read of this file is known to stop short only at its end.
    pub fn new(
        file: File,
        reads_to_the_end: bool,
        policy: MapPolicy,
        buffer: &'a mut ReadBuffer,
    ) -> io::Result<Self> {
        let mut start: &[u8] = &[];
        if policy != MapPolicy::Always {
            start = fill(&file, reads_to_the_end, buffer.aligned())?;
            if start.len() < FIRST_READ {
                return Ok(Self::Whole(start));
            }
        }
        let Some(before) = Some(file.metadata()?).filter(Metadata::is_file) else {
            return Ok(Self::Stream(file, start));
        };
        // Unpacking copies every byte anyway.
        let pays = before.len() >= MAP_FROM && !start.starts_with(GZIP_MAGIC);
        let should_map = policy == MapPolicy::Always || (policy == MapPolicy::Auto && pays);
        let mapping = should_map.then(|| Mapping::new(&file, before.len())).flatten();
        Ok(Self::Regular {
            file,
            before,
            bytes: mapping.map_or(FileContent::Begun(start), FileContent::Mapped),
        })
    }

    /// A small entry is unpacked whole, so that its checksum is known before any of its boards counts.
    pub fn unpacking(
        mut entry: impl Read + Send + 'a,
        buffer: &'a mut ReadBuffer,
    ) -> io::Result<Self> {
        let buffer = buffer.aligned();
        let count =
            io::copy(&mut entry.by_ref().take(FIRST_READ as u64), &mut &mut *buffer)? as usize;
        let start = &buffer[..count];
        Ok(if count < FIRST_READ {
            Self::Whole(start)
        } else {
            Self::Entry(Mutex::new(Some(Box::new(start.chain(entry)))))
        })
    }

    /// Standard input, which is read from wherever the shell left it and never mapped.
    pub fn stdin() -> io::Result<Self> {
        Ok(Self::Stream(sys::duplicate(io::stdin())?, &[]))
    }

    /// The bytes in order. A stream can be gone through only once.
    pub fn bytes(&self) -> Text<'_> {
        match self {
            Self::Whole(bytes) => Text::whole(bytes),
            Self::Entry(entry) => entry
                .lock()
                .ok()
                .and_then(|mut entry| entry.take())
                .map_or_else(|| Text::whole(&[]), Text::stream),
            Self::Regular { bytes: FileContent::Mapped(mapping), .. } => {
                Text::whole(mapping.bytes())
            }
            Self::Regular { file, bytes: FileContent::Begun(start), .. } => {
                Text::stream(start.chain(Positioned { file, position: start.len() as u64 }))
            }
            Self::Stream(file, start) => Text::stream(start.chain(file)),
        }
    }

    /// The length of a file whose parts can be had in any order, through [`Bytes`].
    pub fn seekable_len(&self) -> Option<usize> {
        match self {
            Self::Whole(bytes) => Some(bytes.len()),
            Self::Regular { before, .. } => usize::try_from(before.len()).ok(),
            Self::Stream(..) | Self::Entry(_) => None,
        }
    }

    /// Whether the bytes seen so far may be a mix of two versions of the file.
    pub fn has_changed(&self) -> bool {
        let Self::Regular { file, before, bytes } = self else { return false };
        let stamp = |metadata: &Metadata| (metadata.len(), metadata.modified().ok());
        matches!(bytes, FileContent::Mapped(mapping) if mapping.lost_pages())
            || file.metadata().is_ok_and(|now| stamp(&now) != stamp(before))
    }
}

impl Bytes for Source<'_> {
    fn part<'a>(&'a self, range: Range<usize>, buffer: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        match self {
            Self::Whole(bytes) => bytes.get(range),
            Self::Regular { bytes: FileContent::Mapped(mapping), .. } => mapping.bytes().get(range),
            Self::Regular { file, .. } => {
                buffer.resize(range.len(), 0);
                Positioned { file, position: range.start as u64 }.read_exact(buffer).ok()?;
                Some(buffer)
            }
            Self::Stream(..) | Self::Entry(_) => None,
        }
    }

    fn release(&self, range: Range<usize>) {
        if let Self::Regular { bytes: FileContent::Mapped(mapping), .. } = self {
            mapping.release(range);
        }
    }
}

/// Reads until `buffer` is full or the file ends.
fn fill<'a>(file: &File, reads_to_the_end: bool, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
    let mut filled = 0;
    while filled < buffer.len() {
        let count = sys::read(file, &mut buffer[filled..])?;
        filled += count;
        // Not asking again saves a quarter of a small file's system calls.
        if count == 0 || reads_to_the_end {
            break;
        }
    }
    Ok(&buffer[..filled])
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use walkdir::cursor::Dir;

    use super::*;

    /// Like a FUSE mount, `/proc` hands a regular file over in pieces of any length.
    #[test]
    fn a_short_read_ends_a_file_only_on_a_local_disk() {
        let (folder, path) = (Dir::open("/proc/self").unwrap(), "/proc/self/smaps");
        let mut buffer = vec![0; FIRST_READ];
        let piece = sys::read(&File::open(path).unwrap(), &mut buffer).unwrap();
        let whole = fill(&File::open(path).unwrap(), sys::reads_to_the_end(&folder), &mut buffer);
        assert!(whole.unwrap().len() > 2 * piece);
    }
}
