//! `fourscan play`: the console game.

mod args;
mod board;
mod coach;
mod command;
mod console;
mod load;
mod saved;
mod seats;
mod sitting;

pub use self::args::{Args, run};
#[cfg(feature = "internals")]
pub use self::saved::SavedGame;
