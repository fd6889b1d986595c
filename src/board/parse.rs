//! Parses a [`Board`] from rows of text, for the library's API. Files are read by `format` instead.

use std::str::FromStr;

use super::cells::{Board, EMPTY, Player};
use super::size::Size;

/// Why a list of rows is not a board. Rows and columns count from 0.
///
/// ```
/// let error = "XO/X".parse::<fourscan::Board>().unwrap_err();
/// assert!(matches!(error, fourscan::BoardError::Ragged { row: 1, .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are no rows, or the first row has no cells.
    #[error("the board is empty")]
    Empty,
    /// A row is not as long as the first.
    #[error("row {row} has {found} cells, but row 0 has {expected}")]
    #[non_exhaustive]
    Ragged {
        /// The row that differs.
        row: usize,
        /// Its length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
    /// A cell is not `.` or one of the first two letters on the board.
    #[error("row {row}, column {col}: {found:?} is neither '.' nor one of two letters")]
    #[non_exhaustive]
    Symbol {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        col: usize,
        /// What it holds.
        found: char,
    },
}

/// The usual pairs of letters. The first of each pair is the player who starts.
const PAIRS: [[char; 2]; 3] = [['A', 'B'], ['X', 'O'], ['R', 'Y']];

/// Reads rows with line ends or `/` between them. A cell is `.`, or in either case one of `A` and `B`,
/// `X` and `O`, or `R` and `Y`, of which the first is [`Player::A`]. For anything else there is
/// [`read`](crate::read).
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let rows: Vec<_> = text.trim().split(['\n', '/']).map(str::trim).collect();
        let pair_of =
            |c: char| PAIRS.into_iter().find(|pair| pair.contains(&c.to_ascii_uppercase()));
        let letters = text.chars().find_map(pair_of).unwrap_or(PAIRS[0]);
        from_rows(&rows, &mut letters.to_vec())
    }
}

/// Builds a board from `rows`, top row first. `letters` holds the upper-case letters of players A and B. If it has
/// fewer than two, the missing ones are added as they appear.
pub fn from_rows(rows: &[impl AsRef<str>], letters: &mut Vec<char>) -> Result<Board, BoardError> {
    let cols = rows.first().map(|row| row.as_ref().len()).filter(|cols| *cols > 0);
    let cols = cols.ok_or(BoardError::Empty)?;
    for (row, text) in rows.iter().map(AsRef::as_ref).enumerate() {
        for (col, found) in text.chars().enumerate().filter(|(_, c)| *c != char::from(EMPTY)) {
            if !letters.contains(&found.to_ascii_uppercase()) {
                letters.push(found.to_ascii_uppercase());
            }
            if !found.is_ascii_alphabetic() || letters.len() > 2 {
                return Err(BoardError::Symbol { row, col, found });
            }
        }
        if text.len() != cols {
            return Err(BoardError::Ragged { row, found: text.len(), expected: cols });
        }
    }
    Ok(Board::from_fn(Size { rows: rows.len(), cols }, |at| {
        let letter = char::from(rows[at.row].as_ref().as_bytes()[at.col]).to_ascii_uppercase();
        letters.iter().position(|known| *known == letter).map(|index| Player::BOTH[index])
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_is_the_same_player_whatever_else_the_board_has() {
        for text in ["../B.", "..\r\no.\r\n", "\n  ..\n  Y.\n"] {
            assert_eq!(text.parse::<Board>().unwrap().to_string(), "..\nB.\n");
        }
        assert_eq!("XR".parse::<Board>(), Err(BoardError::Symbol { row: 0, col: 1, found: 'R' }));
    }
}
