//! Boards and winning lines, and the SIMD kernel that finds the lines. Nothing here knows about turns or files.

mod cells;
mod geometry;
pub mod kernel;
pub mod storage;
mod verdict;

pub use self::cells::BoardError;
pub use self::cells::{Board, Cell, EMPTY, Player, USUAL_PAIRS};
pub use self::geometry::{Coord, Size};
pub use self::geometry::{Direction, Line, USUAL_CONNECT};
pub use self::verdict::Verdict;
pub use self::verdict::{Winner, find_winner};
