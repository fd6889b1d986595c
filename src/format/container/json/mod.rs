//! JSON and JSON Lines, including Kaggle episodes and OpenSpiel states.
//!
//! The [`scanner`] takes values off the text, [`records`] decides which of them are records, and [`walk`]
//! finds the wanted fields in each.

mod context;
mod episode;
pub mod lists;
pub mod paths;
pub mod records;
pub mod scanner;
mod splitter;
pub mod value;
mod walk;

pub use self::context::{players_in, states_rules};
pub use self::records::{Nesting, Shape};
pub use self::splitter::{Json, JsonSplitter, object_in_line, split_embedded};
