//! Boards and games inside lines: in a table's field, after a word in a log, or one cell or move to a line.

mod candidates;
mod reader;
mod source;
mod stretches;
mod survey;

pub use self::candidates::candidates;
pub use self::reader::Dialect;
