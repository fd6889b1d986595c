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

pub use self::args::{PlayArgs, run};
#[cfg(feature = "internals")]
pub use self::saved::SavedGame;
