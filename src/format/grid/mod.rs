//! Boards drawn as text, among whatever else a file holds.
//!
//! Each stage feeds the next: [`lexer`] sorts lines, [`pieces`] gathers rows, [`block`] attaches headers
//! and damaged rows, [`join`] mends boards that a gap cut in two, and [`checks`] vets the result.

mod block;
mod cells;
mod checks;
mod header;
mod join;
mod lexer;
mod likeness;
mod margins;
mod parts;
mod pieces;
mod prose;
mod run;

use std::collections::VecDeque;

use self::block::{Block, Blocks};
pub use self::cells::split_string;
use self::join::{FULL_HEIGHT, Span};
use self::lexer::Lexer;
use self::margins::Crop;
use self::pieces::Pieces;
use super::legend::{Doubt, Legends};
use super::lines::Lines;
use super::sheet::Sheet;
use super::{Entry, Legend, Options, ReadError, Reading};
use crate::board::{Board, Size};
use crate::source::Input;

/// A grid with a shorter side could be a word or a number, so it counts only where it stands alone.
pub const SMALLEST_SURE_SIDE: usize = 3;

/// The most blocks that are weighed as parts of one board, or consulted about its symbols.
const LOOKAHEAD: usize = 8;

/// No more blocks are held back once those held have this many cells.
const MOST_HELD_CELLS: usize = 1 << 22;

/// Whether a grid is so much wider than tall that it may be only part of a board.
pub fn is_squat(size: Size) -> bool {
    3 * size.rows <= 2 * size.cols || size.rows < FULL_HEIGHT.min(size.cols)
}

fn is_standard(size: Size) -> bool {
    size == Size::STANDARD || size.rows == size.cols
}

pub struct Reader<'a> {
    blocks: Blocks<'a>,
    ahead: VecDeque<Block>,
    options: &'a Options,
    legends: Legends,
    /// The size of the last sound board.
    usual: Option<Size>,
    /// Whether the sound board before that had the same size.
    is_usual_repeated: bool,
    count: u64,
}

impl<'a> Reader<'a> {
    pub fn new(text: Input<'a>, options: &'a Options) -> Self {
        Self::over(Lines::new(text), options)
    }

    /// Starts at `line`, as if it had just read `count` clean boards of one `size`.
    pub fn after(text: Input<'a>, options: &'a Options, size: Size, count: u64, line: u64) -> Self {
        Self {
            usual: Some(size),
            is_usual_repeated: count > 1,
            count,
            ..Self::over(Lines::numbered_from(text, line), options)
        }
    }

    fn over(lines: Lines<'a>, options: &'a Options) -> Self {
        let blocks = Blocks::new(Pieces::new(Lexer::new(lines, options.symbols), options), options);
        Self {
            blocks,
            ahead: VecDeque::new(),
            options,
            legends: Legends::new(options.symbols),
            usual: None,
            is_usual_repeated: false,
            count: 0,
        }
    }

    /// The block `index` places ahead, unless too much would have to be held to reach it.
    fn peek(&mut self, index: usize) -> Option<&Block> {
        let held_cells =
            |ahead: &VecDeque<Block>| ahead.iter().map(|block| block.size.cells()).sum::<usize>();
        while self.ahead.len() <= index
            && (self.ahead.len() < 2 || held_cells(&self.ahead) < MOST_HELD_CELLS)
        {
            self.ahead.push_back(self.blocks.next()?);
        }
        self.ahead.get(index)
    }

    /// The height that the flags or a header give the board that `first` starts.
    fn stated_height(&self, first: &Block) -> Option<usize> {
        let by_header = || first.header.as_ref().and_then(|header| header.height(first.size.cols));
        self.options.rows.or(self.options.square.then_some(first.size.cols)).or_else(by_header)
    }

