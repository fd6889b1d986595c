//! Reads boards that are drawn as text, among whatever else a file holds.
//!
//! ```text
//! Round 3           a title
//! 4 | . . X . |     a row, with a label and a frame
//! 3 | . X O . |     (rows of one shape that follow each other are a run)
//!   -----------     a rule; like a blank line or a comment, it is a gap
//!     a b c d       a ruler
//! ```
//!
//! There are two readers. A [`template`] quickly reads boards that are drawn exactly as those at the start of the
//! file were. At a mismatch, [`careful`] reads one board line by line: [`lexer`] classifies each line, [`run`] gathers
//! rows, [`block`] attaches headers and damaged rows, and [`join`] mends a board that a gap has cut in two.
//!
//! The thresholds in these files are the specification of what counts as a board. Each has a file of its own name
//! in `fixtures/thresholds`, whose report changes if the threshold is taken away. A few other constants only limit time
//! or memory, and `tests/cli/thresholds.rs` lists those.

mod block;
mod careful;
mod damage;
mod dialect;
mod embedded;
mod hints;
mod join;
mod learn;
mod lexer;
mod likeness;
mod margins;
mod run;
mod template;

pub use self::careful::read_only_board;
pub use self::dialect::{GridDialect, scan_alone};
