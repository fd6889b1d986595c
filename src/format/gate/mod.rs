//! The gate: checks that keep a wrong guess about a file's format from giving wrong results in silence.
//!
//! Nearly any text can be read as boards or games in some way. So a way of reading a file is asked three things:
//!
//! - `score`: do the records obey the rules of the game more often than chance would have it?
//! - `plausibility`: taken together, are they something that people would store?
//! - `coverage`: does the text that was skipped hold a board or a game?
//!
//! The first two look at a sample from the start of the file, while its format is guessed. The third is applied all
//! through the file.

pub mod coverage;
pub mod plausibility;
pub mod score;
