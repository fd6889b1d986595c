//! Boards drawn as text, among whatever else a file holds.
//!
//! A [`template`] reads the boards that are drawn as the sample's were. At a mismatch, [`recover`] reads
//! one board with care: [`lexer`] sorts lines, [`run`] gathers rows, [`block`] attaches headers and
//! damaged rows, and [`join`] mends a board that a gap cut in two.

mod announcement;
mod block;
mod checks;
mod clean;
mod damage;
mod dialect;
mod header;
mod hints;
mod join;
mod learn;
mod lexer;
mod margins;
mod noise;
mod recover;
mod row;
mod rows;
mod rulers;
mod run;
mod shape;
mod template;
mod token;

pub use self::clean::scan_alone;
pub use self::dialect::{Dialect, read_only_board};
pub use self::row::split_string;
