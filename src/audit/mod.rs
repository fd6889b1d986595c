//! The pipeline from paths to findings, and the answer keys that they are held against.

mod chunks;
mod config;
mod file;
mod formats;
mod games;
#[cfg(feature = "internals")]
mod in_memory;
mod key;
mod large_board;
mod outbox;
#[cfg(test)]
mod panic_tests;
mod piece;
mod pipeline;
mod review;
mod sink;
mod solver_pool;
mod tally;
mod totals;
mod worker;

pub use self::config::{Config, RowChoice};
pub use self::formats::{Formats, Way};
#[cfg(feature = "internals")]
pub use self::in_memory::audit_bytes;
pub use self::key::Key;
pub use self::pipeline::{Audited, Failure, run};
pub use self::sink::{AnswerRow, AnyRow, Card, Row, Sink};
pub use self::solver_pool::SolverPool;
pub use self::tally::Tally;
pub use self::totals::{Folders, Grouping, Totals};
