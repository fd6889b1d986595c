//! Splitting a file into records, and each record into fields. This is the first stage of reading anything but grids.
//!
//! A *container* is the outer syntax of a file: plain `lines`, a `table`, `json`, or the matches of a pattern.
//! `splitter` puts the four behind one interface, and `fields` has the types that go in and out of it. A container
//! passes each field on as text, and leaves decoding it to `encoding`.

pub mod fields;
pub mod json;
pub mod lines;
pub mod record_template;
pub mod splitter;
pub mod table;
