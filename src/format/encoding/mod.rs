//! Decoding the text of one field into a board or a list of moves. This is the stage after `container` has split a
//! record into fields, and it is the same for tables, JSON and logs.
//!
//! A board goes from text to a list of `cells`, then to a `symbol_grid`, and `symbols` decides which symbol is empty
//! and which are discs. `board` runs those steps, and `template` is a fast path around them. A game is parsed by
//! `moves` and played out by `replay`.

pub mod cell_template;
pub mod cells;
pub mod literal;
pub mod moves;
pub mod row;
pub mod symbol_grid;
pub mod symbols;
