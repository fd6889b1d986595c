//! Which of a table's fields are which cells, from its header or else from its first rows.

use super::header::Header;
use super::row::{cell, is_title};
use crate::board::Size;
use crate::format::content::UCI_SYMBOLS;
use crate::format::encoding::order::Order;
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::encoding::symbols::{self, Evidence};
use crate::format::fields::{Delimiter, Splitter};
use crate::format::options::Options;
use crate::format::text::lines::TextLine;
use crate::record::{Claim, Fault, Forecast, Format, Legend, ReadError, Symbol};

/// How many rows are weighed.
const ROWS_WEIGHED: usize = 200;

/// What a field beside the cells says about them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Winner,
    /// The UCI data set's, under perfect play.
    Value,
}

#[derive(Clone, Debug)]
pub struct Schema {
    pub delimiter: Delimiter,
    /// Fields in a row.
    pub width: usize,
    pub size: Size,
    /// The field of each cell, in reading order.
    pub cell_fields: Vec<usize>,
    pub order: Order,
    /// With its field.
    pub label: Option<(Label, usize)>,
    /// Rows start below this line.
    pub header: Option<TextLine>,
    /// The symbols of the whole table, if the flags name them or its first rows show all three.
    pub symbols: Option<[Symbol; 3]>,
    pub first: Option<Symbol>,
    pub ignores_labels: bool,
}

impl Schema {
    /// `None` if the file is not a table and the flags do not say that it is.
    pub fn find(lines: &[TextLine], options: &Options) -> Result<Option<Self>, ReadError> {
        let is_asked = options.format == Some(Format::Table);
        let header = lines
            .iter()
            .take(100)
            .enumerate()
            .find_map(|(index, line)| Some((index, Header::parse(line)?)));
        let below = &lines[header.as_ref().map_or(0, |(index, _)| index + 1)..];
        let rows: Vec<_> =
            below.iter().filter(|line| !is_title(&line.text)).take(ROWS_WEIGHED).collect();
        let schema = match header {
            Some((_, header)) => Self::by_header(header, &rows, options)?,
            None => Self::by_rows(&rows, options)?,
        };
        if schema.is_none() && is_asked {
            let cells = options.assumed_size().cells();
            return Err(Fault::NoLineOfCells(cells).of_file());
        }
        Ok(schema)
    }

    fn new(
        delimiter: Delimiter,
        width: usize,
        size: Size,
        cell_fields: Vec<usize>,
        options: &Options,
    ) -> Self {
        Self {
            delimiter,
            width,
            size,
            cell_fields,
            order: Order::default(),
            label: None,
            header: None,
            symbols: None,
            first: None,
            ignores_labels: options.ignores_labels,
        }
    }

    pub fn states_winners(&self) -> bool {
        matches!(self.label, Some((Label::Winner, _)))
    }

    fn by_header(
        mut header: Header,
        rows: &[&TextLine],
        options: &Options,
    ) -> Result<Option<Self>, ReadError> {
        // A data frame with no names numbers its label's column too.
        let cells = options.assumed_size().cells();
        if !header.is_distinctive && (cells..=cells + 2).contains(&header.cell_fields.len()) {
            header.cell_fields.truncate(cells);
        }
        let is_sure = header.is_distinctive || options.format.is_some();
        let Some(size) =
            header.size.or_else(|| options.size_holding(header.cell_fields.len(), None, None))
        else {
            let (line, cells) = (header.line.number(), header.cell_fields.len());
            let error = Fault::UnknownSize(cells, options.assumed_size()).of_file_at(line);
            return if is_sure { Err(error) } else { Ok(None) };
        };
        let Header { line, delimiter, width, cell_fields, winner_field, .. } = header;
        let mut schema = Self {
            label: winner_field.map(|field| (Label::Winner, field)),
            header: Some(line),
            ..Self::new(delimiter, width, size, cell_fields, options)
        };
        let orders: &[Order] =
            if header.size.is_some() { &[Order::ColumnsFromBottom] } else { &[] };
        let (_, is_played) = schema.arrange(rows, orders, options);
        Ok((is_sure || is_played).then_some(schema))
    }

