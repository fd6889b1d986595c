//! A reader that keeps its own offset into a file, so that several threads can read one open file at the same time.

use std::fs::File;
use std::io::{self, Read};

use crate::sys;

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
