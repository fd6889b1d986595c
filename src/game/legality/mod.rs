//! Whether a board could have been played: alternating drops from the empty board, with no line
//! before the last move.
//!
//! If the board has a line, the last move must be a top disc that all its lines share. Without that disc there is no
//! line, and so there was none at any earlier time. What remains is to find an order in which alternating turns stack
//! the other discs, which [`order`] does.

mod decide;
mod order;
#[cfg(test)]
mod tests;

pub use self::decide::{Legality, Reason};
pub use self::decide::{decide, reason_from_scan};
