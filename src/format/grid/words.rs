//! How many different letters make a word, for the `has_word` tests that tell prose from cells.

/// With this many different letters in a row, text may be a word, though `XO` may also be two discs.
/// With more, the remark in `X X . . # ok` would make its row an error.
pub const SHORT_WORD: usize = 2;

/// With this many different letters in a row, text is a word, as two players cannot make it.
/// With fewer, the damaged row `XO? ....` would be passed over as a prompt.
pub const WORD: usize = 3;
