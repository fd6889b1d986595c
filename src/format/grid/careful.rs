//! Reads one board line by line, wherever it starts and however it is drawn.
//!
//! This is the slow, careful reader. It reads the sample at the start of a file, and every board that the fast template
//! does not match. Each step takes the next block of rows, joins to it any parts that a stray gap cut off, decides
//! whether it is a board or only text that looks like one, and then checks it and makes it a record.

use super::block::{self, Block, BoardText};
use super::embedded::{Embedded, ListedBoard};
use super::hints::FileHints;
use super::join::{self, Span};
use super::lexer::{Kind, Lexer, marks_empty};
use super::likeness::{
    self, FULL_HEIGHT, Likeness, is_standard, is_unusually_tall, may_be_fragment,
};
use super::margins::Crop;
use crate::board::{Coord, Size};
use crate::format::encoding::row::{SMALLEST_SURE_SIDE, Style};
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::encoding::symbols::{self, Evidence, is_usual_disc};
use crate::format::options::Options;
use crate::format::order::Order;
use crate::format::score::SampleScore;
use crate::format::state::ParserState;
use crate::format::text::announcement;
use crate::format::text::window::{Text, TextPosition};
use crate::record::{Claim, Fault, Label, Legend, ReadError, Record, Spot, Symbol, limits};

/// The most blocks below a short one that are weighed as further parts of its board. With fewer, a board with
/// several stray blank lines would be read as small boards. With no limit, reading would take quadratic time.
const MAX_PARTS: usize = 8;

/// A block looks like a board by itself only if this percentage of its rows are undamaged. Otherwise a ragged list of
/// numbers would be an error as soon as three of its lines had one length.
const SOUND_ROWS_PERCENT: usize = 50;

/// A block that is wider than the boards beside it by at most this many columns may be one of them with labels on its
/// sides, and is an error. Otherwise a damaged label would have it passed over as noise.
const MAX_LABEL_COLUMNS: usize = 2;

/// How many lines below a board are searched. Without a limit, a summary at the end of a log would be taken for
/// the result of the last board.
const ANNOUNCEMENT_LINES: usize = 8;

/// A board, and where its rows lie.
pub struct DrawnBoard {
    pub record: Record,
    /// The offset of each row from the top, and of the line after them all.
    /// `None` if other lines, such as a header, affected the record, so that no template may be learnt from it.
    pub rows: Option<(Vec<u64>, u64)>,
}

/// The boards and errors that the reader has found, in the file's order.
pub type Found = Vec<Result<DrawnBoard, ReadError>>;

/// The careful reader.
pub struct CarefulReader<'a, 't> {
    pub lexer: Lexer<'a, 't>,
    pub state: &'a mut ParserState,
}

impl CarefulReader<'_, '_> {
    /// Reads up to the end of the next text that may be a board, and adds what it finds to `found`. Returns `false` at
    /// the end of the text.
    pub fn step(&mut self, found: &mut Found) -> bool {
        let mut block = match block::next(&mut self.lexer, self.state) {
            Some(BoardText::Block(block)) => block,
            Some(BoardText::Embedded(boards)) => {
                boards.into_iter().for_each(|board| self.read_embedded(board, found));
                return true;
            }
            None => {
                found.extend(self.lexer.leftovers.settle(None, self.state).map(Err));
                return false;
            }
        };
        if self.is_blank_heading(&block) {
            return true;
        }
        self.join_parts(&mut block);
        let line = block.line;
        let result = match self.likeness(&block) {
            Likeness::Noise => {
                block.run.first_rows.iter().for_each(|token| self.lexer.pass_over(&token.line));
                return true;
            }
            Likeness::Doubtful => Err(Fault::DoubtfulGrid(block.size).at(line)),
            Likeness::Board => self.read(*block).map_err(|error| error.in_board_at(line)),
        };
        self.add(result, found);
        true
    }

    /// Adds `result` to `found`, after the errors for what was left out above it.
    fn add(&mut self, result: Result<DrawnBoard, ReadError>, found: &mut Found) {
        let record = result.as_ref().ok().map(|drawn| &drawn.record);
        found.extend(self.lexer.leftovers.settle(record, self.state).map(Err));
        found.push(result);
    }

