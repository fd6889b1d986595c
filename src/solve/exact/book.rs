//! The opening book, which gives the score of any standard position of up to twelve discs with no search.
//!
//! It has a score for each way to stack up to eight discs, and for each way to stack twelve. A position in between
//! is at most three moves from those. No keys are stored: a position's place in the file is worked out from the
//! heights of its columns and the colours of its discs.
//!
//! The scores come from Markus Thill's 12-ply database; see `LICENSE-BOOK`. `examples/pack_book.rs` makes the file.

use std::sync::LazyLock;

use super::position::Position;
use crate::board::Size;
use crate::solve::bits::Word;
use crate::solve::layout::Layout;

pub const MOST_DISCS: i32 = 12;

/// Every number of discs up to this one is stored too.
pub const MOST_SHALLOW_DISCS: i32 = 8;

const ROWS: usize = Size::STANDARD.rows;
const COLS: usize = Size::STANDARD.cols;

static BOOK: &[u8] = include_bytes!("book.bin");

/// The scores for one number of discs.
struct Section {
    discs: i32,
    first_bit: usize,
    bits_per_score: usize,
    /// The columns' heights of its positions, in order. Of two mirror images only the lesser is here.
    height_lists: Vec<[u8; COLS]>,
    /// How many ways there are to colour the discs for one list of heights.
    colourings: usize,
}

static SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(|| {
    let mut next_bit = 0;
    let section = |discs: i32| {
        let mut height_lists = Vec::new();
        add_height_lists(&mut [0; COLS], 0, discs as u8, &mut height_lists);
        // With twelve discs, 30 scores are left, and with fewer up to 42.
        let (bits_per_score, colourings) = (
            if discs == MOST_DISCS { 5 } else { 6 },
            BINOMIALS[discs as usize][discs as usize / 2],
        );
        let first_bit = next_bit;
        next_bit += height_lists.len() * colourings * bits_per_score;
        Section { discs, first_bit, bits_per_score, height_lists, colourings }
    };
    (0..=MOST_SHALLOW_DISCS).chain([MOST_DISCS]).map(section).collect()
});

/// Adds, in order, each way to put so many `discs` into the columns from `col` on.
fn add_height_lists(
    heights: &mut [u8; COLS],
    col: usize,
    discs: u8,
    height_lists: &mut Vec<[u8; COLS]>,
) {
    if col == COLS {
        height_lists
            .extend((discs == 0 && heights.iter().le(heights.iter().rev())).then_some(*heights));
        return;
    }
    let fewest = if col + 1 == COLS { discs } else { 0 };
    for height in fewest..=discs.min(ROWS as u8) {
        heights[col] = height;
        add_height_lists(heights, col + 1, discs - height, height_lists);
    }
}

/// Pascal's triangle: `BINOMIALS[n][k]` is the number of ways to choose `k` of `n`.
const BINOMIALS: [[usize; 13]; 13] = {
    let (mut ways, mut index) = ([[0; 13]; 13], 0);
    while index < 13 * 13 {
        let (n, k) = (index / 13, index % 13);
        ways[n][k] = if k == 0 {
            1
        } else if n == 0 {
            0
        } else {
            ways[n - 1][k - 1] + ways[n - 1][k]
        };
        index += 1;
    }
    ways
};

/// Where a position's score is stored. 0 there means that the book has none, as for a board that no game gives.
struct BookSlot {
    bit: usize,
    width: usize,
    /// The score that 1 stands for.
    lowest: i32,
}

impl BookSlot {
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
        // The mover has half of the discs, rounded down. This numbers the ways to choose which.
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

/// The score of `position`, if it has at most `most_discs` and the book has it.
pub fn score(position: &Position, most_discs: i32) -> Option<i32> {
    let is_in_book = position.layout == Layout::STANDARD && position.taken.count() <= most_discs;
    if is_in_book { score_in(BOOK, position) } else { None }
}

/// For a standard position of up to twelve discs.
pub fn score_in(book: &[u8], position: &Position) -> Option<i32> {
    if let Some(score) = position.plain_bounds().score() {
        return Some(score);
    }
    let Some(BookSlot { bit, width, lowest }) = BookSlot::of(position) else {
        let after = |col| position.after(col).score_by(|next| score_in(book, next));
        return position.open_columns().try_fold(i32::MIN, |best, col| Some(best.max(after(col)?)));
    };
    let code =
        u16::from_le_bytes(*book.get(bit / 8..)?.first_chunk()?) >> (bit % 8) & ((1 << width) - 1);
    (code > 0).then(|| lowest + i32::from(code) - 1)
}

/// Stores the `score` of a position that cannot be won at once, if the book has a place for it.
#[cfg(feature = "internals")]
pub fn store(book: &mut Vec<u8>, position: &Position, score: i32) {
    let Some(BookSlot { bit, lowest, .. }) =
        BookSlot::of(position).filter(|_| position.plain_bounds().score().is_none())
    else {
        return;
    };
    book.resize(book.len().max(bit / 8 + 2), 0);
    let code = ((score - lowest + 1) as u16) << (bit % 8);
    book[bit / 8..].iter_mut().zip(code.to_le_bytes()).for_each(|(byte, bits)| *byte |= bits);
}
