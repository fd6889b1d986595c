//! Whether a board is won, drawn or unfinished, judged only by its lines and empty cells: the [`Verdict`] of a
//! [`Board`], and [`find_winner`] for rows of text.

use std::fmt;

use super::cells::{Board, BoardError, Player, from_rows};
use super::geometry::{Line, Size, USUAL_CONNECT};
use super::kernel::{Scan, scan};

/// Who has a line, whether or not its discs rest on anything.
///
/// ```
/// use fourscan::{Board, Player, Verdict};
///
/// let board: Board = "OOO./XXXX".parse()?;
/// assert!(matches!(board.verdict(4), Verdict::Win(Player::A, _)));
/// assert_eq!(board.verdict(3), Verdict::Conflict);
/// # Ok::<(), fourscan::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Only this player has a line. Of several, this one comes first in reading order.
    Win(Player, Line),
    /// The board is full, with no line.
    Draw,
    /// There are empty cells, and no line.
    Unfinished,
    /// Both players have a line.
    Conflict,
}

impl Verdict {
    #[inline]
    pub(crate) fn of(size: Size, scan: &Scan) -> Self {
        match scan.sides.map(|side| side.line) {
            [Some(_), Some(_)] => Self::Conflict,
            [Some(line), None] => Self::Win(Player::A, line),
            [None, Some(line)] => Self::Win(Player::B, line),
            [None, None] if scan.discs() == size.cells() => Self::Draw,
            [None, None] => Self::Unfinished,
        }
    }

    /// The player who has won, if exactly one has.
    pub fn winner(self) -> Option<Player> {
        match self {
            Self::Win(player, _) => Some(player),
            _ => None,
        }
    }
}

impl Board {
    /// Judges the board, where `connect` discs in a row win. A `connect` of 0 counts as 1.
    ///
    /// ```
    /// let board: fourscan::Board = "XO/OX".parse()?;
    /// assert_eq!(board.verdict(4), fourscan::Verdict::Draw);
    /// # Ok::<(), fourscan::BoardError>(())
    /// ```
    pub fn verdict(&self, connect: usize) -> Verdict {
        Verdict::of(self.size(), &scan(self, connect))
    }
}

/// What [`find_winner`] finds. It displays as in the report: a letter, `-` or `both`.
///
/// ```
/// assert_eq!(fourscan::Winner::Both.to_string(), "both");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winner {
    /// Neither player has a line.
    Nobody,
    /// The player with this letter, in upper case, has a line and the other has none.
    Player(char),
    /// Both players have a line.
    Both,
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nobody => f.pad("-"),
            Self::Player(letter) => letter.fmt(f),
            Self::Both => f.pad("both"),
        }
    }
}

/// Finds who has four or more in a row, a column or a diagonal, whether or not the discs rest on anything.
///
/// The rows form a rectangle, top row first. A cell is `.` or one of two ASCII letters, in either case.
///
/// ```
/// use fourscan::{Winner, find_winner};
///
/// assert_eq!(find_winner(["GRRG", ".GGR", "GRGR", "RGRG"])?, Winner::Player('G'));
/// assert_eq!(find_winner(["RRRG", "....", "GRRG", ".R.."])?.to_string(), "-");
///
/// let error = find_winner(["RRRG", "..."]).unwrap_err();
/// assert_eq!(error.to_string(), "row 1 has 3 cells, but row 0 has 4");
/// # Ok::<(), fourscan::BoardError>(())
/// ```
///
/// # Errors
///
/// Fails if the rows are empty or ragged, or hold a third letter or any other character.
pub fn find_winner(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Winner, BoardError> {
    let (rows, mut letters) = (rows.into_iter().collect::<Vec<_>>(), Vec::new());
    Ok(match from_rows(&rows, &mut letters)?.verdict(USUAL_CONNECT) {
        Verdict::Win(player, _) => Winner::Player(letters[player as usize]),
        Verdict::Draw | Verdict::Unfinished => Winner::Nobody,
        Verdict::Conflict => Winner::Both,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_players_can_have_a_line() {
        assert_eq!(find_winner(["gggg", "RRRR"]), Ok(Winner::Both));
    }

    #[test]
    fn malformed_rows_are_named() {
        assert_eq!(find_winner([""; 0]), Err(BoardError::Empty));
        assert_eq!(find_winner([""]), Err(BoardError::Empty));
        assert_eq!(
            find_winner(["RG", "R"]),
            Err(BoardError::Ragged { row: 1, found: 1, expected: 2 })
        );
        assert_eq!(
            find_winner(["RG", ".X"]),
            Err(BoardError::Symbol { row: 1, col: 1, found: 'X' })
        );
        assert_eq!(
            find_winner(["Ré", "..."]),
            Err(BoardError::Symbol { row: 0, col: 1, found: 'é' })
        );
        assert_eq!(
            find_winner(["R\n", ".."]),
            Err(BoardError::Symbol { row: 0, col: 1, found: '\n' })
        );
    }
}
