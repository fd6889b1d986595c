//! The bounds that keep hostile or mistaken input from exhausting memory. `docs/limits.md` lists them.

/// Rows or columns of one board.
pub const SIDE: usize = 32_768;

/// Cells of one board that has to be held in memory, which a clean grid in a plain file never is.
pub const HELD_CELLS: usize = 1 << 28;

/// Bytes in one line of text.
pub const LINE_BYTES: usize = 4 << 20;

/// Bytes in one JSON record, after decompression.
pub const JSON_RECORD_BYTES: usize = 16 << 20;

/// Boards in one JSON record, all of which are held until it has been read.
pub const JSON_RECORD_BOARDS: usize = 1 << 18;

/// Levels of brackets in one JSON record.
pub const JSON_DEPTH: usize = 32;

/// Layers of gzip around one file.
pub const GZIP_LAYERS: usize = 2;

/// Records that add up to one game or one board.
pub const GAME_RECORDS: usize = 1 << 20;
