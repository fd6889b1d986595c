//! Compares two consecutive boards of a file. `games` uses the result to decide whether they belong to one game, and
//! whether the step between them is legal.

use super::reading::Record;
use super::step::BrokenRule;
use crate::board::{Coord, EMPTY, Player};

/// The difference between an earlier and a later board of the same size.
#[derive(Default)]
pub struct Change {
    /// How many discs each player has added, indexed by the later board's players.
    pub added: [usize; 2],
    /// How many discs of the earlier board are gone or have another colour.
    pub changed: usize,
    /// How many of those are gone.
    pub vanished: usize,
    /// How many discs of the earlier board are still in place.
    pub kept: usize,
    /// The offset in the board's text of one of the added discs.
    added_offset: usize,
}

impl Change {
    pub fn between(before: &Record, after: &Record) -> Self {
        // Each record has its own legend, so player A of one board may be player B of the other.
        let [old_symbols, new_symbols] = [before, after].map(|record| record.legend.discs);
        let is_swapped = (old_symbols[0].is_some() && old_symbols[0] == new_symbols[1])
            || (old_symbols[1].is_some() && old_symbols[1] == new_symbols[0]);
        let mut change = Self::default();
        let blocks =
            before.board.text().chunks(BLOCK_BYTES).zip(after.board.text().chunks(BLOCK_BYTES));
        for (block, (old, new)) in blocks.enumerate() {
            let (old, new) = (discs_in(old), discs_in(new));
            let kept = Player::BOTH.map(|player| {
                let later = if is_swapped { player.other() } else { player };
                if old_symbols[player] == new_symbols[later] { old[player] & new[later] } else { 0 }
            });
            let (kept, taken) = (kept[0] | kept[1], old[0] | old[1]);
            change.kept += kept.count_ones() as usize;
            change.changed += (taken & !kept).count_ones() as usize;
            change.vanished += (taken & !(new[0] | new[1])).count_ones() as usize;
            for player in Player::BOTH.into_iter().filter(|player| new[*player] & !taken != 0) {
                let added = new[player] & !taken;
                change.added[player] += added.count_ones() as usize;
                let bit = added.trailing_zeros() as usize;
                // Undo the bit order of `discs_in`.
                change.added_offset = block * BLOCK_BYTES + bit % 8 * 8 + bit / 8;
            }
        }
        change
    }

    pub fn total_added(&self) -> usize {
        self.added[0] + self.added[1]
    }

    /// How many more discs one player has added than the other.
    pub fn lead(&self) -> usize {
        self.added[0].abs_diff(self.added[1])
    }

    /// The one player who has added discs, if only one has.
    pub fn mover(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|player| self.added[*player] > 0 && self.added[player.other()] == 0)
    }

    /// The cell of the new disc on the board `after`. `None` unless exactly one disc was added.
    pub fn new_disc(&self, after: &Record) -> Option<Coord> {
        let stride = after.board.stride();
        (self.total_added() == 1)
            .then(|| Coord { row: self.added_offset / stride, col: self.added_offset % stride })
    }

    /// The rule that this step breaks, if any. `after` is the later board. Rules that depend on earlier steps, such
    /// as a player moving twice, are checked in `games`.
    pub fn broken_rule(&self, after: &Record) -> Option<BrokenRule> {
        let actions = after.episode.as_ref().map_or([None; 2], |step| step.actions);
        if self.changed > 0 {
            return Some(BrokenRule::DiscChanged);
        } else if self.lead() > 1 || (self.total_added() > 1 && actions != [None; 2]) {
            return Some(BrokenRule::SeveralDiscs);
        }
        let (at, player) = (self.new_disc(after)?, after.legend.discs[self.mover()?]);
        let is_second = after.first.is_some() && player != after.first;
        if after.board.floats(at) {
            return Some(BrokenRule::Floats);
        }
        if is_second && self.kept == 0 {
            return Some(BrokenRule::OutOfTurn);
        }
        match actions[usize::from(is_second)] {
            Some(stated) if stated != at.col as i64 => {
                Some(BrokenRule::OtherAction { stated, dropped: at.col })
            }
            _ => None,
        }
    }
}

/// Boards are compared in blocks of this many bytes, so that a player's discs in a block fit in one `u64`.
const BLOCK_BYTES: usize = 64;

/// Returns a bit mask of each player's discs in one block of a board's text. The bits are transposed: the byte at
/// offset `8 * word + byte` maps to bit `8 * byte + word`.
#[inline]
fn discs_in(text: &[u8]) -> [u64; 2] {
    const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);
    let mut block = [EMPTY; BLOCK_BYTES];
    block[..text.len()].copy_from_slice(text);
    let words = block.as_chunks().0.iter().map(|bytes| u64::from_le_bytes(*bytes)).enumerate();
    // A board's text holds only `A`, `B`, `.` and newlines. Only `A` and `B` have bit 6 set, and only `A` has bit 0.
    let (first, taken) = words.fold((0, 0), |(first, taken), (index, word)| {
        (first | (word & LOW_BITS) << index, taken | (word >> 6 & LOW_BITS) << index)
    });
    [first, taken ^ first]
}
