//! What a grid's size alone suggests.

use crate::board::Size;

/// A grid with a shorter side could be a word or a number, so it counts only where it stands alone.
pub const SMALLEST_SURE_SIDE: usize = 3;

/// Fewer rows than this cannot hold a vertical line, and are seldom a whole board.
pub const FULL_HEIGHT: usize = 4;

/// Whether a grid is so much wider than tall that it may be only part of a board.
pub fn is_squat(size: Size) -> bool {
    3 * size.rows <= 2 * size.cols || size.rows < FULL_HEIGHT.min(size.cols)
}

pub fn is_standard(size: Size) -> bool {
    size == Size::STANDARD || size.rows == size.cols
}