    fn by_rows(rows: &[&TextLine], options: &Options) -> Result<Option<Self>, ReadError> {
        let size = options.assumed_size();
        let cells = size.cells();
        let shape_of = |line: &&TextLine| {
            let delimiter = Delimiter::giving(&line.text, cells)?;
            let mut splitter = Splitter::new(delimiter);
            let fields = splitter.split(&line.text);
            (fields.len() <= cells + 3
                && fields[..cells].iter().filter_map(|field| cell(field)).count() + 2 >= cells)
                .then_some((delimiter, fields.len()))
        };
        let shapes: Vec<_> = rows.iter().filter_map(shape_of).collect();
        let commonest = shapes
            .iter()
            .take(5)
            .rev()
            .max_by_key(|shape| shapes.iter().filter(|other| other == shape).count());
        let Some(&(delimiter, width)) = commonest.filter(|_| 2 * shapes.len() >= rows.len()) else {
            return Ok(None);
        };

        let mut schema = Self::new(delimiter, width, size, (0..cells).collect(), options);
        let (order, is_played) = schema.arrange(rows, &[], options);
        let labels: Vec<_> = schema
            .split(rows)
            .filter_map(|fields| fields.into_iter().nth(cells))
            .filter(|label| !label.trim().is_empty())
            .collect();
        let is_disc_or_nobody = |label: &String| match Claim::parse(label) {
            Some(Claim::One(symbol)) => {
                schema.symbols.is_some_and(|symbols| symbols.contains(&symbol))
            }
            claim => claim.is_some(),
        };
        // Columns from the bottom is the UCI layout, whose label is a value under perfect play.
        if order != Order::ColumnsFromBottom
            && !labels.is_empty()
            && labels.iter().all(is_disc_or_nobody)
        {
            schema.label = Some((Label::Winner, cells));
        }
        let is_uci = schema.first.is_some() && delimiter != Delimiter::Nothing;
        if is_played || is_uci || options.format.is_some() {
            return Ok(Some(schema));
        }
        let is_three_symbols = schema.sheets(rows).iter().all(|sheet| sheet.symbols().len() <= 3);
        if delimiter != Delimiter::Nothing && is_three_symbols && schema.floats_as_grid(rows) {
            let line = rows[0].number();
            return Err(Fault::TableOrGrid(width).of_file_at(line));
        }
        Ok(None)
    }

    /// Settles the symbols and puts `cell_fields` in reading order: the first of `orders`, or of the usual
    /// ones, in which most rows are played boards. Tells which order it took, and whether they are.
    fn arrange(
        &mut self,
        rows: &[&TextLine],
        orders: &[Order],
        options: &Options,
    ) -> (Order, bool) {
        let listed = self.cell_fields.clone();
        let commonest = self.commonest_symbols(rows);
        let is_uci = commonest.contains(&UCI_SYMBOLS[0])
            && commonest.iter().all(|symbol| UCI_SYMBOLS.contains(symbol));
        self.symbols = options.symbols.or(is_uci.then_some(UCI_SYMBOLS));
        let orders: &[Order] = match () {
            () if !orders.is_empty() => orders,
            () if options.by_columns => &[Order::ColumnsFromBottom],
            () if options.bottom_first => &[Order::RowsFromBottom],
            () if is_uci => &[Order::ColumnsFromBottom, Order::RowsFromTop],
            () => &[Order::RowsFromTop, Order::ColumnsFromBottom],
        };
        let found = orders.iter().find_map(|order| {
            self.cell_fields =
                order.places(self.size).into_iter().map(|place| listed[place]).collect();
            Some((*order, self.played_empty(rows)?))
        });
        let order = found.map_or(orders[0], |(order, _)| order);
        self.cell_fields = order.places(self.size).into_iter().map(|place| listed[place]).collect();
        self.order = order;
        self.first = (is_uci && order == Order::ColumnsFromBottom).then_some(UCI_SYMBOLS[1]);
        let is_value = |field: &usize| {
            let mut labels = self.split(rows).filter_map(|fields| fields.into_iter().nth(*field));
            labels.any(|label| matches!(Forecast::of_label(&label), Some(Forecast::ForStarter(_))))
        };
        let mut others = (0..self.width).rev().filter(|field| !listed.contains(field));
        if let Some(field) = self.first.and_then(|_| others.find(is_value))
            && self.label.is_none_or(|(_, named)| named == field)
        {
            self.label = Some((Label::Value, field));
        }

        if let (None, Some((_, empty))) = (self.symbols, found)
            && let [a, b] =
                commonest.iter().copied().filter(|symbol| *symbol != empty).collect::<Vec<_>>()[..]
        {
            self.symbols = Some([empty, a, b]);
        }
        (order, found.is_some())
    }

