//! Deciding whether a JSON list is one value of a field or a list of several values.
//!
//! ```text
//! [[0, 0, 0], [1, 2, 0]]                 one board with two rows
//! [[0, 0, ... 42 cells], [...], ...]     several boards, each a flat list
//! ```
//!
//! Both are lists of lists, so the decision goes by the nesting, the lengths and the expected size of a board.

use std::collections::HashSet;

use super::value::JsonValue;
use crate::board::Size;
use crate::format::container::fields::FieldShape;
use crate::record::{Emptiness, Symbol};

/// A board has three symbols, and a damaged one may have a fourth. A list with more is taken for a game's moves.
const MAX_CELL_VALUES: usize = 4;

/// Whether `list` holds several values of this `shape`, and so is not one value itself.
#[inline]
pub fn holds_several(list: JsonValue<'_>, shape: FieldShape) -> bool {
    match shape {
        _ if !list.is_list() => false,
        FieldShape::Cells(size) => holds_boards(list, size),
        FieldShape::Planes => {
            // One board's planes are three lists deep: plane, row and cell.
            let opening = list.text().bytes().filter(|byte| !byte.is_ascii_whitespace());
            opening.clone().take_while(|byte| *byte == b'[').count() > 3
                || opening.clone().find(|byte| *byte != b'[') == Some(b'{')
        }
        FieldShape::Flat => {
            // A list of numbers is one game, which need not be parsed to tell.
            let starts_with_number = list.text()[1..].starts_with(|c: char| c.is_ascii_digit());
            !starts_with_number
                && list
                    .items()
                    .is_some_and(|items| items.first().is_some_and(|first| !first.is_single()))
        }
        FieldShape::OneMove | FieldShape::OneCell(_) => true,
    }
}

/// Whether `list` is several boards, and not the rows or cells of one. `size` is that of a board written flat.
pub fn holds_boards(list: JsonValue<'_>, size: Size) -> bool {
    let Some(inside) = list.text().strip_prefix('[').map(str::trim_start) else { return false };
    // Most lists start with a number or a short row of them, and need not be parsed to tell. A row with fewer
    // bytes than a board has cells cannot be a flat board.
    let first_row = inside.strip_prefix('[').and_then(|rest| Some(rest.split_once(']')?.0));
    let is_short_row =
        first_row.is_some_and(|row| row.len() < size.cells() && !row.contains(['[', '{', '"']));
    if is_short_row || !inside.starts_with(['[', '{', '"']) {
        return false;
    }
    let items = list.items().unwrap_or_default();
    items
        .first()
        .is_some_and(|first| is_whole_board(*first, size) && !is_one_square_board(&items, size))
}

/// Whether an `item` of a list is a whole board or an object, and not just a row or a cell.
pub fn is_whole_board(item: JsonValue<'_>, size: Size) -> bool {
    if let Some(text) = item.string() {
        // The string has several rows, an object of its own, or all the cells.
        return text.trim().contains(['\n', '/'])
            || text.starts_with('{')
            || text.chars().count() == size.cells();
    }
    let Some(parts) = item.items() else { return item.is_object() };
    // A game of 42 moves is as long as a flat board, but has more different values.
    let kinds = || parts.iter().map(|part| part.text()).collect::<HashSet<_>>().len();
    (parts.len() == size.cells() && kinds() <= MAX_CELL_VALUES)
        || 2 * parts.iter().filter(|part| part.is_row() || part.is_object()).count() > parts.len()
}

/// Whether 42 `items` of 42 cells each are one 42x42 board, and not 42 flat boards of the usual `size`. They are if,
/// read as separate boards, most would be empty or have floating discs.
fn is_one_square_board(items: &[JsonValue<'_>], size: Size) -> bool {
    let is_empty_or_floating = |item: &&JsonValue<'_>| {
        let cells: Vec<_> = match item.string() {
            Some(text) => text.chars().map(Symbol::from_char).collect(),
            None => item.items().into_iter().flatten().filter_map(JsonValue::symbol).collect(),
        };
        let is_empty = |cell: &Symbol| cell.emptiness() >= Emptiness::Usual;
        let mut pairs = cells.iter().zip(cells.iter().skip(size.cols));
        cells.len() == size.cells()
            && (cells.iter().all(is_empty)
                || pairs.any(|(above, below)| !is_empty(above) && is_empty(below)))
    };
    items.len() == size.cells()
        && 2 * items.iter().filter(is_empty_or_floating).count() > items.len()
}
