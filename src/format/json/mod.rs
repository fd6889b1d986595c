//! JSON and JSON Lines, including Kaggle ConnectX episodes and OpenSpiel states.

mod board;
mod cutter;
mod notes;
mod reader;
mod search;
mod sniff;
mod value;

pub use self::reader::Dialect;
pub use self::sniff::{is_json, sniff};
