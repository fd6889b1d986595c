//! Parses a standard game from the digits of its moves, such as `4453`.

use std::str::FromStr;

use super::play::{Game, IllegalMove};

/// Why some text is not a game.
///
/// ```
/// let error: fourscan::ParseGameError = "4444444".parse::<fourscan::Game>().unwrap_err();
/// assert_eq!(error.to_string(), "move 7, '4', cannot be played: the column is full");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {symbol:?}, cannot be played: {reason}")]
pub struct ParseGameError {
    number: usize,
    symbol: char,
    reason: IllegalMove,
}

/// Reads a standard game as solvers write it: a digit for each move, with the columns counted from 1.
///
/// ```
/// let game: fourscan::Game = "4453".parse()?;
/// assert!(game.moves().eq([3, 3, 4, 2]));
/// # Ok::<(), fourscan::ParseGameError>(())
/// ```
impl FromStr for Game {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut game = Self::default();
        for (number, symbol) in (1..).zip(text.chars().filter(|c| !c.is_whitespace())) {
            let col = symbol
                .to_digit(10)
                .and_then(|digit| digit.checked_sub(1))
                .map_or(usize::MAX, |col| col as usize);
            game.play(col).map_err(|reason| ParseGameError { number, symbol, reason })?;
        }
        Ok(game)
    }
}
