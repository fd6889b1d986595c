//! The one vocabulary for "who won", shared by labels, printed answers, keys and announcements.
//!
//! [`WinnerWord::parse`] reads the text alone. What it means can depend on the board, since `0` is nobody unless it is
//! a disc, so [`Seats::winner`](super::Seats::winner) then turns it into a [`Claim`].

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

/// A player's place in a pairing, as in the columns `player1` and `player2` or the result `1-0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    One,
    Two,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The disc that goes with the seat where discs are numbered.
    pub fn number(self) -> Symbol {
        Symbol::Number(self as i32 + 1)
    }

    /// The first seat's reward when this seat wins.
    pub fn reward(self) -> Symbol {
        Symbol::Number(if self == Self::One { 1 } else { -1 })
    }
}

/// A winner as it is written, before it is matched to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinnerWord {
    Nobody,
    Both,
    /// A disc, or else `0` or `-1` for nobody.
    Symbol(Symbol),
    /// `1-0` or `0-1`.
    Seat(Seat),
    /// `1` or `-1` in a list of [rewards](Self::are_rewards).
    Reward(Seat),
}

impl WinnerWord {
    /// Reads text such as `R`, `2`, `draw`, `both` or `1-0`. `None` for blank or any other text.
    #[inline]
    pub fn parse(text: &str) -> Option<Self> {
        match Symbol::parse(text) {
            Some(number @ Symbol::Number(_)) => Some(Self::Symbol(number)),
            _ => Self::parse_spelt_out(text),
        }
    }

    fn parse_spelt_out(text: &str) -> Option<Self> {
        const NOBODY: [&str; 12] = [
            "-",
            "–",
            "—",
            "none",
            "nobody",
            "no winner",
            "draw",
            "tie",
            "unfinished",
            "false",
            "1/2-1/2",
            "½-½",
        ];
        // A spreadsheet user types an apostrophe to keep "-" from starting a formula.
        let text = unquoted(text.trim()).trim_start_matches('\'').trim();
        match text {
            "1-0" => Some(Self::Seat(Seat::One)),
            "0-1" => Some(Self::Seat(Seat::Two)),
            _ if NOBODY.iter().any(|word| word.eq_ignore_ascii_case(text)) => Some(Self::Nobody),
            _ if text.eq_ignore_ascii_case("both") => Some(Self::Both),
            _ => Symbol::parse(text).filter(|symbol| symbol.could_be_disc()).map(Self::Symbol),
        }
    }

    /// Whether the `words` of one field or key are rewards, so that `-1` is a winner. They are if they have `-1`
    /// beside `1` or a word for nobody, and nothing else.
    pub fn are_rewards(words: impl Iterator<Item = Self>) -> bool {
        let (mut has_minus_one, mut has_other) = (false, false);
        for word in words {
            match word {
                Self::Symbol(Symbol::Number(-1)) => has_minus_one = true,
                Self::Symbol(Symbol::Number(0 | 1)) | Self::Nobody => has_other = true,
                Self::Both => {}
                _ => return false,
            }
        }
        has_minus_one && has_other
    }

    /// The word as it is meant in a list of rewards.
    pub fn as_reward(self) -> Self {
        let seat = Seat::BOTH.into_iter().find(|seat| self == Self::Symbol(seat.reward()));
        seat.map_or(self, Self::Reward)
    }
}
