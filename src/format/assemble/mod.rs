//! From a container's fields to records. This is the only code that reads a label, notes whose turn it is, or
//! gathers moves into a game, so those work alike in every container and encoding.

mod assembler;
mod builder;
mod game;
mod gather;
mod labels;
mod position;
mod read;
mod relative;
mod shortcut;

pub use self::assembler::Assembler;
pub use self::read::read;
pub use self::relative::from_starters_side;
