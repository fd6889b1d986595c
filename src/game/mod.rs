//! The rules of play: a [`Game`] that accepts only legal moves, and the check whether a board could have been played.

pub mod legality;
mod parse;
mod play;
mod rules;

pub use self::parse::ParseGameError;
pub use self::play::{Game, IllegalMove};
pub use self::rules::{LONGEST_SIDE, MAX_BITS, Rules, RulesError};
