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

/// Bytes in a zip archive that lies inside another, since it has to be held in memory.
pub const INNER_ARCHIVE_BYTES: usize = 64 << 20;

/// Bytes that all the entries of such an archive unpack to. Two layers of packing would otherwise let a few kilobytes
/// stand for any amount of text.
pub const UNPACKED_INNER_ARCHIVE_BYTES: usize = 256 << 20;

/// Entries in such an archive.
pub const INNER_ARCHIVE_ENTRIES: usize = 16_384;

/// Records that add up to one game or one board.
pub const GAME_RECORDS: usize = 1 << 20;

/// Bytes in a workbook's file.
pub const WORKBOOK_BYTES: usize = 64 << 20;

/// Bytes that an xlsx or ods workbook unpacks to.
pub const UNPACKED_WORKBOOK_BYTES: usize = 128 << 20;

/// Bytes of text in all the cells of a workbook.
pub const WORKBOOK_TEXT_BYTES: usize = 64 << 20;

/// Cells in all the sheets of a workbook, counting the blank ones between those in use.
pub const WORKBOOK_CELLS: usize = 1 << 22;

/// The same for xls and ods, which calamine holds whole.
pub const HELD_WORKBOOK_CELLS: usize = 1 << 20;

/// Sheets in a workbook.
pub const SHEETS: usize = 1024;

/// Entries in the zip archive that an xlsx, an ods or an `.npz` is.
pub const PACKAGE_ENTRIES: usize = 16_384;

/// Bytes in an `.npz` file, which is held while its arrays are streamed.
pub const NPZ_BYTES: usize = 256 << 20;

/// Arrays in an `.npz`.
pub const NPZ_ARRAYS: usize = 1024;

/// Bytes that arrays take for one board, with its fields.
pub const ARRAY_RECORD_BYTES: usize = 8 << 20;

/// Bytes of the arrays in Fortran order that are read together, since those cannot be streamed.
pub const FORTRAN_BYTES: usize = 128 << 20;
