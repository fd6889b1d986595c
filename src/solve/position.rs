//! A game as bitboards, for the search.
//!
//! Each column takes `rows + 1` bits, from the bottom up. The spare bit on top is never set, so
//! shifted lines do not run from one column into the next.

use crate::board::storage::Storage;
use crate::board::{Direction, Line};
use crate::game::{Game, LONGEST_SIDE, Rules};

pub type Bits = u128;

/// What all positions of one game share.
pub struct Geometry {
    pub rules: Rules,
    /// Bits per column.
    height: u32,
    bottom: Bits,
    cells: Bits,
    /// The first, third, fifth... rows from the bottom.
    pub odd_rows: Bits,
    /// The cells that lie on the most lines, then on slightly fewer, each set holding the one before.
    pub central: [Bits; 4],
    /// The columns, from the middle outwards.
    pub columns: Vec<(usize, Bits)>,
}

impl Geometry {
    pub fn new(rules: Rules) -> Self {
        let (size, connect) = (rules.size(), rules.connect());
        let height = size.rows + 1;
        let bottom = (0..size.cols).fold(0, |bottom: Bits, col| bottom | 1 << (col * height));
        let column: Bits = (1 << size.rows) - 1;
        let mut columns: Vec<_> =
            (0..size.cols).map(|col| (col, column << (col * height))).collect();
        columns.sort_by_key(|(col, _)| (2 * col).abs_diff(size.cols - 1));

        let mut lines_on = [0; Bits::BITS as usize];
        let lines = size
            .coords()
            .flat_map(|start| Direction::ALL.map(|direction| Line { start, direction }));
        for at in lines.filter(|line| line.fits(size, connect)).flat_map(|line| line.cells(connect))
        {
            lines_on[at.col * height + size.rows - 1 - at.row] += 1;
        }
        let most = lines_on.iter().copied().max().unwrap_or(0);
        let above = |share: usize| {
            lines_on
                .iter()
                .rev()
                .fold(0, |bits: Bits, lines| bits << 1 | Bits::from(lines * 100 > most * share))
        };
        let odd_rows = bottom * (column & (Bits::MAX / 3));
        Self {
            rules,
            height: height as u32,
            bottom,
            cells: bottom * column,
            odd_rows,
            central: [85, 70, 50, 35].map(above),
            columns,
        }
    }

    /// The cells, taken or not, that would complete a line with `discs`.
    #[inline]
    fn completions(&self, discs: Bits) -> Bits {
        // The literal lets the compiler unroll the usual game.
        match self.rules.connect() {
            4 => self.completions_of(discs, 4),
            connect => self.completions_of(discs, connect),
        }
    }

    #[inline(always)]
    fn completions_of(&self, discs: Bits, connect: usize) -> Bits {
        let mut found = (1..connect).fold(Bits::MAX, |above, _| (above & discs) << 1);
        let mut with_discs_after = [Bits::MAX; LONGEST_SIDE];
        for step in [self.height - 1, self.height, self.height + 1].map(|step| step % 64) {
            for count in 1..connect {
                with_discs_after[count] = (with_discs_after[count - 1] & discs) >> step;
            }
            let mut with_discs_before = Bits::MAX;
            for count in 0..connect {
                found |= with_discs_before & with_discs_after[connect - 1 - count];
                with_discs_before = (with_discs_before & discs) << step;
            }
        }
        found & self.cells
    }
}

/// A position in which nobody has won, seen by the player to move.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub geometry: &'a Geometry,
    pub ours: Bits,
    pub taken: Bits,
    /// The empty cells that would win for us, and for them.
    pub our_threats: Bits,
    pub their_threats: Bits,
    pub discs: usize,
}

impl<'a> Position<'a> {
    /// `game` must be going on, under the rules of `geometry`.
    pub fn of(game: &Game<impl Storage>, geometry: &'a Geometry) -> Self {
        let empty =
            Self { geometry, ours: 0, taken: 0, our_threats: 0, their_threats: 0, discs: 0 };
        game.moves().fold(empty, |position, col| {
            let column = geometry
                .columns
                .iter()
                .find(|(index, _)| *index == col)
                .map_or(0, |(_, bits)| *bits);
            position.after(position.playable() & column)
        })
    }

    #[inline]
    pub fn after(&self, cell: Bits) -> Self {
        let taken = self.taken | cell;
        Self {
            geometry: self.geometry,
            ours: self.ours ^ self.taken,
            taken,
            our_threats: self.their_threats & !cell,
            their_threats: self.geometry.completions(self.ours | cell) & !taken,
            discs: self.discs + 1,
        }
    }

    pub fn free_cells(&self) -> usize {
        self.geometry.rules.size().cells() - self.discs
    }

    /// The lowest empty cell of each column.
    pub fn playable(&self) -> Bits {
        (self.taken + self.geometry.bottom) & self.geometry.cells
    }

    pub fn wins(&self) -> Bits {
        self.playable() & self.our_threats
    }

    pub fn blocks(&self) -> Bits {
        self.playable() & self.their_threats
    }

    /// The moves after which the other player cannot win at once.
    pub fn safe_moves(&self) -> Bits {
        let candidates = match self.blocks() {
            0 => self.playable(),
            blocks if blocks.is_power_of_two() => blocks,
            _ => 0,
        };
        candidates & !(self.their_threats >> 1)
    }

    /// The columns that hold any of `cells`, from the middle outwards, each with its share of them.
    pub fn by_column(&self, cells: Bits) -> impl Iterator<Item = (usize, Bits)> + use<'a> {
        self.geometry
            .columns
            .iter()
            .map(move |(col, column)| (*col, cells & column))
            .filter(|(_, cell)| *cell != 0)
    }

    /// Different for every position, and never 0.
    pub fn key(&self) -> Bits {
        self.ours + self.taken + self.geometry.bottom
    }
}
