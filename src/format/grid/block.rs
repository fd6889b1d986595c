//! Finding the runs that are boards, and what stands around each: headers, rulers and damaged rows.

use std::mem::discriminant;

use super::prose::is_usual_disc;

use super::header::Header;
use super::lexer::BREAK;
use super::likeness::{Likeness, wrong_width};
use super::margins::Crop;
use super::pieces::{Body, Piece, Pieces};
use super::run::{Run, SHORT_RUN};
use super::{MOST_HELD_CELLS, SMALLEST_SURE_SIDE};
use crate::board::Size;
use crate::format::ReadError;
use crate::format::lines::TextLine;
use crate::symbol::{Emptiness, Symbol};

/// How many odd lines in and above a board are kept to be checked against it.
const LINES_KEPT: usize = 16;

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
    named_symbols: Option<[Symbol; 3]>,
    /// The lines since the last block, nearest last.
    above: Vec<Loose>,
    ruler_above: Option<usize>,
    connect: Option<usize>,
    /// How many lines so far have been neither rows nor gaps.
    pub text_lines: u64,
}

impl<'a> Blocks<'a> {
    pub fn new(pieces: Pieces<'a>, named_symbols: Option<[Symbol; 3]>) -> Self {
        Self {
            pieces,
            named_symbols,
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
            |symbol: &Symbol| self.named_symbols.is_some_and(|named| named.contains(symbol));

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
        let mut parts = Parts { runs: vec![run], lines: Vec::new(), lone_disc: None };
        let header = self.take_header(&parts.runs[0]);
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
        let (run, line, extra_rows, damage) = parts.settle();
        let size = Crop::of(&run).size(&run);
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

/// The runs and odd lines of one block. A sound block has one run and nothing else.
struct Parts {
    runs: Vec<Run>,
    lines: Vec<TextLine>,
    lone_disc: Option<(u64, Symbol)>,
}

impl Parts {
    /// Beyond what it takes to name the first fault, a damaged block's parts are dropped.
    fn absorb_run(&mut self, run: Run) {
        let cells: usize = self.runs.iter().chain([&run]).map(|run| run.sheet.size().cells()).sum();
        if self.runs.len() < 2 || (self.runs.len() < LINES_KEPT && cells < MOST_HELD_CELLS) {
            self.runs.push(run);
        }
    }

    /// The first of the longest runs, whose shape the others should have had.
    fn main(&self) -> &Run {
        &self.runs[self.main_index()]
    }

    fn rows_like(&self, run: &Run) -> usize {
        self.runs.iter().filter(|other| other.shape() == run.shape()).map(Run::rows).sum()
    }

    fn main_index(&self) -> usize {
        (0..self.runs.len())
            .rev()
            .max_by_key(|index| (self.rows_like(&self.runs[*index]), self.runs[*index].rows()))
            .unwrap_or(0)
    }

    /// How many gap lines may stand between the block and one more of its rows.
    fn reach(&self) -> usize {
        let main = self.main();
        if main.rows() == 1 && main.shape().1 >= SMALLEST_SURE_SIDE { 1 } else { main.spacing }
    }

    /// Takes `line` as a damaged row or a lone disc, if it looks like one.
    fn absorb_line(&mut self, line: &TextLine) -> bool {
        let likeness = Likeness::of(self.main());
        let word = line.text.trim_matches(' ');
        let lone = Symbol::parse(word).filter(|_| word == "-1" || word.chars().count() == 1);
        let is_kin = |disc: &Symbol| {
            self.main()
                .sheet
                .symbols()
                .iter()
                .any(|known| discriminant(known) == discriminant(disc))
        };
        let is_disc = |disc: &Symbol| {
            likeness.has(*disc)
                || (likeness.unseen_discs() > 0 && disc.could_be_cell() && is_kin(disc))
        };
        if let Some(disc) = lone.filter(|disc| {
            self.lone_disc.is_none()
                && !likeness.has_labels
                && disc.emptiness() < Emptiness::Usual
                && is_disc(disc)
        }) {
            self.lone_disc = Some((line.number, disc));
            return true;
        }
        // A number alone under a young board is more likely a move typed at a prompt than a new disc.
        let is_echo = lone.is_some_and(|lone| matches!(lone, Symbol::Number(_)) && !is_kin(&lone));
        let is_damaged = !is_echo && likeness.resembles(&line.text);
        self.lines.extend((is_damaged && self.lines.len() < LINES_KEPT).then(|| line.clone()));
        is_damaged
    }

    /// Whether `run`, which stands `gap` lines below, is more of this block.
    fn continues_in(&self, run: &Run, gap: usize) -> bool {
        let main = self.main();
        if gap != run.spacing && run.rows() > 1 {
            return false;
        }
        if run.shape() == main.shape() {
            return !self.lines.is_empty() || self.runs.len() > 1;
        }
        Likeness::of(main).resembles(&run.texts[0].text)
            || Likeness::of(run).resembles(&main.texts[0].text)
    }

    /// The main run, the block's first line, how many rows lie outside that run, and the first fault.
    fn settle(mut self) -> (Run, u64, usize, Option<ReadError>) {
        let main = self.runs.remove(self.main_index());
        let starts = self
            .runs
            .iter()
            .map(|run| run.lines[0])
            .chain(self.lines.iter().map(|line| line.number));
        let line = starts.fold(main.lines[0], u64::min);
        let extra_rows = self.lines.len() + self.runs.iter().map(Run::rows).sum::<usize>();

        let odd_run = self.runs.iter().find(|run| run.shape() != main.shape());
        let odd_line = self.lines.iter().min_by_key(|line| line.number);
        let damage = match (odd_run, odd_line) {
            (Some(run), line)
                if run.style == main.style
                    && line.is_none_or(|line| run.lines[0] < line.number) =>
            {
                Some(wrong_width(run.lines[0], run.shape().1, main.shape().1))
            }
            (_, Some(line)) => Some(Likeness::of(&main).describe(line)),
            (Some(run), None) => Some(Likeness::of(&main).describe(&run.texts[0])),
            (None, None) => None,
        };
        (main, line, extra_rows, damage.map(|error| error.in_board_at(line)))
    }
}
