//! Reading the start of a file as a table, and listing the places in it that might hold boards or moves.
//!
//! A separator makes a table if it gives at least half of the lines the same number of columns, if a header numbers
//! the columns, or if the caller has named a field. The header, if any, is then looked for above the first row of
//! data. There are three kinds of place:
//!
//! ```text
//! id,board,winner         one column
//! id,m1,m2,m3,m4          the columns that the header numbers, as moves or as cells
//! 7,0,0,0,...,1,2,X       a run of columns that is as long as a board and holds only cells
//! ```
//!
//! These are only proposals. `search` tries each one and scores it.

use super::place::{Content, Naming, Place, last_key, may_be_game};
use crate::board::Size;
use crate::format::assemble::schema::BoardEncoding;
use crate::format::container::splitter::Container;
use crate::format::container::table::{
    ColumnSplitter, Columns, DELIMITERS, LinesAbove, Separator, TableFormat, join_quoted_lines,
};
use crate::format::encoding::moves::Numbering;
use crate::format::options::{Context, Options};
use crate::format::order::Order;
use crate::format::text::lines::{Sample, TextLine, plain_text};
use crate::format::text::words::{
    has_usual_cells, has_word, is_blank_or_comment, is_prose, may_hold_board, may_hold_position,
};
use crate::record::{Role, Symbol, unquoted};

/// How many rows are read to find a table's width, its header and what its columns hold.
const MAX_ROWS: usize = 200;

/// How many columns are tried one by one.
const MAX_COLUMNS: usize = 64;

/// The most columns that may stand before a row's cells.
const MAX_LEADING_COLUMNS: usize = 12;

/// Cells that start a row are accepted on less evidence, if at most this many columns follow them.
const MAX_TRAILING_COLUMNS: usize = 3;

/// How many lines propose a table's separator and its width.
const MAX_PROPOSING_LINES: usize = 20;

/// How many rows are looked through for a header that numbers its columns.
const MAX_ROWS_TO_HEADER: usize = 100;

/// A table, and its first rows.
pub struct TableSample {
    pub table: TableFormat,
    numbered: Numbered,
    /// The rows below the header that have the table's width, with their values trimmed and unquoted.
    pub rows: Vec<Vec<String>>,
}

impl TableSample {
    /// A table for each separator that splits the sample evenly into two columns or more.
    pub fn all(sample: Sample<'_>, lines: &[TextLine], options: &Options) -> Vec<Self> {
        let lines = &lines[..lines.len().min(MAX_PROPOSING_LINES)];
        let is_used = |byte: &u8| lines.iter().any(|line| line.text.as_bytes().contains(byte));
        // Any prose or code splits at blanks, so some line must have more to it than words.
        let has_data = |line: &TextLine| {
            !has_word(&line.text, 4)
                || has_usual_cells(&line.text)
                || line
                    .text
                    .split_ascii_whitespace()
                    .any(|word| may_be_game(word) || may_hold_board(word))
        };
        let blanks = (b" \t".iter().any(is_used)
            && (options.names_fields() || lines.iter().any(has_data)))
        .then_some(Separator::Blanks);
        let separators = DELIMITERS.into_iter().filter(is_used).map(Separator::Byte).chain(blanks);
        separators
            .filter_map(|separator| Self::of(sample, separator, options))
            .filter(|sample| sample.table.width > 1)
            .collect()
    }

    /// The table whose only column is the whole line.
    pub fn of_one_column(sample: Sample<'_>, options: &Options) -> Option<Self> {
        Self::of(sample, Separator::Byte(b','), options).filter(|sample| sample.table.width == 1)
    }

