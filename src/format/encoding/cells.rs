//! Parsing the text of a board field, and arranging its cells as a grid.
//!
//! ```text
//! flat       ....XO..        [0,0,0,0,1,2,0,0]
//! groups     ..../XO..       [[0,0,0,0], [1,2,0,0]]       ["....", "XO.."]
//! planes     [[[0,0,0,0], [1,0,0,0]], [[0,0,0,0], [0,1,0,0]]]       a 0 or a 1 for each cell and player
//! ```
//!
//! Whether the groups are rows or columns, and from which end, is not known while parsing. [`CellList::arrange`]
//! takes that as an [`Order`], so that guessing can try each one.

use std::ops::Range;

use smallvec::SmallVec;

use super::literal::{self, Literal, Progress, Stray};
use super::row::append_string;
use super::symbol_grid::SymbolGrid;
use super::symbols::Evidence;
use crate::board::Size;
use crate::format::options::{Context, Options};
use crate::format::order::Order;
use crate::record::{Excerpt, Fault, Spot, Symbol, limits};

/// A fault, and where in the list it lies.
pub type PlacedError = (Fault, Spot);

#[derive(Clone, Debug)]
pub struct CellList {
    pub cells: Vec<Symbol>,
    /// The cells of each group. Empty if the list is flat.
    pub groups: Vec<Range<usize>>,
}

impl CellList {
    /// The cells in a field. If it is several columns of a table, they have `separator` between them.
    pub fn of_field(text: &str, separator: Option<char>) -> Result<Self, PlacedError> {
        match (separator, literal::openings(text).next()) {
            (Some(separator), _) => Self::of_columns(text, separator),
            // The rows may have brackets of their own and none around them.
            (None, Some(start)) => Self::of_list(&text[start..])
                .or_else(|| Self::of_list(&format!("[{}]", &text[start..])))
                .unwrap_or_else(|| Err((Fault::NotA(Excerpt::of(text), "board"), Spot::Anywhere))),
            (None, None) => Self::of_string(&text.replace("\\n", "\n")),
        }
    }

    /// `None` unless `text` is one list, at most two deep.
    fn of_list(text: &str) -> Option<Result<Self, PlacedError>> {
        let mut literal = Literal::default();
        let progress = literal.read_line(text);
        if let Some(Stray { text, row, item, .. }) = literal.strays.pop() {
            let spot =
                if literal.is_nested { Spot::ItemInRow { row, item } } else { Spot::Item(item) };
            return Some(Err((Fault::NotA(text, "cell"), spot)));
        }
        let Progress::Closed(left) = progress else { return None };
        let is_flat = !literal.is_nested
            || (literal.rows.len() == 1 && literal.cells.len() >= Size::STANDARD.cells());
        let groups = literal.rows.into_iter().filter(|_| !is_flat).map(|row| row.cells).collect();
        literal::openings(&text[text.len() - left..])
            .next()
            .is_none()
            .then_some(Ok(Self { cells: literal.cells, groups }))
    }

    /// Groups are marked by the first of newline, `/`, `;`, `|`, `,` and space that splits `text` into runs of several cells.
    fn of_string(text: &str) -> Result<Self, PlacedError> {
        let parts = |mark: char| {
            text.split(mark).map(|part| part.trim_end_matches('\r')).filter(|part| !part.is_empty())
        };
        let parts_rows = |mark: &char| {
            text.contains(*mark) && parts(*mark).all(|part| is_several_cells(part) || *mark == '\n')
        };
        let mark = ['\n', '/', ';', '|', ',', ' '].into_iter().find(parts_rows).unwrap_or('\n');
        let (mut cells, mut groups) = (Vec::new(), Vec::new());
        for (index, part) in parts(mark).enumerate() {
            let start = cells.len();
            if !append_string(part, &mut cells) {
                let spot = if part.len() == text.len() { Spot::Anywhere } else { Spot::Row(index) };
                return Err((Fault::NotA(Excerpt::of(part), "row of cells"), spot));
            }
            groups.push(start..cells.len());
        }
        Ok(Self { cells, groups: if groups.len() == 1 { Vec::new() } else { groups } })
    }

    fn of_columns(text: &str, separator: char) -> Result<Self, PlacedError> {
        let cell = |(index, text)| {
            Symbol::parse(text)
                .ok_or_else(|| (Fault::NotA(Excerpt::of(text), "cell"), Spot::Item(index)))
        };
        Ok(Self {
            cells: text.split(separator).enumerate().map(cell).collect::<Result<_, _>>()?,
            groups: Vec::new(),
        })
    }

