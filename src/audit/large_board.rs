//! Refusing a board that is too large for what was asked.
//!
//! An allocation that fails aborts the process. So before a step that copies a large board, the system is
//! asked for that much memory in a way that can fail.

use crate::board::Verdict;
use crate::record::{Criteria, Fault, Judge, Problem, ReadError, Reading, Record, Symbol};
use crate::sys::has_memory;

/// The copies of a smaller board fit in what [`has_memory`] keeps spare, so it is never checked.
const LARGE_CELLS: usize = 1 << 20;

/// Fails if the search for a move order has no room. It tries a won board's last moves on a copy.
#[inline(always)]
pub fn check_legality(reading: &Reading, criteria: &Criteria) -> Result<(), ReadError> {
    match reading {
        Reading::Record(record) if criteria.legal && is_large(record) => {
            // A cloned `SmallVec` rounds its capacity up.
            let room = require(record.board.text().len().next_power_of_two(), record, "--legal");
            // Telling whether there will be a copy takes a scan, so it comes second.
            if room.is_err() && has_last_move_to_find(record) { room } else { Ok(()) }
        }
        _ => Ok(()),
    }
}

/// Fails if the board's cells were not kept, or cannot be added to `pending` bytes of rows.
pub fn check_cells(reading: &Reading, pending: usize) -> Result<(), ReadError> {
    match reading {
        Reading::Scanned(scanned) => Err(Fault::CellsNotHeld.at(scanned.line)),
        Reading::Record(record) if is_large(record) => {
            let mut discs = record.legend.discs.into_iter().flatten().filter_map(Symbol::initial);
            // One copy is the field and one its row. Other discs may take four bytes each, or need quotes.
            let copies = if discs.all(|disc| disc.is_ascii_alphanumeric()) { 2 } else { 10 };
            // The buffer of rows doubles as it grows.
            let bytes =
                record.board.text().len().saturating_mul(copies).saturating_add(2 * pending);
            require(bytes, record, "the cells column")
        }
        _ => Ok(()),
    }
}

#[inline(always)]
fn is_large(record: &Record) -> bool {
    record.board.size().cells() >= LARGE_CELLS
}

#[cold]
fn has_last_move_to_find(record: &Record) -> bool {
    let finding = Judge::new(&Criteria::default()).judge_record(record);
    record.moves().is_none()
        && finding.is_ok_and(|finding| {
            matches!(finding.verdict, Verdict::Win(..))
                && !finding.problems.has(Problem::Floating)
                && !finding.problems.has(Problem::Counts)
        })
}

/// Fails if a step on `record` cannot have so many `bytes`.
#[cold]
fn require(bytes: usize, record: &Record, purpose: &'static str) -> Result<(), ReadError> {
    if has_memory(bytes) { Ok(()) } else { Err(Fault::NoMemoryFor(purpose).at(record.line)) }
}