    /// Whether `block` is the blank header that Markdown needs above a table, where the table is a whole board.
    fn is_blank_heading(&mut self, block: &Block) -> bool {
        block.size.rows == 1
            && block.run.style == Style::Bars
            && block.run.grid.symbols() == [Symbol::Blank]
            && self.lexer.peek(0).line.text.contains("--")
            && self.next_block(block).is_some_and(|next| is_standard(next.size))
    }

    fn read_embedded(&mut self, embedded: Embedded, found: &mut Found) {
        let (options, usual) = (self.lexer.options, self.lexer.hints.size);
        let results = match embedded {
            Embedded::List(list) => {
                return self.read_list(list).into_iter().for_each(|result| self.add(result, found));
            }
            Embedded::Line(line, rows) => {
                let board = only_board(read_excerpt(&rows, line, usual, options, self.state), line);
                let starts_as_usual =
                    usual.is_some_and(|usual| rows.find('\n') == Some(usual.cols));
                Vec::from_iter(
                    board.or_else(|| starts_as_usual.then(|| Err(Fault::RowCut.at(line)))),
                )
            }
            // Lines of a log may line up by chance, so they must make a board that people would play on.
            Embedded::Rows(line, rows) => {
                let is_board = |record: &Record| {
                    is_standard(record.board.size())
                        || options.rows.is_some()
                        || (!is_unusually_tall(record.board.size())
                            && SampleScore::of([&Ok(record.clone())]).valid > 0)
                };
                let check = |record: Record| {
                    if is_board(&record) {
                        Ok(record)
                    } else {
                        Err(Fault::DoubtfulGrid(record.board.size()).at(record.line))
                    }
                };
                read_excerpt(&rows, line, usual, options, self.state)
                    .into_iter()
                    .map(|result| result.and_then(check))
                    .collect()
            }
        };
        self.lexer.has_seen_text |= results.is_empty();
        results.into_iter().for_each(|result| {
            self.add(result.map(|record| DrawnBoard { record, rows: None }), found)
        });
    }

    /// `None` if `list` is too unlike a board to be one among other text.
    fn read_list(&mut self, list: ListedBoard) -> Option<Result<DrawnBoard, ReadError>> {
        let (size, line, options) = (list.grid.size(), list.starts[0].line, self.lexer.options);
        let is_expected = self.state.size == Some(size)
            || options.rows == Some(size.rows)
            || !self.lexer.hints.has_text;
        let fault = match likeness::likeness(&list.grid, Style::Adjacent, size.rows, false, options)
        {
            _ if size.cols == options.assumed_size().cells()
                && size.rows != size.cols
                && options.rows.is_none() =>
            {
                Some(Fault::TableOrGrid(size.cols))
            }
            Likeness::Noise if !is_expected => return None,
            _ if list.damage.is_some() => {
                return list.damage.map(|error| Err(error.in_board_at(line)));
            }
            _ if self.state.size == Some(size) || options.rows == Some(size.rows) => None,
            Likeness::Doubtful if !is_expected => Some(Fault::DoubtfulGrid(size)),
            _ if !list.is_named && likeness::is_constant(&list.grid, list.is_nested, options) => {
                Some(Fault::DoubtfulGrid(size))
            }
            _ => self
                .state
                .size
                .filter(|usual| {
                    self.state.is_size_repeated
                        && usual.cols == size.cols
                        && usual.rows > size.rows
                        && !is_standard(size)
                })
                .map(|usual| Fault::LostRows { rows: size.rows, usual: usual.rows }),
        };
        if let Some(fault) = fault {
            return Some(Err(fault.at(line)));
        }
        let rows = list
            .has_row_per_line
            .then(|| (self.offsets(&list.starts), self.lexer.position().offset));
        Some(self.record(list.grid, &list.starts).map(|(mut record, _)| {
            self.finish(&mut record, size);
            DrawnBoard { record, rows }
        }))
    }

    /// Peeks at up to `most` blocks after `first`, for as long as `is_wanted(above, next)` holds.
    fn blocks_ahead(
        &mut self,
        first: &Block,
        most: usize,
        is_wanted: impl Fn(&Block, &Block) -> bool,
    ) -> Vec<Block> {
        let (mut state, mut blocks) = (*self.state, Vec::new());
        self.lexer.look_ahead(|lexer| {
            while blocks.len() < most
                && let Some(BoardText::Block(next)) = block::next(lexer, &mut state)
                && is_wanted(blocks.last().unwrap_or(first), &next)
            {
                blocks.push(*next);
            }
        });
        blocks
    }

