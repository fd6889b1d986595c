//! [`Claim`] names the winner of a board by the file's own symbol. Labels, answer keys and the report all use it.

use std::fmt;

use super::symbol::{Symbol, unquoted};

/// Who is said to have won, in a file's own symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A draw or an unfinished game.
    Nobody,
    One(Symbol),
    /// Both players have a line.
    Both,
}

impl Claim {
    /// Parses a winner as a label or an answer key writes it, such as `R`, `2`, `draw` or `both`. Returns `None` for
    /// blank or unrecognised text.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(number @ Symbol::Number(_)) = Symbol::parse(text) {
            return Some(Self::One(number));
        }
        // A spreadsheet user types an apostrophe to keep "-" from starting a formula.
        let text = unquoted(text.trim()).trim_start_matches('\'').trim();
        let is_text = |word: &&str| word.eq_ignore_ascii_case(text);
        if ["-", "–", "—", "none", "nobody", "no winner", "draw", "tie", "unfinished"]
            .iter()
            .any(is_text)
        {
            Some(Self::Nobody)
        } else if is_text(&"both") {
            Some(Self::Both)
        } else {
            Symbol::parse(text).filter(|symbol| symbol.could_be_disc()).map(Self::One)
        }
    }

    /// Whether both name the same winner, allowing for other spellings such as `red` and `R`.
    pub fn agrees_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::One(ours), Self::One(theirs)) => ours.stands_for(theirs),
            _ => self == other,
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nobody => f.write_str("-"),
            Self::One(symbol) => symbol.fmt(f),
            Self::Both => f.write_str("both"),
        }
    }
}
