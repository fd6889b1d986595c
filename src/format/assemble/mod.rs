//! Building records from the fields that a container has split off. This is the last stage of reading a table, JSON,
//! a move list or a log.
//!
//! `read` is the loop, and `assembler` handles each thing that the container finds. `builder` makes one record, with
//! `position` for its board or moves and `labels` for the results that the file states. Where a record holds only one
//! move or one cell, `gather` first collects a group of them, and `game` plays a group of moves.
//!
//! No container or encoding reads a label, notes whose turn it is or gathers moves by itself, so those work alike in
//! all of them.

mod assembler;
mod builder;
mod game;
mod gather;
mod labels;
mod position;
mod read;
mod relative;
mod shortcut;

pub use self::assembler::Assembler;
pub use self::read::read;
pub use self::relative::from_starters_side;
