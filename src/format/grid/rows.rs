//! Adds to a run (rows of one shape that follow each other) the lines above and below it that belong to the same board.
//!
//! A row with a typing error, such as `..R?...`, has another shape than its neighbours, so the run ends at it.
//! If it were passed over, the rows on either side would be read as two smaller boards with no error.

use super::damage::{Alphabet, Wholeness, is_disguised_row};
use super::header::Header;
use super::lexer::Lexer;
use super::margins::Crop;
use super::rulers::ordinal;
use super::run::RowRun;
use super::shape::{FULL_HEIGHT, SMALLEST_SURE_SIDE, may_be_fragment};
use super::token::{Kind, Token};
use crate::board::Size;
use crate::record::Symbol;

/// The rows of one board, sound and damaged, as they are gathered. An undamaged board is just one run.
pub struct BoardRows {
    /// The longest run, which shows what a row should look like.
    pub main: RowRun,
    /// The line of the top row.
    pub line: u64,
    /// How many rows there are, damaged ones included.
    pub count: usize,
    /// How many of the rows have the shape of `main`.
    pub sound_count: usize,
    /// The topmost damaged row, which the error will name.
    pub first_damaged: Option<Token>,
    /// The line of a single disc beside the rows: the player to move, or all that is left of a row.
    pub lone_disc: Option<u64>,
    /// Whether the last row closed a list, so that no more can follow.
    is_closed: bool,
}

impl BoardRows {
    pub fn new(main: RowRun) -> Self {
        let (line, count, is_closed) = (main.starts[0].line, main.rows(), main.is_closed);
        Self {
            main,
            line,
            count,
            sound_count: count,
            first_damaged: None,
            lone_disc: None,
            is_closed,
        }
    }

    /// How many gap lines may stand between the block and one more of its rows.
    fn reach(&self) -> usize {
        let is_one_row = self.main.rows() == 1 && self.main.shape().1 >= SMALLEST_SURE_SIDE;
        if is_one_row { 1 } else { self.main.spacing }
    }

    /// Takes damaged rows from the end of `lines`, which are the lines above the run.
    pub fn absorb_above(&mut self, lines: &mut Vec<Token>) {
        let mut top = self.line;
        for index in (0..lines.len()).rev() {
            let number = lines[index].line.number();
            if top - number > self.reach() as u64 + 1
                || (lines[index].kind != Kind::Text && lines[index].closes_list())
            {
                break;
            } else if let Some(part) = self.part_of(&lines[index]) {
                self.absorb(part, lines.remove(index));
                top = number;
            } else if !lines[index].is_gap() {
                break;
            }
        }
    }

    /// Takes damaged rows, and the sound ones after them, from below the run.
    /// Gives `None` if the text is cut off before the board is known to have ended.
    pub fn absorb_below(&mut self, lexer: &mut Lexer<'_, '_>) -> Option<()> {
        let mut gap = 0;
        while gap <= self.reach() && !self.is_closed && !lexer.peek(gap).line.starts_screen {
            let token = lexer.peek(gap);
            let is_alike = token.shape() == Some(self.main.shape());
            let may_start_run =
                token.shape().is_some() && token.prompt.is_none() && (is_alike || !token.is_gap());
            let preview = |lexer: &mut Lexer<'_, '_>| {
                lexer.skip(gap);
                RowRun::preview(lexer).filter(|next| is_alike || next.rows() > 1)
            };
            let next = if may_start_run { lexer.look_ahead(preview) } else { None };
            let (token, below) = lexer.peek_pair(gap, gap + 1);
            if heads_next_board(token, below)
                && !is_alike
                && below.shape() != Some(self.main.shape())
            {
                break;
            }
            // Cells between two rows of a short run are a row too, unless they are the next board's header.
            let is_inside = token.kind == Kind::Row(self.main.style)
                && below.shape() == Some(self.main.shape())
                && token.prompt.is_none()
                && !token.is_gap()
                && self.main.rows() < FULL_HEIGHT
                && may_be_fragment(self.main.grid.size())
                && Header::numbers(&token.line.text).is_none();
            let is_inside = is_inside || self.is_labelled_between(token, below);
            if let Some(next) = next {
                if !self.continues_in(&next, gap) {
                    break;
                }
                lexer.skip(gap);
                self.absorb_run(RowRun::gather(lexer, usize::MAX)?);
            } else if let Some(part) =
                self.part_of(token).or(is_inside.then_some(AdjacentLine::DamagedRow))
            {
                self.is_closed = token.kind != Kind::Text && token.closes_list();
                lexer.skip(gap);
                self.absorb(part, lexer.take());
            } else if token.is_gap() {
                gap += 1;
                continue;
            } else {
                break;
            }
            gap = 0;
        }
        Some(())
    }