    pub(super) fn next_block(&mut self, block: &Block) -> Option<Block> {
        self.blocks_ahead(block, 1, |_, _| true).pop()
    }

    /// The height that the options or a header give the board that `first` starts.
    pub(super) fn stated_height(&self, first: &Block) -> Option<usize> {
        let (options, cols) = (self.lexer.options, first.size.cols);
        let by_header =
            || first.header.as_ref().and_then(|header| header.height(cols, self.lexer.hints));
        (if options.by_columns { options.cols } else { options.rows })
            .or(options.square.then_some(cols))
            .or_else(by_header)
    }

    /// Whether `block` has the size that is stated, or that of the board before it.
    pub(super) fn is_expected(&self, block: &Block) -> bool {
        self.stated_height(block) == Some(block.size.rows) || self.state.size == Some(block.size)
    }

    /// How many blocks, from `first` on, make up one board.
    fn span(&mut self, first: &Block) -> Span {
        let stated = self.stated_height(first);
        let usual =
            self.state.size.filter(|usual| usual.cols == first.size.cols).map(|usual| usual.rows);
        let mut is_whole = || {
            !may_be_fragment(first.size)
                && self.next_block(first).is_none_or(|next| !may_be_fragment(next.size))
        };
        if stated.or(usual) == Some(first.size.rows) || (stated.is_none() && is_whole()) {
            return Span::Sure(1);
        }
        let following = self.blocks_ahead(first, MAX_PARTS, join::may_continue);
        let blocks: Vec<_> = std::iter::once(first).chain(&following).collect();
        let is_next_usual = following.first().is_some_and(|next| Some(next.size.rows) == usual);
        match stated.or(usual).and_then(|rows| join::span_with_height(&blocks, rows)) {
            Some(span) => span,
            None if stated.is_some() || is_next_usual => Span::Sure(1),
            None => join::span_by_evidence(&blocks, self.lexer.options, self.state.empty),
        }
    }

    fn join_parts(&mut self, block: &mut Block) {
        let span = self.span(block);
        let (Span::Sure(count) | Span::Unclear(count)) = span;
        for _ in 1..count {
            if let Some(BoardText::Block(lower)) = block::next(&mut self.lexer, self.state) {
                join::stack(block, *lower, span);
                block.crop = Crop::of(&block.run);
            }
        }
    }

    /// Whether `block` is a board. It is if it has the expected size, or if its own cells look like one. If they leave
    /// doubt, as a small empty grid does, it is a board when the file has no other text, or when it
    /// fits the boards before and after it.
    fn likeness(&mut self, block: &Block) -> Likeness {
        let Size { rows, cols } = block.size;
        if self.is_expected(block)
            && (block.damage.is_none() || self.state.size == Some(block.size))
        {
            return Likeness::Board;
        }
        let own = self.likeness_alone(block);
        if own == Likeness::Board {
            return own;
        }
        let next =
            self.next_block(block).filter(|next| self.likeness_alone(next) == Likeness::Board);
        let sizes = self.state.size.into_iter().chain(next.map(|next| next.size));
        let mut neighbours =
            sizes.filter(|other| other.rows.min(other.cols) >= SMALLEST_SURE_SIDE).peekable();
        // With one damaged label, the labels no longer count up and are taken for a column of cells.
        let has_margins_too = |other: Size| {
            other.rows == rows
                && rows >= FULL_HEIGHT
                && (1..=MAX_LABEL_COLUMNS).contains(&cols.wrapping_sub(other.cols))
        };
        let own = if neighbours.clone().any(has_margins_too) { Likeness::Doubtful } else { own };
        let symbols = block.run.grid.symbols();
        let is_board = if neighbours.peek().is_some() {
            let is_wide = cols > SMALLEST_SURE_SIDE;
            let is_cells = rows.min(cols) >= SMALLEST_SURE_SIDE
                || symbols.iter().copied().any(marks_empty)
                || symbols.iter().copied().all(is_usual_disc);
            // One short line, or a few with gaps between them, is more likely a decoration.
            let is_substantial =
                (block.sound_rows > 1 && block.run.spacing == 0) || (is_wide && symbols.len() > 1);
            (is_wide && neighbours.any(|other| other.cols == cols))
                || (!block.has_title && is_cells && is_substantial)
        } else {
            // A line of digits on its own is a number.
            !self.lexer.hints.has_text
                && (rows > 1 || !symbols.iter().any(|symbol| matches!(symbol, Symbol::Number(_))))
        };
        if is_board { Likeness::Board } else { own }
    }

