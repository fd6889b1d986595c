//! Parsing a game's moves, such as `4453` or `[4, 4, 5, 3]`, into column numbers. Every container uses this parser.
//!
//! The numbers are returned as the file writes them, whether it counts from 0 or from 1. `replay` then checks them
//! against the board and plays them.

use crate::format::container::lines::is_result;
use crate::format::container::separator::is_between_moves;
use crate::record::{Excerpt, Fault, Setting, Symbol};

/// How a file names its columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    #[default]
    FromOne,
    FromZero,
    /// From `a`, which counts as 1.
    Letters,
    /// The moves reach neither edge of the board. They are counted from 1, which gives the right winner either way.
    Open,
}

impl Numbering {
    pub fn from_origin(origin: usize) -> Self {
        if origin == 0 { Self::FromZero } else { Self::FromOne }
    }

    /// The number of the leftmost column.
    #[inline]
    pub fn origin(self) -> usize {
        usize::from(self != Self::FromZero)
    }

    /// The setting that selects this numbering. `None` for letters, which have no flag, and if it is open.
    pub fn setting(self) -> Option<Setting> {
        matches!(self, Self::FromOne | Self::FromZero).then(|| Setting::MovesFrom(self.origin()))
    }

    /// The column that `word` names, as written: `4` is 4, and so is `d` with `Letters`. `None` if it is no column.
    #[inline]
    pub fn column(self, word: &str) -> Option<usize> {
        match (Symbol::parse(word)?, self) {
            (Symbol::Char(letter @ 'A'..='Z'), Self::Letters) => {
                Some(letter as usize - 'A' as usize + 1)
            }
            (Symbol::Number(number), Self::FromOne | Self::FromZero | Self::Open) => {
                usize::try_from(number).ok()
            }
            _ => None,
        }
    }
}

/// The columns in `text`, as written: `4453`, `4 4 5 3`, `4-4-5-3`, `[4, 4, 5, 3]` or `ddec`.
/// A result such as `1-0` may follow them, and so may the `-1`s that fill up a list of fixed length.
#[inline]
pub fn parse(text: &str, numbering: Numbering) -> Result<Vec<usize>, Fault> {
    if numbering != Numbering::Letters && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(of_digits(text.as_bytes(), Vec::new()));
    }
    let mut words: Vec<_> = text.split(is_between_moves).filter(|word| !word.is_empty()).collect();
    if words.len() > 1 {
        words.pop_if(|word| is_result(word));
    }
    let count = words.len();
    while words.pop_if(|word| is_padding(word)).is_some() {}
    let not_a_move = |word: &str| Fault::NotA(Excerpt::of(word), "move");
    match words[..] {
        // A single word is a move for each character, even as a spreadsheet's `4453.0`. The exception is a short word
        // in a list, such as `[10]` or `10,-1`, which is one move.
        [word]
            if !word.contains('-') && !(word.len() <= 2 && (count > 1 || text.contains('['))) =>
        {
            let letters = word.strip_suffix(".0").unwrap_or(word).split_inclusive(|_| true);
            letters
                .map(|letter| numbering.column(letter))
                .collect::<Option<_>>()
                .ok_or_else(|| not_a_move(word))
        }
        _ => words
            .into_iter()
            .flat_map(split_at_dashes)
            .map(|word| numbering.column(word).ok_or_else(|| not_a_move(word)))
            .collect(),
    }
}

/// A column for each of the `digits`. The result reuses the memory of `spare`.
#[inline]
pub fn of_digits(digits: &[u8], mut spare: Vec<usize>) -> Vec<usize> {
    spare.clear();
    spare.extend(digits.iter().map(|digit| usize::from(digit.wrapping_sub(b'0'))));
    spare
}

/// Whether `word` is what programs write where there is no move: `-1`, a blank, `null` or the like.
#[inline]
pub fn is_padding(word: &str) -> bool {
    matches!(Symbol::parse(word), Some(Symbol::Number(-1) | Symbol::Blank))
}

/// Whether the moves in `text` are set apart, rather than run together.
pub fn is_separated(text: &str) -> bool {
    text.trim_matches(is_between_moves).contains(|c| is_between_moves(c) || c == '-')
}

/// Splits `4-4-5`, but leaves a minus sign on its number.
fn split_at_dashes(word: &str) -> impl Iterator<Item = &str> {
    let is_signed = word.starts_with('-') || word.ends_with('-') || word.contains("--");
    word.split(move |c| c == '-' && !is_signed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_game_agree() {
        for text in [
            "445",
            "445.0",
            "4 4 5",
            "[4, 4, 5],",
            "4-4-5",
            "4.0;4.0;5.0",
            "4 4 5 1-0",
            "4,4,5,-1,-1",
        ] {
            assert_eq!(parse(text, Numbering::FromOne), Ok(vec![4, 4, 5]), "{text}");
        }
        assert_eq!(parse("dDe", Numbering::Letters), Ok(vec![4, 4, 5]));
        assert_eq!(parse("[10]", Numbering::FromOne), Ok(vec![10]));
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["44x5", "4 -4 5", "4 -1 5", "4 04 5", "445 x", "dde"] {
            assert!(parse(text, Numbering::FromOne).is_err(), "{text}");
        }
    }
}
