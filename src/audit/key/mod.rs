//! An answer key: the winner that each board is expected to have.

mod answers;
mod locate;
mod normalize;
mod parse;

pub use self::answers::{AnswerId, FileAnswers, Key};
pub use self::parse::Answer;
