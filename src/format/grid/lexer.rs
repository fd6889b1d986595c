//! Classifies each line of a file of grids by that line alone, and lets the reader peek at the lines ahead.
//!
//! For example `..XO...` is a row, `0 1 2 3` a ruler, `# note` a gap and `Game 3` text. Whether a row belongs to a
//! board is decided later, from its neighbours.

use std::collections::VecDeque;

use super::hints::{FileHints, is_blanks_and_discs, is_caption, lone_number};
use super::row::{self, Style};
use super::rulers::{counts_up, is_rule, ruler};
use super::shape::SMALLEST_SURE_SIDE;
use super::token::{Kind, Token};
use super::words::{SHORT_WORD, WORD};
use crate::format::gate::coverage::discs_of_board_in;
use crate::format::options::Options;
use crate::format::text::comments::{comment, connect_note, has_word};
use crate::format::text::lines::TextLine;
use crate::format::text::window::{Text, TextPosition};
use crate::record::{Emptiness, Excerpt, Fault, ReadError, Symbol};

/// How far [`Lexer::look_ahead`] sees. All of that text is held in memory, so there has to be a limit.
const LOOK_AHEAD_BYTES: u64 = 4 << 20;

/// Between two grids, at most this many lines are reported as boards that were left out. The errors wait in memory
/// for the next grid, and a data set below one grid would otherwise fill it.
const MAX_LEFT_OUT: usize = 16;

/// Until the boards' width is known, a number with this many digits of 0 to 2 is a row. Otherwise the row `1200` in
/// a file of numbered boards would be taken for a board's number.
const SHORTEST_ROW_OF_DIGITS: usize = 4;

/// A comment that ends as a row does, such as `# see [notes]`, is still a comment if it has a word with this many
/// different letters. With fewer, the damaged row `# XO |X|.|` would be skipped as a comment too.
const LONG_WORD: usize = 4;

/// After `# `, letters with no empty cell among them are a row only if there are this many. Otherwise the comment
/// `# XXO` above a board would be reported as a damaged row.
const SHORTEST_ROW_IN_COMMENT: usize = 5;

/// A row has an empty mark and two discs. One symbol more is let in, so that a board with a third colour gets an
/// error. Otherwise its rows would be passed over as text.
const MAX_SYMBOLS_IN_ROW: usize = 4;

/// A file's lines as tokens. Those that are peeked at wait in a queue, which is only a cache: reading
/// again from [`Self::position`] gives the same tokens.
pub struct Lexer<'a, 't> {
    pub text: &'a mut Text<'t>,
    pub options: &'a Options,
    pub hints: FileHints,
    queue: VecDeque<Token>,
    /// Used tokens, whose buffers are filled again to save allocations.
    spare: Vec<Token>,
    /// Where the outermost look ahead began.
    mark: Option<u64>,
    /// Whether any line has been a [`Kind::Text`] or a row that was taken for one.
    pub has_seen_text: bool,
    /// For each line of text that lists a board, the discs on that board and an error that says so.
    pub left_out: Vec<(usize, ReadError)>,
}

impl<'a, 't> Lexer<'a, 't> {
    pub fn new(text: &'a mut Text<'t>, options: &'a Options, hints: FileHints) -> Self {
        let (queue, spare) = (VecDeque::new(), Vec::new());
        Self {
            text,
            options,
            hints,
            queue,
            spare,
            mark: None,
            has_seen_text: false,
            left_out: Vec::new(),
        }
    }

    /// The token `index` lines ahead, without taking it.
    pub fn peek(&mut self, index: usize) -> &Token {
        while self.queue.len() <= index {
            let start = self.position().offset;
            self.text.pin(self.mark.or(Some(start)));
            let mut token = self.spare.pop().unwrap_or_default();
            self.read(&mut token);
            self.queue.push_back(token);
        }
        &self.queue[index]
    }

    /// Two tokens at once. `later` must not be less than `index`.
    pub fn peek_pair(&mut self, index: usize, later: usize) -> (&Token, &Token) {
        self.peek(later);
        (&self.queue[index], &self.queue[later])
    }

