//! `fourscan play`. A `session` holds the games and the score, and has two views: the `screen`, which draws one board in
//! place on a terminal, and the `transcript`, which prints a line at a time.

mod args;
mod coach;
mod load;
mod post_mortem;
mod saved;
mod screen;
mod seats;
mod session;
mod transcript;

pub use self::args::{PlayArgs, run};
#[cfg(feature = "internals")]
pub use self::{saved::SavedGame, screen::Terminal};
