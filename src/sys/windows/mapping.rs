//! A memory map. Windows does not let a mapped file be truncated, so it needs no fault handler.

use std::fs::File;
use std::ops::Range;

use memmap2::{Mmap, MmapOptions};

pub struct Mapping(Mmap);

impl Mapping {
    #[allow(unsafe_code)]
    pub fn new(file: &File, len: u64) -> Option<Self> {
        let len = usize::try_from(len).ok().filter(|len| *len > 0)?;
        // SAFETY: another process may change the file, which no program can rule out. Changed bytes are only
        // compared or copied, so they can give a wrong finding but not a wild access, and
        // `Source::has_changed` then has that finding discarded.
        unsafe { MmapOptions::new().len(len).map(file) }.ok().map(Self)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Windows trims a process's pages by itself.
    pub fn release(&self, _: Range<usize>) {}

    pub fn lost_pages(&self) -> bool {
        false
    }
}
