//! Gathering rows into runs, and passing on the other lines between them.

use std::collections::VecDeque;

use super::cells::Style;
use super::lexer::{Kind, Lexer, Token, WIDEST_SPACING};
use super::run::{Run, marks_empty};
use crate::format::lines::TextLine;
use crate::format::{Options, ReadError};
use crate::limits;
use crate::symbol::{Emptiness, Symbol};

pub struct Piece {
    /// How many gap lines stand above it.
    pub gap: usize,
    /// Whether one of those could have been a row.
    pub is_set_off: bool,
    pub body: Body,
}

pub enum Body {
    Run(Run),
    Text(TextLine),
    Ruler(usize),
    Connect(usize),
}

pub struct Pieces<'a> {
    lexer: Lexer<'a>,
    /// Whether single rows with gaps between them are boards of their own.
    has_single_rows: bool,
    token: Token,
    next: Token,
    has_next: bool,
    /// The run that may yet grow.
    open: Option<Piece>,
    ready: VecDeque<Piece>,
    gap: usize,
    is_set_off: bool,
    too_large: Option<ReadError>,
}

impl<'a> Pieces<'a> {
    pub fn new(mut lexer: Lexer<'a>, options: &Options) -> Self {
        let mut next = Token::default();
        Self {
            has_next: lexer.read(&mut next),
            lexer,
            has_single_rows: options.rows == Some(1),
            token: Token::default(),
            next,
            open: None,
            ready: VecDeque::new(),
            gap: 0,
            is_set_off: false,
            too_large: None,
        }
    }

    pub fn peek(&mut self) -> Option<&Piece> {
        while self.ready.is_empty() && self.has_next {
            std::mem::swap(&mut self.token, &mut self.next);
            self.has_next = self.lexer.read(&mut self.next);
            self.take_token();
            // A board that the input failed in the middle of must not pass for a smaller one.
            let is_parted =
                self.open_run().is_some_and(|run| self.gap + self.next.gap > run.spacing);
            if !self.has_next && (is_parted || !self.lexer.lines.has_failed()) {
                self.close();
            }
        }
        self.ready.front()
    }

    pub fn pop(&mut self) -> Option<Piece> {
        self.peek();
        self.ready.pop_front()
    }

    /// The error that ended the input early, if one did.
    pub fn finish(&mut self) -> Option<ReadError> {
        let failure = self.lexer.lines.finish();
        self.too_large.take().or(failure)
    }

    fn take_token(&mut self) {
        self.gap += self.token.gap;
        if let Some(prompt) = self.token.prompt.take() {
            let is_top_row = self.rests_on_next();
            let text =
                if is_top_row { prompt } else { format!("{prompt} {}", self.token.line.text) };
            self.start(Body::Text(TextLine { text, ..self.token.line }));
            if !is_top_row {
                return;
            }
        }
        match self.token.kind {
            Kind::Row(style) => match self.token.filler() {
                Some(filler) => self.take_filler(style, filler),
                None => self.take_row(style),
            },
            Kind::Ruler(columns) => self.start(Body::Ruler(columns)),
            Kind::Connect(length) => self.start(Body::Connect(length)),
            Kind::Text => self.start(Body::Text(self.token.line.clone())),
        }
    }

    /// Whether the current row could be the top of a board that goes on below, rather than a list of scores.
    fn rests_on_next(&self) -> bool {
        let is_empty = |cell: &Symbol| cell.emptiness() >= Emptiness::Possible;
        let mut pairs = self.token.inner_cells().iter().zip(self.next.inner_cells());
        let is_followed = self.next.shape() == self.token.shape() && self.next.prompt.is_none();
        // In a boxed board, a rule of dashes comes first.
        let is_above_rule =
            self.next.filler().is_some() && matches!(self.token.kind, Kind::Row(Style::Bars));
        is_above_rule
            || (is_followed
                && self.next.gap <= WIDEST_SPACING
                && pairs.all(|(above, below)| is_empty(above) || !marks_empty(*below)))
    }

    fn open_run(&self) -> Option<&Run> {
        match &self.open {
            Some(Piece { body: Body::Run(run), .. }) => Some(run),
            _ => None,
        }
    }

    /// The open run, if the current row has its shape and keeps its spacing.
    fn run_to_extend(&mut self) -> Option<&mut Run> {
        let Some(Piece { body: Body::Run(run), .. }) = &mut self.open else { return None };
        let starts_spacing = || {
            let is_followed = self.next.gap == 0 && self.next.shape() == self.token.shape();
            run.rows() == 1
                && self.gap <= WIDEST_SPACING
                && !self.has_single_rows
                && !(is_followed
                    && self
                        .next
                        .filler()
                        .is_none_or(|filler| self.token.inner_cells().contains(&filler)))
        };
        (self.token.shape() == Some(run.shape()) && (self.gap == run.spacing || starts_spacing()))
            .then_some(run)
    }

