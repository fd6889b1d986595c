//! One line of a board's explanation, such as `Verdict:  R wins with ...`.

use std::fmt;

/// The column in which the words start, so that they line up in a terminal.
const WORDS_COLUMN: usize = 10;

pub struct Fact {
    /// With its colon. It is empty on a line that continues the one before.
    pub heading: String,
    pub words: String,
}

impl Fact {
    pub fn new(heading: impl Into<String>, words: impl Into<String>) -> Self {
        Self { heading: heading.into(), words: words.into() }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:<WORDS_COLUMN$}{}", format!("{} ", self.heading), self.words)
    }
}
