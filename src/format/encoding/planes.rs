//! Decoding boards that are written as a plane of 0 and 1 for each player, as input for neural networks often is.
//!
//! A plane has a 1 where its player has a disc. Both of these are the one-row board `X O .`:
//!
//! ```text
//! [[[1, 0, 0]], [[0, 1, 0]]]       one plane after the other
//! [[[1, 0], [0, 1], [0, 0]]]       interleaved: both values of each cell together
//! ```
//!
//! A flat list works too. Its size then comes from the file's context or the options.

use super::order::Order;
use super::symbol_grid::SymbolGrid;
use crate::format::container::fields::Context;
use crate::format::options::Options;
use crate::record::{Excerpt, Fault, Symbol, limits};

/// Returns a grid with 1 for a disc in the first plane, 2 for a disc in the second, and 0 elsewhere. A third plane,
/// which marks the empty cells or whose turn it is, is ignored.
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

/// The lengths of a list of lists of lists, from the outside in. `None` if `text` is not nested three deep.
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
