//! The data that passes between the readers and the report. A reader in `format` produces a [`Record`], which is a
//! board with all that its file says about it, or a [`ReadError`]. A [`Judge`] checks the record and gives a
//! [`Finding`], and `appraise` adds the result under perfect play.

#[cfg(feature = "cli")]
mod appraise;
#[cfg(feature = "cli")]
pub mod blunder;
mod claim;
mod details;
mod error;
mod fault;
mod finding;
mod forfeit;
mod game_result;
pub mod games;
mod judge;
mod label;
mod legend;
pub mod limits;
mod problem;
mod reading;
#[cfg(feature = "cli")]
pub mod review;
mod role;
mod seats;
mod setting;
mod solution;
mod step;
mod symbol;

#[cfg(feature = "cli")]
pub use self::appraise::appraise;
pub use self::claim::{Claim, Seat, WinnerWord};
pub use self::details::{Details, OutputEnd};
pub use self::details::{EpisodeEnd, EpisodeStep};
pub use self::error::{BrokenGame, ErrorKind, PartName, ReadError, Spot};
pub use self::fault::{BinaryKind, Contents, Excerpt, Fault, FieldNames, Limit, SizeRequirement};
pub use self::finding::Finding;
pub use self::forfeit::{Forfeit, ForfeitReason};
pub use self::game_result::GameResult;
pub use self::judge::{Criteria, Judge};
pub use self::label::{Label, PrintedAnswer, Statement};
pub use self::legend::Legend;
pub use self::problem::{Problem, Problems};
pub use self::reading::{ChosenMove, History, Reading, Record, Scanned};
pub use self::role::{Role, RoleMap};
pub use self::seats::Seats;
pub use self::setting::{Format, Setting};
pub use self::solution::{MoveDetail, ScoreCheck, Solution, SolveRequest, Unknown};
pub use self::step::{BadMove, BrokenRule};
pub use self::symbol::{Emptiness, Symbol, unquoted};
