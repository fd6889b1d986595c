//! Decoding the text of one field into cells or moves, whatever container it came from.

pub mod cells;
pub mod order;
pub mod planes;
pub mod symbol_grid;
pub mod symbols;
