//! Access to a file's text, whatever its format: a buffer that slides over it (`window`), its `lines`, the `sample`
//! at its start, and tests that tell `comments` and `words` from data.

pub mod announcement;
pub mod lines;
pub mod window;
pub mod words;
