//! A game in progress, which changes only by legal drops and by taking them back.

use crate::board::{Board, Coord, Player, Size};
use crate::line::USUAL_CONNECT;
use crate::storage::{Storage, is_in_line, lines_through};

/// The longest side that a console can show with room to mark the discs.
pub const LONGEST_SIDE: usize = 19;

/// The opponent's bitboard has a bit for each cell and a spare one for each column.
pub const MOST_BITS: usize = 128;

/// A size and line length that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    size: Size,
    connect: usize,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error(
        "a {0} board cannot be played: each side is 1 to {LONGEST_SIDE}, and (rows + 1) x columns is at most {MOST_BITS}"
    )]
    Size(Size),
    #[error("a line of {1} cannot be played on a {0} board: it must be from 2 to the longer side")]
    Connect(Size, usize),
}

impl Rules {
    pub const STANDARD: Self = Self { size: Size::STANDARD, connect: USUAL_CONNECT };

    pub fn new(size: Size, connect: usize) -> Result<Self, RulesError> {
        let sides = 1..=LONGEST_SIDE;
        if !sides.contains(&size.rows)
            || !sides.contains(&size.cols)
            || (size.rows + 1) * size.cols > MOST_BITS
        {
            return Err(RulesError::Size(size));
        }
        if !(2..=size.rows.max(size.cols)).contains(&connect) {
            return Err(RulesError::Connect(size, connect));
        }
        Ok(Self { size, connect })
    }

    pub fn size(self) -> Size {
        self.size
    }

    pub fn connect(self) -> usize {
        self.connect
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Player),
    Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("there is no such column")]
    NoSuchColumn,
    #[error("the column is full")]
    FullColumn,
    #[error("the game is over")]
    GameOver,
}

/// [`Player::A`] starts.
pub struct Game<S = Board> {
    rules: Rules,
    storage: S,
    /// Where each disc landed.
    history: Vec<Coord>,
}

impl<S: Storage> Game<S> {
    pub fn new(rules: Rules) -> Self {
        Self { rules, storage: S::empty(rules.size), history: Vec::new() }
    }

    /// The game after `moves`, or the index of the first that is illegal.
    pub fn replay(rules: Rules, moves: &[usize]) -> Result<Self, (usize, IllegalMove)> {
        let mut game = Self::new(rules);
        moves
            .iter()
            .enumerate()
            .try_for_each(|(ply, col)| game.play(*col).map_err(|illegal| (ply, illegal)))?;
        Ok(game)
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn moves(&self) -> impl ExactSizeIterator<Item = usize> {
        self.history.iter().map(|at| at.col)
    }

    pub fn last_disc(&self) -> Option<Coord> {
        self.history.last().copied()
    }

    pub fn to_move(&self) -> Player {
        Player::A.after(self.history.len())
    }

    /// `None` while play goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        if is_in_line(&self.storage, self.last_disc()?, self.rules.connect) {
            return Some(Outcome::Won(self.to_move().other()));
        }
        (self.history.len() == self.rules.size.cells()).then_some(Outcome::Drawn)
    }

    /// The cells of every line that the last disc made.
    pub fn winning_cells(&self) -> Vec<Coord> {
        let lines = self
            .last_disc()
            .into_iter()
            .flat_map(|at| lines_through(&self.storage, at, self.rules.connect));
        lines.flat_map(|(line, length)| line.cells(length)).collect()
    }

    pub fn play(&mut self, col: usize) -> Result<(), IllegalMove> {
        if self.outcome().is_some() {
            return Err(IllegalMove::GameOver);
        }
        if col >= self.rules.size.cols {
            return Err(IllegalMove::NoSuchColumn);
        }
        let mut upwards = (0..self.rules.size.rows).rev().map(|row| Coord { row, col });
        let at = upwards
            .find(|at| self.storage.cell(self.storage.place(*at)).is_none())
            .ok_or(IllegalMove::FullColumn)?;
        self.storage.put(at, Some(self.to_move()));
        self.history.push(at);
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) {
        if let Some(at) = self.history.pop() {
            self.storage.put(at, None);
        }
    }

    pub fn board(&self) -> Board {
        Board::from_fn(self.rules.size, |at| self.storage.cell(self.storage.place(at)))
    }
}
