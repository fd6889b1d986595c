//! What a file says about a board, and judging that into a finding.

mod appraise;
mod change;
mod claim;
mod details;
mod episode;
mod error;
mod fault;
mod finding;
pub mod games;
mod judge;
mod label;
mod legend;
pub mod limits;
mod reading;
#[cfg(feature = "cli")]
pub mod review;
mod role;
mod setting;
mod solution;
mod step;
mod symbol;
mod turn;

pub use self::appraise::appraise;
pub use self::claim::Claim;
pub use self::details::Details;
pub use self::episode::{EpisodeStep, Forfeit, ForfeitReason};
pub use self::error::{ErrorKind, LegalPart, ReadError, Spot};
pub use self::fault::{Contents, Demand, Excerpt, Fault, FieldNames};
pub use self::finding::{Finding, Problem, Problems};
pub use self::judge::{Criteria, Judge};
pub use self::label::{Label, PrintedAnswer, Statement};
pub use self::legend::Legend;
pub use self::reading::{ChosenMove, History, Reading, Record, Scanned};
pub use self::role::{Role, RoleMap};
pub use self::setting::{Format, Remedy, Setting};
pub use self::solution::{Ending, MoveDetail, Question, ScoreCheck, Solution, Unknown};
pub use self::step::{BadMove, BrokenRule};
pub use self::symbol::{Emptiness, Symbol, unquoted};
