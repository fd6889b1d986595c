//! The opening book: the score of every unfinished standard position of up to eight discs.
//!
//! The scores were computed from Markus Thill's 12-ply database, as published in bitbully-databases 0.0.2 under
//! the MIT licence. `examples/pack_book.rs` makes the file.

use super::position::Position;
use crate::solve::bits::Word;
use crate::solve::layout::Layout;

pub const MOST_DISCS: i32 = 8;

/// A key and then a score, big-endian, so that entries sort by their bytes.
pub type Entry = [u8; 7];

const SCORE_BITS: u32 = 6;
const LOWEST_SCORE: i32 = -32;

static ENTRIES: &[Entry] = include_bytes!("book.bin").as_chunks().0;

/// The same for a position and its mirror image.
fn key(position: &Position) -> u64 {
    let discs = (position.ours + position.taken) as u64;
    discs.min(Layout::STANDARD.narrowed().mirrored(discs))
}

fn unpack(entry: &Entry) -> u64 {
    entry.iter().fold(0, |number, byte| number << 8 | u64::from(*byte))
}

pub fn score(position: &Position) -> Option<i32> {
    if position.layout != Layout::STANDARD || position.taken.count() > MOST_DISCS {
        return None;
    }
    let found = ENTRIES.binary_search_by_key(&key(position), |entry| unpack(entry) >> SCORE_BITS);
    Some((unpack(&ENTRIES[found.ok()?]) % (1 << SCORE_BITS)) as i32 + LOWEST_SCORE)
}

/// What the book holds for a standard position.
#[cfg(feature = "internals")]
pub fn entry(position: &Position, score: i32) -> Entry {
    let [_, entry @ ..] =
        (key(position) << SCORE_BITS | (score - LOWEST_SCORE) as u64).to_be_bytes();
    entry
}
