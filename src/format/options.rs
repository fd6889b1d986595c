//! The settings that tell the reader how files are written. Most fields match a command-line flag.
//!
//! Comments throughout `format` say "the caller" for whoever gave these settings, by flags or through the library. A
//! *role* is what a field means, such as `board` or `winner`, and is given by `--field ROLE=NAME`.

use encoding_rs::Encoding;

use super::order::Order;
use super::pattern::Pattern;
use super::text::lines::rewrite_lines;
use super::text::window::Text;
use crate::board::{Size, USUAL_CONNECT};
use crate::record::{Format, Role, RoleMap, Setting, SizeRequirement, Symbol, limits};

/// What the caller has stated about the files. Anything that is not set is guessed from each file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub format: Option<Format>,
    /// The encoding of text that has no byte-order mark.
    pub encoding: Option<&'static Encoding>,
    /// Whether discs may lie anywhere and in any number, so that the rules say nothing about how a board is written.
    pub no_gravity: bool,
    /// The disc that began.
    pub first: Option<Symbol>,
    /// Whether a game that is shifted by one column would give wrong results, as it does when it is solved.
    pub needs_true_columns: bool,
    /// The empty cell, then the two discs.
    pub symbols: Option<[Symbol; 3]>,
    /// Whether the first row that is written is the bottom one.
    pub bottom_first: bool,
    /// Whether cells are listed column by column, each from the bottom.
    pub by_columns: bool,
    /// The JSON path or the table column that holds the boards or the moves, from `--field NAME` with no role.
    pub field: Option<String>,
    /// The name of the field that has each role. An empty name turns a guess off.
    pub roles: RoleMap<String>,
    /// The names of the fields to copy into the report.
    pub keep: Vec<String>,
    /// The `--match` pattern. See [`Self::record_pattern`] and [`Self::filter`] for its two uses.
    pub pattern: Option<Pattern>,
    /// The pattern whose first group is the column, where the field for a move is a reply such as `Column 4`.
    pub reply: Option<Pattern>,
    /// Whether the symbol 1 or `X` stands for whoever is to move, as in training data.
    pub relative: bool,
    /// Whether to skip checking labels, which are the results that a file states, such as its `winner` field.
    pub ignores_labels: bool,
    /// The number of the leftmost column in move lists.
    pub moves_from: Option<usize>,
    /// Whether only each file's final board is wanted.
    pub last: bool,
    /// Whether boards will be joined into games. Lines such as `X wins` between grids are then read too.
    pub games: bool,
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    /// Whether boards must have as many rows as columns.
    pub square: bool,
    /// The length of a winning line. It overrides what a file states.
    pub connect: Option<usize>,
    /// Lets a test panic in the middle of reading.
    #[cfg(feature = "internals")]
    pub on_record: Option<fn(&crate::record::Record)>,
}

impl Options {
    /// A copy of these options with `settings` applied on top.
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

    /// The name of the field that the caller has given `role`, with `--field` or by naming a group of the pattern.
    pub fn field_with(&self, role: Role) -> Option<&str> {
        match &self.roles[role] {
            Some(name) => Some(name.as_str()).filter(|name| !name.is_empty()),
            None => self.record_pattern()?.group(role.name()).map(|_| role.name()),
        }
    }

    /// Whether a guess may give `role` to the field called `name`. It may not if the caller has assigned that role or
    /// turned it off, or has given that field another role.
    pub fn may_guess(&self, role: Role, name: &str) -> bool {
        self.roles[role].is_none()
            && !self.roles.iter().any(|(_, given)| given.eq_ignore_ascii_case(name))
    }

    /// Whether the caller has given any field a role, so that the file must have fields.
    pub fn names_fields(&self) -> bool {
        self.field.is_some()
            || self.roles.iter().any(|(_, name)| !name.is_empty())
            || self.record_pattern().is_some()
    }

    /// The pattern, if it has a group for the role `board`, `moves` or `move`. Each match is then a record.
    pub fn record_pattern(&self) -> Option<&Pattern> {
        let has_group = |pattern: &Pattern, role: Role| {
            pattern.group(self.roles[role].as_deref().unwrap_or(role.name())).is_some()
        };
        self.pattern
            .as_ref()
            .filter(|pattern| Role::MAIN.into_iter().any(|role| has_group(pattern, role)))
    }

    /// The pattern, if it has no such group. Each line is then cut down to its matches before it is read as usual.
    pub fn filter(&self) -> Option<&Pattern> {
        self.pattern.as_ref().filter(|_| self.record_pattern().is_none())
    }

