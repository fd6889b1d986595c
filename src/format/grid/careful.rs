//! Reads one board line by line, wherever it starts and however it is drawn.
//!
//! This is the slow, careful reader. It reads the sample at the start of a file, and every board that the fast template
//! does not match. Each step takes the next block of rows, joins to it any parts that a stray gap cut off, decides
//! whether it is a board or only text that looks like one, and then checks it and makes it a record.

use super::block::{self, Block, BoardText};
use super::hints::FileHints;
use super::join::{self, Span};
use super::lexer::Lexer;
use super::margins::Crop;
use super::noise::{self, Likeness};
use super::row::{self, Style};
use super::shape::{FULL_HEIGHT, SMALLEST_SURE_SIDE, may_be_fragment};
use super::token::{Kind, marks_empty};
use crate::board::{Coord, Size};
use crate::format::batch::Batch;
use crate::format::encoding::order::Order;
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::encoding::symbols;
use crate::format::options::Options;
use crate::format::state::ParserState;
use crate::format::text::announcement;
use crate::format::text::lines::TextLine;
use crate::format::text::window::Text;
use crate::record::{Claim, Fault, Label, ReadError, Record, Spot, Symbol};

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

/// What one step of the reader found.
#[expect(clippy::large_enum_variant, reason = "nearly every step is a board")]
pub enum Step {
    Board(Result<DrawnBoard, ReadError>),
    /// Lines that looked like rows, but are no board, were skipped.
    Noise,
    End,
}

/// The careful reader.
pub struct CarefulReader<'a, 't> {
    pub lexer: Lexer<'a, 't>,
    pub state: &'a mut ParserState,
}

impl CarefulReader<'_, '_> {
    /// Reads up to the end of the next board.
    pub fn step(&mut self) -> Step {
        match block::next(&mut self.lexer, self.state) {
            None => Step::End,
            Some(BoardText::Line(line)) => self.read_line(&line),
            Some(BoardText::Block(mut block)) => {
                self.join_parts(&mut block);
                let line = block.line;
                match self.likeness(&block) {
                    Likeness::Noise => {
                        block
                            .run
                            .first_rows
                            .iter()
                            .for_each(|token| self.lexer.note_if_board_is_skipped(&token.line));
                        Step::Noise
                    }
                    Likeness::Doubtful => {
                        Step::Board(Err(Fault::DoubtfulGrid(block.size).at(line)))
                    }
                    Likeness::Board => {
                        Step::Board(self.read(*block).map_err(|error| error.in_board_at(line)))
                    }
                }
            }
        }
    }

    /// Gives an error for each line that `step` skipped although it lists a board, as `final: 0,0,1,2,...` does.
    /// One with as many discs as the
    /// grid before or after it only repeats that grid in another form.
    pub fn report_left_out(&mut self, step: &Step, batch: &mut Batch<'_>) {
        let before = self.state.discs;
        if let Step::Board(Ok(drawn)) = step {
            self.state.discs = drawn.record.disc_count();
        }
        let is_new = |(discs, _): &(usize, ReadError)| ![before, self.state.discs].contains(discs);
        self.lexer.left_out.drain(..).filter(is_new).for_each(|(_, error)| batch.push(Err(error)));
    }

