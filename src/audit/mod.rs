//! The audit pipeline, which reads the selected files in parallel, judges their boards and writes the rows in order. It
//! also checks boards against an answer key. Start reading at `pipeline.rs`.

mod answer_rows;
mod cards;
mod chunks;
mod config;
mod duplicates;
mod file;
mod file_review;
mod games;
mod grouping;
#[cfg(feature = "internals")]
mod in_memory;
mod key;
mod large_board;
mod marks;
mod pipeline;
mod reporter;
mod rows;
mod sink;
mod solver_pool;
mod tally;
mod totals;
mod worker;

pub use self::cards::{Interest, PageRoom};
pub use self::config::{Config, RowChoice};
pub use self::duplicates::Original;
pub use self::grouping::{Group, Grouping};
#[cfg(feature = "internals")]
pub use self::in_memory::audit_bytes;
pub use self::key::{Key, KeyUse, TestId, TestReading};
pub use self::pipeline::{Audited, Failure, run};
pub use self::rows::RowLine;
pub use self::sink::{AnswerRow, AnyRow, PageRow, Row, Sink};
pub use self::solver_pool::SolverPool;
pub use self::tally::Tally;
pub use self::tally::{Formats, ReadMethod};
pub use self::totals::{Counted, GameEnd, GameTotal, GroupTotal, MoveTotal, Share, Totals};
