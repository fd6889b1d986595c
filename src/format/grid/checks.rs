//! Checks a board whose rows all parsed against its header, its ruler and the boards beside it.
//!
//! A 5x7 board among 6x7 ones has no damaged row to give it away, yet it has probably lost one.

use super::block::Block;
use super::careful::CarefulReader;
use super::row::Style;
use super::shape::{FULL_HEIGHT, is_standard, is_unusually_tall, may_be_fragment};
use crate::board::Size;
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::encoding::symbols::Evidence;
use crate::record::{Fault, Legend, ReadError, Symbol, limits};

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
        if rows.max(cols) > limits::SIDE {
            return Err(Fault::LargeBoard.at(block.line));
        }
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
        if may_be_table
            && self.lexer.options.format.is_none()
            && self.stated_height(block).is_none()
            && floats()
            && has_even_rows(grid, legend)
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