    /// Whether `token` starts with the label between those of the last row and of the row `below` it.
    fn is_labelled_between(&self, token: &Token, below: &Token) -> bool {
        let label = |symbol: Option<Symbol>| symbol.and_then(ordinal);
        let above = label(self.main.grid.row(self.main.rows() - 1).next());
        let own = label(token.line.text.split_whitespace().next().and_then(Symbol::parse));
        let steps = |from: Option<i64>, to: Option<i64>| Some((to? - from?).rem_euclid(10));
        let step = steps(above, own);
        below.shape() == Some(self.main.shape())
            && matches!(step, Some(1 | 9))
            && step == steps(own, label(below.cells.first().copied()))
    }

    /// What `token`, a line next to the board, is to it. `None` if it is no part of the board.
    fn part_of(&self, token: &Token) -> Option<AdjacentLine> {
        if token.line.text.trim_matches(' ').is_empty() {
            return None;
        }
        let alphabet = Alphabet::of(&self.main);
        match token.kind {
            Kind::Row(_) | Kind::Text | Kind::Gap
                if token.shape() != Some(self.main.shape()) && alphabet.is_one_slip_away(token) =>
            {
                return Some(AdjacentLine::DamagedRow);
            }
            Kind::Row(_) | Kind::Text if token.prompt.is_none() => {}
            Kind::Gap | Kind::Caption => {
                return is_disguised_row(&self.main, &token.line.text)
                    .then_some(AdjacentLine::DamagedRow);
            }
            _ => return None,
        }
        if self.lone_disc.is_none() && alphabet.lone_disc(&token.line.text).is_some() {
            return Some(AdjacentLine::LoneDisc);
        }
        let size = Crop::of(&self.main).size(&self.main);
        let is_size = Header::numbers(&token.line.text).is_some_and(|numbers| numbers.len() > 1)
            && Header::of([&token.line].into_iter()).is_some_and(|header| header.fits(size));
        let wholeness = if self.first_damaged.is_some() {
            Wholeness::Unknown
        } else if self.main.usual == Some(size) {
            Wholeness::AsTheOthers
        } else if size == Size::STANDARD {
            Wholeness::Standard
        } else {
            Wholeness::Unknown
        };
        (!is_size && alphabet.is_damaged_row(token, wholeness)).then_some(AdjacentLine::DamagedRow)
    }

    fn absorb(&mut self, part: AdjacentLine, token: Token) {
        match part {
            AdjacentLine::LoneDisc => self.lone_disc = Some(token.line.number()),
            AdjacentLine::DamagedRow => {
                self.count += 1;
                self.note_damaged(token);
            }
        }
    }

    fn note_damaged(&mut self, token: Token) {
        self.line = self.line.min(token.line.number());
        if self.first_damaged.as_ref().is_none_or(|first| token.line.number() < first.line.number())
        {
            self.first_damaged = Some(token);
        }
    }

    /// Whether `run`, which stands `gap` lines below, is more of this block.
    fn continues_in(&self, run: &RowRun, gap: usize) -> bool {
        if gap != run.spacing && run.rows() > 1 {
            false
        } else if run.shape() == self.main.shape() {
            self.first_damaged.is_some()
        } else {
            Alphabet::of(&self.main).is_damaged_row(&run.first_rows[0], Wholeness::Unknown)
                || Alphabet::of(run).is_damaged_row(&self.main.first_rows[0], Wholeness::Unknown)
        }
    }

    /// Adds `run` to the board. The longer of it and `main` becomes `main`, and if their shapes differ the other is
    /// damage.
    fn absorb_run(&mut self, mut run: RowRun) {
        self.count += run.rows();
        self.is_closed = run.is_closed;
        let is_alike = run.shape() == self.main.shape();
        if is_alike {
            self.sound_count += run.rows();
        }
        if run.rows() > if is_alike { self.main.rows() } else { self.sound_count } {
            self.sound_count = self.sound_count.max(run.rows());
            std::mem::swap(&mut self.main, &mut run);
        }
        if !is_alike {
            self.note_damaged(run.first_rows.swap_remove(0));
        }
        self.main.is_closed = self.is_closed;
    }
}

/// Whether `token` states a size, as `7 4` does, of which one side is the width of the row `below` it.
fn heads_next_board(token: &Token, below: &Token) -> bool {
    let sides = Header::numbers(&token.line.text).filter(|sides| sides.len() > 1);
    sides
        .zip(below.shape())
        .is_some_and(|(sides, (_, cols))| cols >= SMALLEST_SURE_SIDE && sides.contains(&cols))
}

/// The ways in which a line that is not a sound row can belong to a board.
#[derive(Clone, Copy)]
enum AdjacentLine {
    LoneDisc,
    DamagedRow,
}
