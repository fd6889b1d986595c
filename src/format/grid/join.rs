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

    let soundness = |parts: &[&Block]| Soundness::of(parts, legends, bottom_first);
    let candidates = || {
        (2..=blocks.len())
            .rev()
            .map(|count| &blocks[..count])
            .filter(|parts| is_in_proportion(parts))
    };
    let is_series = blocks.len() > 2 && are_alike(blocks);
    match (candidates().find(|parts| soundness(parts).is_supported), candidates().next()) {
        (Some(parts), _) => span_of_supported(parts, is_series, soundness),
        (None, Some(parts)) if !is_series && !stands_alone(parts, soundness) => {
            Span::Unclear(parts.len())
        }
        (None, _) => Span::Sure(1),
    }
}

/// For `parts` that stack with no floating disc. `is_series` says that more blocks of their height follow.
fn span_of_supported(
    parts: &[&Block],
    is_series: bool,
    soundness: impl Fn(&[&Block]) -> Soundness,
) -> Span {
    let (is_interrupted, makes_standard) =
        (is_interrupted(parts), is_standard(stacked_size(parts)));
    let could_be_boards =
        are_alike(parts) && parts.iter().all(|part| soundness(&[part]).is_sound());
    if are_tall(parts) {
        let is_better_as_one = !could_be_boards && soundness(parts).is_sound();
        return match (is_better_as_one, makes_standard) {
            _ if is_interrupted || is_series => Span::Sure(1),
            (true, true) => Span::Sure(parts.len()),
            (false, false) => Span::Sure(1),
            _ => Span::Unclear(parts.len()),
        };
    }
    match (could_be_boards, makes_standard) {
        (true, _) if is_series && (is_interrupted || !makes_standard) => Span::Sure(1),
        (true, false) => Span::Unclear(parts.len()),
        _ => sure_unless_interrupted(parts),
    }
}

/// Whether the first of `parts`, which would have floating discs if stacked, is plainly a board of its own.
fn stands_alone(parts: &[&Block], soundness: impl Fn(&[&Block]) -> Soundness) -> bool {
    let pair = &parts[..2];
    are_tall(pair)
        || pair.iter().any(|block| is_standard(block.size))
        || (are_alike(pair) && pair.iter().all(|block| soundness(&[block]).is_sound()))
        || (!is_squat(parts[0].size) && !is_standard(stacked_size(parts)))
}

/// Boards are seldom much taller than wide, though a stray row or two may belong to one that is.
fn is_in_proportion(parts: &[&Block]) -> bool {
    height(parts) <= parts[0].size.cols + 2
        || (parts.len() == 2 && !are_alike(parts) && !are_tall(parts))
}

fn are_alike(parts: &[&Block]) -> bool {
    parts.iter().all(|part| part.size.rows == parts[0].size.rows)
}

fn are_tall(parts: &[&Block]) -> bool {
    parts.iter().all(|part| part.size.rows >= FULL_HEIGHT.min(parts[0].size.cols))
}

fn is_interrupted(parts: &[&Block]) -> bool {
    parts[1..].iter().any(|part| part.divider == Divider::Text)
}

fn stacked_size(parts: &[&Block]) -> Size {
    Size { rows: height(parts), cols: parts[0].size.cols }
}

fn height(blocks: &[&Block]) -> usize {
    blocks.iter().map(|block| block.size.rows).sum()
}

/// Text inside a board may be what is left of a row.
fn sure_unless_interrupted(parts: &[&Block]) -> Span {
    if is_interrupted(parts) { Span::Unclear(parts.len()) } else { Span::Sure(parts.len()) }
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
