//! Decoding the text of one field into cells or moves, whatever container it came from.

pub mod board;
pub mod cells;
pub mod moves;
pub mod order;
pub mod planes;
pub mod replay;
pub mod symbol_grid;
pub mod symbols;
pub mod template;