    /// How much `block` looks like a board, leaving its neighbours aside.
    fn likeness_alone(&self, block: &Block) -> Likeness {
        let is_announced = block.ruler == Some(block.size.cols)
            || block.header.as_ref().is_some_and(|header| header.fits(block.size));
        if 100 * block.sound_rows < SOUND_ROWS_PERCENT * block.size.rows {
            return Likeness::Noise;
        }
        likeness::likeness(
            &likeness::corner(&block.run.grid, &block.crop.cols),
            block.run.style,
            block.sound_rows,
            is_announced,
            self.lexer.options,
        )
    }

    /// Checks `block` and makes it a record.
    fn read(&mut self, mut block: Block) -> Result<DrawnBoard, ReadError> {
        if let Some(damage) = block.damage.take() {
            return Err(damage);
        }
        block.size = block.crop.size(&block.run);
        self.check_size(&block)?;

        let grid = block.crop.apply(std::mem::replace(&mut block.run.grid, SymbolGrid::new(1)));
        let starts = &block.run.starts[block.crop.first_row..];
        let (mut record, grid) = self.record(grid, starts)?;
        self.check_cells(&block, &grid, &record.legend)?;
        record.connect =
            block.header.as_ref().and_then(|header| header.connect(block.size, self.lexer.hints));
        let is_only_rows = record.connect.is_none() && block.lone_disc.is_none();
        self.finish(&mut record, block.size);
        Ok(DrawnBoard { record, rows: is_only_rows.then(|| (self.offsets(starts), block.run.end)) })
    }

    /// Makes a record of `grid`, whose rows lie at `starts`. It also returns the grid with its top row first.
    fn record(
        &mut self,
        mut grid: SymbolGrid,
        starts: &[TextPosition],
    ) -> Result<(Record, SymbolGrid), ReadError> {
        let (options, line) = (self.lexer.options, starts[0].line);
        let (written, order) = (grid.size(), options.order().unwrap_or_default());
        if written.rows.max(written.cols) > limits::SIDE {
            return Err(Fault::LargeBoard.at(line));
        }
        let size = order.size(written.rows, written.cols);
        let written_at = |at| {
            let place = order.place(at, size);
            Coord { row: place / written.cols, col: place % written.cols }
        };
        if order != Order::RowsFromTop {
            grid = SymbolGrid::from_fn(size, |at| grid.get(written_at(at)));
        }
        let (board, legend) =
            symbols::read(&grid, options.symbols, options, self.state).map_err(|fault| {
                fault.error(&grid, line, |at| {
                    (starts[written_at(at).row].line, Spot::Column(written_at(at).col + 1))
                })
            })?;
        Ok((Record::new(line, board, legend), grid))
    }

    /// Adds what the lines around it say to `record`, which was written with this `size`.
    fn finish(&mut self, record: &mut Record, size: Size) {
        self.state.note_size(size);
        record.connect = record.connect.or(self.state.connect);
        let claim =
            self.lexer.options.games.then(|| announced_result(&mut self.lexer, record)).flatten();
        record.labels.extend(claim.map(Label::announced));
    }

    /// The offsets of the rows at `starts`, from the board's top.
    fn offsets(&self, starts: &[TextPosition]) -> Vec<u64> {
        let mut offsets: Vec<_> = starts.iter().map(|start| start.offset).collect();
        if self.lexer.options.bottom_first {
            offsets.reverse();
        }
        offsets
    }
}

