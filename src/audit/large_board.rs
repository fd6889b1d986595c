//! Turns a board that is too large for the requested work into an error row.
//!
//! An allocation that fails aborts the process. So before a step that copies a large board, the system is
//! asked for that much memory in a way that can fail.

use crate::board::Verdict;
use crate::record::{Criteria, Fault, Judge, Problem, ReadError, Reading, Record, Symbol};
use crate::sys::{SMALL_COPY_BYTES, has_memory};

/// Fails if `--legal` would run out of memory. Finding the last move of a won board takes a copy of the board.
#[inline(always)]
pub fn check_legality(reading: &Reading, criteria: &Criteria) -> Result<(), ReadError> {
    match reading {
        Reading::Record(record) if criteria.legal && is_large(record) => {
            // A cloned `SmallVec` rounds its capacity up.
            let room = require(record.board.text().len().next_power_of_two(), record, "--legal");
            // Finding out whether a copy is needed takes a scan of the board, so it is done only if memory is short.
            if room.is_err() && has_last_move_to_find(record) { room } else { Ok(()) }
        }
        _ => Ok(()),
    }
}

/// Fails if the `cells` column cannot be written: the board's cells were not kept, or there is no memory to append them
/// to the `pending` bytes of rows.
pub fn check_cells(reading: &Reading, pending: usize) -> Result<(), ReadError> {
    match reading {
        Reading::Scanned(scanned) => Err(Fault::CellsNotHeld.at(scanned.line)),
        Reading::Record(record) if is_large(record) => {
            let mut discs = record.legend.discs.into_iter().flatten().filter_map(Symbol::initial);
            // The cells are copied into a field and then into the row. Discs that are not ASCII letters or digits may
            // take four bytes each, or need quotes.
            let copies = if discs.all(|disc| disc.is_ascii_alphanumeric()) { 2 } else { 10 };
            // The buffer of rows doubles as it grows.
            let bytes =
                record.board.text().len().saturating_mul(copies).saturating_add(2 * pending);
            require(bytes, record, "the cells column")
        }
        _ => Ok(()),
    }
}

/// Whether copying the board, at a byte for each cell, needs a check of memory.
#[inline(always)]
fn is_large(record: &Record) -> bool {
    record.board.size().cells() >= SMALL_COPY_BYTES
}

/// Whether the legality check would get as far as looking for the winning move, for which it copies the board.
#[cold]
fn has_last_move_to_find(record: &Record) -> bool {
    let finding = Judge::new(&Criteria::default()).judge_record(record);
    record.history.is_none()
        && finding.is_ok_and(|finding| {
            matches!(finding.verdict, Verdict::Win(..))
                && !finding.problems.contains(Problem::Floating)
                && !finding.problems.contains(Problem::Counts)
        })
}

/// Fails if `bytes` cannot be allocated. The error is at the line of `record`, and names `purpose`.
#[cold]
fn require(bytes: usize, record: &Record, purpose: &'static str) -> Result<(), ReadError> {
    if has_memory(bytes) { Ok(()) } else { Err(Fault::NoMemoryFor(purpose).at(record.line)) }
}
