//! Decides whether a gap, such as a blank line, parts two boards or sits inside one.
//!
//! A stray blank line in a 6x7 board leaves blocks of rows of, say, 2x7 and 4x7. They are joined if they make sense
//! together and not apart. If both readings make sense, the board is an error that says so.

use super::block::{Block, Divider};
use super::likeness::{FULL_HEIGHT, is_standard, is_unusually_tall, may_be_fragment};
use crate::board::Size;
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::encoding::symbols::{self, Evidence};
use crate::format::options::Options;
use crate::record::{Fault, Symbol};

/// How many blocks make up the next board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// This many blocks are surely one board.
    Sure(usize),
    /// This many blocks may be one board or several, which is reported as an error.
    Unclear(usize),
}

/// Whether `next` could be more of the board that `above` is part of.
pub fn may_continue(above: &Block, next: &Block) -> bool {
    next.divider != Divider::Edge && next.run.shape() == above.run.shape()
}

/// How many of `blocks` make a board of exactly `rows`.
pub fn span_with_height(blocks: &[&Block], rows: usize) -> Option<Span> {
    let count = (1..=blocks.len()).find(|count| stacked_size(&blocks[..*count]).rows == rows)?;
    Some(sure_unless_interrupted(&blocks[..count]))
}

/// Weighs two readings of `blocks`, which start with a board and hold all that may continue it: as one
/// board, and as several. Each is judged by its size, its gravity and its disc counts.
pub fn span_by_evidence(blocks: &[&Block], options: &Options, empty: Option<Symbol>) -> Span {
    let [first, next, ..] = *blocks else { return Span::Sure(1) };
    // A whole board, or the parts of one, show how tall this file's boards are.
    let whole = blocks[1..].iter().find(|block| !may_be_fragment(block.size));
    if (first.damage.is_some() && !may_be_fragment(next.size))
        || (!may_be_fragment(first.size)
            && span_with_height(&blocks[1..], first.size.rows).is_some())
    {
        return Span::Sure(1);
    }
    if let Some(span) = whole.and_then(|whole| span_with_height(blocks, whole.size.rows)) {
        return span;
    }

    let floating_and_imbalance = |parts: &[&Block]| floating_and_imbalance(parts, options, empty);
    let obeys_gravity = |parts: &&[&Block]| matches!(floating_and_imbalance(parts), Some((0, _)));
    let mut candidates = (2..=blocks.len())
        .rev()
        .map(|count| &blocks[..count])
        .filter(|parts| is_in_proportion(parts));
    let Some(parts) = candidates.clone().find(obeys_gravity).or(candidates.next()) else {
        return Span::Sure(1);
    };
    let are_boards = |parts: &[&Block]| {
        are_alike(parts) && parts.iter().all(|part| floating_and_imbalance(&[part]) == Some((0, 0)))
    };
    let (is_series, makes_standard) =
        (blocks.len() > 2 && are_alike(blocks), is_standard(stacked_size(parts)));

    if !obeys_gravity(&parts) {
        let pair = &parts[..2];
        let is_apart = is_series
            || are_tall(pair)
            || are_boards(pair)
            || pair.iter().any(|block| is_standard(block.size))
            || !(may_be_fragment(first.size) || makes_standard);
        return if is_apart { Span::Sure(1) } else { Span::Unclear(parts.len()) };
    }
    // Tall parts stay apart unless all the evidence joins them. Short parts are joined unless it separates them.
    let (as_one, apart) = match are_tall(parts) {
        true if is_interrupted(parts) || is_series => (false, true),
        true => {
            // A row that was cut down to one disc leaves the counts off.
            let may_lack_a_row = first.lone_disc.is_some() && next.lone_disc.is_none();
            let is_better_as_one = !are_boards(parts)
                && (may_lack_a_row || floating_and_imbalance(parts) == Some((0, 0)));
            (is_better_as_one || makes_standard, !(is_better_as_one && makes_standard))
        }
        false if !are_boards(parts) => (true, false),
        false if is_series && (is_interrupted(parts) || !makes_standard) => (false, true),
        false => (true, !makes_standard),
    };
    match (as_one, apart) {
        (true, false) => sure_unless_interrupted(parts),
        (true, true) => Span::Unclear(parts.len()),
        (false, _) => Span::Sure(1),
    }
}

/// Makes `lower` the bottom of `block`.
pub fn stack(block: &mut Block, lower: Block, span: Span) {
    let unclear = matches!(span, Span::Unclear(_)).then(|| Fault::UnclearGap.at(lower.line));
    let stray_disc = block.lone_disc.map(|line| Fault::RowCut.at(line));
    block.damage = block.damage.take().or(lower.damage).or(stray_disc).or(unclear);
    block.size.rows += lower.size.rows;
    block.sound_rows += lower.sound_rows;
    block.ruler = block.ruler.or(lower.ruler);
    block.lone_disc = lower.lone_disc;
    block.run.grid.append(&lower.run.grid);
    block.run.starts.extend(lower.run.starts);
    block.run.end = lower.run.end;
}

/// Boards are seldom much taller than wide, though a stray row or two may belong to one that is.
fn is_in_proportion(parts: &[&Block]) -> bool {
    !is_unusually_tall(stacked_size(parts))
        || (parts.len() == 2 && !are_alike(parts) && !are_tall(parts))
}

/// Whether all `parts` have the same height.
fn are_alike(parts: &[&Block]) -> bool {
    parts.iter().all(|part| part.size.rows == parts[0].size.rows)
}

/// Whether each of `parts` is tall enough to be a board of its own.
fn are_tall(parts: &[&Block]) -> bool {
    parts.iter().all(|part| part.size.rows >= FULL_HEIGHT.min(parts[0].size.cols))
}

/// Whether a line of text stands between any two of `parts`.
fn is_interrupted(parts: &[&Block]) -> bool {
    parts[1..].iter().any(|part| part.divider == Divider::Text)
}

fn stacked_size(parts: &[&Block]) -> Size {
    Size { rows: parts.iter().map(|part| part.size.rows).sum(), cols: parts[0].size.cols }
}

/// Joins `parts`, unless there is text between them, which may be what is left of a row.
fn sure_unless_interrupted(parts: &[&Block]) -> Span {
    if is_interrupted(parts) { Span::Unclear(parts.len()) } else { Span::Sure(parts.len()) }
}

/// The floating discs of `parts` when stacked, and how far their counts are from even.
/// `None` if their symbols make no board.
fn floating_and_imbalance(
    parts: &[&Block],
    options: &Options,
    empty: Option<Symbol>,
) -> Option<(usize, usize)> {
    let cols = &parts[0].crop.cols;
    let mut grid = SymbolGrid::new(cols.len());
    parts.iter().for_each(|part| grid.append(&part.run.grid.cropped(0, cols)));
    if options.bottom_first {
        grid.flip();
    }
    let empty = symbols::infer(&grid, options.symbols, options, empty).ok()?.empty;
    let damaged = parts.iter().filter(|part| part.damage.is_some()).count();
    let floating = empty.map_or(0, |empty| grid.floating(empty));
    Some((floating, Evidence::of(&grid).imbalance(empty) + damaged))
}
