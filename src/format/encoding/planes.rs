//! Boards as a plane of 0 and 1 for each player.

use super::order::Order;
use super::symbol_grid::SymbolGrid;
use crate::format::container::piece::Context;
use crate::format::options::Options;
use crate::record::{Excerpt, Fault, Symbol, limits};

/// Gives 1 for a disc in the first plane, 2 for one in the second, and else 0.
/// A third plane, which marks the empty cells or whose turn it is, is left out.
pub fn decode(
    text: &str,
    order: Order,
    is_interleaved: bool,
    context: Context,
    options: &Options,
) -> Result<SymbolGrid, Fault> {
    let bit = |word: &str| match Symbol::parse(word) {
        Some(Symbol::Number(bit @ 0..=1)) => Ok(bit),
        _ if word.eq_ignore_ascii_case("true") => Ok(1),
        _ if word.eq_ignore_ascii_case("false") => Ok(0),
        _ => Err(Fault::NotA(Excerpt::of(word), "0 or a 1")),
    };
    let words = text
        .split(|c: char| c.is_whitespace() || "[](),;".contains(c))
        .filter(|word| !word.is_empty());
    let bits = words.map(bit).collect::<Result<Vec<_>, _>>()?;
    let size = match (dimensions(text), is_interleaved) {
        (Some([_, groups, cells]), false) | (Some([groups, cells, _]), true) => {
            order.size(groups, cells)
        }
        (None, _) => options.size_given(context.rows, context.cols),
    };
    let count = (2..=3).find(|count| {
        count * size.cells() == bits.len()
            && size.cells() > 0
            && size.rows.max(size.cols) <= limits::SIDE
    });
    let count = count.ok_or(Fault::UnknownSize(bits.len(), size))?;
    let grid = SymbolGrid::from_fn(size, |at| {
        let place = order.place(at, size);
        let of = |plane| {
            bits[if is_interleaved { place * count + plane } else { plane * size.cells() + place }]
        };
        Symbol::Number(of(0) + 2 * of(1))
    });
    if grid.symbols().contains(&Symbol::Number(3)) { Err(Fault::SharedCell) } else { Ok(grid) }
}

/// The lengths of a list of lists of lists, from the outside in.
fn dimensions(text: &str) -> Option<[usize; 3]> {
    let (mut depth, mut opened) = (0usize, [0usize; 3]);
    for byte in text.bytes() {
        match byte {
            b'[' => {
                *opened.get_mut(depth)? += 1;
                depth += 1;
            }
            b']' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    let innermost = text.split(']').next()?.rsplit('[').next()?;
    let length = innermost.split([',', ' ']).filter(|word| !word.trim().is_empty()).count();
    (opened[2] > 0).then(|| [opened[1], opened[2] / opened[1], length])
}
