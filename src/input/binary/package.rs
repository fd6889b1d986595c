//! A zip archive in memory, which is what xlsx, ods and `.npz` files are.
//!
//! It is listed with the crate that calamine uses, so that what is measured here is what calamine then reads.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use crate::record::{BinaryKind, Fault, Limit, ReadError, limits};

pub struct Package {
    pub bytes: SharedBytes,
    /// The files, in the archive's order.
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    /// How many bytes it unpacks to. [`Self::open`] holds it to that.
    pub size: u64,
    packed: Cursor<SharedBytes>,
    packed_size: u64,
    is_deflated: bool,
    checksum: u32,
}

impl Package {
    pub fn new(bytes: Vec<u8>, kind: BinaryKind) -> Result<Self, ReadError> {
        // The crate lists every entry before it tells how many there are.
        const ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";
        if memchr::memmem::find_iter(&bytes, ENTRY_SIGNATURE).count() > limits::PACKAGE_ENTRIES {
            return Err(kind.past(Limit::Count(limits::PACKAGE_ENTRIES, "zip entries")));
        }
        let bytes = SharedBytes(Arc::new(bytes));
        let mut archive =
            ZipArchive::new(Cursor::new(bytes.clone())).map_err(|error| kind.damaged(error))?;
        let mut entries = Vec::new();
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index).map_err(|error| kind.damaged(error))?;
            let is_deflated = match file.compression() {
                _ if file.is_dir() => continue,
                _ if file.encrypted() => return Err(Fault::Encrypted(kind).of_file()),
                CompressionMethod::STORE => false,
                CompressionMethod::DEFLATE => true,
                _ => return Err(kind.damaged("an entry is neither stored nor deflated")),
            };
            let mut packed = Cursor::new(bytes.clone());
            packed.set_position(file.data_start().unwrap_or(u64::MAX));
            entries.push(Entry {
                name: String::from_utf8_lossy(file.name_raw()).into_owned(),
                size: file.size(),
                packed,
                packed_size: file.compressed_size(),
                is_deflated,
                checksum: file.crc32(),
            });
        }
        Ok(Self { bytes, entries })
    }

    /// The entries whose names end in `suffix`, in any letter case.
    pub fn ending_in(&self, suffix: &str) -> impl Iterator<Item = &Entry> {
        let suffix = suffix.to_ascii_lowercase();
        self.entries.iter().filter(move |entry| entry.name.to_ascii_lowercase().ends_with(&suffix))
    }

    pub fn has(&self, suffix: &str) -> bool {
        self.ending_in(suffix).next().is_some()
    }
}

impl Entry {
    /// Returns a reader of the unpacked bytes. It fails at their end if the size or the checksum is wrong.
    pub fn open(&self) -> impl Read + Send + use<> {
        let packed = self.packed.clone().take(self.packed_size);
        let unpacked: Box<dyn Read + Send> =
            if self.is_deflated { Box::new(DeflateDecoder::new(packed)) } else { Box::new(packed) };
        Verified { bytes: CrcReader::new(unpacked), left: self.size, checksum: self.checksum }
    }
}

struct Verified<R> {
    bytes: CrcReader<R>,
    left: u64,
    checksum: u32,
}

impl<R: Read> Read for Verified<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        let is_at_end = count == 0 && !buffer.is_empty();
        match self.left.checked_sub(count as u64) {
            Some(left) if !is_at_end => self.left = left,
            Some(0) if self.bytes.crc().sum() == self.checksum => {}
            _ => return Err(io::Error::other("an entry has the wrong size or checksum")),
        }
        Ok(count)
    }
}
