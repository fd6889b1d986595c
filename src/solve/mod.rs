//! The computer's choice of move: bitboard positions, a search, and the levels.

mod dice;
mod level;
#[cfg(any(test, feature = "internals"))]
pub mod matches;
mod position;
mod search;
mod table;

pub use self::dice::Dice;
pub use self::level::{Hint, Level, choose, hint};
pub use self::search::Prospect;
