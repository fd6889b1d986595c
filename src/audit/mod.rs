//! The pipeline from paths to findings, and the answer keys that they are held against.

mod chunks;
mod config;
mod file;
mod games;
mod key;
mod piece;
mod pipeline;
mod sink;
mod solvers;
mod tally;

pub use self::config::{Choice, Config};
#[cfg(feature = "internals")]
pub use self::file::audit_bytes;
pub use self::key::Key;
pub use self::pipeline::{Audited, Failure, run};
pub use self::sink::{Flagged, Row, Sink};
pub use self::solvers::Solvers;
pub use self::tally::Tally;
