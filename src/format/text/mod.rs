//! Access to a file's text, whatever its format: a [`window`] that slides over it, its [`lines`], tests that tell
//! [`words`] from data, and the [`announcement`] of a result.

pub mod announcement;
pub mod lines;
pub mod window;
pub mod words;
