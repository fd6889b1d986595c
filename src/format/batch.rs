//! Where a reader puts what it reads, and what tells it to pause.

use super::assemble::from_starters_side;
use super::options::Options;
use super::text::window::TextPosition;
use crate::record::{Fault, ReadError, Reading, Record, Scanned};

/// A batch of this many readings or cells is full, however much text it was to take.
const MOST_READINGS: usize = 2048;
const MOST_CELLS: usize = 1 << 22;

/// What the caller needs of each board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// A [`Scanned`] grid will do, and so will a record without its moves.
    Scan,
    Cells,
}

pub struct Batch<'a> {
    pub options: &'a Options,
    pub need: Need,
    /// The reader pauses at the first end of a record from this offset on.
    pub until: u64,
    pub readings: &'a mut Vec<Reading>,
    cells: usize,
}

impl<'a> Batch<'a> {
    pub fn new(
        options: &'a Options,
        need: Need,
        until: u64,
        readings: &'a mut Vec<Reading>,
    ) -> Self {
        let need = if options.relative { Need::Cells } else { need };
        Self { options, need, until, readings, cells: 0 }
    }

    #[inline]
    pub fn is_full(&self, position: TextPosition) -> bool {
        position.offset >= self.until
            || self.readings.len() >= MOST_READINGS
            || self.cells >= MOST_CELLS
    }

    /// How many scanned grids of so many `bytes` each, from `position` on, it takes to fill it.
    pub fn room_for(&self, position: TextPosition, bytes: usize) -> usize {
        let by_text = self.until.saturating_sub(position.offset).div_ceil(bytes as u64);
        MOST_READINGS.saturating_sub(self.readings.len()).min(by_text as usize)
    }

    /// Adds a board as its file has it, and applies the options that hold for every format.
    #[inline(always)]
    pub fn push(&mut self, result: Result<Record, ReadError>) {
        self.readings.push(result.into());
        let Some(Reading::Record(record)) = self.readings.last_mut() else { return };
        let (options, size) = (self.options, record.board.size());
        #[cfg(test)]
        options.on_record.inspect(|on_record| on_record(record));
        self.cells += size.cells();
        record.connect = options.connect.or(record.connect);
        let checked = match options.unmet_by(size) {
            Some(demand) => Err(Fault::Unwanted(size, demand).at(record.line)),
            None if options.relative && record.history.is_none() => {
                from_starters_side(record, options)
            }
            None => Ok(()),
        };
        if let Err(error) = checked {
            let details = record.details.take();
            self.readings.pop();
            self.readings.push(Reading::Error(ReadError { details, ..error }));
        }
    }

    /// Adds a grid of a size that is wanted.
    #[inline]
    pub fn push_scanned(&mut self, scanned: Scanned) {
        self.readings.push(Reading::Scanned(scanned));
    }
}
