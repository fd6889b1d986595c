//! Whether a board could have been played: alternating drops from the empty board, with no line
//! before the last move.
//!
//! Taking away a last disc that every line needs leaves a board with no line, and so does taking
//! away any more. What remains is to deal the columns' discs out in turns, which [`order`] does.

mod answer;
mod decide;
mod order;
#[cfg(test)]
mod tests;

pub use self::answer::{Legality, Reason};
pub use self::decide::{decide, plain_reason};
