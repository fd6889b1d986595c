//! `fourscan show`: boards drawn as they were understood.

mod args;
mod items;
mod steps;
mod viewer;

pub use self::args::ShowArgs;
pub use self::viewer::run;
