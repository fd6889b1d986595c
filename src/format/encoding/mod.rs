//! Decoding text into a board or a list of moves. It is the same for a field of a table, of JSON or of a log, and the
//! reader of grids shares most of it.
//!
//! A field becomes a list of [`cells`], through [`literal`] if it has brackets, and a drawn line becomes a [`row`].
//! Either fills a [`symbol_grid`], and [`symbols`] decides which symbol is empty and which are discs. [`cell_template`]
//! is a fast path around those steps. A game is parsed and played by [`moves`].

pub mod cell_template;
pub mod cells;
pub mod literal;
pub mod moves;
pub mod row;
pub mod symbol_grid;
pub mod symbols;