    /// The empty symbol, if most rows are boards in mid-game with no floating disc and even counts.
    fn played_empty(&self, rows: &[&TextLine]) -> Option<Symbol> {
        let sheets = self.sheets(rows);
        let is_played = |sheet: &SymbolGrid, legend: &Legend| {
            sheet.symbols().len() > 1
                && legend.empty.is_some_and(|empty| sheet.symbols().contains(&empty))
                && Evidence::of(sheet).faults(legend.empty) == 0
        };
        let empties: Vec<_> = sheets
            .iter()
            .filter_map(|sheet| {
                symbols::infer(sheet, self.symbols, None)
                    .ok()
                    .filter(|legend| is_played(sheet, legend))?
                    .empty
            })
            .collect();
        empties.first().copied().filter(|_| 2 * empties.len() >= sheets.len())
    }

    /// Whether the rows, read as one wide grid, would have floating discs and an unlikely shape.
    fn floats_as_grid(&self, rows: &[&TextLine]) -> bool {
        let mut grid = SymbolGrid::new(self.size.cells());
        self.split(rows).for_each(|fields| {
            grid.extend(
                fields[..self.size.cells()]
                    .iter()
                    .map(|field| cell(field).unwrap_or(Symbol::Blank)),
            )
        });
        let empty = symbols::infer(&grid, None, None).ok().and_then(|legend| legend.empty);
        grid.size().rows != self.width && empty.is_some_and(|empty| grid.floating(empty) > 0)
    }

    fn commonest_symbols(&self, rows: &[&TextLine]) -> Vec<Symbol> {
        // Counted once per row, so that one odd row cannot outweigh the rest.
        let mut all = SymbolGrid::new(1);
        self.sheets(rows).iter().for_each(|sheet| all.extend(sheet.symbols().iter().copied()));
        all.commonest().into_iter().take(3).map(|(symbol, _)| symbol).collect()
    }

    fn split(&self, rows: &[&TextLine]) -> impl Iterator<Item = Vec<String>> {
        let mut splitter = Splitter::new(self.delimiter);
        let fields = move |line: &&TextLine| {
            splitter.split(&line.text).into_iter().map(str::to_owned).collect()
        };
        rows.iter().map(fields).filter(|fields: &Vec<_>| fields.len() == self.width)
    }

    fn sheets(&self, rows: &[&TextLine]) -> Vec<SymbolGrid> {
        self.split(rows).filter_map(|fields| self.sheet(&fields).ok()).collect()
    }

    /// The board in a row of [`Self::width`] fields, or the index of a field that is not a cell.
    pub fn sheet(&self, fields: &[impl AsRef<str>]) -> Result<SymbolGrid, usize> {
        let mut sheet = SymbolGrid::new(self.size.cols);
        sheet.extend(
            self.cell_fields.iter().map_while(|field| Symbol::parse(fields[*field].as_ref())),
        );
        match self.cell_fields.get(sheet.len()) {
            Some(field) => Err(*field),
            None => Ok(sheet),
        }
    }
}
