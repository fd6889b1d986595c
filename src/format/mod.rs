//! From text to records.
//!
//! A sample of a file gives its [`Dialect`], once. With that and a small state, a [`Reader`] takes
//! the file batch by batch, and a [`Window`] lets any number of threads take a chunk of it each.

mod advice;
mod batch;
mod candidate;
mod chunk;
mod content;
mod dialect;
mod encoding;
pub mod fields;
mod gate;
mod grid;
mod json;
mod moves;
mod notes;
mod options;
mod reader;
mod repeat;
mod sniff;
mod spellings;
mod state;
mod table;
mod text;
mod wrapped;

pub use self::batch::Need;
pub use self::chunk::{Bookmark, Margins, Window};
#[cfg(doc)]
use self::dialect::Dialect;
pub use self::grid::scan_alone;
pub use self::options::{Filter, Options};
pub use self::reader::Reader;
pub use self::repeat::settings_that_repeat;
pub use self::text::budget::MemoryBudget;
pub use self::text::sample::SAMPLE_BYTES;
pub use self::text::window::Text;