    /// `None` if `separator` does not split the sample evenly.
    fn of(sample: Sample<'_>, separator: Separator, options: &Options) -> Option<Self> {
        let (lines, rows) = split_rows(sample, separator);
        let count = |width: usize| rows.iter().filter(|row| row.len() == width).count();
        // With a column for each move, rows are as long as their games, so only the header shows the width.
        let numbered_header = rows.iter().take(MAX_ROWS_TO_HEADER).find(|row| {
            row.len() >= MIN_NUMBERED && is_header(row) && Numbered::among(row).is_some()
        });
        let commonest = || {
            rows.iter()
                .take(MAX_PROPOSING_LINES)
                .map(Vec::len)
                .max_by_key(|width| (count(*width), *width))
        };
        let width = numbered_header.map(Vec::len).or_else(commonest)?;
        if numbered_header.is_none() && 2 * count(width) < rows.len() && !options.names_fields() {
            return None;
        }

        let header = header_index(&rows, width);
        let mut first = header.map_or(0, |header| header + 1);
        first += usize::from(header.is_some() && rows.get(first).is_some_and(|row| is_units(row)));
        let names = header.map_or(Vec::new(), |header| rows[header].clone());
        let mut numbered = Numbered::among(&names).unwrap_or_default();
        // A pandas frame with no names has the header `0,1,2,...`, which also numbers the one or two labels after
        // the cells.
        let cells = options.assumed_size().cells();
        if numbered.prefix.is_empty() && numbered.columns.len() <= cells + 2 {
            numbered.columns.truncate(cells);
        }
        let table = TableFormat {
            separator,
            width,
            names,
            header: header.map(|header| lines[header].1.clone()),
            above_rows: LinesAbove { last: first.checked_sub(1).map(|above| lines[above].0) },
            numbered: numbered.columns.clone(),
        };
        let is_row =
            |row: &Vec<String>| row.len() == width && row.iter().any(|value| !value.is_empty());
        Some(Self { table, numbered, rows: rows.into_iter().skip(first).filter(is_row).collect() })
    }

    /// Whether the rows are sentences that happen to have commas: most have more spaces than columns.
    pub fn is_prose(&self) -> bool {
        let is_sentence = |row: &&Vec<String>| {
            let text = row.concat();
            is_prose(&text) && text.matches(' ').count() >= row.len()
        };
        2 * self.rows.iter().filter(is_sentence).count() > self.rows.len()
            || (self.rows.len() == 1
                && self.table.header.is_none()
                && is_prose(&self.rows[0].join(" ")))
    }

    pub fn container(&self) -> Container {
        Container::Table(self.table.clone())
    }

