//! What the caller has said about the files.

use std::sync::Arc;

use super::encoding::order::Order;
use crate::board::{Size, USUAL_CONNECT};
use crate::record::{Demand, Format, Setting, Symbol};

/// Gives what is to be kept of a line, or `None` to drop it.
pub type Filter = Arc<dyn Fn(&str) -> Option<String> + Send + Sync>;

/// Whatever is left open is worked out from each file.
#[derive(Clone, Default)]
pub struct Options {
    pub format: Option<Format>,
    /// The empty cell, then the two discs.
    pub symbols: Option<[Symbol; 3]>,
    pub bottom_first: bool,
    pub by_columns: bool,
    /// The JSON path or the table column that holds the boards or the moves.
    pub field: Option<String>,
    pub filter: Option<Filter>,
    /// Whether a label that cannot be read is no error.
    pub ignores_labels: bool,
    /// The number of the leftmost column in move lists.
    pub moves_from: Option<usize>,
    /// Whether only each file's final board is wanted.
    pub last: bool,
    /// Whether boards will be joined into games, for which a transcript's announcements are read.
    pub games: bool,
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub square: bool,
    /// The length of a winning line. It overrides what a file states.
    pub connect: Option<usize>,
}

impl Options {
    pub fn with(&self, settings: &[Setting]) -> Self {
        let mut options = self.clone();
        for setting in settings.iter().cloned() {
            match setting {
                Setting::Format(format) => options.format = Some(format),
                Setting::Rows(rows) => options.rows = Some(rows),
                Setting::Cols(cols) => options.cols = Some(cols),
                Setting::Connect(connect) => options.connect = Some(connect),
                Setting::Symbols(symbols) => options.symbols = Some(symbols),
                Setting::BottomFirst => options.bottom_first = true,
                Setting::ByColumns => options.by_columns = true,
                Setting::MovesFrom(origin) => options.moves_from = Some(origin),
                Setting::Field(field) => options.field = Some(field),
                Setting::After(mark) => {
                    options.filter =
                        Some(Arc::new(move |line| Some(line.split_once(mark)?.1.to_owned())))
                }
            }
        }
        options
    }

    /// The order of the cells, if it is not left to the file.
    pub fn order(&self) -> Option<Order> {
        match (self.by_columns, self.bottom_first) {
            (true, _) => Some(Order::ColumnsFromBottom),
            (false, true) => Some(Order::RowsFromBottom),
            (false, false) => None,
        }
    }

    /// Whether a file's own bytes can be a board's, in its own order.
    pub fn allows_clean_grids(&self) -> bool {
        self.allows(Format::Grid)
            && self.symbols.is_none()
            && self.order().is_none()
            && self.field.is_none()
            && self.filter.is_none()
    }

    /// The length of a winning line in a file that states this one, or none.
    pub fn connect_given(&self, stated: Option<usize>) -> usize {
        self.connect.or(stated).unwrap_or(USUAL_CONNECT)
    }

    pub fn allows(&self, format: Format) -> bool {
        self.format.is_none_or(|asked| asked == format)
    }

    pub fn names(&self, symbol: Symbol) -> bool {
        self.symbols.is_some_and(|named| named.contains(&symbol))
    }

    /// The size of boards whose format does not carry one.
    pub fn assumed_size(&self) -> Size {
        self.size_given(None, None)
    }

    /// Like [`Self::assumed_size`], in a file that may state a side.
    pub fn size_given(&self, rows: Option<usize>, cols: Option<usize>) -> Size {
        let (rows, cols) = (rows.or(self.rows), cols.or(self.cols));
        let side = rows.or(cols).filter(|_| self.square);
        Size {
            rows: rows.or(side).unwrap_or(Size::STANDARD.rows),
            cols: cols.or(side).unwrap_or(Size::STANDARD.cols),
        }
    }

    /// The size of a board written as one list of `cells`, in a file that may state a side.
    pub fn size_holding(
        &self,
        cells: usize,
        rows: Option<usize>,
        cols: Option<usize>,
    ) -> Option<Size> {
        let size = match (rows.or(self.rows), cols.or(self.cols)) {
            (Some(rows), None) => Size { rows, cols: cells / rows },
            (None, Some(cols)) => Size { rows: cells / cols, cols },
            (None, None) if self.square => Size { rows: cells.isqrt(), cols: cells.isqrt() },
            _ => self.size_given(rows, cols),
        };
        (cells > 0 && size.cells() == cells).then_some(size)
    }

    /// What a board of this size fails to be, if anything.
    #[inline]
    pub fn unmet_by(&self, size: Size) -> Option<Demand> {
        match (self.rows, self.cols) {
            (Some(rows), _) if rows != size.rows => Some(Demand::Rows(rows)),
            (_, Some(cols)) if cols != size.cols => Some(Demand::Cols(cols)),
            _ => (self.square && size.rows != size.cols).then_some(Demand::Square),
        }
    }
}