    fn span(&mut self) -> Span {
        let size = self.ahead[0].size;
        let stated = self.stated_height(&self.ahead[0]);
        let usual = self.usual.filter(|usual| usual.cols == size.cols).map(|usual| usual.rows);
        if stated.or(usual) == Some(size.rows)
            || (stated.is_none()
                && !is_squat(size)
                && self.peek(1).is_none_or(|next| !is_squat(next.size)))
        {
            return Span::Sure(1);
        }
        self.peek(LOOKAHEAD);
        let first = &self.ahead[0];
        let following = self
            .ahead
            .iter()
            .skip(1)
            .take(LOOKAHEAD)
            .take_while(|next| join::may_continue(first, next));
        let blocks: Vec<_> = std::iter::once(first).chain(following).collect();
        match stated.or(usual).and_then(|rows| join::span_with_height(&blocks, rows)) {
            Some(span) => span,
            None if stated.is_some()
                || blocks.get(1).is_some_and(|next| Some(next.size.rows) == usual) =>
            {
                Span::Sure(1)
            }
            None => join::span_by_evidence(&blocks, &self.legends, self.options.bottom_first),
        }
    }

    /// Takes the blocks of the next board and makes them one.
    fn next_block(&mut self) -> Option<Block> {
        self.peek(0)?;
        let span = self.span();
        let (Span::Sure(count) | Span::Unclear(count)) = span;
        let mut parts = self.ahead.drain(..count);
        let mut block = parts.next()?;
        for part in parts {
            let unclear = (span != Span::Sure(count)).then(|| {
                ReadError::at(part.line, "cannot tell whether a new board starts here or the one above is broken off; give --rows if it is new")
            });
            let stray_disc =
                block.lone_disc.map(|(line, _)| ReadError::at(line, "the row is cut short"));
            block.damage = block.damage.or(part.damage).or(stray_disc).or(unclear);
            block.size.rows += part.size.rows;
            block.sound_rows += part.sound_rows;
            block.ruler = block.ruler.or(part.ruler);
            block.lone_disc = part.lone_disc;
            block.run.sheet.append(&part.run.sheet);
            block.run.lines.extend(part.run.lines);
        }
        Some(block)
    }

    /// Reads a sheet's symbols, letting the boards that follow settle a doubt.
    fn interpret(&mut self, sheet: &Sheet) -> Result<(Board, Legend), Doubt> {
        let mut result = self.legends.read(sheet);
        for index in 0..LOOKAHEAD {
            let (Err(Doubt::MaybeEmpty(_)), true) = (&result, self.usual.is_none()) else { break };
            let bottom_first = self.options.bottom_first;
            let Some(later) = self.peek(index) else { break };
            let mut later = Crop::of(&later.run).apply(later.run.sheet.clone());
            if bottom_first {
                later.flip();
            }
            if self.legends.learn(&later).is_ok() {
                result = self.legends.read(sheet);
            }
        }
        result
    }

    fn read(&mut self, mut block: Block) -> Reading {
        if let Some(damage) = block.damage.take() {
            return Err(damage);
        }
        let crop = Crop::of(&block.run);
        let size = crop.size(&block.run);
        self.check_size(&block, size)?;

        let mut sheet = crop.apply(std::mem::replace(&mut block.run.sheet, Sheet::new(1)));
        let lines = &mut block.run.lines[crop.first_row..];
        let line = lines[0];
        if self.options.bottom_first {
            sheet.flip();
            lines.reverse();
        }
        let (board, legend) = self.interpret(&sheet).map_err(|doubt| match doubt {
            Doubt::Stray(_, at) => ReadError::at_column(lines[at.row], at.col + 1, doubt.cause()),
            Doubt::MaybeEmpty(_) => ReadError::at(line, doubt.cause()),
        })?;

        self.check_cells(&block, &sheet, &legend)?;
        self.is_usual_repeated = self.usual.replace(size) == Some(size);
        let connect = block.header.and_then(|header| header.connect(size)).or(block.connect);
        Ok(Entry { connect, ..Entry::new(line, board, legend) })
    }
}

impl Iterator for Reader<'_> {
    type Item = Reading;

    fn next(&mut self) -> Option<Reading> {
        while let Some(block) = self.next_block() {
            if self.is_scrap(&block) {
                continue;
            }
            let line = block.line;
            let reading = self.read(block).map_err(|error| error.in_board_at(line));
            self.count += 1;
            return Some(reading);
        }
        self.blocks.pieces.finish().map(Err)
    }
}
