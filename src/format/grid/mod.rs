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
//! rows, [`block`] attaches headers and damaged rows, and [`join`] mends a board that a gap has cut in two. Rows
//! that are [`embedded`] in other text, such as a list in source code, reach the lexer as plain rows.
//!
//! The thresholds in these files say what counts as a board. `fixtures/thresholds` has files near their edges.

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
