//! A file's bytes: read, mapped or streamed, then unpacked and decoded.

mod decode;
mod input;
mod mapping;

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::ops::Range;
use std::os::unix::fs::{FileExt, MetadataExt};

pub use self::decode::{Decoded, decode};
pub use self::input::Input;
use self::mapping::Mapping;
use crate::detect::Text;

/// A file that fits is read whole, without asking for its size.
const FIRST_READ: usize = 256 << 10;

/// From this size, mapping beats reading. `docs/performance.md` has the measurement.
const MAP_FROM: u64 = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum MapPolicy {
    /// Map large files and read small ones
    Auto,
    /// Map every file that can be mapped
    Always,
    /// Read every file
    Never,
}

/// Where small files land. One per thread, so that opening a file allocates nothing.
pub struct ReadBuffer(Box<[u8]>);

impl Default for ReadBuffer {
    fn default() -> Self {
        Self(vec![0; FIRST_READ].into())
    }
}

/// An open file.
pub struct Source<'a> {
    file: File,
    bytes: Bytes<'a>,
    /// How a regular file looked before the bulk of it was read.
    before: Option<Metadata>,
}

enum Bytes<'a> {
    Whole(&'a [u8]),
    Mapped(Mapping),
    /// These came first, and the file has more.
    Begun(&'a [u8]),
}

impl<'a> Source<'a> {
    pub fn new(file: File, policy: MapPolicy, buffer: &'a mut ReadBuffer) -> io::Result<Self> {
        let mut start: &[u8] = &[];
        if policy != MapPolicy::Always {
            start = fill(&file, &mut buffer.0)?;
            if start.len() < FIRST_READ {
                return Ok(Self { file, bytes: Bytes::Whole(start), before: None });
            }
        }
        let before = Some(file.metadata()?).filter(Metadata::is_file);
        let mapping = before.as_ref().map(Metadata::len).and_then(|len| match policy {
            MapPolicy::Always => Mapping::new(&file, len),
            MapPolicy::Auto if len >= MAP_FROM => Mapping::new(&file, len),
            _ => None,
        });
        Ok(Self { file, bytes: mapping.map_or(Bytes::Begun(start), Bytes::Mapped), before })
    }

    /// Standard input, which is read from wherever the shell left it and never mapped.
    pub fn stdin() -> io::Result<Self> {
        use std::os::fd::AsFd;
        Ok(Self {
            file: io::stdin().as_fd().try_clone_to_owned()?.into(),
            bytes: Bytes::Begun(&[]),
            before: None,
        })
    }

    /// The bytes in order. A stream can be gone through only once.
    pub fn input(&self) -> Input<'_> {
        match &self.bytes {
            Bytes::Whole(bytes) => Input::whole(bytes),
            Bytes::Mapped(mapping) => Input::whole(mapping.bytes()),
            Bytes::Begun(start) => Input::stream(start.chain(&self.file)),
        }
    }

    /// The length of a file whose parts can be had in any order, through [`Text`].
    pub fn seekable_len(&self) -> Option<usize> {
        self.before.as_ref().and_then(|before| usize::try_from(before.len()).ok())
    }

    /// Whether the bytes seen so far may be a mix of two versions of the file.
    pub fn has_changed(&self) -> bool {
        let stamp = |metadata: &Metadata| (metadata.len(), metadata.mtime(), metadata.mtime_nsec());
        let lost_pages = matches!(&self.bytes, Bytes::Mapped(mapping) if mapping.lost_pages());
        lost_pages
            || self.before.as_ref().is_some_and(|before| {
                self.file.metadata().is_ok_and(|now| stamp(&now) != stamp(before))
            })
    }
}

impl Text for Source<'_> {
    fn part<'a>(&'a self, range: Range<usize>, buffer: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        if let Bytes::Mapped(mapping) = &self.bytes {
            return mapping.bytes().get(range);
        }
        buffer.resize(range.len(), 0);
        self.file.read_exact_at(buffer, range.start as u64).ok()?;
        Some(buffer)
    }
}

/// Reads until `buffer` is full or the file ends.
fn fill<'a>(mut file: &File, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
    let mut filled = 0;
    while filled < buffer.len() {
        match file.read(&mut buffer[filled..]) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(&buffer[..filled])
}
