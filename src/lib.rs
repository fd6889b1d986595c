//! Connect Four boards: read them, judge them and play on them.
//!
//! | To | Use |
//! |---|---|
//! | Parse and print a board | [`Board`] |
//! | See who has won | [`Board::verdict`], or [`find_winner`] for rows of any two letters |
//! | Ask whether it could have been played | [`Board::legality`] |
//! | Play a game | [`Game`] |
//! | Hash a position | [`Position`] |
//! | See who will win, and how | [`Solver`] |
//! | Grade the moves of a game | [`Solver::review`] |
//! | Read boards from a file, in any of the usual formats | [`read`] |
//! | Give a file's size, symbols or fields | [`ReadOptions`] |
//! | See what is wrong with a board that was read | [`Record::problems`] |
//!
//! # A bot
//!
//! This one takes a forced win if it can prove one within a million positions.
//!
//! ```
//! use std::collections::HashMap;
//!
//! use fourscan::{Game, Position, Solver, Value};
//!
//! let mut game: Game = "4455".parse()?;
//! let mut solver = Solver::new().with_limit(1_000_000);
//! // A position is equal however it was reached, so it makes a good key.
//! let mut known = HashMap::new();
//! let mut winning = Vec::new();
//! for column in game.open_columns().collect::<Vec<_>>() {
//!     game.play(column)?;
//!     let wins = if game.is_over() {
//!         game.verdict().winner().is_some()
//!     } else {
//!         let position = Position::from_game(&game)?;
//!         // The value is for the opponent, who is now to move. Past the limit, it is an error.
//!         *known.entry(position).or_insert_with(|| solver.value(&position)) == Ok(Value::Loss)
//!     };
//!     winning.extend(wins.then_some(column));
//!     game.undo();
//! }
//! assert_eq!(winning, [2, 3, 4, 5]);
//! game.play(winning[0])?;
//! assert_eq!(game.to_string(), "44553");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Unoptimised, the solver is some hundred times slower, so put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.fourscan]
//! opt-level = 3
//! debug-assertions = false
//! ```
//!
//! # How columns are numbered
//!
//! Every method counts columns from 0 at the left, and rows from 0 at the top. Only a [`Game`] as text counts from 1,
//! as other solvers' do: `game.play(3)` is written `4`. Moves in a file may count either way, and [`Record::moves`]
//! always gives them from 0.
//!
//! # Features
//!
//! The default feature `cli` adds `run`, which is the `fourscan` command, and reads spreadsheets and NumPy arrays. A
//! program that wants only the library leaves it out with `default-features = false`.

// The `internals` feature exposes private items, which need not meet the bar for the API.
#![cfg_attr(feature = "internals", allow(missing_docs))]

#[cfg(feature = "cli")]
mod audit;
mod board;
#[cfg(feature = "cli")]
mod cli;
// Only the command reads in parallel, spells a reading out, or words a finding. With it, nothing here may be unused.
#[cfg_attr(not(feature = "cli"), expect(dead_code, unused_imports))]
mod format;
mod game;
#[cfg(feature = "cli")]
mod generate;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod input;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(feature = "cli")]
mod output;
#[cfg_attr(not(feature = "cli"), expect(dead_code, unused_imports))]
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
pub use crate::record::{ErrorKind, Format, Problem, Problems, ReadError, Record, Role};
pub use crate::solve::{Grade, MoveReview, Position, Solver, Unsolved, Value};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
