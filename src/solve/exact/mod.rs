//! The exact solver. `docs/solver.md` explains how it works.

pub mod book;
mod cores;

mod follow_up;
mod lanes;
mod order;
mod position;
mod search;
mod solver;
mod study;
mod table;
#[cfg(test)]
mod tests;

pub use self::lanes::LaneCount;
pub use self::position::{Bounds, Position, Unsolved, Value};
pub use self::solver::{Solver, USUAL_LIMIT};
pub use self::study::{Precision, Study};