    /// Arranges the cells, which were listed in `order`, as a grid with the top row first.
    ///
    /// Groups must be equally long, except for columns listed from the bottom. Those may stop at their top disc, as
    /// in `[[1, 2], [], [1]]`, and are filled up with empty cells.
    pub fn arrange(
        &self,
        order: Order,
        context: Context,
        options: &Options,
    ) -> Result<SymbolGrid, PlacedError> {
        let whole = |fault| (fault, Spot::Anywhere);
        let Self { cells, groups } = self;
        if cells.is_empty() && groups.is_empty() {
            return Err(whole(Fault::NoCells));
        } else if groups.is_empty() {
            let size = flat_size(cells.len(), context, options).map_err(whole)?;
            return Ok(SymbolGrid::from_fn(size, |at| cells[order.place(at, size)]));
        }
        let groups: SmallVec<[_; 8]> = groups.iter().map(|group| &cells[group.clone()]).collect();
        let (mut length, mut filling) = (groups[0].len(), None);
        if order == Order::ColumnsFromBottom {
            let longest = groups.iter().map(|group| group.len()).max().unwrap_or(0);
            let is_ragged = groups.iter().any(|group| group.len() < longest);
            let stated = context.rows.or(options.rows).or(is_ragged.then_some(Size::STANDARD.rows));
            length = longest.max(stated.unwrap_or(0));
            let has_mark = |mark: &Symbol| groups.iter().any(|group| group.last() == Some(mark));
            let marks = [Symbol::Char('.'), Symbol::ZERO].into_iter().filter(|_| !is_ragged);
            filling = Some(
                options
                    .symbols
                    .map_or(marks.clone().find(has_mark).unwrap_or(Symbol::Blank), |named| {
                        named[0]
                    }),
            );
        }
        let size = order.size(groups.len(), length);
        if let Some(index) =
            groups.iter().position(|group| group.len() != length && filling.is_none())
        {
            let fault = Fault::RowWidth { found: groups[index].len(), expected: length };
            return Err((fault, Spot::Row(index)));
        } else if size.cells() == 0 {
            return Err(whole(Fault::NoCells));
        } else if size.rows.max(size.cols) > limits::SIDE || size.cells() > limits::HELD_CELLS {
            return Err(whole(Fault::LargeBoard));
        }
        Ok(SymbolGrid::from_fn(size, |at| {
            let place = order.place(at, size);
            groups[place / length].get(place % length).copied().or(filling).unwrap_or(Symbol::Blank)
        }))
    }
}

/// The size of a board that is written as a flat list of `cells` cells.
fn flat_size(
    cells: usize,
    Context { rows, cols, .. }: Context,
    options: &Options,
) -> Result<Size, Fault> {
    match options.size_holding(cells, rows, cols) {
        Some(size) if size.rows.max(size.cols) > limits::SIDE => Err(Fault::LargeBoard),
        Some(size) => Ok(size),
        None => Err(Fault::UnknownSize(cells, options.size_given(rows, cols))),
    }
}

/// Whether `text` has three characters or more, and is not one cell spelt out, as `red` is.
fn is_several_cells(text: &str) -> bool {
    text.trim().chars().nth(2).is_some()
        && Symbol::parse(text).is_none_or(|symbol| !symbol.could_be_cell())
}

/// Returns a grid with 1 for a disc in the first plane, 2 for a disc in the second, and 0 elsewhere. A third plane marks
/// the empty cells or whose turn it is, and is ignored. It may come first if it marks the empty cells.
pub fn of_planes(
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
    let pair = |first: usize| {
        SymbolGrid::from_fn(size, |at| {
            let place = order.place(at, size);
            let of = |plane| {
                bits[if is_interleaved {
                    place * count + plane
                } else {
                    plane * size.cells() + place
                }]
            };
            Symbol::Number(of(first) + 2 * of(first + 1))
        })
    };
    let violations = |grid: &SymbolGrid| Evidence::of(grid).rule_violations(Some(Symbol::ZERO));
    let is_each_cell_once = count == 3 && bits.iter().sum::<i32>() as usize == size.cells();
    let grid = (0..=usize::from(is_each_cell_once))
        .map(pair)
        .min_by_key(violations)
        .ok_or(Fault::NoCells)?;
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
