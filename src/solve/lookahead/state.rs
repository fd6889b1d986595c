//! A position as the lookahead search holds it: bitboards (one bit for each cell) of the discs and of both players'
//! threats, with the masks that its heuristic estimate needs.

use crate::board::storage::Storage;
use crate::game::{Game, Rules};
use crate::solve::layout::Layout;

/// A cell is in a set of [`Geometry::central`] if it lies on more than this percentage of the best cell's lines.
const CENTRAL_PERCENTAGES: [usize; 4] = [85, 70, 50, 35];

/// Masks that depend only on the board's size and line length, and so are shared by all positions of a game.
pub struct Geometry {
    layout: Layout<u128>,
    /// The first, third, fifth... rows from the bottom.
    pub odd_rows: u128,
    /// Four ever larger sets of the cells that lie on the most lines. Each set contains the one before it.
    pub central: [u128; 4],
    /// Each column's index and mask, from the middle outwards.
    columns: Vec<(usize, u128)>,
}

impl Geometry {
    pub fn new(rules: Rules) -> Self {
        let layout = Layout::new(rules.size(), rules.connect());
        let lines_on: Vec<_> = (0..u128::BITS).map(|bit| layout.lines_through(1 << bit)).collect();
        let most = lines_on.iter().copied().max().unwrap_or(0);
        let above = |share: usize| {
            let is_above = |lines: &usize| u128::from(lines * 100 > most * share);
            lines_on.iter().rev().fold(0, |bits, lines| bits << 1 | is_above(lines))
        };
        Self {
            layout,
            odd_rows: layout.bottom * (layout.column(0) & (u128::MAX / 3)),
            central: CENTRAL_PERCENTAGES.map(above),
            columns: layout.columns(),
        }
    }
}

/// A position in which nobody has won, seen by the player to move.
#[derive(Clone, Copy)]
pub struct State<'a> {
    pub geometry: &'a Geometry,
    /// The discs of the player to move.
    pub ours: u128,
    /// The discs of both players.
    pub taken: u128,
    /// The empty cells that would complete a line for the player to move, and for the opponent.
    pub our_threats: u128,
    pub their_threats: u128,
    /// How many discs are on the board.
    pub discs: usize,
}

impl<'a> State<'a> {
    /// The position that `game` has reached. The game must not be over, and must have the rules of `geometry`.
    pub fn of(game: &Game<impl Storage>, geometry: &'a Geometry) -> Self {
        let empty =
            Self { geometry, ours: 0, taken: 0, our_threats: 0, their_threats: 0, discs: 0 };
        game.moves()
            .fold(empty, |state, col| state.after(state.playable() & geometry.layout.column(col)))
    }

    /// The position after the mover plays `cell`, which is a single bit, as the opponent then sees it.
    #[inline]
    pub fn after(&self, cell: u128) -> Self {
        let taken = self.taken | cell;
        Self {
            geometry: self.geometry,
            ours: self.ours ^ self.taken,
            taken,
            our_threats: self.their_threats & !cell,
            their_threats: self.geometry.layout.threats(self.ours | cell, taken),
            discs: self.discs + 1,
        }
    }

    pub fn free_cells(&self) -> usize {
        self.geometry.layout.size.cells() - self.discs
    }

    /// The lowest empty cell of each column.
    pub fn playable(&self) -> u128 {
        self.geometry.layout.playable(self.taken)
    }

    /// The moves that win at once.
    pub fn wins(&self) -> u128 {
        self.playable() & self.our_threats
    }

    /// The moves that block a cell where the opponent could win at once.
    pub fn blocks(&self) -> u128 {
        self.playable() & self.their_threats
    }

    /// The moves after which the other player cannot win at once.
    pub fn safe_moves(&self) -> u128 {
        self.geometry.layout.safe_moves(self.taken, self.their_threats)
    }

    /// Splits `cells` by column, from the middle outwards. Yields each column that holds any, and the cells it holds.
    pub fn by_column(&self, cells: u128) -> impl Iterator<Item = (usize, u128)> + use<'a> {
        self.geometry
            .columns
            .iter()
            .map(move |(col, column)| (*col, cells & column))
            .filter(|(_, cell)| *cell != 0)
    }

    /// The key for the transposition table. It differs for every position, and is never 0, which marks an empty slot.
    pub fn key(&self) -> u128 {
        self.ours + self.taken + self.geometry.layout.bottom
    }
}

/// Calls `work` with the position that `game` has reached. Returns `None` without calling it if the game is over.
pub fn with_state<T>(
    game: &Game<impl Storage>,
    work: impl FnOnce(&State<'_>) -> Option<T>,
) -> Option<T> {
    if game.is_over() { None } else { work(&State::of(game, &Geometry::new(game.rules()))) }
}
