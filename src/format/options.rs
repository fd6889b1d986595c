//! What the caller has said about the files.

use super::encoding::order::Order;
use super::pattern::Pattern;
use crate::board::{Size, USUAL_CONNECT};
use crate::record::{Demand, Format, Role, RoleMap, Setting, Symbol};

/// Whatever is left open is worked out from each file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub format: Option<Format>,
    /// The empty cell, then the two discs.
    pub symbols: Option<[Symbol; 3]>,
    pub bottom_first: bool,
    pub by_columns: bool,
    /// The JSON path or the table column that holds the boards or the moves.
    pub field: Option<String>,
    /// The name of the field that has each role. An empty name turns a guess off.
    pub roles: RoleMap<String>,
    /// The names of the fields to copy into the report.
    pub keep: Vec<String>,
    /// With a group for a main role, each match is a record. Any other pattern filters the lines.
    pub pattern: Option<Pattern>,
    /// Whether boards are seen from the side of the player to move.
    pub relative: bool,
    /// Whether the results that files state go unchecked.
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
    /// Lets a test panic in the middle of reading.
    #[cfg(test)]
    pub on_record: Option<fn(&crate::record::Record)>,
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
                Setting::Role(role, name) => options.roles[role] = Some(name),
                Setting::Match(pattern) => options.pattern = Pattern::new(&pattern).ok(),
            }
        }
        options
    }

    /// The field that the caller has given `role`, by name or by a group of the pattern.
    pub fn field_with(&self, role: Role) -> Option<&str> {
        match &self.roles[role] {
            Some(name) => Some(name.as_str()).filter(|name| !name.is_empty()),
            None => self.record_pattern()?.group(role.name()).map(|_| role.name()),
        }
    }

    /// Whether the field called `name` may be given `role` by a guess. The caller's word on either comes first.
    pub fn may_guess(&self, role: Role, name: &str) -> bool {
        self.roles[role].is_none()
            && !self.roles.iter().any(|(_, given)| given.eq_ignore_ascii_case(name))
    }

    /// Whether the caller has given any field a role, so that the file must have fields.
    pub fn names_fields(&self) -> bool {
        self.field.is_some() || Role::ALL.into_iter().any(|role| self.field_with(role).is_some())
    }

    /// The pattern, if its matches are records.
    pub fn record_pattern(&self) -> Option<&Pattern> {
        let names = Role::MAIN.map(|role| self.roles[role].as_deref().unwrap_or(role.name()));
        self.pattern
            .as_ref()
            .filter(|pattern| names.iter().any(|name| pattern.group(name).is_some()))
    }

    /// The pattern, if it only cuts each line down.
    pub fn filter(&self) -> Option<Pattern> {
        self.pattern.as_ref().filter(|_| self.record_pattern().is_none()).cloned()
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
            && !self.names_fields()
            && self.pattern.is_none()
            && !self.relative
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
