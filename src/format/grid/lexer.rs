//! Classifies each line of a file of grids without its neighbours, and lets the reader peek at the lines ahead.
//!
//! For example `..XO...` is a row, `0 1 2 3` a ruler, `# note` a gap and `Game 3` text. Some lines are ambiguous:
//! `-------` is a rule under one board and an empty row of another. Such a line is called a row of filler.

use std::collections::VecDeque;

use super::embedded::{self, Embedded, Wrapping};
use super::hints::{FileHints, is_blanks_and_discs, is_caption, lone_number};
use crate::format::encoding::row::{self, SMALLEST_SURE_SIDE, Style};
use crate::format::leftover::{Leftovers, ReaderKind};
use crate::format::options::Options;
use crate::format::text::lines::TextLine;
use crate::format::text::window::{Text, TextPosition};
use crate::format::text::words::{
    SHORT_WORD, WORD, comment, connect_note, has_word, starts_with_fraction,
};
use crate::record::{Emptiness, Symbol};

/// Marks that are used both for empty cells and for rules.
pub const FILLER_MARKS: [char; 4] = ['-', '_', '*', '~'];

/// What a line is, judged without its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Cells that could be a row of a board.
    Row(Style),
    /// One or more lines with boards inside other text.
    Embedded,
    /// Column numbers or letters, such as `0 1 2 3`, and how many there are.
    Ruler(usize),
    /// `connect: 5`, which holds for the rest of the file.
    Connect(usize),
    /// The next board's number, such as `#2`.
    Caption,
    /// A blank line, a rule or a comment. It may part two boards or sit inside one.
    Gap,
    /// Anything else, such as a title or a row with a typing error.
    #[default]
    Text,
    /// The end of the file.
    End,
    /// No more lines can be seen, though the file may go on: a read failed, or a chunk or a look ahead has ended.
    Cut,
}

/// A line and what it is. Its buffers are reused.
#[derive(Debug, Default)]
pub struct Token {
    pub line: TextLine,
    pub kind: Kind,
    /// The cells, if the line is a row.
    pub cells: Vec<Symbol>,
    /// A prompt that stood before the row, such as `Your move:`. It has been cut out of `line`.
    pub prompt: Option<String>,
    /// What a [`Kind::Embedded`] holds, and the text around each of its rows if that is how it was found.
    pub embedded: Vec<Embedded>,
    pub wrapping: Option<Wrapping>,
    /// Where the next line starts.
    pub end: u64,
}

impl Token {
    /// The style and width that rows of one board have in common.
    pub fn shape(&self) -> Option<(Style, usize)> {
        match self.kind {
            Kind::Row(style) => Some((style, self.cells.len())),
            _ => None,
        }
    }

    /// A row's cells, less those at its edges that may be labels or a frame.
    pub fn inner_cells(&self) -> &[Symbol] {
        match (self.kind, &self.cells[..]) {
            (Kind::Row(style), [_, inner @ .., _])
                if style != Style::Adjacent && !inner.is_empty() =>
            {
                inner
            }
            (_, all) => all,
        }
    }

    /// If this is a row of filler, like `-------` or `;;;;;;`, the one symbol that fills it.
    pub fn filler(&self) -> Option<Symbol> {
        let (style, _) = self.shape()?;
        let cells = if style == Style::Bars || style.has_margins() {
            self.inner_cells()
        } else {
            &self.cells
        };
        let mut marks =
            cells.iter().copied().filter(|cell| style != Style::Framed || *cell != Symbol::Blank);
        let first = marks.next().unwrap_or(Symbol::Blank);
        (is_filler(first) && marks.all(|cell| cell == first)).then_some(first)
    }

    /// The [filler](Self::filler) of a line that may be a rule. A line with a label, a quote or a prompt cannot be.
    pub fn rule_mark(&self) -> Option<Symbol> {
        let is_label_or_quote = |c: char| c.is_alphanumeric() || matches!(c, '\'' | ':');
        self.filler()
            .filter(|_| self.prompt.is_none() && !self.line.text.contains(is_label_or_quote))
    }

    /// Whether the line is a gap, or a row of filler that looks more like a rule.
    pub fn is_gap(&self) -> bool {
        self.kind == Kind::Gap || (self.rule_mark().is_some() && !self.has_cell_borders())
    }

