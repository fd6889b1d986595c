//! Connect Four boards: read them, judge them and play on them.
//!
//! | To | Use |
//! |---|---|
//! | Parse and print a board | [`Board`] |
//! | See who has won | [`Board::verdict`], or [`find_winner`] for rows of any two letters |
//! | Ask whether it could have been played | [`Board::legality`] |
//! | Play a game | [`Game`] |
//! | See who will win, and how | [`Solver`] |
//! | Grade the moves of a game | [`Solver::review`] |
//! | Read boards from a file, in any of the usual formats | [`read`] |
//! | Say what the fields of a file mean | [`ReadOptions`] |
//!
//! ```
//! use fourscan::{Board, Game, Legality};
//!
//! let board: Board = "......./......./......./......./OOO..../XXXX...".parse()?;
//! let Legality::Yes(moves) = board.legality(4, None) else { panic!("it can be played") };
//!
//! let mut game = Game::default();
//! moves.into_iter().try_for_each(|column| game.play(column))?;
//! assert_eq!(game.verdict(), board.verdict(4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `cli` adds `run`, which is the `fourscan` command. A program that wants only the
//! library leaves it out with `default-features = false`.

// The `internals` feature exposes private items, which need not meet the bar for the API.
#![cfg_attr(feature = "internals", allow(missing_docs))]
// The readers have options and a parallel mode that only the command uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod audit;
mod board;
#[cfg(feature = "cli")]
mod cli;
mod format;
mod game;
#[cfg(feature = "cli")]
mod generate;
mod input;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(feature = "cli")]
mod output;
mod record;
mod solve;
mod sys;
#[cfg(any(test, feature = "internals"))]
mod testing;

pub use crate::board::{
    Board, BoardError, Coord, Direction, Line, Player, Size, Verdict, Winner, find_winner,
};
#[cfg(feature = "cli")]
pub use crate::cli::run;
pub use crate::game::legality::{Legality, Reason};
pub use crate::game::{Game, IllegalMove, ParseGameError, Rules, RulesError};
pub use crate::input::{PatternError, ReadOptions, Records, read};
pub use crate::record::{ErrorKind, ReadError, Record, Role};
pub use crate::solve::{Grade, MoveReview, Position, Solver, Unsolved, Value};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
