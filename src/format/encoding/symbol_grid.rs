//! A rectangle of symbols as a file wrote them, before it is known which is the empty cell and which are discs.
//!
//! Both the grid reader and the decoders of fields build one. `symbols` then works out what each symbol means, and
//! turns the grid into a `Board`. A grid that is one column wide also serves as a counter of symbols.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::board::{Board, Cell, Coord, Size};
use crate::record::Symbol;

/// The cells row by row, from the top. Each takes one byte, which is an index into `palette`.
#[derive(Clone, Debug)]
pub struct SymbolGrid {
    cols: usize,
    /// The different symbols, in the order in which they first appear.
    palette: SmallVec<[Symbol; 4]>,
    /// The `Symbol::key` of the first four symbols in `palette`, for a fast lookup.
    first_keys: [u64; 4],
    cells: SmallVec<[u8; 128]>,
}

impl SymbolGrid {
    pub fn new(cols: usize) -> Self {
        Self { cols, palette: SmallVec::new(), first_keys: [u64::MAX; 4], cells: SmallVec::new() }
    }

    pub fn from_fn(size: Size, symbol: impl FnMut(Coord) -> Symbol) -> Self {
        let mut grid = Self::new(size.cols);
        grid.extend(size.coords().map(symbol));
        grid
    }

    /// Appends cells, row by row. Symbols after the 255th share one index, which is harmless: such a grid is no
    /// board.
    pub fn extend(&mut self, symbols: impl IntoIterator<Item = Symbol>) {
        let (palette, first_keys) = (&mut self.palette, &mut self.first_keys);
        self.cells.extend(symbols.into_iter().map(|symbol| {
            let key = symbol.key();
            // Which of a board's few symbols comes next cannot be predicted, so it is found without a branch.
            let matches = (0..4)
                .fold(0u8, |matches, index| matches | u8::from(first_keys[index] == key) << index);
            if matches != 0 {
                return matches.trailing_zeros() as u8;
            }
            index_in(palette, first_keys, symbol)
        }));
    }

    /// Converts the grid to a board. `role` says whose disc each symbol is, or `None` for the empty cell.
    pub fn to_board(&self, role: impl Fn(Symbol) -> Cell) -> Board {
        // A board has at most three symbols.
        let bytes: [u8; 4] = std::array::from_fn(|index| {
            Board::byte_for(self.palette.get(index).and_then(|symbol| role(*symbol)))
        });
        Board::from_rows(self.size(), |row, text| {
            for (byte, index) in text.iter_mut().zip(&self.cells[row * self.cols..]) {
                *byte = bytes[usize::from(*index) % 4];
            }
        })
    }

    /// How many cells have been added.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn size(&self) -> Size {
        Size { rows: self.cells.len() / self.cols, cols: self.cols }
    }

    pub fn get(&self, at: Coord) -> Symbol {
        self.palette[usize::from(self.cells[at.row * self.cols + at.col])]
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = Symbol> + Clone {
        self.cells[row * self.cols..][..self.cols]
            .iter()
            .map(|index| self.palette[usize::from(*index)])
    }

    pub fn column(&self, col: usize) -> impl Iterator<Item = Symbol> + Clone {
        self.cells[col..].iter().step_by(self.cols).map(|index| self.palette[usize::from(*index)])
    }

    /// The symbols on the grid, in the order in which they first appear.
    pub fn symbols(&self) -> &[Symbol] {
        &self.palette
    }

    /// How often each of [`Self::symbols`] appears.
    pub fn counts(&self) -> SmallVec<[(Symbol, usize); 4]> {
        let count = |index| {
            self.cells
                .chunks(255)
                .map(|cells| {
                    usize::from(cells.iter().map(|cell| u8::from(*cell == index)).sum::<u8>())
                })
                .sum()
        };
        self.palette
            .iter()
            .zip(0..=u8::MAX)
            .map(|(symbol, index)| (*symbol, count(index)))
            .collect()
    }

    /// [`Self::counts`], from the highest down.
    pub fn commonest(&self) -> SmallVec<[(Symbol, usize); 4]> {
        let mut counts = self.counts();
        counts.sort_by_key(|(_, count)| Reverse(*count));
        counts
    }

    /// The first place that holds `symbol`.
    pub fn find(&self, symbol: Symbol) -> Option<Coord> {
        self.size().coords().find(|at| self.get(*at) == symbol)
    }

    /// How many discs would float if `empty` were the empty cell. Only a disc right above an empty cell counts.
    pub fn floating(&self, empty: Symbol) -> usize {
        let Some(empty) = self.palette.iter().position(|symbol| *symbol == empty) else { return 0 };
        let pairs = self.cells.iter().zip(self.cells.get(self.cols..).unwrap_or_default());
        let floats = |above, below| (above != empty as u8) & (below == empty as u8);
        pairs.map(|(above, below)| u32::from(floats(*above, *below))).sum::<u32>() as usize
    }

    /// Turns the grid upside down.
    pub fn flip(&mut self) {
        self.cells.reverse();
        self.cells.chunks_exact_mut(self.cols).for_each(<[u8]>::reverse);
    }

    /// The grid from `first_row` down, with only the given columns.
    pub fn cropped(&self, first_row: usize, cols: &[usize]) -> Self {
        // Each symbol is looked up only the first time that it appears.
        let (mut cropped, mut indices) = (Self::new(cols.len()), [None; 256]);
        for row in self.cells.chunks_exact(self.cols).skip(first_row) {
            let Self { palette, first_keys, cells, .. } = &mut cropped;
            cells.extend(cols.iter().map(|col| usize::from(row[*col])).map(|old| {
                *indices[old]
                    .get_or_insert_with(|| index_in(palette, first_keys, self.palette[old]))
            }));
        }
        cropped
    }

    /// Adds the rows of `lower` below this grid's own.
    pub fn append(&mut self, lower: &Self) {
        (0..lower.size().rows).for_each(|row| self.extend(lower.row(row)));
    }
}

/// The index of `symbol` in `palette`, to which it is added if it is new.
fn index_in(palette: &mut SmallVec<[Symbol; 4]>, first_keys: &mut [u64; 4], symbol: Symbol) -> u8 {
    let index = palette.iter().position(|known| *known == symbol).unwrap_or_else(|| {
        palette.truncate(usize::from(u8::MAX));
        palette.push(symbol);
        palette.len() - 1
    });
    if let Some(first) = first_keys.get_mut(index) {
        *first = symbol.key();
    }
    index as u8
}
