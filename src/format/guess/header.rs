//! Tests for the header of a table: whether a row is one, and whether it has a column for each cell or move.
//!
//! ```text
//! id,board,winner            a header, since all its values look like names
//! id,m1,m2,m3,m4             numbered columns, here one for each move
//! a1,a2,...,g6,class         numbered columns that name the squares of a board
//! ```
//!
//! `guess::table` uses these tests to find the header and the columns that might hold positions.

use crate::board::Size;
use crate::format::container::separator::DELIMITERS;
use crate::format::text::comments::has_word;
use crate::format::text::words::may_hold_position;

/// Fewer numbered names are more likely to be `player1` and `player2` than cells or moves.
const MIN_NUMBERED: usize = 4;

/// The fewest numbered columns that can be a board's cells. Fewer are more likely the column numbers above a grid.
pub const MIN_CELLS: usize = 9;

/// A longer value is data or prose, and not a column's name.
const MAX_NAME_BYTES: usize = 39;

/// A value is taken for a board, and not a name, only if it is at least as long as the text of a 4x4 board.
const MIN_BOARD_BYTES: usize = 16;

/// The columns of a header whose names count up.
#[derive(Default)]
pub struct Numbered {
    /// The indices of the columns, sorted by their names.
    pub columns: Vec<usize>,
    /// The text before each number, in lower case.
    pub prefix: String,
    /// The size of the board, if the names are squares such as `a1` to `g6`.
    pub size: Option<Size>,
}

impl Numbered {
    /// Finds `m1` to `m9`, `pos_01` to `pos_42`, `0` to `41` or `a1` to `g6` among `names`.
    pub fn among(names: &[String]) -> Option<Self> {
        let split = |(column, name): (usize, &String)| {
            let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let number: usize = name[prefix.len()..].parse().ok()?;
            Some((prefix.trim_end_matches([' ', '_', '-']).to_lowercase(), number, column))
        };
        let mut numbered: Vec<_> = names.iter().enumerate().filter_map(split).collect();
        numbered.sort_unstable();
        let mut groups: Vec<_> =
            numbered.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1).collect();
        let are_squares = groups.len() >= 3
            && groups.iter().all(|group| group[0].0.len() == 1 && group.len() == groups[0].len());
        if !are_squares {
            groups = vec![groups.into_iter().max_by_key(|group| group.len())?];
        }
        // The numbers may start at 2, as in `Column2` after a first column that was given a name.
        let counts_up = groups
            .iter()
            .all(|group| group[0].1 <= 2 && group.windows(2).all(|pair| pair[0].1 < pair[1].1));
        let columns: Vec<_> =
            groups.iter().copied().flatten().map(|(_, _, column)| *column).collect();
        let size = are_squares.then(|| Size { rows: groups[0].len(), cols: groups.len() });
        (counts_up && columns.len() >= MIN_NUMBERED).then(|| Self {
            columns,
            prefix: groups[0][0].0.clone(),
            size,
        })
    }
}

/// Whether `row` looks like a header. It does if it numbers enough columns to be cells. Otherwise each value must be
/// short, have a letter and not look like a board, one must look like a word or like `p1`, and at most a quarter
/// may repeat.
pub fn is_header(row: &[String]) -> bool {
    if Numbered::among(row).is_some_and(|numbered| numbered.columns.len() >= MIN_CELLS) {
        return true;
    }
    // A board such as `bbbbxobbbbxxobbb` has letters too, but only three different ones.
    let is_board =
        |name: &str| name.len() >= MIN_BOARD_BYTES && may_hold_position(name) && !has_word(name, 4);
    let is_name = |name: &str| {
        name.len() <= MAX_NAME_BYTES && name.contains(char::is_alphabetic) && !is_board(name)
    };
    let names: Vec<_> = row.iter().filter(|name| !name.is_empty() && *name != "#").collect();
    let is_repeated = |(index, name): (usize, &&String)| names[..index].contains(name);
    names.iter().any(|name| has_word(name, 2) || name.len() == 2)
        && names.iter().all(|name| is_name(name))
        && 4 * names.iter().enumerate().filter(|name| is_repeated(*name)).count() <= names.len()
}

/// Whether `row` only gives the units of the columns, as `(id),[cells]` does.
pub fn is_units(row: &[String]) -> bool {
    let is_unit = |text: &String| {
        text.starts_with(['(', '['])
            && text.ends_with([')', ']'])
            && text.len() < 20
            && !may_hold_position(text)
    };
    // A wide row of dashes may be an empty board.
    (row.len() < MIN_CELLS || row.iter().any(is_unit))
        && row.iter().all(|text| text.is_empty() || text == "-" || is_unit(text))
}

/// A quick test for a line that may be a header which names the positions: it has a delimiter and `board`, `moves` or
/// `cells`, or it has a letter and enough digits to number the cells.
pub fn may_name_positions(line: &str) -> bool {
    let has_delimiter = line.bytes().any(|byte| DELIMITERS.contains(&byte));
    let has_name =
        || ["board", "moves", "cells"].iter().any(|name| line.to_lowercase().contains(name));
    let has_numbered_names = || {
        line.bytes().filter(u8::is_ascii_digit).count() >= MIN_CELLS
            && line.contains(char::is_alphabetic)
    };
    (has_delimiter && has_name()) || has_numbered_names()
}
