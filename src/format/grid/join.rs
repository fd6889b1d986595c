//! Deciding whether a gap parts two boards or sits inside one.

use super::block::{Block, Divider};
use super::margins::Crop;
use super::{is_squat, is_standard};
use crate::board::Size;
use crate::format::legend::{Evidence, Legends};
use crate::format::sheet::Sheet;

/// Fewer rows than this cannot hold a vertical line, and are seldom a whole board.
pub const FULL_HEIGHT: usize = 4;

/// How many blocks make up the next board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Sure(usize),
    /// They may be one board or several.
    Unclear(usize),
}

/// Whether `next` could be more of the board that `first` starts.
pub fn may_continue(first: &Block, next: &Block) -> bool {
    next.divider != Divider::Edge && next.run.shape() == first.run.shape()
}

/// How many of `blocks` make a board of exactly `rows`.
pub fn span_with_height(blocks: &[&Block], rows: usize) -> Option<Span> {
    let count = (1..=blocks.len()).find(|count| height(&blocks[..*count]) == rows)?;
    Some(sure_unless_interrupted(&blocks[..count]))
}

/// Weighs shape, gravity and disc counts. `blocks` starts the board and holds all that may continue it.
pub fn span_by_evidence(blocks: &[&Block], legends: &Legends, bottom_first: bool) -> Span {
    let first = blocks[0].size;
    if blocks.get(1).is_none_or(|next| blocks[0].damage.is_some() && !is_squat(next.size)) {
        return Span::Sure(1);
    }
    // A whole board further on, or the parts of one, show how tall this file's boards are.
    let later_whole =
        blocks[1..].iter().find(|block| !is_squat(block.size)).map(|block| block.size.rows);
    if !is_squat(first) && (2..=blocks.len()).any(|end| height(&blocks[1..end]) == first.rows) {
        return Span::Sure(1);
    }
    if let Some(span) = later_whole.and_then(|rows| span_with_height(blocks, rows)) {
        return span;
    }

    let judge = |parts: &[&Block]| Soundness::of(parts, legends, bottom_first);
    let size_of = |parts: &[&Block]| Size { rows: height(parts), cols: first.cols };
    let are_alike = |parts: &[&Block]| parts.iter().all(|part| part.size.rows == first.rows);
    let is_in_proportion = |parts: &[&Block]| {
        height(parts) <= first.cols + 2
            || (parts.len() == 2
                && !are_alike(parts)
                && parts.iter().any(|part| part.size.rows < FULL_HEIGHT.min(first.cols)))
    };
    let candidates = || {
        (2..=blocks.len())
            .rev()
            .map(|count| &blocks[..count])
            .filter(|parts| is_in_proportion(parts))
    };
    let are_all_tall =
        |parts: &[&Block]| parts.iter().all(|part| part.size.rows >= FULL_HEIGHT.min(first.cols));
    let is_series = blocks.len() > 2 && are_alike(blocks);

    let Some(parts) = candidates().find(|parts| judge(parts).is_supported) else {
        let Some(parts) = candidates().next() else { return Span::Sure(1) };
        let stand_alone = is_series
            || are_all_tall(&blocks[..2])
            || is_standard(blocks[1].size)
            || (are_alike(&blocks[..2])
                && blocks[..2].iter().all(|block| judge(&[block]).is_sound()));
        let is_whole_then_scrap =
            is_standard(first) || (!is_squat(first) && !is_standard(size_of(parts)));
        return if stand_alone || is_whole_then_scrap {
            Span::Sure(1)
        } else {
            Span::Unclear(parts.len())
        };
    };
    let is_interrupted = parts[1..].iter().any(|part| part.divider == Divider::Text);
    let could_be_boards = are_alike(parts) && parts.iter().all(|part| judge(&[part]).is_sound());
    if are_all_tall(parts) {
        let is_one = !could_be_boards && judge(parts).is_sound() && is_standard(size_of(parts));
        return match () {
            () if is_interrupted || is_series => Span::Sure(1),
            () if is_one => Span::Sure(parts.len()),
            () if is_standard(size_of(parts)) || (judge(parts).is_sound() && !could_be_boards) => {
                Span::Unclear(parts.len())
            }
            () => Span::Sure(1),
        };
    }
    match (could_be_boards, is_standard(size_of(parts))) {
        (true, is_standard) if is_series && (is_interrupted || !is_standard) => Span::Sure(1),
        (true, false) => Span::Unclear(parts.len()),
        _ => sure_unless_interrupted(parts),
    }
}

fn height(blocks: &[&Block]) -> usize {
    blocks.iter().map(|block| block.size.rows).sum()
}

/// Text inside a board may be what is left of a row.
fn sure_unless_interrupted(parts: &[&Block]) -> Span {
    let is_interrupted = parts[1..].iter().any(|part| part.divider == Divider::Text);
    if is_interrupted { Span::Unclear(parts.len()) } else { Span::Sure(parts.len()) }
}

/// How much some blocks, stacked, look like a played board.
struct Soundness {
    is_supported: bool,
    is_balanced: bool,
}

impl Soundness {
    fn of(parts: &[&Block], legends: &Legends, bottom_first: bool) -> Self {
        let cols = Crop::of(&parts[0].run).cols;
        let mut sheet = Sheet::new(cols.len());
        parts.iter().for_each(|part| sheet.append(&part.run.sheet.cropped(0, &cols)));
        if bottom_first {
            sheet.flip();
        }
        let Ok(legend) = legends.infer(&sheet) else {
            return Self { is_supported: false, is_balanced: false };
        };
        Self {
            is_supported: legend.empty.is_none_or(|empty| sheet.floating(empty) == 0),
            is_balanced: parts.iter().all(|part| part.damage.is_none())
                && Evidence::of(&sheet).imbalance(legend.empty) == 0,
        }
    }

    fn is_sound(&self) -> bool {
        self.is_supported && self.is_balanced
    }
}
