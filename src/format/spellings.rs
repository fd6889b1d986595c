//! Reading a long list of cells without splitting it. A file spells its cells in only a few ways, so each is
//! looked up by its bytes, with no branch on which it is.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::encoding::symbol_grid::SymbolGrid;
use crate::record::Symbol;

const KNOWN: usize = 4;

/// A longer list is left to the general reader.
const MOST_CELLS: usize = 128;

/// A cell and its delimiter fit in this many bytes, or are not remembered.
const WIDEST: usize = size_of::<u64>();

/// The spellings met lately. It is only a cache, and changes no result.
#[derive(Clone, Debug)]
pub struct Spellings {
    bytes: [u64; KNOWN],
    masks: [u64; KNOWN],
    lengths: [usize; KNOWN],
    symbols: [Symbol; KNOWN],
    /// The one to forget next.
    oldest: usize,
}

/// Cells as they were listed.
#[derive(Clone, Debug)]
pub struct Listed {
    palette: SmallVec<[Symbol; 2 * KNOWN]>,
    indices: [u8; MOST_CELLS],
    len: usize,
}

impl Default for Spellings {
    fn default() -> Self {
        // No bytes are 1 under a mask of 0.
        let (bytes, masks, lengths) = ([1; KNOWN], [0; KNOWN], [0; KNOWN]);
        Self { bytes, masks, lengths, symbols: [Symbol::Blank; KNOWN], oldest: 0 }
    }
}

impl Spellings {
    /// Reads cells from the start of `text`, up to the `most`th or to one that ends in `closer` or with the
    /// text. Gives them and the offset after the last, or `None` if `parse` refuses one.
    #[inline]
    pub fn read(
        &mut self,
        text: &[u8],
        [delimiter, closer]: [u8; 2],
        most: usize,
        parse: impl Fn(&str) -> Option<Symbol>,
    ) -> Option<(Listed, usize)> {
        let palette = SmallVec::from_slice(&self.symbols);
        let mut listed = Listed { palette, indices: [0; MOST_CELLS], len: 0 };
        let (mut offset, mut indices) = (0, [0, 1, 2, 3]);
        loop {
            let (mut count, room) = (listed.len, most.min(MOST_CELLS));
            while count + 1 < room
                && let Some((index, length)) = self.find(&text[offset..], indices)
            {
                listed.indices[count % MOST_CELLS] = index;
                (count, offset) = (count + 1, offset + length);
            }
            listed.len = count;
            let rest = &text[offset..];
            let length = rest
                .iter()
                .take(4 * WIDEST)
                .take_while(|byte| ![delimiter, closer].contains(byte))
                .count();
            // A copy, since mapped bytes could change between validation and use.
            let cell = SmallVec::<[u8; 4 * WIDEST]>::from_slice(&rest[..length]);
            let symbol = parse(str::from_utf8(&cell).ok()?)?;
            let index = listed.add(symbol)?;
            match rest.get(length) {
                Some(byte) if *byte != delimiter && *byte != closer => return None,
                Some(byte) if *byte == delimiter && listed.len < most => {
                    let spelling =
                        &rest[..length + 1 + usize::from(rest.get(length + 1) == Some(&b' '))];
                    if let Some(slot) = self.remember(spelling, symbol) {
                        indices[slot] = index;
                    }
                    offset += spelling.len();
                }
                _ => return Some((listed, offset + length)),
            }
        }
    }

    /// The length of the spelling that `text` starts with, and which of `indices` is its.
    #[inline(always)]
    fn find(&self, text: &[u8], indices: [u8; KNOWN]) -> Option<(u8, usize)> {
        let word =
            text.first_chunk().map_or_else(|| word_of(text), |bytes| u64::from_le_bytes(*bytes));
        let found = (0..KNOWN).fold(0, |found, slot| {
            let is_match = word & self.masks[slot] == self.bytes[slot];
            select_unpredictable(
                is_match,
                usize::from(indices[slot]) << 8 | self.lengths[slot],
                found,
            )
        });
        (found != 0).then_some(((found >> 8) as u8, found & 0xff))
    }

    #[cold]
    fn remember(&mut self, spelling: &[u8], symbol: Symbol) -> Option<usize> {
        let slot = Some(self.oldest).filter(|_| spelling.len() <= WIDEST)?;
        self.bytes[slot] = word_of(spelling);
        self.masks[slot] = u64::MAX >> (8 * (WIDEST - spelling.len()));
        (self.lengths[slot], self.symbols[slot]) = (spelling.len(), symbol);
        self.oldest = (slot + 1) % KNOWN;
        Some(slot)
    }
}

/// Up to [`WIDEST`] bytes, with zeros after them.
fn word_of(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, byte| word << 8 | u64::from(*byte))
}

impl Listed {
    /// Gives the symbol's index, or `None` if the cells or their kinds are too many.
    fn add(&mut self, symbol: Symbol) -> Option<u8> {
        let known = self.palette.iter().position(|known| *known == symbol);
        let index = known.or((self.palette.len() < 2 * KNOWN).then_some(self.palette.len()))? as u8;
        self.palette.extend(known.is_none().then_some(symbol));
        *self.indices.get_mut(self.len)? = index;
        self.len += 1;
        Some(index)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The sheet whose cells, in reading order, are those at `places` in the list.
    #[inline]
    pub fn to_sheet(
        &self,
        cols: usize,
        places: impl ExactSizeIterator<Item = usize>,
    ) -> SymbolGrid {
        SymbolGrid::from_indices(
            cols,
            &self.palette,
            places.map(|place| self.indices[place % MOST_CELLS]),
        )
    }
}