    fn column(&self, index: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row[index].as_str())
    }

    /// The places that might hold positions: numbered columns first, then runs of cells, then single columns.
    pub fn places(&self, options: &Options) -> Vec<Place> {
        let container = self.container();
        // fourscan's own report has its boards under `cells`, while its `board` column holds only their numbers.
        if let Some(column) = self.table.columns("cells")
            && self.column(column[0]).all(|cells| cells.contains('/') || cells.is_empty())
        {
            let encoding = Some(BoardEncoding::Cells {
                order: options.order().unwrap_or_default(),
                symbols: options.symbols,
            });
            return vec![Place { encoding, ..Place::new(&container, "cells", &[Content::Cells]) }];
        }
        let columns = (0..self.table.width.min(MAX_COLUMNS)).filter_map(|column| {
            self.column_place(&container, column, options).screened(self.column(column), options)
        });
        let mut places = self.numbered_places(&container, options);
        places.extend(self.span_places(&container, options));
        // Nearly any column of single digits reads as a game, so one with no name is not tried.
        let is_worth_trying =
            |place: &Place| place.contents != Content::SINGLE_ITEMS || self.table.header.is_some();
        places.extend(columns.filter(is_worth_trying));
        places
    }

    /// The place for the column or the range that a caller calls `name`.
    pub fn named_place(&self, name: &str, options: &Options) -> Option<Place> {
        let container = self.container();
        let place = match self.table.columns(name)?[..] {
            [column] => self.column_place(&container, column, options),
            ref columns if columns == self.numbered.columns && self.numbered.size.is_some() => {
                self.numbered_places(&container, options).swap_remove(0)
            }
            _ => Place::new(&container, name, Content::POSITIONS),
        };
        Some(place)
    }

    fn column_place(&self, container: &Container, column: usize, options: &Options) -> Place {
        let name = self.table.name_of(column);
        let contents = match Content::possible_for(self.column(column)) {
            _ if name.eq_ignore_ascii_case("moves") => Content::POSITIONS,
            // In a table as wide as a board, a column of single symbols is one of the cells.
            Content::SINGLE_ITEMS if self.table.width >= options.assumed_size().cells() => &[],
            // So is one of several that the header numbers.
            Content::SINGLE_ITEMS
                if self.numbered.columns.len() > 3 && self.numbered.columns.contains(&column) =>
            {
                &[]
            }
            // Those of a report are its own counts.
            Content::SINGLE_ITEMS if self.table.is_report() => &[],
            contents => contents,
        };
        // A report that only solves has no moves but those that were kept, as they were written.
        let has = |name| self.table.columns(name).is_some();
        let only_solves = has("to_move") && !has("legal") && !has("ending");
        let has_own_moves = self.table.is_report() && name == "moves" && !only_solves;
        Place {
            numbering: has_own_moves.then_some(Numbering::FromZero),
            starts_record: column == 0 && contents != Content::SINGLE_ITEMS,
            ..Place::new(container, &name, contents)
        }
    }

    /// The columns that the header numbers, as cells and as moves.
    fn numbered_places(&self, container: &Container, options: &Options) -> Vec<Place> {
        let Numbered { columns, prefix, size } = &self.numbered;
        let [first, .., last] = columns[..] else { return Vec::new() };
        // The range's name is made up here, so it has no title from which to guess its meaning.
        let place = |contents| Place {
            title: String::new(),
            ..self.range_place(container, first, last, contents)
        };
        let is_moves = prefix.starts_with('m') && size.is_none();
        let moves = Place {
            title: if is_moves { "moves" } else { "" }.to_owned(),
            ..place(&[Content::Moves])
        };
        if columns.len() < MIN_CELLS {
            return vec![moves];
        }
        // Some headers leave no doubt that the columns are cells: squares such as `a1`, or a data set's `pos_01` or
        // numbered columns beside `winner`. They are trusted as if the caller had named them.
        let is_distinctive = size.is_some()
            || prefix.starts_with("pos")
            || (self.table.columns("winner").is_some() && !is_moves);
        let mut cells = Place {
            starts_record: true,
            naming: is_distinctive.then_some(Naming::Given),
            ..place(&[Content::Cells, Content::Planes])
        };
        // Squares `a1` to `g6` are named by column and height, so in sorted order they go column by column from the
        // bottom. But if that gives the expected size turned on its side, the letters are rows, and the order is left
        // to be guessed.
        if let Some(size) = size.filter(|size| {
            Size { rows: size.cols, cols: size.rows } != options.assumed_size()
                || size.rows == size.cols
        }) {
            cells.context =
                Context { rows: Some(size.rows), cols: Some(size.cols), ..cells.context };
            cells.order = Some(Order::ColumnsFromBottom);
        }
        vec![cells, moves]
    }

    /// Each run of columns that mostly hold cells and is as long as one board, or as two or three planes of one.
    fn span_places(&self, container: &Container, options: &Options) -> Vec<Place> {
        let cells = options.assumed_size().cells();
        if self.table.width < cells {
            return Vec::new();
        }
        let is_cell = |value: &&str| Symbol::parse(value).is_some_and(Symbol::could_be_cell);
        let has_cells =
            |column| 5 * self.column(column).filter(is_cell).count() >= 4 * self.rows.len().max(1);
        let has_cells: Vec<_> =
            (0..self.table.width.min(2 * MAX_LEADING_COLUMNS + 3 * cells)).map(has_cells).collect();
        let ids: Vec<_> = self.column(0).map(|id| id.parse::<usize>().ok()).collect();
        let has_ids = ids.len() > 1
            && ids.windows(2).all(|pair| pair[0].is_some_and(|id| id.checked_add(1) == pair[1]));

        let mut places = Vec::new();
        for start in 0..=MAX_LEADING_COLUMNS {
            for (planes, contents) in
                [(1, &[Content::Cells]), (2, &[Content::Planes]), (3, &[Content::Planes])]
            {
                let end = start + planes * cells;
                // A span is not cut out of a much wider grid.
                let goes_on = has_cells
                    .get(end..end + MAX_LEADING_COLUMNS)
                    .is_some_and(|more| !more.contains(&false))
                    && self.table.header.is_none();
                if !goes_on && has_cells.get(start..end).is_some_and(|span| !span.contains(&false))
                {
                    let starts_record = start == usize::from(has_ids && self.table.width > cells)
                        && self.table.width <= end + MAX_TRAILING_COLUMNS;
                    places.push(Place {
                        title: String::new(),
                        starts_record,
                        ..self.range_place(container, start, end - 1, contents)
                    });
                }
            }
        }
        places
    }

    /// The place for the columns from `first` to `last`, both included.
    fn range_place(
        &self,
        container: &Container,
        first: usize,
        last: usize,
        contents: &'static [Content],
    ) -> Place {
        Place::new(
            container,
            &format!("{}..{}", self.table.name_of(first), self.table.name_of(last)),
            contents,
        )
    }
}

