//! Turns the paths that a user names into UTF-8 text for the readers in `format`. It walks folders and zip archives,
//! reads or maps each file, unpacks gzip, converts other encodings, and turns spreadsheets and arrays into text.
//! The library's [`read`] is here too.

mod answers;
#[cfg(feature = "cli")]
mod binary;
mod console_game;
mod decode;
#[cfg(feature = "cli")]
pub mod escape;
mod file_reader;
#[cfg(feature = "cli")]
mod from_path;
mod part;
mod read_options;
mod records;
#[cfg(feature = "cli")]
mod source;
#[cfg(feature = "cli")]
pub mod walk;

#[cfg(feature = "cli")]
pub use self::answers::AnswerPattern;
#[cfg(feature = "cli")]
pub use self::binary::Signature;
#[cfg(feature = "cli")]
pub use self::decode::{Decoded, GZIP_MAGIC, decode, decode_carefully};
#[cfg(feature = "cli")]
pub use self::file_reader::{Boardless, FileReader, Progress, Request};
#[cfg(feature = "cli")]
pub use self::from_path::{FromPath, PathFields};
#[cfg(feature = "cli")]
pub use self::part::Origin;
pub use self::read_options::{PatternError, ReadOptions, read};
pub use self::records::Records;
#[cfg(feature = "cli")]
pub use self::source::{MapPolicy, ReadBuffer, Source};
