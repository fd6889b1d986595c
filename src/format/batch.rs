//! The list that a reader fills, and the limits at which it pauses.
//!
//! A file is read one batch at a time, so that memory use does not grow with its size. Each item of a batch is a
//! `Reading`, which is a board or an error and becomes one row of the report. The readers of all formats add their
//! boards here, so this is also where the options that hold for every format are applied.

use super::options::Options;
use super::relative::from_starters_side;
use super::text::window::TextPosition;
use crate::record::{Fault, ReadError, Reading, Record, Scanned};

/// A batch is full once it has this many readings or this many cells, even if the reader has not reached `until`.
const MAX_READINGS: usize = 2048;
const MAX_CELLS: usize = 1 << 22;

/// What the caller needs of each board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Only the result of scanning the board for lines. A reader may then give a [`Scanned`] in place of a record, or
    /// leave out a record's moves, both of which are faster.
    Scan,
    /// A whole record, with its cells and its moves.
    Cells,
}

pub struct Batch<'a> {
    pub options: &'a Options,
    pub need: Need,
    /// An offset in the file. The reader pauses after the first record that ends at or past it.
    pub until: u64,
    pub readings: &'a mut Vec<Reading>,
    /// The number of cells in the records that have been added.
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

    /// Whether a reader that has got to `position` should pause.
    #[inline]
    pub fn is_full(&self, position: TextPosition) -> bool {
        position.offset >= self.until
            || self.readings.len() >= MAX_READINGS
            || self.cells >= MAX_CELLS
    }

    /// How many more [`Scanned`] grids it takes to fill the batch, if they start at `position` and each is `bytes`
    /// long.
    pub fn room_for(&self, position: TextPosition, bytes: usize) -> usize {
        let by_text = self.until.saturating_sub(position.offset).div_ceil(bytes as u64);
        MAX_READINGS.saturating_sub(self.readings.len()).min(by_text as usize)
    }

    /// Adds a record or an error, and applies `--connect` and `--relative` to a record. A board that does not have
    /// the size that the options demand is replaced by an error.
    #[inline(always)]
    pub fn push(&mut self, result: Result<Record, ReadError>) {
        self.readings.push(result.into());
        let Some(Reading::Record(record)) = self.readings.last_mut() else { return };
        let (options, size) = (self.options, record.board.size());
        #[cfg(feature = "internals")]
        options.on_record.inspect(|on_record| on_record(record));
        self.cells += size.cells();
        record.connect = options.connect.or(record.connect);
        let checked = match options.unmet_size_requirement(size) {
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

    /// Adds a scanned grid. The caller must have checked that the options allow its size.
    #[inline]
    pub fn push_scanned(&mut self, scanned: Scanned) {
        self.readings.push(Reading::Scanned(scanned));
    }
}
