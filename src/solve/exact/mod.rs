//! The exact solver, which finds the result of a position under perfect play.
//!
//! A question passes from `solver` (the public API) through `analysis` (which chooses the searches to run) and
//! `parallel` (which runs each on one or more cores) to `search` (negamax). `book` has the scores of early positions.

mod analysis;
pub mod book;
mod follow_up;
mod order;
mod parallel;
mod position;
mod search;
mod solver;
mod table;
#[cfg(test)]
mod tests;

pub use self::analysis::{Analysis, Precision};
pub use self::position::{Bounds, Ending, Position, Unsolved, Value};
pub use self::solver::Solver;
#[cfg(feature = "cli")]
pub use self::{parallel::WorkerCount, position::AfterMove, solver::USUAL_LIMIT};
