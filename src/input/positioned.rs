//! Reading a file from a position of one's own, so that threads can share it.

use std::fs::File;
use std::io::{self, Read};

use crate::sys;

pub struct Positioned<'a> {
    pub file: &'a File,
    pub position: u64,
}

impl Read for Positioned<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = sys::read_at(self.file, buffer, self.position)?;
        self.position += count as u64;
        Ok(count)
    }
}