    fn take_row(&mut self, style: Style) {
        if self.open_run().is_some_and(|run| {
            run.is_only_rules() && run.filler.is_some_and(|filler| !may_follow(filler, &self.token))
        }) {
            self.close();
        }
        let (gap, cols) = (self.gap, self.token.cells.len());
        let (rows, start) =
            self.run_to_extend().map_or((1, None), |run| (run.rows() + 1, Some(run.lines[0])));
        let margins = if style == Style::Adjacent { 0 } else { 2 };
        if rows > limits::SIDE || cols > limits::SIDE + margins || rows * cols > limits::HELD_CELLS
        {
            self.open.take_if(|_| start.is_some());
            self.close();
            (self.too_large, self.has_next) =
                (Some(ReadError::too_large(start.unwrap_or(self.token.line.number))), false);
        } else if let (Some(_), Some(Piece { body: Body::Run(run), .. })) = (start, &mut self.open)
        {
            run.spacing = gap;
            run.push(&self.token);
            (self.gap, self.is_set_off) = (0, false);
        } else {
            self.start(Body::Run(Run::new(style, &self.token)));
        }
    }

    /// Decides from the lines around it whether a line such as `-------` is a row, a damaged row or a rule.
    fn take_filler(&mut self, style: Style, filler: Symbol) {
        let (shape, next) = (self.token.shape(), &self.next);
        let is_above_its_like =
            next.shape() == shape && next.gap <= WIDEST_SPACING && may_follow(filler, next);
        let is_drawn_cells = match style {
            Style::Bars | Style::Boxed | Style::Framed => {
                filler == Symbol::Blank || self.token.line.text.trim().contains(' ')
            }
            _ => self.token.line.text.contains('['),
        };
        // Only a spreadsheet parts its boards with a row of their own empty cells.
        let is_between_rows =
            is_above_its_like && self.gap + next.gap == 0 && !matches!(style, Style::Delimited(_));
        let is_row = match self.run_to_extend() {
            Some(run) => run.takes_filler(filler, is_between_rows),
            None => is_drawn_cells || is_above_its_like,
        };
        if is_row {
            return self.take_row(style);
        }

        let is_misfit_in = |(other_style, cols): (Style, usize)| {
            Some((other_style, cols)) != shape
                && (other_style == style || self.token.cells.len() < 4)
                && cols + 1 >= self.token.cells.len()
        };
        let above = self.open_run().filter(|run| run.sheet.symbols().contains(&filler));
        let is_damaged = above
            .is_some_and(|run| self.gap <= run.spacing && is_misfit_in(run.shape()))
            || (self.next.gap <= 1
                && (self.next.inner_cells().contains(&filler)
                    || matches!(style, Style::Delimited(_)) && self.next.cells.contains(&filler))
                && self.next.shape().is_some_and(is_misfit_in));
        let is_plain = !self
            .token
            .line
            .text
            .contains(|c: char| c.is_alphanumeric() || matches!(c, '\'' | ':'));
        if is_damaged || !is_plain {
            return self.start(Body::Text(self.token.line.clone()));
        }
        self.is_set_off |= above.is_some_and(|run| Some(run.shape()) == shape);
        self.gap += 1;
    }

    fn start(&mut self, body: Body) {
        self.close();
        let piece = Piece {
            gap: std::mem::take(&mut self.gap),
            is_set_off: std::mem::take(&mut self.is_set_off),
            body,
        };
        match piece.body {
            Body::Run(_) => self.open = Some(piece),
            _ => self.ready.push_back(piece),
        }
    }

    fn close(&mut self) {
        match self.open.take() {
            Some(Piece { gap, body: Body::Run(run), .. }) if run.is_only_rules() => {
                self.gap += gap + run.rows()
            }
            piece => self.ready.extend(piece),
        }
    }
}

/// Whether `row` could follow a row of `filler` in one board: it has no other way of marking an empty cell.
fn may_follow(filler: Symbol, row: &Token) -> bool {
    let is_padding = |cell: Symbol| cell == Symbol::Blank && row.kind == Kind::Row(Style::Framed);
    row.inner_cells().contains(&filler)
        || !row.inner_cells().iter().any(|cell| marks_empty(*cell) && !is_padding(*cell))
}
