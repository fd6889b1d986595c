//! The container for JSON and JSON Lines, including Kaggle episodes and OpenSpiel states.
//!
//! The [`scanner`] cuts values out of the text, and [`walk`] finds the requested fields in each. [`splitter`] drives the
//! two, and decides which values to read whole and which item by item.

pub mod context;
pub mod episode;
pub mod paths;
pub mod scanner;
pub mod splitter;
pub mod value;
pub mod walk;
