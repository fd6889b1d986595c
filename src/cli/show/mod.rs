//! `fourscan show`: boards drawn as they were understood.

mod args;
mod items;
mod steps;
mod viewer;

pub use self::args::Args;
pub use self::viewer::run;