/// The offset and the text of the first lines that are not blank or comments, and their columns.
fn split_rows(sample: Sample<'_>, separator: Separator) -> (Vec<(u64, String)>, Vec<Vec<String>>) {
    let (mut text, mut line, mut splitter) =
        (sample.text(), TextLine::default(), ColumnSplitter::new(separator));
    let (mut lines, mut rows) = (Vec::new(), Vec::new());
    while rows.len() < MAX_ROWS && line.read(&mut text) {
        if is_blank_or_comment(&line.text) {
            continue;
        }
        lines.push((line.start.offset, line.text.clone()));
        // A Chinese comma is no delimiter, unless the line has no other. Curly quotes are quotes if they hold columns together.
        let mut count = |text: &str| splitter.split_owned(text).len();
        if line.written.is_some() && (2..=count(&line.text)).contains(&count(line.written())) {
            line.restore();
        }
        if let Separator::Byte(delimiter) = separator {
            join_quoted_lines(delimiter, &mut line, &mut text, |_| false);
        }
        let (mut columns, trimmed) =
            (Columns::new(), |value: &str| unquoted(value.trim()).trim().to_owned());
        splitter.split(&line.text, &mut columns);
        rows.push(
            columns
                .iter()
                .map(
                    |value| {
                        if value.is_ascii() { trimmed(value) } else { trimmed(&plain_text(value)) }
                    },
                )
                .collect(),
        );
    }
    (lines, rows)
}

/// The index of the header among `rows`, or `None` if the table has none. A title may be as wide as the table, so of
/// the rows above the data, the header is the one with the most known names, and then with the most names.
fn header_index(rows: &[Vec<String>], width: usize) -> Option<usize> {
    // A title may have a year in it, but data has a position or a small number, and four columns if the table has.
    let is_small_number = |text: &str| text.len() <= 3 && text.parse::<i32>().is_ok();
    let is_value = |text: &String| may_hold_position(text) || is_small_number(text);
    let is_data = |row: &Vec<String>| {
        row.len() >= width.min(4) && row.iter().any(is_value) && !is_header(row)
    };
    let data = rows.iter().position(is_data);
    let is_known =
        |name: &&String| Naming::of(name, Role::Board).max(Naming::of(name, Role::Moves)).is_sure();
    let fitness = |row: &Vec<String>| {
        (row.iter().filter(is_known).count(), row.iter().filter(|name| !name.is_empty()).count())
    };
    // If no row looks like data, the header may be any of the first three.
    let above = rows[..data.unwrap_or(rows.len().min(3))]
        .iter()
        .enumerate()
        .filter(|(_, row)| row.len() == width && is_header(row));
    let (index, names) = above.rev().max_by_key(|(_, row)| fitness(row))?;
    // Names that come again in the same column below are values, such as a player's name or a log's `INFO`.
    let repeats_a_name = |row: &Vec<String>| {
        row != names && row.iter().zip(names).any(|(value, name)| value == name && !name.is_empty())
    };
    let has_values = rows[index + 1..].iter().take(5).any(repeats_a_name)
        && Numbered::among(names).is_none()
        && fitness(names).0 == 0;
    (!has_values).then_some(index)
}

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
    if row.len() >= MIN_CELLS
        && Numbered::among(row).is_some_and(|numbered| numbered.columns.len() >= MIN_CELLS)
    {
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

/// A quick test for a line that may be a header which names the positions: one of its fields is `board`, `moves` or
/// `cells`, or it has a letter and enough digits to number the cells.
pub fn may_name_positions(line: &str) -> bool {
    let is_name =
        |word: &str| ["board", "moves", "cells"].iter().any(|name| name.eq_ignore_ascii_case(word));
    let fields = || line.split(|c| u8::try_from(c).is_ok_and(|byte| DELIMITERS.contains(&byte)));
    let has_name = || {
        fields().any(|field| is_name(last_key(unquoted(field.trim())).trim()))
            && fields().nth(1).is_some()
    };
    let has_numbered_names = || {
        line.bytes().filter(u8::is_ascii_digit).count() >= MIN_CELLS
            && line.contains(char::is_alphabetic)
    };
    (line.bytes().any(|byte| matches!(byte | 0x20, b'd' | b's')) && has_name())
        || has_numbered_names()
}