    /// Whether a row of filler has the brackets, or the bars and spaces, that a rule would not have.
    pub fn has_cell_borders(&self) -> bool {
        match self.kind {
            Kind::Row(Style::Bars | Style::Boxed | Style::Framed) => {
                self.filler() == Some(Symbol::Blank) || self.line.text.trim().contains(' ')
            }
            _ => self.line.text.contains('['),
        }
    }

    /// Whether this row could lie below a row of `filler` in one board. `..XO` cannot lie below `----`, as a board
    /// has only one mark for an empty cell.
    pub fn may_follow(&self, filler: Symbol) -> bool {
        let is_padding =
            |cell: Symbol| cell == Symbol::Blank && self.kind == Kind::Row(Style::Framed);
        let is_empty = |cell: &&Symbol| marks_empty(**cell) && !is_padding(**cell);
        let empties = || self.inner_cells().iter().filter(is_empty);
        empties().next().is_none() || empties().any(|cell| *cell == filler)
    }

    /// Puts the prompt back and makes the line text again, once its cells have turned out not to be a board's.
    pub fn restore_prompt(&mut self) {
        if let Some(prompt) = self.prompt.take() {
            self.line.text = format!("{prompt} {}", self.line.text);
            self.kind = Kind::Text;
        }
    }
}

/// Whether a row of nothing but `symbol` could as well be a rule.
pub fn is_filler(symbol: Symbol) -> bool {
    symbol == Symbol::Blank || FILLER_MARKS.map(Symbol::Char).contains(&symbol)
}

/// Whether `symbol` is an empty cell wherever it stands beside discs.
pub fn marks_empty(symbol: Symbol) -> bool {
    symbol.emptiness() == Emptiness::Certain || symbol == Symbol::ZERO
}

/// How far [`Lexer::look_ahead`] sees. All of that text is held in memory, so there has to be a limit.
const LOOK_AHEAD_BYTES: u64 = 4 << 20;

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
    pub leftovers: Leftovers,
}

