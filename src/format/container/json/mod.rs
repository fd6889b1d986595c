//! The container for JSON and JSON Lines, including Kaggle episodes and OpenSpiel states.
//!
//! The [`scanner`] cuts values out of the text, [`records`] decides which values to read whole and which to read item
//! by item, and [`walk`] finds the requested fields in each. `splitter` drives the three.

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
