//! Move lists: a game per line, replayed to its first win.

mod notation;
mod reader;
mod replay;
mod sniff;

pub use self::reader::Dialect;
pub use self::replay::Replay;
pub use self::sniff::{has_header, is_move_list, sniff};
