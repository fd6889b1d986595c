//! A forfeit, and the words for why one happened. `game_result` decides when a game is one.

use std::fmt;

use super::fault::Excerpt;
use super::symbol::Symbol;

/// A game that one player lost without the other making a line, for example by running out of time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub winner: Symbol,
    /// `None` if the file never shows the loser's disc.
    pub loser: Option<Symbol>,
    /// `None` if the file does not say, or gives another, such as a resignation.
    pub reason: Option<ForfeitReason>,
    /// The reason in the file's own words.
    pub quote: Option<Excerpt>,
    /// The column that the loser last asked for, from 0.
    pub column: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForfeitReason {
    Illegal,
    Timeout,
    Error,
}

impl ForfeitReason {
    pub const ALL: [Self; 3] = [Self::Illegal, Self::Timeout, Self::Error];

    /// Reads words such as `won on time`, `illegal move` or an agent's status `INVALID`.
    pub fn parse(text: &str) -> Option<Self> {
        const STARTS: [(ForfeitReason, &[&str]); 3] = [
            (ForfeitReason::Timeout, &["time", "clock", "tle"]),
            (ForfeitReason::Illegal, &["illegal", "invalid"]),
            (
                ForfeitReason::Error,
                &["error", "crash", "exception", "segfault", "panic", "disconnect"],
            ),
        ];
        let text = text.to_lowercase();
        let has = |start: &&str| words(&text).any(|word| word.starts_with(start));
        let reason =
            STARTS.iter().find(|(_, starts)| starts.iter().any(has)).map(|(reason, _)| *reason);
        // Python's exceptions have names such as `IndexError`.
        reason
            .or_else(|| text.contains("error").then_some(Self::Error))
            .or_else(|| (text.contains("full") && text.contains("col")).then_some(Self::Illegal))
    }
}

impl fmt::Display for ForfeitReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Illegal => "illegal",
            Self::Timeout => "timeout",
            Self::Error => "error",
        })
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
