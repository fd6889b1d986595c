//! JSON and JSON Lines, including Kaggle ConnectX episodes and OpenSpiel states.

mod board;
mod candidates;
mod cutter;
mod notes;
mod pick;
mod reader;
mod records;
mod search;
mod sniff;
mod value;

pub use self::board::Boards;
pub use self::candidates::{candidates, weigh_nested};
pub use self::cutter::strict;
pub use self::pick::Pick;
pub use self::reader::Dialect;
pub use self::sniff::{is_json, sniff};
pub use self::value::Value;
