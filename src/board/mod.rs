//! Boards and winning lines, and the SIMD kernel that finds the lines. Nothing here knows about turns or files.

mod cells;
pub mod kernel;
mod line;
mod parse;
mod size;
pub mod storage;
mod verdict;
mod winner;

pub use self::cells::{Board, Cell, EMPTY, Player};
pub use self::line::{Direction, Line, USUAL_CONNECT};
pub use self::parse::BoardError;
pub use self::size::{Coord, Size};
pub use self::verdict::Verdict;
pub use self::winner::{Winner, find_winner};
