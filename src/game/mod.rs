//! The rules of play: a [`Game`] that accepts only legal moves, and the check whether a board could have been played.

pub mod legality;
mod play;
mod rules;

pub use self::play::{Game, IllegalMove, ParseGameError};
#[cfg(feature = "cli")]
pub use self::rules::LONGEST_SIDE;
pub use self::rules::{MAX_BITS, Rules, RulesError};
