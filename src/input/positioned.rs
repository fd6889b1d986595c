//! Reading a file from a position of one's own, so that threads can share it.

use std::borrow::Borrow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use crate::sys;

#[derive(Clone)]
pub struct Positioned<F> {
    pub file: F,
    pub position: u64,
}

impl<F: Borrow<File>> Read for Positioned<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = sys::read_at(self.file.borrow(), buffer, self.position)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl<F: Borrow<File>> Seek for Positioned<F> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => {
                self.file.borrow().metadata()?.len().checked_add_signed(offset)
            }
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
