//! The command line: flags become a configuration once, and results become words and an exit status.

mod audit;
mod command;
mod flags;
mod generate;
mod help;
mod paths;
mod play;
mod review;
mod run;
mod show;
mod status;
mod values;
mod wording;

pub use self::command::run;
#[cfg(feature = "internals")]
pub use self::{
    play::{SavedGame, Terminal},
    wording::wording,
};