/// The result in the lines that come next, if it names one of the board's discs or a draw. The lines stay unread.
fn announced_result(lexer: &mut Lexer<'_, '_>, record: &Record) -> Option<Claim> {
    let mut is_parted = false;
    for index in 0..ANNOUNCEMENT_LINES {
        let (token, below) = lexer.peek_pair(index, index + 1);
        match token.kind {
            Kind::Gap => is_parted |= token.line.text.trim().is_empty(),
            Kind::Ruler(_) => {}
            Kind::Row(_) if token.is_gap() => {}
            // The lexer takes `Winner: Red` for a prompt and three cells.
            Kind::Row(_) => {
                return announcement::parse(&format!(
                    "{} {}",
                    token.prompt.as_ref()?,
                    token.line.text
                ))?
                .winner(record);
            }
            // After a blank line and right above rows, it is the next board's title.
            Kind::Text if is_parted && below.shape().is_some() => return None,
            Kind::Text => {
                if let Some(claim) =
                    announcement::parse(&token.line.text).and_then(|said| said.winner(record))
                {
                    return Some(claim);
                }
            }
            _ => return None,
        }
    }
    None
}

/// Reads `rows`, which were cut out of the file from `line` on, as a text of their own. `usual` is the size of the file's
/// other boards.
fn read_excerpt(
    rows: &str,
    line: u64,
    usual: Option<Size>,
    options: &Options,
    state: &mut ParserState,
) -> Vec<Result<Record, ReadError>> {
    let (mut text, mut found) =
        (Text::part(rows.as_bytes(), TextPosition { offset: 0, line }, true), Vec::new());
    let hints = FileHints { has_text: true, is_excerpt: true, size: usual, ..FileHints::default() };
    // The caller compares the boards with what was left out around them.
    let profile = state.profile;
    let mut reader = CarefulReader { lexer: Lexer::new(&mut text, options, hints), state };
    while reader.step(&mut found) {}
    state.profile = profile;
    found.into_iter().map(|result| Ok(result?.record)).chain(text.take_failure().map(Err)).collect()
}

/// Reads the one board that is drawn in `text`, such as a JSON string with line feeds, found on `line` of the file.
pub fn read_only_board(
    text: &str,
    line: u64,
    options: &Options,
    state: &mut ParserState,
) -> Option<Result<Record, ReadError>> {
    only_board(
        read_excerpt(Some(text).filter(|text| text.contains('\n'))?, line, None, options, state),
        line,
    )
}

/// The one board among `results`, all of which came from `line`.
fn only_board(
    results: Vec<Result<Record, ReadError>>,
    line: u64,
) -> Option<Result<Record, ReadError>> {
    let mut results = results.into_iter();
    Some(match (results.next()?, results.next()) {
        (Ok(_), Some(Ok(_))) => Err(Fault::SecondBoard.at(line)),
        (Ok(record), _) => Ok(Record { line, ..record }),
        (Err(mut error), _) => {
            error.renumber(|_| line);
            Err(error)
        }
    })
}

/// Only a grid this wide may really be a table with a whole board in each row. Otherwise any small board with a
/// floating disc could be refused as such a table.
const NARROWEST_TABLE: usize = 20;

/// A wide grid is such a table if this percentage of its rows have even disc counts. If all had to, a table with
/// one faulty board would be read as a single large board.
const EVEN_ROWS_PERCENT: usize = 90;

/// Disc counts are even if they differ by at most this: one for the player who began, and one for a label that
/// looks like a disc. With less, a table with a column for the winner would be read as a single large board.
const MAX_LEAD: i64 = 2;

impl CarefulReader<'_, '_> {
    /// Checks a block's size against its header, its ruler and the file's other boards.
    pub(super) fn check_size(&mut self, block: &Block) -> Result<(), ReadError> {
        let (Size { rows, cols }, options) = (block.size, self.lexer.options);
        if (options.rows, options.cols) == (Some(rows), Some(cols)) {
            return Ok(());
        }
        if let Some(header) = &block.header {
            header.check(block.size, self.lexer.hints)?;
        }
        // A few rows are too few to show that their first column is labels.
        if let Some(ruler) = block.ruler.filter(|ruler| {
            *ruler > cols
                || (*ruler + 1 == cols && rows < FULL_HEIGHT && may_be_fragment(block.size))
        }) {
            return Err(Fault::RulerDiffers { size: block.size, ruler }.at(block.line));
        }
        match self.taller_neighbour(block) {
            Some(Size { rows: usual, .. }) => Err(Fault::LostRows { rows, usual }.at(block.line)),
            None => Ok(()),
        }
    }

