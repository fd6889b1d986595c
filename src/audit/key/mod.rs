//! An answer key: the winner that each board is expected to have.

mod answers;
mod locate;
mod normalize;
mod parse;
mod patterns;

pub use self::answers::{AnswerId, FileAnswers, FolderAnswers, Key};
pub use self::parse::Answer;
pub use self::patterns::PatternId;
