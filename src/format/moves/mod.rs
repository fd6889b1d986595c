//! Move lists: a game per line, replayed to its first win.

mod dialect;
mod notation;

use self::dialect::Dialect;
pub use self::dialect::is_move_list;
use self::notation::{Notation, is_title};
use super::lines::{Lines, TextLine, is_blank_or_comment};
use super::{Entry, History, Legend, Options, ReadError, Reading};
use crate::board::{Board, Coord, Player, Size};

use crate::source::Input;
use crate::storage::is_in_line;
use crate::symbol::Symbol;
use crate::{detect, limits};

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
    /// Where each of its discs lands.
    landings: Vec<Coord>,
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
            connect: options.assumed_connect(),
            heights: vec![0; size.cols],
            landings: Vec::new(),
        })
    }

    fn replay(&mut self) -> Reading {
        let (line, origin, size) = (self.line.number, self.dialect.origin, self.size);
        if self.dialect.is_scored && self.notation.is_separated && !self.notation.has_score {
            self.notation.columns.pop();
        }
        self.heights.fill(0);
        self.landings.clear();
        for (written, number) in self.notation.columns.iter().zip(1..) {
            let fault = |cause: &str| {
                ReadError::at(line, format_args!("move {number} is in column {written}, {cause}"))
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
            self.landings.push(Coord { row, col });
        }

        let (board, played) = self.play_to_first_win();
        let moves = self.landings[..played].iter().map(|at| at.col as u16).collect();
        let history = History { moves, surplus: self.landings.len() - played };
        Ok(Entry {
            first: Some(FIRST_MOVER),
            history: Some(history),
            ..Entry::new(line, board, LEGEND)
        })
    }

    /// The board after the first win, or after the last move, and how many moves that is.
    fn play_to_first_win(&self) -> (Board, usize) {
        let mut board = Board::empty(self.size);
        let drop = |board: &mut Board, ply: usize| {
            board.set(self.landings[ply], Some(Player::A.after(ply)))
        };
        // Most games stop in time, which one scan shows far sooner than a check after every move.
        let all_but_last = self.landings.len().saturating_sub(1);
        (0..all_but_last).for_each(|ply| drop(&mut board, ply));
        let mut played = all_but_last;
        if detect::scan(&board, self.connect).has_line() {
            (board, played) = (Board::empty(self.size), 0);
        }
        while played < self.landings.len() {
            drop(&mut board, played);
            played += 1;
            if played < self.landings.len()
                && is_in_line(&board, self.landings[played - 1], self.connect)
            {
                break;
            }
        }
        (board, played)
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