    /// Reads a board that is written on one line, as if each row had a line of its own.
    fn read_line(&mut self, line: &TextLine) -> Step {
        if line.text.matches("[[").count() > 1 {
            return Step::Board(Err(Fault::SecondBoard.at(line.number())));
        }
        let rows = row::rows_in_line(&line.text).unwrap_or_default().join("\n");
        let hints = FileHints { is_numbered: false, blank_width: None, ..self.lexer.hints };
        match read_excerpt(&rows, line.number(), self.lexer.options, hints, self.state) {
            Some(result) => Step::Board(result.map(|record| DrawnBoard { record, rows: None })),
            None => Step::Noise,
        }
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
        let (Size { rows, cols }, hints) = (block.size, self.lexer.hints);
        if self.is_expected(block)
            && (block.damage.is_none() || self.state.size == Some(block.size))
        {
            return Likeness::Board;
        }
        let own = self.likeness_alone(block);
        if own == Likeness::Board {
            let is_unnamed_constant =
                hints.is_code && block.size != Size::STANDARD && is_constant(block);
            return if is_unnamed_constant { Likeness::Doubtful } else { own };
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
                || symbols.iter().copied().all(noise::is_usual_disc);
            // One short line, or a few with gaps between them, is more likely a decoration.
            let is_substantial =
                (block.sound_rows > 1 && block.run.spacing == 0) || (is_wide && symbols.len() > 1);
            (is_wide && neighbours.any(|other| other.cols == cols))
                || (block.title.is_none() && is_cells && is_substantial)
        } else {
            // A line of digits on its own is a number.
            !hints.has_text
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
        noise::likeness(&block.run, &block.crop, block.sound_rows, is_announced, self.lexer.options)
    }

    /// Checks `block` and makes it a record.
    fn read(&mut self, mut block: Block) -> Result<DrawnBoard, ReadError> {
        if let Some(damage) = block.damage.take() {
            return Err(damage);
        }
        block.size = block.crop.size(&block.run);
        self.check_size(&block)?;

        let options = self.lexer.options;
        let mut grid = block.crop.apply(std::mem::replace(&mut block.run.grid, SymbolGrid::new(1)));
        let starts = &block.run.starts[block.crop.first_row..];
        let line = starts[0].line;
        let (written, order) = (grid.size(), options.order().unwrap_or_default());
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
                fault.error(line, |at| {
                    (starts[written_at(at).row].line, Spot::Column(written_at(at).col + 1))
                })
            })?;
        let mut offsets: Vec<_> = starts.iter().map(|start| start.offset).collect();
        if options.bottom_first {
            offsets.reverse();
        }
        self.check_cells(&block, &grid, &legend)?;

        self.state.note_size(block.size);
        let by_header =
            block.header.and_then(|header| header.connect(block.size, self.lexer.hints));
        let mut record = Record {
            connect: by_header.or(self.state.connect),
            ..Record::new(line, board, legend)
        };
        let claim = options.games.then(|| announced_result(&mut self.lexer, &record)).flatten();
        record.labels.extend(claim.map(Label::announced));
        let is_only_rows = by_header.is_none() && block.lone_disc.is_none();
        Ok(DrawnBoard { record, rows: is_only_rows.then_some((offsets, block.run.end)) })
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

/// Reads `rows`, which were cut out of one `line` of the file, as a text of their own. `None` if they hold no board.
pub fn read_excerpt(
    rows: &str,
    line: u64,
    options: &Options,
    hints: FileHints,
    state: &mut ParserState,
) -> Option<Result<Record, ReadError>> {
    let mut text = Text::whole(rows.as_bytes());
    let mut reader = CarefulReader { lexer: Lexer::new(&mut text, options, hints), state };
    let mut steps =
        std::iter::repeat_with(|| reader.step()).filter(|step| !matches!(step, Step::Noise));
    let (first, second) = (steps.next(), steps.next());
    match (first, text.take_failure()) {
        (_, Some(mut error)) | (Some(Step::Board(Err(mut error))), _) => {
            error.renumber(|_| line);
            Some(Err(error))
        }
        _ if matches!(second, Some(Step::Board(Ok(_)))) => Some(Err(Fault::SecondBoard.at(line))),
        (Some(Step::Board(Ok(drawn))), _) => Some(Ok(Record { line, ..drawn.record })),
        _ => None,
    }
}

/// Whether a block is a list of numbers in a program, under a name that is not a board's.
fn is_constant(block: &Block) -> bool {
    let code = format!("{} {}", block.title.as_deref().unwrap_or(""), block.run.first_text())
        .to_lowercase();
    let is_named = ["board", "grid", "position", "game"].iter().any(|name| code.contains(name));
    let is_numbers =
        block.run.grid.symbols().iter().any(|symbol| matches!(symbol, Symbol::Number(_)));
    block.run.style == Style::Delimited(',') && is_numbers && !is_named
}
