//! Gets at the bytes of an open file in the fastest way for its kind. A small file is read whole into a reused
//! buffer, a large one is memory-mapped, and a pipe or a large archive entry is streamed.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Mutex;

use super::decode::GZIP_MAGIC;
use crate::board::kernel::Bytes;
use crate::format::Text;
use crate::sys::{self, Mapping};

/// The size of the first read. A smaller file is read whole by it, with no system call to ask for its size.
const FIRST_READ_BYTES: usize = 256 << 10;

const CACHE_LINE: usize = 64;

/// From this size, mapping beats reading. `docs/performance.md` has the measurement.
const MAP_THRESHOLD_BYTES: u64 = 2 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapPolicy {
    /// Map large files and read small ones.
    Auto,
    /// Map every file that can be mapped.
    Always,
    /// Read every file.
    Never,
}

/// The buffer for the first read of a file. Each thread reuses one, so that opening a file allocates nothing.
pub struct ReadBuffer(Box<[u8]>);

impl Default for ReadBuffer {
    fn default() -> Self {
        Self(vec![0; FIRST_READ_BYTES + CACHE_LINE].into())
    }
}

impl ReadBuffer {
    /// The buffer from its first cache-line boundary. That speeds up both the read and the SIMD scan of the bytes.
    fn aligned(&mut self) -> &mut [u8] {
        let start = self.0.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        &mut self.0[start..start + FIRST_READ_BYTES]
    }
}

/// An open file.
pub enum Source<'a> {
    /// The whole file, already in memory.
    Whole(&'a [u8]),
    /// A regular file that is large or was to be mapped. [`Self::has_changed`] compares its metadata with `before`.
    Regular { file: File, before: Metadata, bytes: FileContent<'a> },
    /// A pipe or a device, and the bytes that have already been read from it.
    Stream(File, &'a [u8]),
    /// A large entry of an archive. The reader is `None` once [`Self::bytes`] has taken it.
    Entry(Mutex<Option<Box<dyn Read + Send + 'a>>>),
}

/// How the bytes of a regular file are reached.
pub enum FileContent<'a> {
    Mapped(Mapping),
    /// The bytes that have already been read. The rest is read from the file on demand.
    Unmapped(&'a [u8]),
}

impl<'a> Source<'a> {
    /// Starts to read `file`. `short_read_means_eof` says that a short read is known to mean the end of the file, as it
    /// does on a local disk.
    pub fn new(
        file: File,
        short_read_means_eof: bool,
        policy: MapPolicy,
        buffer: &'a mut ReadBuffer,
    ) -> io::Result<Self> {
        let mut start: &[u8] = &[];
        if policy != MapPolicy::Always {
            start = fill(&file, short_read_means_eof, buffer.aligned())?;
            if start.len() < FIRST_READ_BYTES {
                return Ok(Self::Whole(start));
            }
        }
        let before = file.metadata()?;
        if !before.is_file() {
            return Ok(Self::Stream(file, start));
        }
        // Mapping a gzip file gains nothing, because unpacking copies every byte anyway.
        let is_worth_mapping =
            before.len() >= MAP_THRESHOLD_BYTES && !start.starts_with(GZIP_MAGIC);
        let should_map =
            policy == MapPolicy::Always || (policy == MapPolicy::Auto && is_worth_mapping);
        let mapping = if should_map { Mapping::new(&file, before.len()) } else { None };
        Ok(Self::Regular {
            file,
            before,
            bytes: mapping.map_or(FileContent::Unmapped(start), FileContent::Mapped),
        })
    }

    /// Starts to read an entry of an archive. A small entry is unpacked whole, so that its checksum is verified
    /// before any of its boards is reported.
    pub fn unpacking(
        mut entry: impl Read + Send + 'a,
        buffer: &'a mut ReadBuffer,
    ) -> io::Result<Self> {
        let buffer = buffer.aligned();
        let count = io::copy(&mut entry.by_ref().take(FIRST_READ_BYTES as u64), &mut &mut *buffer)?
            as usize;
        let start = &buffer[..count];
        Ok(if count < FIRST_READ_BYTES {
            Self::Whole(start)
        } else {
            Self::Entry(Mutex::new(Some(Box::new(start.chain(entry)))))
        })
    }

    /// Standard input, which is read from wherever the shell left it and never mapped.
    pub fn stdin() -> io::Result<Self> {
        Ok(Self::Stream(sys::duplicate(io::stdin())?, &[]))
    }

    /// The file's bytes from the start. For a pipe or a large archive entry, this works only once.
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
            Self::Regular { file, bytes: FileContent::Unmapped(start), .. } => {
                Text::stream(start.chain(PositionedReader { file, position: start.len() as u64 }))
            }
            Self::Stream(file, start) => Text::stream(start.chain(file)),
        }
    }

    /// The file's length, if any range of it can be read through [`Bytes`]. `None` for a stream.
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
                PositionedReader { file, position: range.start as u64 }.read_exact(buffer).ok()?;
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
fn fill<'a>(file: &File, short_read_means_eof: bool, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
    let mut filled = 0;
    while filled < buffer.len() {
        let count = sys::read(file, &mut buffer[filled..])?;
        filled += count;
        // Skipping the final, empty read saves a quarter of a small file's system calls.
        if count == 0 || short_read_means_eof {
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
        let mut buffer = vec![0; FIRST_READ_BYTES];
        let piece = sys::read(&File::open(path).unwrap(), &mut buffer).unwrap();
        let whole =
            fill(&File::open(path).unwrap(), sys::short_read_means_eof(&folder), &mut buffer);
        assert!(whole.unwrap().len() > 2 * piece);
    }
}

pub struct PositionedReader<'a> {
    pub file: &'a File,
    pub position: u64,
}

impl Read for PositionedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = sys::read_at(self.file, buffer, self.position)?;
        self.position += count as u64;
        Ok(count)
    }
}
