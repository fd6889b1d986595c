//! The ways in which one field can hold a board, and the function that decodes such a field.
//!
//! ```text
//! Cells      "..../XO.."  or  [[0,0,0,0], [1,2,0,0]]
//! Planes     [[[0,0,0,0], [1,0,0,0]], [[0,0,0,0], [0,1,0,0]]]
//! Drawing    "| | | | |\n|X|O| | |\n 1 2 3 4"
//! ```
//!
//! `guess::encoding` chooses one for the whole file.

use super::cells::CellList;
use super::order::Order;
use super::symbol_grid::SymbolGrid;
use super::{planes, symbols};
use crate::format::container::fields::{Context, Fields};
use crate::format::grid;
use crate::format::options::Options;
use crate::format::state::ParserState;
use crate::record::{Excerpt, Fault, ReadError, Record, Spot, Symbol};

/// The UCI data set's symbols: `b` is blank, and `x` starts.
pub const UCI_SYMBOLS: [Symbol; 3] = [Symbol::Char('B'), Symbol::Char('X'), Symbol::Char('O')];

/// The symbols in the grid that `planes::decode` returns.
const PLANE_SYMBOLS: [Symbol; 3] = [Symbol::Number(0), Symbol::Number(1), Symbol::Number(2)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardEncoding {
    /// A symbol for each cell. `symbols` is the empty cell and the two discs. With `None`, they are worked out from
    /// each board.
    Cells { order: Order, symbols: Option<[Symbol; 3]> },
    /// A 0 or a 1 for each cell and player. Either one player's plane follows the other's or, if `is_interleaved`,
    /// the values of each cell are side by side.
    Planes { order: Order, is_interleaved: bool },
    /// Several lines with a board drawn in them, which the `grid` reader reads.
    Drawing,
}

impl BoardEncoding {
    /// The order of the cells in a record with this `context`.
    pub fn order(self, context: Context, options: &Options) -> Order {
        match self {
            _ if context.bottom_first && options.order().is_none() => Order::RowsFromBottom,
            Self::Cells { order, .. } | Self::Planes { order, .. } => order,
            Self::Drawing => Order::default(),
        }
    }

    /// Decodes `text`, which is the board field of `fields`.
    pub fn decode(
        self,
        text: &str,
        fields: &Fields<'_>,
        options: &Options,
        state: &mut ParserState,
    ) -> Result<Record, ReadError> {
        let Fields { line, context, separator, .. } = *fields;
        let order = self.order(context, options);
        match self {
            Self::Cells { symbols, .. } => {
                let grid = CellList::of_field(text, separator)
                    .and_then(|list| list.arrange(order, context, options));
                let grid = grid.map_err(|(fault, spot)| fault.at_spot(line, spot))?;
                let mut read = |symbols| to_record(&grid, order, symbols, fields, options, state);
                // If the file's symbols do not fit, try the board's own, since files that were joined may differ.
                // That must give each player two discs or more, or else one mistyped cell would pass for a player.
                let has_two_discs_each =
                    |record: &Record| record.board.disc_counts().iter().all(|discs| *discs > 1);
                read(symbols).or_else(|error| {
                    read(options.symbols).ok().filter(has_two_discs_each).ok_or(error)
                })
            }
            Self::Planes { is_interleaved, .. } => {
                let grid = planes::decode(text, order, is_interleaved, context, options);
                to_record(
                    &grid.map_err(|fault| fault.at(line))?,
                    order,
                    Some(PLANE_SYMBOLS),
                    fields,
                    options,
                    state,
                )
            }
            Self::Drawing => {
                grid::read_only_board(&text.replace("\\n", "\n"), line, options, state)
                    .unwrap_or_else(|| Err(Fault::NotA(Excerpt::of(text), "board").at(line)))
            }
        }
    }
}

/// Makes a record of `grid`. An error points to the bad cell by where the file listed it, which `order` tells.
fn to_record(
    grid: &SymbolGrid,
    order: Order,
    symbols: Option<[Symbol; 3]>,
    fields: &Fields<'_>,
    options: &Options,
    state: &mut ParserState,
) -> Result<Record, ReadError> {
    let (line, size) = (fields.line, grid.size());
    let length = if order.is_by_columns() { size.rows } else { size.cols };
    let spot = |place| match fields.separator {
        Some(_) => Spot::Item(place),
        None => Spot::ItemInRow { row: place / length, item: place % length },
    };
    let (board, legend) = symbols::read(grid, symbols, options, state)
        .map_err(|error| error.error(line, |at| (line, spot(order.place(at, size)))))?;
    Ok(Record::new(line, board, legend))
}
