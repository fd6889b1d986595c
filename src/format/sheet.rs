//! A rectangle of symbols whose roles are not yet known.

use crate::board::{Board, Cell, Coord, Size};
use crate::symbol::Symbol;

/// Cells take a byte each, as an index into the symbols met so far.
#[derive(Clone, Debug)]
pub struct Sheet {
    cols: usize,
    palette: Vec<Symbol>,
    /// The keys of the first four in `palette`.
    first_keys: [u64; 4],
    cells: Vec<u8>,
}

impl Sheet {
    pub fn new(cols: usize) -> Self {
        Self {
            cols,
            palette: Vec::new(),
            first_keys: [u64::MAX; 4],
            cells: Vec::with_capacity(cols.min(16) * 8),
        }
    }

    pub fn from_fn(size: Size, symbol: impl FnMut(Coord) -> Symbol) -> Self {
        let mut sheet = Self::new(size.cols);
        sheet.extend(size.coords().map(symbol));
        sheet
    }

    /// Adds cells in reading order. Past 256 symbols the rest merge, in a sheet that is no board anyway.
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
            let index = palette.iter().position(|known| *known == symbol).unwrap_or_else(|| {
                palette.truncate(usize::from(u8::MAX));
                palette.push(symbol);
                palette.len() - 1
            });
            first_keys.get_mut(index).into_iter().for_each(|first| *first = key);
            index as u8
        }));
    }

    /// The board in which each symbol is the cell that `role` gives it.
    pub fn to_board(&self, role: impl Fn(Symbol) -> Cell) -> Board {
        let roles: Vec<_> = self.palette.iter().copied().map(role).collect();
        Board::from_fn(self.size(), |at| {
            roles[usize::from(self.cells[at.row * self.cols + at.col])]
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

    /// The symbols on the sheet, in the order in which they first appear.
    pub fn symbols(&self) -> &[Symbol] {
        &self.palette
    }

    /// How often each of [`Self::symbols`] appears.
    pub fn counts(&self) -> Vec<(Symbol, usize)> {
        let mut counts: Vec<_> = self.palette.iter().map(|symbol| (*symbol, 0)).collect();
        self.cells.iter().for_each(|index| counts[usize::from(*index)].1 += 1);
        counts
    }

    /// The first place that holds `symbol`.
    pub fn find(&self, symbol: Symbol) -> Option<Coord> {
        self.size().coords().find(|at| self.get(*at) == symbol)
    }

    /// How many cells lie right above one that holds `empty`, and hold something else.
    pub fn floating(&self, empty: Symbol) -> usize {
        let Some(empty) = self.palette.iter().position(|symbol| *symbol == empty) else { return 0 };
        let pairs = self.cells.iter().zip(self.cells.iter().skip(self.cols));
        pairs
            .filter(|(above, below)| usize::from(**above) != empty && usize::from(**below) == empty)
            .count()
    }

    /// Turns the sheet upside down.
    pub fn flip(&mut self) {
        self.cells.reverse();
        self.cells.chunks_exact_mut(self.cols).for_each(<[u8]>::reverse);
    }

    /// The sheet from `first_row` down, with only the given columns.
    pub fn cropped(&self, first_row: usize, cols: &[usize]) -> Self {
        let mut cropped = Self::new(cols.len());
        for row in self.cells.chunks_exact(self.cols).skip(first_row) {
            cropped.extend(cols.iter().map(|col| self.palette[usize::from(row[*col])]));
        }
        cropped
    }

    pub fn append(&mut self, lower: &Self) {
        (0..lower.size().rows).for_each(|row| self.extend(lower.row(row)));
    }
}
