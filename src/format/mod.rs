//! From text to records.
//!
//! A sample of a file gives its [`Dialect`], once. With that and a small state, a [`Reader`] takes
//! the file batch by batch, and a [`Window`] lets any number of threads take a chunk of it each.
//!
//! Boards that are drawn as text are read by [`grid`]. Every other record goes one way: a [`container`] splits
//! it into fields, an [`encoding`] decodes the board or the moves, and [`assemble`] adds what the other fields
//! say. [`guess`] proposes whatever the caller has not stated, and [`gate`] checks the result.

mod assemble;
mod batch;
mod chunk;
mod container;
mod dialect;
mod encoding;
mod gate;
mod grid;
mod guess;
mod options;
mod pattern;
mod reader;
mod schema;
mod state;
mod text;

pub use self::batch::Need;
pub use self::chunk::{Bookmark, Margins, Window};
pub use self::container::separator::DELIMITERS;
#[cfg(doc)]
use self::dialect::Dialect;
pub use self::dialect::ReadAs;
pub use self::grid::scan_alone;
pub use self::guess::settings_that_repeat;
pub use self::options::Options;
pub use self::pattern::Pattern;
pub use self::reader::Reader;
pub use self::text::budget::MemoryBudget;
pub use self::text::lines::TextLine;
pub use self::text::sample::SAMPLE_BYTES;
pub use self::text::window::Text;
