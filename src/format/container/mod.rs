//! Splitting a file into records, and a record into fields. What a field's text means is not decided here.

pub mod json;
pub mod lines;
mod matches;
pub mod piece;
pub mod quotes;
pub mod separator;
pub mod splitter;
pub mod table;
pub mod template;
