//! From text to records.
//!
//! A [`sample`] of a file gives its [`Dialect`], once. With that and a small [`carry`], a [`Reader`] takes
//! the file batch by batch, and a [`Window`] lets any number of threads take a chunk of it each.

mod advice;
mod batch;
mod candidate;
mod carry;
mod chunk;
mod content;
mod dialect;
pub mod fields;
mod grid;
mod json;
mod lines;
mod listing;
mod moves;
mod notes;
mod options;
mod order;
mod planes;
mod ration;
mod reader;
mod remarks;
mod repeat;
mod roles;
mod sample;
mod sheet;
mod sniff;
mod spellings;
mod table;
mod text;
mod weight;
mod wrapped;

pub use self::batch::Need;
pub use self::chunk::{Bookmark, Margins, Window};
#[cfg(doc)]
use self::dialect::Dialect;
pub use self::grid::scan_alone;
pub use self::options::{Filter, Options};
pub use self::ration::Ration;
pub use self::reader::Reader;
pub use self::repeat::settings_that_repeat;
pub use self::sample::SAMPLE_BYTES;
pub use self::text::Text;
