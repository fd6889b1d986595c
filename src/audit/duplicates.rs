//! Implements `--duplicates`: remembers each position of a run, in 16 bytes, with the row that had it first.
//!
//! A position and its mirror image share one entry. Boards of up to 42 cells and 32 columns are stored exactly. A
//! larger one is stored as a hash of 84 bits, which two of a billion positions share with a chance of under one in ten
//! million.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::{Player, Size};
use crate::record::{Record, Symbol};

/// An entry has two bits for each of this many cells.
const EXACT_CELLS: usize = 42;
const EXACT_COLS: usize = 32;

/// The bits that are left for where the position was first seen, and which way round.
const PLACE_BITS: usize = 128 - 2 * EXACT_CELLS;

/// The positions are spread over this many tables. Only one grows at a time, so memory never has to hold them all twice.
const TABLES: u64 = 61;

/// The first row that had a position.
pub struct Original {
    pub path: Arc<str>,
    pub line: u64,
    pub is_mirrored: bool,
}

#[derive(Default)]
pub struct SeenPositions {
    tables: FxHashMap<(Size, u8), FxHashSet<Entry>>,
    /// Each file that had a new position, after the number of lines that the ones before it have used. Lines are counted
    /// on through all the files, so that one number says both the file and the line.
    files: Vec<(u64, Arc<str>)>,
    lines: u64,
}

/// A position in the high bits. Below it are its line, and whether it was mirrored to be stored.
#[derive(Clone, Copy)]
struct Entry(u128);

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.0 >> PLACE_BITS == other.0 >> PLACE_BITS
    }
}

impl Eq for Entry {}

impl Hash for Entry {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(self.0 >> PLACE_BITS);
    }
}

impl SeenPositions {
    /// Adds the positions of `records`, which come next in the file at `path`. Returns the row that already had each.
    pub fn add_all<'r>(
        &mut self,
        records: impl Iterator<Item = Option<&'r Record>>,
        path: &str,
    ) -> Vec<Option<Original>> {
        // With the keys at hand, the processor can wait for several lookups at once.
        let keyed: Vec<_> = records
            .map(|record| record.map(|record| (keys(record), record.board.size(), record.line)))
            .collect();
        let known_start =
            self.files.last().filter(|(_, last)| **last == *path).map(|(start, _)| *start);
        let start = known_start.unwrap_or(self.lines);
        if known_start.is_none() {
            self.files.pop_if(|(unused, _)| *unused == start);
            self.files.push((start, path.into()));
        }
        keyed
            .into_iter()
            .map(|keyed| keyed.and_then(|(keys, size, line)| self.add(keys, size, start + line)))
            .collect()
    }

    #[inline]
    fn add(&mut self, [plain, mirrored]: [u128; 2], size: Size, line: u64) -> Option<Original> {
        let (key, is_flipped) = (plain.min(mirrored), mirrored < plain);
        let entry = Entry(key << PLACE_BITS | u128::from(line) << 1 | u128::from(is_flipped));
        let table = self.tables.entry((size, (key as u64 % TABLES) as u8)).or_default();
        if table.insert(entry) {
            self.lines = self.lines.max(line);
            return None;
        }
        let place = (table.get(&entry)?.0 & ((1 << PLACE_BITS) - 1)) as u64;
        let (line, was_flipped) = (place >> 1, place & 1 == 1);
        let (start, path) =
            self.files[..self.files.partition_point(|(start, _)| *start < line)].last()?;
        Some(Original {
            path: Arc::clone(path),
            line: line - start,
            is_mirrored: was_flipped != is_flipped,
        })
    }
}

/// The keys of the position in `record` and of its mirror image.
fn keys(record: &Record) -> [u128; 2] {
    let (board, size) = (&record.board, record.board.size());
    let first = usual_first(record);
    let [first, second] = [first, first.other()].map(Player::letter);
    let code = |cell: &u8| u8::from(*cell == first) + 2 * u8::from(*cell == second);
    let rows = board.text().chunks(board.stride()).take(size.rows).map(|row| &row[..size.cols]);
    if size.cells() <= EXACT_CELLS && size.cols <= EXACT_COLS {
        const LOW_BITS: u64 = u64::MAX / 3;
        let bits = 2 * size.cols;
        return rows.fold([0; 2], |[plain, mirrored], row| {
            let codes = row.iter().fold(0, |codes, cell| codes << 2 | u64::from(code(cell)));
            // Reversing all the bits also swaps the two of each cell.
            let reversed =
                ((codes & LOW_BITS) << 1 | codes >> 1 & LOW_BITS).reverse_bits() >> (64 - bits);
            [plain << bits | u128::from(codes), mirrored << bits | u128::from(reversed)]
        });
    }
    // Two hashes with different starts make one of 128 bits.
    let mut hashers = [(); 2].map(|()| {
        [0, 1].map(|start| {
            let mut hasher = DefaultHasher::new();
            hasher.write_u8(start);
            hasher
        })
    });
    let mut codes = Vec::new();
    for row in rows {
        codes.clear();
        codes.extend(row.iter().map(code));
        for pair in &mut hashers {
            pair.iter_mut().for_each(|hasher| hasher.write(&codes));
            codes.reverse();
        }
    }
    hashers.map(|[high, low]| {
        (u128::from(high.finish()) << 64 | u128::from(low.finish())) >> PLACE_BITS
    })
}

/// The player whose disc is usually written first, so that `X` in one file is `R` or `1` in another.
fn usual_first(record: &Record) -> Player {
    let rank = |disc: Option<Symbol>| {
        let initial = disc
            .and_then(|disc| if disc == Symbol::Number(-1) { Some('2') } else { disc.initial() });
        match initial {
            Some('X' | 'R' | '1') => (0, disc),
            Some('O' | 'Y' | 'G' | '2' | '0') => (2, disc),
            _ => (1, disc),
        }
    };
    let [a, b] = record.legend.discs.map(rank);
    if a <= b { Player::A } else { Player::B }
}
