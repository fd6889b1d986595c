//! Building records from the fields that a container has split off. This is the last stage of reading a table, JSON,
//! a move list or a log, as its [`schema`] describes it.
//!
//! [`read`] is the loop, and [`assembler`] handles each thing that the container finds. [`builder`] makes one record,
//! with [`decoder`] for its position and [`labels`] for its results, and notes the [`turn`]. Where a record holds only
//! one move or one cell, [`gather`] first collects a group of them, and [`game`] plays a group of moves. Fields may also
//! be [`given`] for a whole file.
//!
//! No container or encoding reads a label, notes whose turn it is or gathers moves by itself, so those work alike in
//! all of them.

pub mod assembler;
pub mod builder;
pub mod decoder;
pub mod game;
pub mod gather;
pub mod given;
pub mod labels;
pub mod read;
pub mod schema;
pub mod turn;
