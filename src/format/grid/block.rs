//! Finding the runs that are boards, and what stands around each: headers, rulers and damaged rows.

use super::prose::is_usual_disc;

use super::SMALLEST_SURE_SIDE;
use super::header::Header;
use super::lexer::BREAK;
use super::likeness::Likeness;
use super::margins::Crop;
use super::parts::{LINES_KEPT, Parts};
use super::pieces::{Body, Piece, Pieces};
use super::run::{Run, SHORT_RUN};
use crate::board::Size;
use crate::format::lines::{TextLine, has_word};
use crate::format::{Options, ReadError};
use crate::symbol::{Emptiness, Symbol};

/// What stands between a block and the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Divider {
    Gap,
    Text,
    /// A ruler, a header or the end of a list, which only comes between boards.
    Edge,
}

/// A board, or a part of one that gaps cut off.
pub struct Block {
    pub run: Run,
    /// Counting damaged rows.
    pub size: Size,
    /// How many of them have the run's shape.
    pub sound_rows: usize,
    /// Where it starts.
    pub line: u64,
    pub divider: Divider,
    pub damage: Option<ReadError>,
    pub header: Option<Header>,
    /// The most columns that a ruler beside it counts.
    pub ruler: Option<usize>,
    /// A single disc on a line beside it: the player to move, or all that is left of a row.
    pub lone_disc: Option<(u64, Symbol)>,
    pub connect: Option<usize>,
}

/// A line that is not part of a board, as far as is known yet.
struct Loose {
    /// How many gap lines stand above it.
    gap: usize,
    line: TextLine,
}

pub struct Blocks<'a> {
    pub pieces: Pieces<'a>,
    options: &'a Options,
    /// The lines since the last block, nearest last.
    above: Vec<Loose>,
    ruler_above: Option<usize>,
    connect: Option<usize>,
    has_seen_board: bool,
    /// How many lines so far have been neither rows nor gaps.
    pub text_lines: u64,
}

impl<'a> Blocks<'a> {
    pub fn new(pieces: Pieces<'a>, options: &'a Options) -> Self {
        Self {
            pieces,
            options,
            has_seen_board: false,
            above: Vec::new(),
            ruler_above: None,
            connect: None,
            text_lines: 0,
        }
    }

    pub fn next(&mut self) -> Option<Block> {
        let mut divider = Divider::Gap;
        loop {
            let Piece { gap, is_set_off, body } = self.pieces.pop()?;
            divider = divider.max(match gap {
                BREAK.. => Divider::Edge,
                _ if is_set_off => Divider::Text,
                _ => Divider::Gap,
            });
            match body {
                Body::Run(run) if self.is_anchor(&run) => {
                    return Some(self.build(run, gap, divider));
                }
                Body::Run(Run { texts, spacing, .. }) => {
                    texts
                        .into_iter()
                        .zip([gap, spacing])
                        .for_each(|(line, gap)| self.keep(gap, line));
                }
                Body::Text(line) => self.keep(gap, line),
                Body::Ruler(columns) => {
                    (self.ruler_above, divider) = (Some(columns), self.forget_above())
                }
                Body::Connect(length) => {
                    (self.connect, divider) = (Some(length), self.forget_above())
                }
            }
        }
    }

    fn keep(&mut self, gap: usize, line: TextLine) {
        let is_asking = |above: &Loose| {
            let text = above.line.text.trim_end();
            has_word(text, 3) && (self.has_seen_board || text.ends_with([':', '?', '>']))
        };
        let is_number = line.text.trim().len() <= 2 && line.text.trim().parse::<i8>().is_ok();
        // A number on the line after a prompt is a move that was typed, not a size or a row.
        if gap == 0 && is_number && self.above.last().is_some_and(is_asking) {
            return;
        }
        if self.above.len() == LINES_KEPT {
            self.above.remove(0);
        }
        self.above.push(Loose { gap, line });
        self.text_lines += 1;
    }

    /// A ruler may stand between a header and its board, but no row reaches across one.
    fn forget_above(&mut self) -> Divider {
        self.above.retain(|loose| Header::numbers(&loose.line.text).is_some());
        Divider::Edge
    }

    /// Whether a block should be built around `run`, rather than `run` be held against the next one.
    fn is_anchor(&mut self, run: &Run) -> bool {
        let yields = |next: &Piece| matches!(&next.body, Body::Run(next_run) if next.gap == next_run.spacing && next_run.rows() > run.rows() && next_run.shape() != run.shape());
        let is_header = run.texts.iter().all(|line| Header::numbers(&line.text).is_some());
        let is_short = run.rows() <= SHORT_RUN;
        let next = self.pieces.peek();
        let is_held = is_short
            && next.is_some_and(|next| {
                yields(next) || (is_header && matches!(next.body, Body::Run(_) | Body::Ruler(_)))
            });
        !is_held && self.looks_like_board(run)
    }

