//! The library's direct entry point: rows in, winner out.

use std::fmt;

use crate::board::{EMPTY, Size};
use crate::detect::{Ending, Layout, Scanner};
use crate::line::USUAL_CONNECT;

/// Who has four in a row. It displays as in the report: a letter, `-` or `both`.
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

/// Why a list of rows is not a board. Rows and columns count from 0.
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
    let rows: Vec<_> = rows.into_iter().collect();
    let cols = rows
        .first()
        .map(|row| row.as_ref().len())
        .filter(|cols| *cols > 0)
        .ok_or(BoardError::Empty)?;
    let mut text = Vec::new();
    for row in &rows {
        text.extend_from_slice(row.as_ref().as_bytes());
        text.push(b'\n');
    }
    let layout = Layout { size: Size { rows: rows.len(), cols }, ending: Ending::Lf };
    let is_rectangle = rows.iter().all(|row| row.as_ref().len() == cols);
    let scan = is_rectangle.then(|| Scanner::new(layout, USUAL_CONNECT).scan(&text)).flatten();
    let mut winners = scan
        .ok_or_else(|| first_fault(&rows, cols))?
        .sides
        .into_iter()
        .filter(|side| side.line.is_some());
    Ok(match (winners.next(), winners.next()) {
        (None, _) => Winner::Nobody,
        (Some(side), None) => Winner::Player(char::from(side.letter)),
        (Some(_), Some(_)) => Winner::Both,
    })
}

/// Names what made the kernel refuse `rows`.
fn first_fault(rows: &[impl AsRef<str>], cols: usize) -> BoardError {
    let mut letters = Vec::new();
    for (row, text) in rows.iter().map(AsRef::as_ref).enumerate() {
        for (col, found) in text.chars().enumerate().filter(|(_, c)| *c != char::from(EMPTY)) {
            if !letters.contains(&found.to_ascii_uppercase()) {
                letters.push(found.to_ascii_uppercase());
            }
            if !found.is_ascii_alphabetic() || letters.len() > 2 {
                return BoardError::Symbol { row, col, found };
            }
        }
        if text.len() != cols {
            return BoardError::Ragged { row, found: text.len(), expected: cols };
        }
    }
    unreachable!("the kernel accepts every rectangle of dots and two letters")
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
