//! What a grid's size alone suggests: that it is a board, part of one, or several.

use crate::board::Size;

/// A grid with a shorter side could be a word or a number, so it counts only where it stands alone. Otherwise
/// `XO` on two lines between boards would be one more board.
pub const SMALLEST_SURE_SIDE: usize = 3;

/// Fewer rows than this cannot hold a vertical line, and are seldom a whole board. Otherwise three rows that have
/// lost the rest of their board would pass for a small one.
pub const FULL_HEIGHT: usize = 4;

/// A grid whose width is at least this percentage of its height may be part of a board. Otherwise an 8x8 board
/// with a stray blank line across its middle would pass for two boards.
const FRAGMENT_WIDTH_PERCENT: usize = 150;

/// A board has at most this many more rows than columns, unless its size is stated. Otherwise a 4x7 board
/// above a 6x7 one would be refused as a possible 10x7.
const MAX_EXTRA_ROWS: usize = 2;

/// Whether a grid is so much wider than tall that it may be only part of a board.
pub fn may_be_fragment(size: Size) -> bool {
    100 * size.cols >= FRAGMENT_WIDTH_PERCENT * size.rows || size.rows < FULL_HEIGHT.min(size.cols)
}

/// Whether `size` is 6x7 or square, as most boards are.
pub fn is_standard(size: Size) -> bool {
    size == Size::STANDARD || size.rows == size.cols
}

/// Whether a grid is so much taller than wide that it is probably several boards, as two 6x7 boards make a 12x7.
pub fn is_unusually_tall(size: Size) -> bool {
    size.rows > size.cols + MAX_EXTRA_ROWS
}
