//! Everything that searches ahead in a game: the exact solver, the grading of moves by it, and the computer opponent of
//! `fourscan play`. All of it works on the bitboards of `bits` and `layout`.

mod bits;
mod exact;
mod grade;
mod layout;
#[cfg(feature = "cli")]
mod level;
#[cfg(feature = "cli")]
mod lookahead;
#[cfg(feature = "internals")]
pub mod matches;
#[cfg(feature = "cli")]
pub mod perfect;
#[cfg(feature = "cli")]
mod rng;

#[cfg(feature = "internals")]
pub use self::exact::book;
#[cfg(feature = "cli")]
pub use self::exact::{Analysis, USUAL_LIMIT};
pub use self::exact::{Ending, Position, Precision, Solver, Unsolved, Value};
pub use self::grade::{Grade, MoveReview};
#[cfg(feature = "cli")]
pub use self::level::{Level, LevelMove, Variety, choose};
#[cfg(feature = "cli")]
pub use self::rng::Rng;