impl<'a, 't> Lexer<'a, 't> {
    pub fn new(text: &'a mut Text<'t>, options: &'a Options, hints: FileHints) -> Self {
        let (queue, spare) = (VecDeque::with_capacity(8), Vec::with_capacity(8));
        Self {
            text,
            options,
            hints,
            queue,
            spare,
            mark: None,
            has_seen_text: false,
            leftovers: Leftovers::default(),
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

    /// Notes that `line` is no part of a grid.
    pub fn pass_over(&mut self, line: &TextLine) {
        if !self.is_looking_ahead() {
            self.leftovers.add(line.number(), &line.text, ReaderKind::Grids, self.options);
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
        (token.prompt, token.wrapping) = (None, None);
        token.embedded.clear();
        if is_too_far || !token.line.read(self.text) {
            token.line.start = start;
            token.kind = if is_too_far || self.text.is_cut_off() { Kind::Cut } else { Kind::End };
            return;
        }
        // The last row of a string over several lines may have the closing quotes after it.
        let find = |quotes: [u8; 3]| {
            token.line.text.as_bytes().array_windows().position(|it| *it == quotes)
        };
        let closing = find([b'"'; 3]).or_else(|| find([b'\''; 3]));
        if let Some(end) = closing.filter(|end| embedded::is_plain_row(&token.line.text[..*end])) {
            token.line.text.truncate(end);
        }
        if comment(&token.line.text).is_none() {
            embedded::find_lists(&token.line, self.text, self.options, &mut token.embedded);
        }
        token.kind = if token.embedded.is_empty() { self.classify(token) } else { Kind::Embedded };
        if matches!(token.kind, Kind::Text | Kind::Gap) && !self.hints.is_excerpt {
            let (wrapping, rows) = Wrapping::find(&token.line, self.text, self.options).unzip();
            token.embedded.extend(rows.or_else(|| {
                embedded::slashed_rows(&token.line).filter(|_| token.kind == Kind::Text)
            }));
            token.wrapping = wrapping;
        }
        token.end = self.text.position().offset;
        if !token.embedded.is_empty() {
            token.kind = Kind::Embedded;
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
        } else if text.split_once(',').is_some_and(|(_, rest)| starts_with_fraction(rest)) {
            return Kind::Text;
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
        let is_row = style.is_some() && self.is_row(token);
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

/// A ruler has at least this many numbers, and counts up to this one. Otherwise the row `0 1 2` would be a ruler.
const SHORTEST_RULER: usize = 3;

/// A ruler has at most this many words for each number, as `col 1, col 2, col 3` has, and one for its corner.
/// Otherwise a sentence that mentions 1, 2 and 3 would be a ruler.
const RULER_WORDS_PER_NUMBER: usize = 2;

/// A rule has at least this many marks. Otherwise `==`, which may be all that is left of a row, would be passed over
/// as a gap.
const SHORTEST_RULE: usize = 3;

/// Whether `cells` start by counting, as in `0 1`. Most rows do not, which saves the full test for a ruler.
pub fn counts_up(cells: &[Symbol]) -> bool {
    let mut values = cells.iter().filter(|cell| **cell != Symbol::Blank).map(|cell| ordinal(*cell));
    match (values.next(), values.next()) {
        (Some(Some(first)), Some(Some(second))) => second == first + 1,
        (Some(first), None) => first.is_some(),
        _ => false,
    }
}

/// The place of a number or a letter in its sequence, with `A` as 1.
pub fn ordinal(symbol: Symbol) -> Option<i64> {
    match symbol {
        Symbol::Number(number) if number >= 0 => Some(number.into()),
        Symbol::Char(letter @ 'A'..='Z') => Some(letter as i64 - 'A' as i64 + 1),
        _ => None,
    }
}

/// How many columns `text` counts, as in `0123456`, `a b c d` or `row,col_1,col_2,col_3`.
pub fn ruler(text: &str) -> Option<usize> {
    // Every ruler counts up to its third column.
    if !text.bytes().any(|byte| matches!(byte, b'3' | b'c' | b'C')) {
        return None;
    }
    let words: Vec<_> =
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let numbers: Vec<i64> = match words[..] {
        [only] if !text.contains('.') => {
            only.chars().map(|c| ordinal(Symbol::from_char(c))).collect::<Option<_>>()?
        }
        _ => {
            let value = |word: &str| match word.as_bytes() {
                [only] => ordinal(Symbol::from_char(char::from(*only))),
                _ => word.trim_start_matches(char::is_alphabetic).parse().ok(),
            };
            let mut numbers: Vec<_> = words.iter().filter_map(|word| value(word)).collect();
            // pandas calls its index column `Unnamed: 0`.
            if text.starts_with("Unnamed") && numbers.starts_with(&[0]) {
                numbers.remove(0);
            }
            numbers
        }
    };
    let first = *numbers.first().filter(|first| **first <= 1)?;
    let counts = numbers
        .iter()
        .zip(first..)
        .all(|(number, expected)| *number == expected || *number == expected % 10);
    let is_long_enough =
        numbers.len() >= SHORTEST_RULER && numbers.contains(&(SHORTEST_RULER as i64));
    (counts && is_long_enough && words.len() <= RULER_WORDS_PER_NUMBER * numbers.len() + 1)
        .then_some(numbers.len())
}

/// Whether `text` is a rule. `- - - -` and `---#---` are not, as they may be an empty row or a damaged one.
pub fn is_rule(text: &str) -> bool {
    let is_drawing = |c: char| "-=+_*~#|:^/\\'`<>—―‾¯".contains(c) || ('─'..='▟').contains(&c);
    let marks = || text.chars().filter(|c| !c.is_whitespace());
    let may_be_row = |filler: char| {
        let odd = marks().filter(|c| *c != filler && *c != '|' && *c != '\'').count();
        let is_spaced = odd == 0
            && text.trim().contains(' ')
            && !text.chars().zip(text.chars().skip(1)).any(|pair| pair == (filler, filler));
        let has_colons =
            text.trim().split(':').all(|cell| cell.chars().all(|c| c == filler) && cell.len() < 2);
        let is_labelled = odd == 2 && text.trim().contains(' ') && !text.contains('+');
        has_colons
            || ((odd == 1 || is_labelled) && marks().count() > SHORTEST_RULE)
            || (odd == 0 && (is_spaced || text.matches(['|', '\'']).count() == 1))
    };
    marks().all(is_drawing)
        && marks().count() >= SHORTEST_RULE
        && !FILLER_MARKS.into_iter().any(may_be_row)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rulers_are_counted() {
        for (text, columns) in [
            ("012345678901", 12),
            ("  a b c d", 4),
            (",0,1,2,3", 4),
            ("| 1 | 2 | 3 |", 3),
            ("row,col_1,col_2,col_3", 3),
        ] {
            assert_eq!(ruler(text), Some(columns), "{text}");
        }
        for text in ["0 1 2", "0,1,2,0", "ABAB", "Round 1 of 3"] {
            assert_eq!(ruler(text), None, "{text}");
        }
    }
}
