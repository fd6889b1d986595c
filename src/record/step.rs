//! [`BadMove`] describes a move that breaks the rules, in enough detail for the report to explain it and the HTML
//! page to draw it.

use super::legend::Legend;
use super::symbol::Symbol;
use crate::board::{Board, Coord};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadMove {
    pub rule: BrokenRule,
    /// The move's number in the game, counted from 1.
    pub number: usize,
    pub player: Option<Symbol>,
    pub line: u64,
    /// The boards before and after it, if the file shows them.
    pub boards: Option<[(Board, Legend); 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrokenRule {
    /// The game had been won.
    AfterWin,
    /// A disc has vanished, moved or changed colour.
    DiscChanged,
    /// The player moved twice in a row, or began although the other player should have.
    OutOfTurn,
    /// Several discs were added at once.
    SeveralDiscs,
    /// The disc lies above an empty cell.
    Floats,
    /// The move is in a column that is full or off the board.
    NoRoom,
    /// The file says that the move was in column `stated`, but the disc appeared in column `dropped`.
    OtherAction { stated: i64, dropped: usize },
}

impl BadMove {
    /// Whether the cell `at` differs between the boards before and after the move. `false` if the boards are not
    /// known.
    pub fn changes(&self, at: Coord) -> bool {
        let disc =
            |(board, legend): &(Board, Legend)| board.get(at).map(|player| legend.discs[player]);
        self.boards.as_ref().is_some_and(|[before, after]| disc(before) != disc(after))
    }
}
