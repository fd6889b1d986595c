//! The opening book, which gives the score of any standard position of up to twelve discs with no search.
//!
//! The file holds a score for every position of up to eight discs, and for every position of twelve. A position in
//! between is scored by trying all moves until twelve discs are reached, which is at most three moves deep. No keys are
//! stored: a position's offset in the file is computed from the heights of its columns and the colours of its discs.
//!
//! The scores come from Markus Thill's 12-ply database; see `LICENSE-BOOK`. `examples/pack_book.rs` makes the file.

use std::sync::LazyLock;

use super::position::Position;
use crate::board::Size;
use crate::solve::bits::Word;
use crate::solve::layout::Layout;

/// The book covers positions of up to this many discs.
pub const MAX_DISCS: i32 = 12;

/// Positions of up to this many discs are stored directly, as are those of exactly [`MAX_DISCS`].
pub const MAX_SHALLOW_DISCS: i32 = 8;

const ROWS: usize = Size::STANDARD.rows;
const COLS: usize = Size::STANDARD.cols;

static BOOK: &[u8] = include_bytes!("book.bin");

/// The part of the file that holds the positions with one number of discs.
struct Section {
    discs: i32,
    /// Where the section starts in the file, in bits.
    first_bit: usize,
    bits_per_score: usize,
    /// Every list of column heights that adds up to `discs`, sorted. Of a list and its mirror image, only the one that
    /// sorts first is stored.
    height_lists: Vec<[u8; COLS]>,
    /// How many ways there are to colour the discs for one list of heights.
    colourings: usize,
}

/// The sections in file order.
static SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(|| {
    let mut next_bit = 0;
    let section = |discs: i32| {
        let mut height_lists = Vec::new();
        add_height_lists(&mut [0; COLS], 0, discs as u8, &mut height_lists);
        // The score of a position with twelve discs has 30 possible values, and with fewer discs up to 42.
        let (bits_per_score, colourings) =
            (if discs == MAX_DISCS { 5 } else { 6 }, BINOMIALS[discs as usize][discs as usize / 2]);
        let first_bit = next_bit;
        next_bit += height_lists.len() * colourings * bits_per_score;
        Section { discs, first_bit, bits_per_score, height_lists, colourings }
    };
    (0..=MAX_SHALLOW_DISCS).chain([MAX_DISCS]).map(section).collect()
});

/// Appends to `height_lists`, in sorted order, each way to spread `discs` over the columns from `col` on. `heights`
/// holds the heights already chosen for the columns before `col`.
fn add_height_lists(
    heights: &mut [u8; COLS],
    col: usize,
    discs: u8,
    height_lists: &mut Vec<[u8; COLS]>,
) {
    if col == COLS {
        if discs == 0 && heights.iter().le(heights.iter().rev()) {
            height_lists.push(*heights);
        }
        return;
    }
    let fewest = if col + 1 == COLS { discs } else { 0 };
    for height in fewest..=discs.min(ROWS as u8) {
        heights[col] = height;
        add_height_lists(heights, col + 1, discs - height, height_lists);
    }
}

/// The rows of [`BINOMIALS`]: one for each number of discs from 0 to [`MAX_DISCS`].
const BINOMIAL_ROWS: usize = MAX_DISCS as usize + 1;

/// Pascal's triangle: `BINOMIALS[n][k]` is the number of ways to choose `k` of `n`.
const BINOMIALS: [[usize; BINOMIAL_ROWS]; BINOMIAL_ROWS] = {
    let (mut triangle, mut index) = ([[0; BINOMIAL_ROWS]; BINOMIAL_ROWS], 0);
    while index < BINOMIAL_ROWS * BINOMIAL_ROWS {
        let (n, k) = (index / BINOMIAL_ROWS, index % BINOMIAL_ROWS);
        triangle[n][k] = if k == 0 {
            1
        } else if n == 0 {
            0
        } else {
            triangle[n - 1][k - 1] + triangle[n - 1][k]
        };
        index += 1;
    }
    triangle
};

/// Where a position's score is stored: `width` bits, from bit number `bit` of the file. A stored 0 means that the book
/// has no score, as for a board that no game can reach.
struct BookSlot {
    bit: usize,
    width: usize,
    /// The score that a stored 1 stands for. A stored 2 is one more, and so on.
    lowest: i32,
}

impl BookSlot {
    /// Returns `None` if no section holds positions with this number of discs.
    fn of(position: &Position) -> Option<Self> {
        let section = SECTIONS.iter().find(|section| section.discs == position.taken.count())?;
        let column = |discs: u128, col: usize| (discs >> (col * (ROWS + 1))) as u8 % (1 << ROWS);
        let mut columns: [_; COLS] = std::array::from_fn(|col| {
            (column(position.taken, col).count_ones() as u8, column(position.ours, col))
        });
        let heights = |columns: [(u8, u8); COLS]| columns.map(|(height, _)| height);
        if heights(columns).iter().gt(heights(columns).iter().rev()) {
            columns.reverse();
        }
        let heights_index = section.height_lists.binary_search(&heights(columns)).ok()?;
        // The mover owns half of the discs, rounded down. `colouring` is the index of that subset among all subsets of
        // its size, in the combinatorial number system.
        let are_ours = columns
            .iter()
            .flat_map(|&(height, ours)| (0..height).map(move |row| ours >> row & 1 == 1));
        let places = are_ours.enumerate().filter(|(_, is_ours)| *is_ours).map(|(place, _)| place);
        let colouring: usize = places.zip(1..).map(|(place, count)| BINOMIALS[place][count]).sum();
        let bit = section.first_bit
            + (heights_index * section.colourings + colouring) * section.bits_per_score;
        Some(Self { bit, width: section.bits_per_score, lowest: -position.free() / 2 })
    }
}

/// The score of `position` in the built-in book. Returns `None` if the game is not the standard one, the position has
/// more than `most_discs` discs, or the book has no score for it.
pub fn score(position: &Position, most_discs: i32) -> Option<i32> {
    let is_in_book = position.layout == Layout::STANDARD && position.taken.count() <= most_discs;
    if is_in_book { score_in(BOOK, position) } else { None }
}

/// Looks up `position` in the bytes of a `book`, and returns `None` if it has no score there. The position must be a
/// standard one of up to twelve discs.
pub fn score_in(book: &[u8], position: &Position) -> Option<i32> {
    if let Some(score) = position.immediate_bounds().score() {
        return Some(score);
    }
    let Some(BookSlot { bit, width, lowest }) = BookSlot::of(position) else {
        // This number of discs is not stored, so take the best score over all moves.
        let after = |col| position.after(col).score_by(|next| score_in(book, next));
        return position.open_columns().try_fold(i32::MIN, |best, col| Some(best.max(after(col)?)));
    };
    let code =
        u16::from_le_bytes(*book.get(bit / 8..)?.first_chunk()?) >> (bit % 8) & ((1 << width) - 1);
    (code > 0).then(|| lowest + i32::from(code) - 1)
}

/// Writes the `score` of `position` into `book`. Does nothing if positions with its number of discs are not stored, or
/// if the next two moves decide the game.
#[cfg(feature = "internals")]
pub fn store(book: &mut Vec<u8>, position: &Position, score: i32) {
    let Some(BookSlot { bit, lowest, .. }) = BookSlot::of(position) else { return };
    if position.immediate_bounds().score().is_some() {
        return;
    }
    book.resize(book.len().max(bit / 8 + 2), 0);
    let code = ((score - lowest + 1) as u16) << (bit % 8);
    book[bit / 8..].iter_mut().zip(code.to_le_bytes()).for_each(|(byte, bits)| *byte |= bits);
}
