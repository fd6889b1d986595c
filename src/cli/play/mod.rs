//! `fourscan play`: the console game.

mod args;
mod board;
mod coach;
mod command;
mod console;
mod load;
mod saved;
mod seats;
mod session;

pub use self::args::{Args, run};
#[cfg(feature = "internals")]
pub use self::saved::SavedGame;