    fn looks_like_board(&self, run: &Run) -> bool {
        let (symbols, size) = (run.sheet.symbols(), run.sheet.size());
        let is_named =
            |symbol: &Symbol| self.options.symbols.is_some_and(|named| named.contains(symbol));

        let has_empty =
            symbols.iter().any(|symbol| symbol.emptiness() >= Emptiness::Usual || is_named(symbol));
        if size.rows == 1 && size.cols < 4 {
            return symbols.iter().all(|symbol| {
                is_usual_disc(*symbol) || is_named(symbol) || symbol.emptiness() >= Emptiness::Usual
            });
        }
        if has_empty && size.rows > 1 && size.cols >= SMALLEST_SURE_SIDE {
            return true;
        }
        let mut counts: Vec<_> = run.sheet.counts().into_iter().map(|(_, count)| count).collect();
        counts.sort_unstable();
        let beyond_three: usize = counts.iter().rev().skip(3).sum();
        let is_sure_size = size.rows.min(size.cols) >= SMALLEST_SURE_SIDE;
        let labels = if run.style.has_margins() && size.cols >= 6 && size.rows <= SHORT_RUN {
            size.rows + 1
        } else {
            0
        };
        symbols.len() <= 2 + labels
            || (has_empty && symbols.len() <= 3)
            || (is_sure_size && 5 * beyond_three <= size.cells())
    }

    fn build(&mut self, run: Run, gap: usize, divider: Divider) -> Block {
        let mut parts = Parts::new(run);
        let header = self.take_header(parts.main());
        if header.is_none() {
            self.absorb_above(&mut parts, gap);
        }
        let has_text_above = !self.above.is_empty();
        self.above.clear();
        let ruler_above = self.ruler_above.take().filter(|_| !has_text_above);
        self.absorb_below(&mut parts);
        let ruler_below = match self.pieces.peek() {
            Some(Piece { gap: 0 | 1, body: Body::Ruler(columns), .. }) => Some(*columns),
            _ => None,
        };

        let (lone_disc, sound_rows) = (parts.lone_disc, parts.rows_like(parts.main()));
        let (mut run, line, extra_rows, damage) = parts.settle();
        run.stated_cols = self.options.cols.or(ruler_above).or(ruler_below);
        let size = Crop::of(&run).size(&run);
        self.has_seen_board |= size.rows >= SMALLEST_SURE_SIDE;
        let divider = match (&header, has_text_above) {
            (Some(_), _) => Divider::Edge,
            (None, true) => divider.max(Divider::Text),
            (None, false) => divider,
        };
        // A ruler below may belong to the next board instead, so it counts only where there is none above.
        let ruler = ruler_above.or(ruler_below.filter(|columns| *columns <= size.cols + 1));
        Block {
            run,
            size: Size { rows: size.rows + extra_rows, ..size },
            sound_rows,
            line,
            divider,
            damage,
            header,
            ruler,
            lone_disc,
            connect: self.connect,
        }
    }

    /// Takes the lines of numbers nearest above `run`, unless the nearest is a damaged row of digits.
    fn take_header(&mut self, run: &Run) -> Option<Header> {
        let count = self
            .above
            .iter()
            .rev()
            .take(3)
            .take_while(|loose| Header::numbers(&loose.line.text).is_some())
            .count();
        let header =
            Header::of(self.above[self.above.len() - count..].iter().map(|loose| &loose.line))?;
        let nearest = &self.above.last()?.line.text;
        if Likeness::of(run).resembles(nearest) && !header.fits(Crop::of(run).size(run)) {
            return None;
        }
        self.above.truncate(self.above.len() - count);
        Some(header)
    }

    fn absorb_above(&mut self, parts: &mut Parts, mut gap: usize) {
        while let Some(loose) = self.above.last() {
            if gap > parts.reach() || !parts.absorb_line(&loose.line) {
                break;
            }
            gap = loose.gap;
            self.above.pop();
        }
    }

    fn absorb_below(&mut self, parts: &mut Parts) {
        while let Some(next) = self.pieces.peek().filter(|next| next.gap <= parts.reach()) {
            let is_absorbed = match &next.body {
                Body::Text(line) => parts.absorb_line(line),
                Body::Run(run) if run.rows() == 1 && run.shape() != parts.main().shape() => {
                    parts.absorb_line(&run.texts[0])
                }
                Body::Run(run) => {
                    if !parts.continues_in(run, next.gap) {
                        break;
                    }
                    if let Some(Piece { body: Body::Run(run), .. }) = self.pieces.pop() {
                        parts.absorb_run(run);
                    }
                    continue;
                }
                Body::Ruler(_) | Body::Connect(_) => false,
            };
            if !is_absorbed {
                break;
            }
            self.pieces.pop();
        }
    }
}
