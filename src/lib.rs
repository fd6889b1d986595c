//! Finds the winner of Connect Four boards.
mod board;
mod detect;
mod dice;
mod line;
#[cfg(test)]
mod testing;
mod winner;
pub use crate::winner::{BoardError, Winner, find_winner};
