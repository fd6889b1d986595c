//! Move lists: a game per line, replayed to its first win.

mod dialect;
mod notation;

use self::dialect::Dialect;
pub use self::dialect::is_move_list;
use self::notation::{Notation, is_title};
use super::lines::{Lines, TextLine, is_blank_or_comment};
use super::{Entry, History, Legend, Options, ReadError, Reading};
use crate::board::{Board, Coord, Player, Size};
use crate::limits;
use crate::line::USUAL_CONNECT;
use crate::source::Input;
use crate::storage::is_in_line;
use crate::symbol::Symbol;

const FIRST_MOVER: Symbol = Symbol::Number(1);
const LEGEND: Legend = Legend { empty: None, discs: [Some(FIRST_MOVER), Some(Symbol::Number(2))] };

pub struct Reader<'a> {
    lines: Lines<'a>,
    line: TextLine,
    notation: Notation,
    dialect: Dialect,
    size: Size,
    connect: usize,
    /// The discs in each column of the game being replayed.
    heights: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(mut text: Input<'a>, options: &Options) -> Result<Self, ReadError> {
        let size = options.assumed_size();
        if size.cells() > limits::HELD_CELLS {
            return Err(ReadError::too_large(1));
        }
        Ok(Self {
            dialect: Dialect::find(&mut text, options)?,
            lines: Lines::new(text),
            line: TextLine::default(),
            notation: Notation::default(),
            size,
            connect: options.connect.unwrap_or(USUAL_CONNECT),
            heights: vec![0; size.cols],
        })
    }

    fn replay(&mut self) -> Reading {
        let (line, origin, size) = (self.line.number, self.dialect.origin, self.size);
        if self.dialect.is_scored && self.notation.is_separated && !self.notation.has_score {
            self.notation.columns.pop();
        }
        let mut board = Board::empty(size);
        let mut history =
            History { moves: Vec::with_capacity(self.notation.columns.len()), surplus: 0 };
        let mut is_won = false;
        self.heights.fill(0);
        for (ply, written) in self.notation.columns.iter().enumerate() {
            let fault = |cause: &str| {
                ReadError::at(
                    line,
                    format_args!("move {} is in column {written}, {cause}", ply + 1),
                )
            };
            let Some(col) = written.checked_sub(origin).filter(|col| *col < size.cols) else {
                return Err(fault(&format!(
                    "but the columns run from {origin} to {} (see --moves-from and --cols)",
                    size.cols - 1 + origin
                )));
            };
            self.heights[col] += 1;
            let row = size
                .rows
                .checked_sub(self.heights[col])
                .ok_or_else(|| fault("which is full (see --rows)"))?;
            if is_won {
                history.surplus += 1;
                continue;
            }
            board.set(Coord { row, col }, Some(Player::A.after(ply)));
            history.moves.push(col as u16);
            is_won =
                ply / 2 + 1 >= self.connect && is_in_line(&board, Coord { row, col }, self.connect);
        }
        Ok(Entry {
            first: Some(FIRST_MOVER),
            history: Some(history),
            ..Entry::new(line, board, LEGEND)
        })
    }
}

impl Iterator for Reader<'_> {
    type Item = Reading;

    fn next(&mut self) -> Option<Reading> {
        while self.lines.read(&mut self.line) {
            if is_blank_or_comment(&self.line.text) {
                continue;
            }
            match self.notation.parse(&self.line.text, self.dialect.pairs_are_moves) {
                Ok(()) => return Some(self.replay()),
                Err(_) if is_title(&self.line.text) => {}
                Err(cause) => return Some(Err(ReadError::at(self.line.number, cause))),
            }
        }
        self.lines.finish().map(Err)
    }
}
