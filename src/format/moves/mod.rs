//! Move lists: a game per line, replayed to its first win.

mod notation;
mod reader;
mod replay;
mod sniff;

pub use self::reader::Dialect;
pub use self::sniff::{is_move_list, sniff};
