//! [`find_winner`], the library's simplest entry point: it takes rows of text and returns the winning letter.

use std::fmt;

use super::line::USUAL_CONNECT;
use super::parse::{BoardError, from_rows};
use super::verdict::Verdict;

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
