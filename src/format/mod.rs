//! Turns the text of a file into records. A record is one board or one game, with whatever the file says about it.
//!
//! Reading has two steps. First [`guess`] looks at a *sample*, which is the start of the file, and decides the file's
//! [`dialect`]: how it is written. Then a [`Reader`] reads the file in that dialect, one batch of records at a time.
//! For a large file, a [`ChunkSource`] lets several threads read a chunk each.
//!
//! There are two kinds of dialect. Boards that are drawn as lines of text are read by [`grid`]. Tables, JSON, move
//! lists and logs are described by a `Schema`, and go through three stages:
//!
//! ```text
//! 7,4455667,1            a line of the file
//! "7" "4455667" "1"      `container` splits it into fields
//! [4,4,5,5,6,6,7]        `encoding` decodes the field that has the moves or the board
//! game, winner 1         `assemble` builds the record, and adds what the other fields say
//! ```
//!
//! Nearly any text can be read as something, so a guess must [`score`] well by the rules of the game. Both readers hand
//! the text that they pass over to [`leftover`], which makes an error of any board in it.

mod assemble;
mod batch;
mod chunk;
mod container;
mod dialect;
mod encoding;
mod grid;
mod guess;
mod leftover;
mod options;
mod order;
mod pattern;
mod reader;
mod relative;
mod score;
mod state;
mod text;

pub use self::assemble::given::GivenFields;
pub use self::batch::Need;
pub use self::chunk::{Bookmark, ChunkSource, Margins};
pub use self::container::table::DELIMITERS;
pub use self::dialect::ReadAs;
pub use self::grid::scan_alone;
pub use self::options::{Options, names_in_range};
pub use self::pattern::Pattern;
pub use self::reader::Reader;
pub use self::text::lines::{HIDDEN_LINE, SAMPLE_BYTES, TextLine, into_text, rewrite_lines};
pub use self::text::window::{MemoryBudget, Text};
pub use self::text::words::connect_note;
