//! What a grid's size alone suggests.

use crate::board::Size;

/// A grid with a shorter side could be a word or a number, so it counts only where it stands alone.
pub const SMALLEST_SURE_SIDE: usize = 3;

/// Fewer rows than this cannot hold a vertical line, and are seldom a whole board.
pub const FULL_HEIGHT: usize = 4;

/// Whether a grid is so much wider than tall that it may be only part of a board.
pub fn may_be_fragment(size: Size) -> bool {
    3 * size.rows <= 2 * size.cols || size.rows < FULL_HEIGHT.min(size.cols)
}

/// Whether it is 6x7 or square, as most boards are.
pub fn is_standard(size: Size) -> bool {
    size == Size::STANDARD || size.rows == size.cols
}

/// Whether a grid is so much taller than wide that it is probably several boards, as two 6x7 boards make a 12x7.
pub fn is_unusually_tall(size: Size) -> bool {
    size.rows > size.cols + 2
}
