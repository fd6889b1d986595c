//! Telling a board from the lines of code, dots and numbers that look like one in any long text.

use std::cmp::Reverse;

use super::SMALLEST_SURE_SIDE;
use super::block::Block;
use super::cells::Style;
use super::join::FULL_HEIGHT;
use super::margins::Crop;
use crate::board::{Coord, Size};
use crate::format::legend::Evidence;
use crate::format::sheet::Sheet;
use crate::symbol::{Emptiness, Symbol};

/// The bottom left corner of a larger block speaks for all of it.
const CORNER: Size = Size { rows: 32, cols: 256 };

/// An empty grid that is wider is a decoration.
const WIDEST_EMPTY: usize = 32;

/// How much a block's sound rows look like a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Credit {
    /// Only in a file that has nothing else.
    Slight,
    /// Beside a title or two.
    Fair,
    /// Anywhere.
    Full,
}

pub fn credit(block: &Block, named_symbols: Option<[Symbol; 3]>) -> Credit {
    let (run, crop) = (&block.run, Crop::of(&block.run));
    let size = Size { rows: run.rows().min(CORNER.rows), cols: crop.cols.len().min(CORNER.cols) };
    let corner = Sheet::from_fn(size, |at| {
        run.sheet.get(Coord { row: run.rows() - size.rows + at.row, col: crop.cols[at.col] })
    });
    let mut counts = corner.counts();
    counts.sort_by_key(|(_, count)| Reverse(*count));
    let strays: usize = counts.iter().skip(3).map(|(_, count)| count).sum();
    let symbols = || counts.iter().take(3).map(|(symbol, _)| *symbol);
    let sound_cells = block.sound_rows * size.cols;
    if 6 * strays > size.cells() || 2 * block.sound_rows < block.size.rows {
        return Credit::Slight;
    }

    let is_named = |symbol: Symbol| named_symbols.is_some_and(|named| named.contains(&symbol));
    let empty = symbols()
        .filter(|symbol| *symbol != Symbol::Blank || run.style != Style::Labelled)
        .max_by_key(|symbol| symbol.emptiness());
    let empty = empty.filter(|empty| empty.emptiness() >= Emptiness::Possible);
    let has_usual_discs =
        symbols().all(|symbol| Some(symbol) == empty || is_usual_disc(symbol) || is_named(symbol));
    let looks_played = match counts.len() {
        1 => has_usual_discs && size.cols <= WIDEST_EMPTY,
        _ => {
            has_usual_discs
                || (empty.is_some()
                    && Evidence::of(&corner).faults(empty) == 0
                    && counts.len() == 3)
        }
    };
    let is_announced = block.ruler == Some(block.size.cols)
        || block.header.as_ref().is_some_and(|header| header.fits(block.size));
    let is_drawn = matches!(run.style, Style::Bars | Style::Boxed);
    let is_full_size =
        block.size.rows.min(size.cols) >= if is_drawn { SMALLEST_SURE_SIDE } else { FULL_HEIGHT };
    match () {
        () if looks_played && (is_full_size || (is_announced && block.sound_rows > 1)) => {
            Credit::Full
        }
        () if block.sound_rows < 2 || size.cols < 2 || sound_cells < 8 => Credit::Slight,
        // A few lines of dots are an ellipsis.
        () if counts.len() == 1 && sound_cells < 10 => Credit::Slight,
        () if empty.is_some() || has_usual_discs || (counts.len() <= 3 && sound_cells >= 16) => {
            Credit::Fair
        }
        () => Credit::Slight,
    }
}

pub fn is_usual_disc(symbol: Symbol) -> bool {
    match symbol {
        Symbol::Char(c) => "RGYBXO".contains(c) || !(c.is_ascii() || c.is_alphabetic()),
        Symbol::Number(number) => (-1..=2).contains(&number),
        Symbol::Colour(_) => true,
        Symbol::Blank => false,
    }
}
