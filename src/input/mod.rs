//! Turns the paths that a user names into UTF-8 text for the readers in `format`. It walks folders and zip archives,
//! reads or maps each file, unpacks gzip and converts other encodings. The library's [`read`] is here too.

#[cfg(feature = "cli")]
mod answers;
mod decode;
#[cfg(feature = "cli")]
pub mod escape;
#[cfg(feature = "cli")]
mod positioned;
mod read_options;
mod records;
#[cfg(feature = "cli")]
mod source;
#[cfg(feature = "cli")]
pub mod walk;

#[cfg(feature = "cli")]
pub use self::answers::{AnswerPattern, Answers};
#[cfg(feature = "cli")]
pub use self::decode::{TrailingError, decode, read_to_string};
pub use self::read_options::{PatternError, ReadOptions};
pub use self::records::{Records, read};
#[cfg(feature = "cli")]
pub use self::source::{MapPolicy, ReadBuffer, Source};
