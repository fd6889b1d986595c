//! Holding a block against its header, its ruler and the file's other boards.

use super::block::Block;
use super::join::FULL_HEIGHT;
use super::prose::{Credit, credit};
use super::{Reader, SMALLEST_SURE_SIDE, is_squat, is_standard};
use crate::board::Size;
use crate::format::legend::Evidence;
use crate::format::sheet::Sheet;
use crate::format::{Legend, ReadError};
use crate::limits;
use crate::symbol::Symbol;

/// A file with more lines of text than this for each board is prose.
const TITLE_LINES: u64 = 3;

/// The most boards that are held back to check a header that may be their count.
const MOST_COUNTED: usize = 1024;

impl Reader<'_> {
    /// Whether a block is more likely words, numbers or code than a board.
    pub(super) fn is_scrap(&mut self, block: &Block) -> bool {
        let Size { rows, cols } = block.size;
        if (self.stated_height(block) == Some(rows) && block.damage.is_none())
            || self.usual == Some(block.size)
        {
            return false;
        }
        let named = self.options.symbols;
        let own = credit(block, named);
        if own == Credit::Full {
            return false;
        }
        let next =
            self.peek(0).filter(|next| credit(next, named) == Credit::Full).map(|next| next.size);
        let mut neighbours = self
            .usual
            .into_iter()
            .chain(next)
            .filter(|other| other.rows.min(other.cols) >= SMALLEST_SURE_SIDE);
        match self.blocks.text_lines {
            0 if neighbours.next().is_some() => rows * cols == 1,
            // A line of digits on its own is a number.
            0 => {
                rows == 1
                    && block
                        .run
                        .sheet
                        .symbols()
                        .iter()
                        .any(|symbol| matches!(symbol, Symbol::Number(_)))
            }
            lines if own == Credit::Fair && lines <= TITLE_LINES * (self.count + 2) => false,
            _ => cols <= SMALLEST_SURE_SIDE || !neighbours.any(|other| other.cols == cols),
        }
    }

    pub(super) fn check_size(&mut self, block: &Block, size: Size) -> Result<(), ReadError> {
        if size.rows.max(size.cols) > limits::SIDE {
            return Err(ReadError::too_large(block.line));
        }
        if self.options.rows == Some(size.rows) && self.options.cols == Some(size.cols) {
            return Ok(());
        }
        if let Some(header) = &block.header {
            let number = self.count + 1;
            header.check(size, number, |count| {
                number == 1
                    && (2..MOST_COUNTED).contains(&count)
                    && self.peek(count - 1).is_none()
                    && self.ahead.len() == count - 1
            })?;
        }
        if let Some(columns) = block.ruler.filter(|columns| *columns > size.cols) {
            return Err(ReadError::at(
                block.line,
                format_args!(
                    "the rows have {} cells, but the ruler counts {columns} columns; give --rows and --cols if they are whole",
                    size.cols
                ),
            ));
        }
        match self.taller_neighbour(size).filter(|_| self.stated_height(block).is_none()) {
            Some(rows) => {
                let cause = format!(
                    "the board has only {} of the {rows} rows that those around it have; give --rows if it is whole",
                    size.rows
                );
                Err(ReadError::at(block.line, cause))
            }
            None => Ok(()),
        }
    }

    /// The height of the boards around one of `size`, if they show that it has lost rows.
    fn taller_neighbour(&mut self, size: Size) -> Option<usize> {
        if is_standard(size) || self.usual == Some(size) {
            return None;
        }
        let next = self.peek(0).map(|next| next.size);
        let is_taller =
            |other: &Size| other.cols == size.cols && other.rows > size.rows && !is_squat(*other);
        let is_odd_one_out = next != Some(size) && (self.is_usual_repeated || next == self.usual);
        match size.rows < FULL_HEIGHT && is_squat(size) {
            true => self.usual.into_iter().chain(next).find(is_taller),
            false => self.usual.filter(|usual| is_taller(usual) && is_odd_one_out),
        }
        .map(|other| other.rows)
    }

    /// Looks for signs that a board which reads well is still not what the file means.
    pub(super) fn check_cells(
        &mut self,
        block: &Block,
        sheet: &Sheet,
        legend: &Legend,
    ) -> Result<(), ReadError> {
        let (size, line) = (sheet.size(), block.line);
        let is_expected = self.stated_height(block) == Some(size.rows) || self.usual == Some(size);
        let floats = || legend.empty.is_some_and(|empty| sheet.floating(empty) > 0);
        let imbalance = || Evidence::of(sheet).imbalance(legend.empty);
        if let Some((lone_line, _)) = block.lone_disc.filter(|_| !is_expected) {
            let lacks_a_row = self.usual == Some(Size { rows: size.rows + 1, ..size });
            let is_confirmed =
                self.peek(0).is_some_and(|next| next.size == size && next.lone_disc.is_some());
            if !is_confirmed && (lacks_a_row || !is_standard(size) || imbalance() > 0) {
                return Err(ReadError::at(
                    lone_line,
                    "a single disc is either a row cut short or the player to move; give --rows if it is the player",
                ));
            }
        }
        if block.run.spacing > 0 && !is_expected && size.rows > size.cols + 2 && floats() {
            return Err(ReadError::at(
                line,
                "cannot tell where these evenly spaced rows part into boards; give --rows if they are one",
            ));
        }
        let has_both_cases = matches!(legend.discs[0], Some(Symbol::Char(letter)) if block.run.marks.has_both_cases(letter));
        if (block.run.had_escapes || has_both_cases) && legend.discs[1].is_none() && imbalance() > 0
        {
            return Err(ReadError::at(
                line,
                "the discs differ only in terminal colour or letter case; each player needs a symbol of its own",
            ));
        }
        Ok(())
    }
}
