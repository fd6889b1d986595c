//! A move that breaks the rules, with what it takes to show it.

use super::legend::Legend;
use super::symbol::Symbol;
use crate::board::{Board, Coord};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadMove {
    pub rule: BrokenRule,
    /// From 1.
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
    /// The player had made the move before too, or began though the other was to.
    OutOfTurn,
    /// Several discs were added at once.
    SeveralDiscs,
    /// The disc lies above an empty cell.
    Floats,
    /// The file names another column for it than the one where the disc is.
    OtherAction { stated: i64, dropped: usize },
}

impl BadMove {
    /// Whether the boards before and after differ at this cell.
    pub fn changes(&self, at: Coord) -> bool {
        let disc =
            |(board, legend): &(Board, Legend)| board.get(at).map(|player| legend.discs[player]);
        self.boards.as_ref().is_some_and(|[before, after]| disc(before) != disc(after))
    }
}
