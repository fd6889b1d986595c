//! [`Rules`]: the board size and line length of a game, checked against what the console and the solver can handle.

use crate::board::{Size, USUAL_CONNECT};

/// The longest side that a console can show with room to mark the discs.
pub const LONGEST_SIDE: usize = 19;

/// The bits in the solver's bitboard. A board needs one for each cell, and a spare one for each column.
pub const MAX_BITS: usize = 128;

/// A size and line length that can be played. The default is four in a row on 6x7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: Size,
    connect: usize,
}

/// Why a size and a line length make no [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The board is too small or too large.
    #[error(
        "a {0} board cannot be played: each side is 1 to {LONGEST_SIDE}, and (rows + 1) x columns is at most {MAX_BITS}"
    )]
    Size(Size),
    /// A line of this length is too short, or does not fit.
    #[error("a line of {1} cannot be played on a {0} board: it must be from 2 to the longer side")]
    Connect(Size, usize),
}

impl Default for Rules {
    fn default() -> Self {
        Self { size: Size::STANDARD, connect: USUAL_CONNECT }
    }
}

impl Rules {
    /// The game in which `connect` discs in a row win on a board of `size`.
    ///
    /// ```
    /// use fourscan::{Game, Rules, Size};
    ///
    /// let game = Game::new(Rules::new(Size { rows: 7, cols: 9 }, 5)?);
    /// assert_eq!(game.open_columns().count(), 9);
    /// # Ok::<(), fourscan::RulesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Each side must be 1 to 19, with (rows + 1) x columns at most 128. A line is from 2 to the longer side.
    pub fn new(size: Size, connect: usize) -> Result<Self, RulesError> {
        let sides = 1..=LONGEST_SIDE;
        if !sides.contains(&size.rows)
            || !sides.contains(&size.cols)
            || (size.rows + 1) * size.cols > MAX_BITS
        {
            return Err(RulesError::Size(size));
        }
        if !(2..=size.rows.max(size.cols)).contains(&connect) {
            return Err(RulesError::Connect(size, connect));
        }
        Ok(Self { size, connect })
    }

    /// The board's size.
    pub fn size(self) -> Size {
        self.size
    }

    /// How many discs in a row win.
    pub fn connect(self) -> usize {
        self.connect
    }
}
