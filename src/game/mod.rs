//! Legal drops, and whether a board could have been played.

pub mod legality;
mod parse;
mod play;
mod rules;

pub use self::parse::ParseGameError;
pub use self::play::{Game, IllegalMove};
pub use self::rules::{LONGEST_SIDE, MOST_BITS, Rules, RulesError};
