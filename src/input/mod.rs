//! From paths to text: walking folders, and a file's bytes read, mapped or streamed, unpacked and decoded.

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
