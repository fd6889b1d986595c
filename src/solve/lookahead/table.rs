//! The lookahead search's transposition table: a cache of results by position, so that a position that is reached by
//! several move orders is searched once.

/// The result of searching a position `depth` moves ahead: its score lies from `lower` to `upper`.
#[derive(Clone, Copy, Default)]
pub struct TableEntry {
    pub lower: i16,
    pub upper: i16,
    pub depth: u8,
    pub best_column: u8,
}

/// A hash table with one entry for each slot, which a new entry simply replaces. Whole keys are stored, so a hit is
/// never a different position.
pub struct LookaheadTable {
    slots: Vec<(u128, TableEntry)>,
}

impl LookaheadTable {
    pub fn with_slots(slots: usize) -> Self {
        Self { slots: vec![(0, TableEntry::default()); slots.next_power_of_two()] }
    }

    pub fn get(&self, key: u128) -> Option<TableEntry> {
        let (stored, known) = self.slots[self.index(key)];
        (stored == key).then_some(known)
    }

    pub fn put(&mut self, key: u128, known: TableEntry) {
        let index = self.index(key);
        self.slots[index] = (key, known);
    }

    fn index(&self, key: u128) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let folded = key as u64 ^ ((key >> 64) as u64).wrapping_mul(GOLDEN_RATIO);
        (folded.wrapping_mul(GOLDEN_RATIO) >> 40) as usize & (self.slots.len() - 1)
    }
}
