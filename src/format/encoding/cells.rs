//! Parsing the text of a board field into a list of symbols, and arranging that list as a grid.
//!
//! The list is either flat or in groups:
//!
//! ```text
//! flat       ....XO..        [0,0,0,0,1,2,0,0]
//! groups     ..../XO..       [[0,0,0,0], [1,2,0,0]]       ["....", "XO.."]
//! ```
//!
//! Whether the groups are rows or columns, and from which end, is not known while parsing. [`CellList::arrange`]
//! takes that as an [`Order`], so that guessing can try each one.

use super::order::Order;
use super::symbol_grid::SymbolGrid;
use crate::board::Size;
use crate::format::container::fields::Context;
use crate::format::container::json::scanner::strict;
use crate::format::container::json::value::JsonValue;
use crate::format::grid::split_string;
use crate::format::options::Options;
use crate::format::text::lines::plain_text;
use crate::record::{Excerpt, Fault, Spot, Symbol, limits};

/// A fault, and where in the list it lies.
pub type PlacedError = (Fault, Spot);

#[derive(Clone, Debug)]
pub enum CellList {
    Flat(Vec<Symbol>),
    Groups(Vec<Vec<Symbol>>),
}

impl CellList {
    /// Parses a JSON string or list. A list is taken for groups if most of its first items look like rows.
    fn of_value(value: JsonValue<'_>) -> Result<Self, PlacedError> {
        if let Some(text) = value.string() {
            return Self::of_text(&text);
        }
        let items = value
            .items()
            .ok_or_else(|| (Fault::NotA(Excerpt::of(value.text()), "board"), Spot::Anywhere))?;
        if 2 * items.iter().take(9).filter(|item| item.is_row()).count() > items.len().min(9) {
            groups(items.into_iter().map(|row| match (row.string(), row.items()) {
                (Some(text), _) => string_cells(&text),
                (_, Some(items)) => list_cells(&items),
                _ => Err((Fault::NotA(Excerpt::of(row.text()), "row"), Spot::Anywhere)),
            }))
        } else {
            list_cells(&items).map(Self::Flat)
        }
    }

    /// The cells in a field. If it is several columns of a table, they have `separator` between them.
    pub fn of_field(text: &str, separator: Option<char>) -> Result<Self, PlacedError> {
        separator.map_or_else(|| Self::of_text(text), |separator| Self::of_columns(text, separator))
    }

    /// Parses text. Groups are marked by brackets, or else by the first of newline, `/`, `;`, `|`, `,` and space that
    /// splits the text into runs of several cells.
    fn of_text(text: &str) -> Result<Self, PlacedError> {
        if text.trim_start().starts_with('[') {
            let of_json = |json: &str| JsonValue::parse(json).ok().map(Self::of_value);
            // `strict` returns only the first value. Do not use it if that would drop a second list.
            let is_all = |json: &String| json.matches('[').count() == text.matches('[').count();
            if let Some(list) = of_json(text).or_else(|| of_json(&strict(text).filter(is_all)?)) {
                return list;
            }
        }
        let text = text.replace("\\n", "\n");
        let parts: Vec<_> = if text.contains(['[', '(']) {
            let insides =
                text.split([']', ')']).filter_map(|part| Some(part.rsplit_once(['[', '('])?.1));
            insides.collect()
        } else {
            let parts = |mark: char| {
                text.split(mark)
                    .map(|part| part.trim_end_matches('\r'))
                    .filter(|part| !part.is_empty())
            };
            let parts_rows = |mark: &char| {
                text.contains(*mark)
                    && parts(*mark).all(|part| is_several_cells(part) || *mark == '\n')
            };
            parts(['\n', '/', ';', '|', ',', ' '].into_iter().find(parts_rows).unwrap_or('\n'))
                .collect()
        };
        match parts[..] {
            [only] => string_cells(only).map(Self::Flat),
            _ => groups(parts.into_iter().map(string_cells)),
        }
    }

    fn of_columns(text: &str, separator: char) -> Result<Self, PlacedError> {
        let cell = |(index, text)| {
            Symbol::parse(text)
                .ok_or_else(|| (Fault::NotA(Excerpt::of(text), "cell"), Spot::Item(index)))
        };
        text.split(separator).enumerate().map(cell).collect::<Result<_, _>>().map(Self::Flat)
    }

    pub fn cells(&self) -> impl Iterator<Item = Symbol> {
        let groups = match self {
            Self::Flat(cells) => std::slice::from_ref(cells),
            Self::Groups(groups) => groups,
        };
        groups.iter().flatten().copied()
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
        let groups = match self {
            Self::Flat(cells) => {
                let size = flat_size(cells.len(), context, options).map_err(whole)?;
                return Ok(SymbolGrid::from_fn(size, |at| cells[order.place(at, size)]));
            }
            Self::Groups(groups) => groups,
        };
        let (mut length, mut filling) = (groups.first().map_or(0, Vec::len), None);
        if order == Order::ColumnsFromBottom {
            let longest = groups.iter().map(Vec::len).max().unwrap_or(0);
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

/// Collects parsed groups. An error gets the index of the group that it is in.
fn groups(
    groups: impl Iterator<Item = Result<Vec<Symbol>, PlacedError>>,
) -> Result<CellList, PlacedError> {
    let placed = groups.enumerate().map(|(index, group)| {
        group.map_err(|(fault, spot)| match spot {
            Spot::Item(item) | Spot::ItemInRow { item, .. } => {
                (fault, Spot::ItemInRow { row: index, item })
            }
            _ => (fault, Spot::Row(index)),
        })
    });
    placed.collect::<Result<_, _>>().map(CellList::Groups)
}

/// The cells of one string, such as `..XO` or `. . X O`.
fn string_cells(text: &str) -> Result<Vec<Symbol>, PlacedError> {
    let (mut cells, plain) = (Vec::new(), (!text.is_ascii()).then(|| plain_text(text)));
    match split_string(plain.as_deref().unwrap_or(text), &mut cells) {
        Some(style) if !style.has_margins() => Ok(cells),
        _ => Err((Fault::NotA(Excerpt::of(text), "row of cells"), Spot::Anywhere)),
    }
}

fn list_cells(items: &[JsonValue<'_>]) -> Result<Vec<Symbol>, PlacedError> {
    let mut cells = Vec::with_capacity(items.len());
    cells.extend(items.iter().map_while(|item| item.symbol()));
    match items.get(cells.len()) {
        Some(item) => Err((Fault::NotA(Excerpt::of(item.text()), "cell"), Spot::Item(cells.len()))),
        None => Ok(cells),
    }
}