    pub fn take(&mut self) -> Token {
        self.peek(0);
        self.queue.pop_front().unwrap_or_default()
    }

    pub fn skip(&mut self, count: usize) {
        for _ in 0..count {
            let token = self.take();
            self.recycle(token);
        }
    }

    /// Adds to [`Self::left_out`] if `line`, which is no part of a grid, lists a board.
    pub fn note_if_board_is_skipped(&mut self, line: &TextLine) {
        if !self.is_looking_ahead()
            && self.left_out.len() < MAX_LEFT_OUT
            && let Some(discs) = discs_of_board_in(&line.text, self.options)
        {
            self.left_out.push((discs, Fault::LeftOut(Excerpt::of(&line.text)).at(line.number())));
        }
    }

    pub fn recycle(&mut self, token: Token) {
        self.spare.push(token);
    }

    /// The start of the first line that has not been taken.
    pub fn position(&self) -> TextPosition {
        self.queue.front().map_or_else(|| self.text.position(), |token| token.line.start)
    }

    /// Forgets the tokens that were only peeked at, so that another reader can go on from [`Self::position`].
    pub fn unpeek(&mut self) {
        self.text.go_to(self.position());
        self.text.pin(self.mark);
        self.spare.extend(self.queue.drain(..));
    }

    /// Lets `look` take tokens, and then puts them back.
    pub fn look_ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let (start, outer) = (self.position(), self.mark);
        self.mark = outer.or(Some(start.offset));
        let seen = look(self);
        self.spare.extend(self.queue.drain(..));
        self.text.go_to(start);
        self.mark = outer;
        seen
    }

    pub fn is_looking_ahead(&self) -> bool {
        self.mark.is_some()
    }

    fn read(&mut self, token: &mut Token) {
        let start = self.text.position();
        let is_too_far = self.mark.is_some_and(|mark| start.offset > mark + LOOK_AHEAD_BYTES);
        token.prompt = None;
        if is_too_far || !token.line.read(self.text) {
            token.line.start = start;
            token.kind = if is_too_far || self.text.is_cut_off() { Kind::Cut } else { Kind::End };
            return;
        }
        token.end = self.text.position().offset;
        token.kind = self.classify(token);
        if token.kind == Kind::Text && row::rows_in_line(&token.line.text).is_some() {
            token.kind = Kind::WholeBoard;
        } else if token.kind == Kind::Text {
            self.take_off_prompt(token);
        }
    }

    /// If `token` is a prompt and then a row, as in `Your move: . . X .`, makes it that row.
    fn take_off_prompt(&self, token: &mut Token) {
        let text = &token.line.text;
        let Some((prompt, rest)) =
            row::split_prompt(text).or_else(|| text.starts_with("> ").then(|| text.split_at(1)))
        else {
            return;
        };
        // One space belongs to the prompt.
        let line = TextLine {
            text: rest.strip_prefix(' ').unwrap_or(rest).to_owned(),
            written: None,
            ..token.line
        };
        let mut row =
            Token { line, prompt: Some(prompt.to_owned()), end: token.end, ..Token::default() };
        if matches!(self.classify(&mut row), Kind::Row(_)) && row.cells.len() >= SMALLEST_SURE_SIDE
        {
            *token = row;
        }
    }

    fn classify(&self, token: &mut Token) -> Kind {
        let text = &token.line.text;
        if self.hints.blank_width.is_some_and(|width| text.chars().count() == width)
            && is_blanks_and_discs(text)
        {
            token.cells.clear();
            token.cells.extend(" ".chars().chain(text.chars()).chain([' ']).map(Symbol::from_char));
            token.kind = Kind::Row(Style::Framed);
            return token.kind;
        }
        // Tabs alone may be a row of blank cells.
        let is_blank = text.trim().is_empty() && text.matches('\t').nth(1).is_none();
        let is_arrows = || {
            text.chars().all(|c| matches!(c, ' ' | 'v' | 'V' | '▼')) && text.trim().contains(' ')
        };
        if is_blank || is_arrows() {
            return Kind::Gap;
        }
        // A long number may be a row of a narrow board.
        let width = text.trim().len();
        let is_as_row =
            self.hints.size.map_or(width >= SHORTEST_ROW_OF_DIGITS, |size| size.cols == width)
                && text.trim().bytes().all(|byte| b"012.".contains(&byte));
        if !is_as_row
            && ((self.hints.is_numbered && lone_number(text).is_some()) || is_caption(text))
        {
            return Kind::Caption;
        }
        let style = row::split(text, &mut token.cells);
        token.kind = style.map_or(Kind::Text, Kind::Row);
        let text = &token.line.text;
        let is_row = style.is_some() && self.is_row(token) && !opens_second_list(text);
        if is_row && !counts_up(token.inner_cells()) {
            token.kind
        } else if let Some(columns) =
            ruler(text).filter(|_| !(comment(text).is_some() && has_word(text, SHORT_WORD)))
        {
            Kind::Ruler(columns)
        } else if is_row {
            token.kind
        } else if let Some(connect) = connect_note(text) {
            Kind::Connect(connect)
        } else if comment(text).map_or_else(|| is_rule(text), |rest| !self.reads_as_row(rest)) {
            Kind::Gap
        } else {
            Kind::Text
        }
    }

    /// Whether `text`, which follows a comment mark, is the rest of a row. In `#.XO...` the `#` is a damaged cell, and
    /// skipping the line as a comment would lose a row silently.
    fn reads_as_row(&self, text: &str) -> bool {
        let mut token = Token::default();
        // The mark may have replaced the row's label, or its opening bracket or quote.
        if text.starts_with([':', '|'])
            || (text.ends_with([']', '|', ',', '"']) && !has_word(text, LONG_WORD))
        {
            return true;
        }
        let Some(style) = row::split(text, &mut token.cells) else { return false };
        token.kind = Kind::Row(style);
        let has_empty = token.cells.iter().any(|cell| cell.emptiness() >= Emptiness::Usual);
        let is_word = text.starts_with(' ')
            && style == Style::Adjacent
            && !has_empty
            && (has_word(text, WORD) || token.cells.len() < SHORTEST_ROW_IN_COMMENT);
        let is_banner = text.starts_with(' ')
            && style == Style::Adjacent
            && token.filler().is_some()
            && !text.starts_with("  ");
        token.cells.len() >= SMALLEST_SURE_SIDE && self.is_row(&token) && !is_word && !is_banner
    }

    /// Whether a line's cells are symbols that a board could have, and few enough different ones.
    fn is_row(&self, token: &Token) -> bool {
        let is_cell = |symbol: &Symbol| symbol.could_be_cell() || self.options.has_symbol(*symbol);
        let is_framed = token.kind == Kind::Row(Style::Framed);
        let (mut kinds, mut count, mut has_empty) = ([u64::MAX; MAX_SYMBOLS_IN_ROW], 0, false);
        for cell in token.inner_cells().iter().filter(|cell| !is_framed || **cell != Symbol::Blank)
        {
            if !kinds.iter().fold(false, |is_known, kind| is_known | (*kind == cell.key())) {
                if count == kinds.len() || !is_cell(cell) {
                    return false;
                }
                kinds[count] = cell.key();
                count += 1;
                has_empty |= cell.emptiness() >= Emptiness::Usual;
            }
        }
        let is_edge = |edge: Option<&Symbol>| {
            edge.is_some_and(|edge| is_cell(edge) || matches!(edge, Symbol::Number(0..)))
        };
        is_edge(token.cells.first())
            && is_edge(token.cells.last())
            && (count < MAX_SYMBOLS_IN_ROW || has_empty)
    }
}

/// Whether a line holds more than one row of a nested list, as `[[0, 1], [2,` does.
fn opens_second_list(text: &str) -> bool {
    text.contains("[[") && text.split_once(']').is_some_and(|(_, rest)| rest.contains('['))
}
