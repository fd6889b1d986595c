//! Finds the winners of Connect Four boards.
//!
//! [`find_winner`] judges one board in memory. [`run`] is the `fourscan` command, which audits files
//! and folders into a CSV report, draws boards and plays the game.
//!
//! ```
//! let winner = fourscan::find_winner(["GRRG", ".GGR", "GRGR", "RGRG"])?;
//! assert_eq!(winner.to_string(), "G");
//! # Ok::<(), fourscan::BoardError>(())
//! ```

// The `internals` feature exposes private items, which need not meet the bar for the API.
#![cfg_attr(feature = "internals", allow(missing_docs))]

mod audit;
mod board;
mod cli;
mod detect;
mod dice;
mod escape;
mod finding;
mod format;
mod game;
mod key;
mod legality;
mod limits;
mod line;
mod opponent;
mod play;
mod render;
mod report;
mod show;
mod source;
mod storage;
mod symbol;
#[cfg(any(test, feature = "internals"))]
mod testing;
mod walk;
mod winner;

pub use crate::cli::run;
pub use crate::winner::{BoardError, Winner, find_winner};

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