    /// The size of the boards around `block`, if they show that it has lost rows.
    fn taller_neighbour(&mut self, block: &Block) -> Option<Size> {
        let (size, usual) = (block.size, self.state.size);
        if is_standard(size) || usual == Some(size) || self.stated_height(block).is_some() {
            return None;
        }
        let next = self.next_block(block).map(|next| next.size);
        let is_taller = |other: &Size| {
            other.cols == size.cols && other.rows > size.rows && !may_be_fragment(*other)
        };
        let is_odd_one_out = next != Some(size) && (self.state.is_size_repeated || next == usual);
        if size.rows < FULL_HEIGHT && may_be_fragment(size) {
            [usual, next, self.lexer.hints.size].into_iter().flatten().find(is_taller)
        } else {
            usual.filter(|usual| is_taller(usual) && is_odd_one_out)
        }
    }

    /// Looks for signs that a board which reads well is still not what the file means.
    pub(super) fn check_cells(
        &mut self,
        block: &Block,
        grid: &SymbolGrid,
        legend: &Legend,
    ) -> Result<(), ReadError> {
        let (size, is_expected) = (block.size, self.is_expected(block));
        let floats = || legend.empty.is_some_and(|empty| grid.floating(empty) > 0);
        let is_uneven = || Evidence::of(grid).imbalance(legend.empty) > 0;
        // A lone disc beside a board is the player to move, unless the board seems to lack a row.
        if let Some(line) = block.lone_disc.filter(|_| !is_expected) {
            let lacks_a_row = self.state.size == Some(Size { rows: size.rows + 1, ..size });
            let is_usual = self
                .next_block(block)
                .is_some_and(|next| next.size == size && next.lone_disc.is_some());
            if !is_usual && (lacks_a_row || !is_standard(size) || is_uneven()) {
                return Err(Fault::LoneDisc.at(line));
            }
        }
        // Rows with a gap after each may be several spaced-out boards with no larger gap between them.
        if block.run.spacing > 0 && !is_expected && is_unusually_tall(size) && floats() {
            return Err(Fault::UnclearSpacing.at(block.line));
        }
        let may_be_table = size.cols >= NARROWEST_TABLE
            && size.rows != size.cols
            && block.run.style != Style::Adjacent;
        // A line may be a whole board with an id and a few labels, or one cell of a board.
        let extra_cols = size
            .cols
            .checked_sub(self.lexer.options.assumed_size().cells())
            .filter(|_| size.rows != size.cols);
        let is_table = match extra_cols {
            Some(0) => size.rows < FULL_HEIGHT || floats() || has_even_rows(grid, legend),
            Some(1..=FULL_HEIGHT) if floats() => true,
            _ if size.cols == 1 => size.rows > FULL_HEIGHT,
            _ => may_be_table && floats() && has_even_rows(grid, legend),
        };
        if is_table
            && self.lexer.options.format.is_none()
            && !is_expected
            && self.stated_height(block).is_none()
        {
            return Err(Fault::TableOrGrid(size.cols).at(block.line));
        }
        // The players may have differed only in colour or in letter case, both of which reading has dropped.
        let has_both_cases = matches!(legend.discs[0], Some(Symbol::Char(letter)) if block.run.characters.has_both_cases(letter));
        if (block.run.had_escapes || has_both_cases) && legend.discs[1].is_none() && is_uneven() {
            return Err(Fault::OneSymbol.at(block.line));
        }
        Ok(())
    }
}

/// Whether nearly every row has about as many discs of one player as of the other. Whole boards do, and rows seldom.
fn has_even_rows(grid: &SymbolGrid, legend: &Legend) -> bool {
    let lead = |row| {
        grid.row(row)
            .map(|cell| {
                i64::from(Some(cell) == legend.discs[0]) - i64::from(Some(cell) == legend.discs[1])
            })
            .sum::<i64>()
    };
    let rows = grid.size().rows;
    rows >= FULL_HEIGHT
        && 100 * (0..rows).filter(|row| lead(*row).abs() <= MAX_LEAD).count()
            >= EVEN_ROWS_PERCENT * rows
}
