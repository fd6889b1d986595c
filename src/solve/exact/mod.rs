//! The exact solver. `docs/solver.md` explains how it works.

mod analysis;
pub mod book;
mod cores;
mod follow_up;
mod lanes;
mod order;
mod position;
mod search;
mod solver;
mod table;
#[cfg(test)]
mod tests;

pub use self::analysis::{Analysis, Precision};
pub use self::lanes::LaneCount;
pub use self::position::{AfterMove, Bounds, Position, Unsolved, Value};
pub use self::solver::{Solver, USUAL_LIMIT};
