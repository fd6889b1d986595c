//! Keeps count of what opening one file takes, and stops it at a limit.

use std::io::Read;

use crate::format::{MemoryBudget, Text};
use crate::record::{BinaryKind, Fault, Limit, ReadError, limits};
use crate::sys;

/// The memory that one file has asked for so far.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    budget: Option<&'a MemoryBudget>,
    held: usize,
}

impl<'a> Allowance<'a> {
    pub fn new(budget: Option<&'a MemoryBudget>) -> Self {
        Self { budget, held: 0 }
    }

    /// Call this before allocating `bytes` more. Past the budget, it waits until no other file may hold as much.
    pub fn hold(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.held = self.held.saturating_add(bytes);
        self.budget.inspect(|budget| budget.reserve(self.held));
        if sys::has_memory(bytes) { Ok(()) } else { Err(Fault::NoMemoryToOpen.of_file()) }
    }

    /// Reads the rest of a file that is of no use in pieces, and may have up to `most` bytes.
    pub fn read_all(
        &mut self,
        mut file: Text<'_>,
        kind: BinaryKind,
        most: usize,
    ) -> Result<Vec<u8>, ReadError> {
        const FIRST_STEP: usize = 64 << 10;
        let mut bytes = Vec::new();
        while bytes.len() <= most {
            let step = (bytes.len() / 2).max(FIRST_STEP).min(most + 1 - bytes.len());
            self.hold(step)?;
            bytes.try_reserve_exact(step).map_err(|_| Fault::NoMemoryToOpen.of_file())?;
            let read = file.by_ref().take(step as u64).read_to_end(&mut bytes);
            if read.map_err(|error| kind.failure(error))? < step {
                return Ok(bytes);
            }
        }
        Err(kind.past(Limit::Bytes(most, "")))
    }
}

/// The cells and the text in a workbook's sheets so far.
pub struct Tally {
    most_cells: usize,
    pub cells: usize,
    pub text_bytes: usize,
}

impl Tally {
    pub fn new(most_cells: usize) -> Self {
        Self { most_cells, cells: 0, text_bytes: 0 }
    }

    pub fn add_cells(&mut self, count: usize) -> Result<(), ReadError> {
        self.cells = self.cells.saturating_add(count);
        if self.cells > self.most_cells { Err(too_many_cells(self.most_cells)) } else { Ok(()) }
    }

    pub fn add_text(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.text_bytes = self.text_bytes.saturating_add(bytes);
        if self.text_bytes > limits::WORKBOOK_TEXT_BYTES {
            let limit = Limit::Bytes(limits::WORKBOOK_TEXT_BYTES, " of text in its cells");
            return Err(BinaryKind::Workbook.past(limit));
        }
        Ok(())
    }
}

pub fn too_many_cells(most: usize) -> ReadError {
    BinaryKind::Workbook.past(Limit::Count(most, "cells, counting blanks between those in use"))
}