    /// `text` as the [filter](Self::filter) leaves it.
    pub fn filtered<'a>(&self, text: Text<'a>) -> Text<'a> {
        match self.filter().cloned() {
            Some(filter) => rewrite_lines(text, move |line| filter.cut(line)),
            None => text,
        }
    }

    /// The part of a move's `text` that should be a column. `None` if the pattern for replies finds none.
    pub fn column_in<'t>(&self, text: &'t str) -> Option<&'t str> {
        let Some(pattern) = &self.reply else { return Some(text) };
        Some(pattern.regex().captures(text)?.iter().skip(1).flatten().next()?.as_str())
    }

    /// The order of the cells, if the caller has stated one.
    pub fn order(&self) -> Option<Order> {
        match (self.by_columns, self.bottom_first) {
            (true, _) => Some(Order::ColumnsFromBottom),
            (false, true) => Some(Order::RowsFromBottom),
            (false, false) => None,
        }
    }

    /// Whether the fast path for clean grids may be used. It scans a file's bytes as they are, so it is ruled out by
    /// any option that renames, reorders or picks out cells.
    pub fn allows_clean_grids(&self) -> bool {
        self.allows(Format::Grid)
            && self.symbols.is_none()
            && self.order().is_none()
            && !self.names_fields()
            && !self.relative
    }

    /// The length of a winning line: the caller's, or else the one `stated` by the file, or else four.
    pub fn connect_given(&self, stated: Option<usize>) -> usize {
        self.connect.or(stated).unwrap_or(USUAL_CONNECT)
    }

    /// Whether a file may be read as `format`.
    pub fn allows(&self, format: Format) -> bool {
        self.format.is_none_or(|asked| asked == format)
    }

    /// Whether `symbol` is one of those given by `--symbols`.
    pub fn has_symbol(&self, symbol: Symbol) -> bool {
        self.symbols.is_some_and(|named| named.contains(&symbol))
    }

    /// The size to assume where a file does not show one, as in a move list. It is 6x7 unless the options differ.
    pub fn assumed_size(&self) -> Size {
        self.size_given(None, None)
    }

    /// Like [`Self::assumed_size`], but the `rows` and `cols` that the file states come first.
    pub fn size_given(&self, rows: Option<usize>, cols: Option<usize>) -> Size {
        let (rows, cols) = (rows.or(self.rows), cols.or(self.cols));
        let side = rows.or(cols).filter(|_| self.square);
        Size {
            rows: rows.or(side).unwrap_or(Size::STANDARD.rows),
            cols: cols.or(side).unwrap_or(Size::STANDARD.cols),
        }
    }

    /// The size of a board that is written as one flat list of `cells` cells. `rows` and `cols` are what the file
    /// states. If only one side is known, the other follows from it. `None` if the count does not fit the size.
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

    /// The demand of `--rows`, `--cols` or `--square` that a board of this `size` does not meet, if any.
    #[inline]
    pub fn unmet_size_requirement(&self, size: Size) -> Option<SizeRequirement> {
        match (self.rows, self.cols) {
            (Some(rows), _) if rows != size.rows => Some(SizeRequirement::Rows(rows)),
            (_, Some(cols)) if cols != size.cols => Some(SizeRequirement::Cols(cols)),
            _ => (self.square && size.rows != size.cols).then_some(SizeRequirement::Square),
        }
    }
}

/// The names that a numbered range stands for: `c0..c41`, `p01..p42`, `2..43` or `a1..g6`. `None` for any other text.
pub fn names_in_range(range: &str) -> Option<Vec<String>> {
    fn split(name: &str) -> Option<(&str, usize, usize)> {
        let (prefix, digits) =
            name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        Some((prefix, digits.parse().ok().filter(|number| *number <= limits::SIDE)?, digits.len()))
    }
    let (first, last) = range.split_once("..")?;
    let ((prefix, start, width), (last_prefix, end, _)) = (split(first)?, split(last)?);
    let prefixes: Vec<_> = match (prefix.as_bytes(), last_prefix.as_bytes()) {
        _ if prefix == last_prefix => vec![prefix.to_owned()],
        (&[from], &[to]) => (from..=to).map(|letter| char::from(letter).to_string()).collect(),
        _ => return None,
    };
    let names = prefixes
        .iter()
        .flat_map(|prefix| (start..=end).map(move |number| format!("{prefix}{number:0width$}")));
    Some(names.collect::<Vec<_>>()).filter(|names| !names.is_empty())
}

/// The rules and conventions that a file states for a record, such as `"rows": 6` in the JSON object around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Context {
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    /// The length of a winning line.
    pub connect: Option<usize>,
    /// Whether the first row that is written is the bottom one.
    pub bottom_first: bool,
    /// The symbol of the player who began.
    pub first: Option<Symbol>,
}
