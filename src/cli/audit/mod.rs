//! `fourscan audit`: one report row for each board.

mod args;
mod columns;
mod run;

pub use self::args::AuditArgs;
pub use self::run::run;
