//! A zip archive as a folder. Its entries are unpacked as they are read, never to disk.

use std::fs::{File, Metadata};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use zip::ZipArchive;

use crate::input::positioned::Positioned;

/// The name tells, since looking inside every file would slow the walk.
pub fn is_archive(path: &Path) -> bool {
    path.as_os_str()
        .as_encoded_bytes()
        .last_chunk::<4>()
        .is_some_and(|end| end.eq_ignore_ascii_case(b".zip"))
}

/// The archive that `path` leads into, as a report's paths do.
pub fn archive_around(path: &Path) -> Option<(&Path, Metadata)> {
    let mut archives = path.ancestors().skip(1).filter(|ancestor| is_archive(ancestor));
    archives.find_map(|archive| Some((archive, archive.metadata().ok().filter(Metadata::is_file)?)))
}

/// Each clone reads from a position of its own, so threads can unpack entries side by side.
#[derive(Clone)]
pub struct Archive(ZipArchive<Cursor>);

impl Archive {
    pub fn new(file: File) -> io::Result<Self> {
        let shared = Positioned { file: Arc::new(file), position: 0 };
        Ok(Self(ZipArchive::new(Cursor(BufReader::new(shared)))?))
    }

    /// Each file's path, in parts, and its index, in the order of a walk.
    pub fn files(&self) -> Vec<(Vec<String>, usize)> {
        let file = |index| {
            let name = self.0.name_for_index(index)?.ok()?;
            let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
            (!name.ends_with(['/', '\\'])).then(|| (parts.map(str::to_owned).collect(), index))
        };
        let mut files: Vec<_> = (0..self.0.len()).filter_map(file).collect();
        files.sort_unstable();
        files
    }

    pub fn open(&mut self, index: usize) -> io::Result<impl Read + Send> {
        Ok(self.0.by_index(index)?)
    }
}

struct Cursor(BufReader<Positioned<Arc<File>>>);

impl Clone for Cursor {
    /// The archive seeks before it reads an entry, so what is buffered need not come along.
    fn clone(&self) -> Self {
        Self(BufReader::new(self.0.get_ref().clone()))
    }
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
