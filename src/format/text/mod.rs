//! A file's text: a window that slides over it, its lines, and a sample of its start.

pub mod budget;
pub mod comments;
pub mod lines;
pub mod sample;
pub mod window;
pub mod words;
