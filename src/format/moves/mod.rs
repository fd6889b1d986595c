//! Move lists: a game per line, replayed to its first win.

mod field;
mod notation;
mod reader;
mod replay;
mod sniff;

pub use self::field::{FIRST_LETTER, read_field};
pub use self::reader::Dialect;
pub use self::sniff::{has_header, is_move_list, sniff};
