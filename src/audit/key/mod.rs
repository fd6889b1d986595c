//! An answer key: the tests, each of which is a board that should have a certain winner.
//!
//! The tests come from a table, in `parse`, or from the `boards` themselves. `index` finds those that a file answers,
//! by its path, by a pattern or by its stem.

mod boards;
mod index;
mod locate;
mod parse;
mod patterns;
mod test;

pub use self::boards::TestReading;
pub use self::index::{FileTests, Key, KeyUse};
pub use self::test::TestId;
