//! Telling what each line is, going by that line alone.

use std::collections::VecDeque;

use super::SMALLEST_SURE_SIDE;
use super::cells::{self, Style};
use crate::format::lines::{Lines, TextLine, comment, has_word};
use crate::limits;
use crate::symbol::{Emptiness, Symbol};

/// The most gap lines that can stand between all the rows of one board.
pub const WIDEST_SPACING: usize = 2;

/// Marks that are used both for empty cells and for rules.
const FILLER_MARKS: [char; 4] = ['-', '_', '*', '~'];

/// A closed list or a cleared screen counts as this many gap lines, which no board reaches across.
pub const BREAK: usize = 1 << 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Row(Style),
    /// Numbers or letters that count this many columns.
    Ruler(usize),
    /// `connect: 5`, which holds for the rest of the file.
    Connect(usize),
    #[default]
    Text,
}

/// A line and what it is. Its buffers are reused.
#[derive(Debug, Default)]
pub struct Token {
    pub line: TextLine,
    pub kind: Kind,
    /// For a row.
    pub cells: Vec<Symbol>,
    /// How many blank lines, rules and comments stand above it. They may part two boards or sit inside one.
    pub gap: usize,
    /// What stood before a row on its line, and is no longer in `line`.
    pub prompt: Option<String>,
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

    /// The one symbol of a row that could as well be a rule, like `-------` or `;;;;;;`.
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
}

pub struct Lexer<'a> {
    pub lines: Lines<'a>,
    named_symbols: Option<[Symbol; 3]>,
    /// The rest of a board that was written on one line.
    rows_in_line: VecDeque<TextLine>,
    after_break: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(lines: Lines<'a>, named_symbols: Option<[Symbol; 3]>) -> Self {
        Self { lines, named_symbols, rows_in_line: VecDeque::new(), after_break: false }
    }

    /// Overwrites `token` with the next one. At the end it gives `false`, and only the gap is meaningful.
    pub fn read(&mut self, token: &mut Token) -> bool {
        token.gap = if std::mem::take(&mut self.after_break) { BREAK } else { 0 };
        token.prompt = None;
        loop {
            if let Some(row) = self.rows_in_line.pop_front() {
                token.line = row;
                token.kind = self.classify(token).unwrap_or(Kind::Text);
                self.after_break = self.rows_in_line.is_empty();
                return true;
            }
            if !self.lines.read(&mut token.line) {
                token.kind = Kind::Text;
                return false;
            }
            token.gap += if token.line.starts_screen { BREAK } else { 0 };
            let Some(kind) = self.classify(token) else {
                token.gap += 1;
                continue;
            };
            token.kind = kind;
            let TextLine { number, text, .. } = &token.line;
            let Some(rows) = (kind == Kind::Text).then(|| cells::rows_in_line(text)).flatten()
            else {
                self.after_break = kind != Kind::Text && closes_list(text);
                if kind == Kind::Text {
                    self.take_off_prompt(token);
                }
                return true;
            };
            let as_line = |row: &str| TextLine {
                number: *number,
                text: row.to_owned(),
                ..TextLine::default()
            };
            self.rows_in_line.extend(rows.into_iter().take(limits::SIDE + 1).map(as_line));
            token.gap += BREAK;
        }
    }

    /// Makes `token` the row that follows its prompt, if one does.
    fn take_off_prompt(&self, token: &mut Token) {
        let text = &token.line.text;
        let Some((prompt, rest)) =
            cells::split_prompt(text).or_else(|| text.starts_with("> ").then(|| text.split_at(1)))
        else {
            return;
        };
        // One space belongs to the prompt.
        let line =
            TextLine { text: rest.strip_prefix(' ').unwrap_or(rest).to_owned(), ..token.line };
        let mut row =
            Token { line, gap: token.gap, prompt: Some(prompt.to_owned()), ..Token::default() };
        if let Some(kind @ Kind::Row(_)) =
            self.classify(&mut row).filter(|_| row.cells.len() >= SMALLEST_SURE_SIDE)
        {
            *token = Token { kind, ..row };
        }
    }

    /// `None` for a gap line.
    fn classify(&self, token: &mut Token) -> Option<Kind> {
        let text = &token.line.text;
        // Tabs alone may be a row of blank cells.
        if text.trim().is_empty() && !text.starts_with("\t\t") {
            return None;
        }
        // Arrows point at the columns.
        if text.chars().all(|c| matches!(c, ' ' | 'v' | 'V' | '▼')) && text.trim().contains(' ') {
            return None;
        }
        let style = cells::split(text, &mut token.cells);
        token.kind = style.map_or(Kind::Text, Kind::Row);
        let text = &token.line.text;
        let is_row = style.is_some() && self.is_row(token) && !opens_second_list(text);
        if is_row && !counts_up(token.inner_cells()) {
            return Some(token.kind);
        }
        if let Some(columns) =
            ruler(text).filter(|_| !(comment(text).is_some() && has_word(text, 2)))
        {
            Some(Kind::Ruler(columns))
        } else if is_row {
            Some(token.kind)
        } else if let Some(connect) = connect_note(comment(text).unwrap_or(text)) {
            Some(Kind::Connect(connect))
        } else {
            let is_gap =
                comment(text).map_or_else(|| is_rule(text), |rest| !self.reads_as_row(rest));
            (!is_gap).then_some(Kind::Text)
        }
    }

    /// Whether `text` is a row, as what follows a stray `#` in the first column would be.
    fn reads_as_row(&self, text: &str) -> bool {
        let mut token = Token::default();
        // The mark may have replaced the row's label, or its opening bracket or quote.
        if text.starts_with([':', '|'])
            || (text.ends_with([']', '|', ',', '"']) && !has_word(text, 4))
        {
            return true;
        }
        let Some(style) = cells::split(text, &mut token.cells) else { return false };
        token.kind = Kind::Row(style);
        let has_empty = token.cells.iter().any(|cell| cell.emptiness() >= Emptiness::Usual);
        let is_word = text.starts_with(' ')
            && style == Style::Adjacent
            && !has_empty
            && (has_word(text, 3) || token.cells.len() < 5);
        let is_banner = text.starts_with(' ')
            && style == Style::Adjacent
            && token.filler().is_some()
            && !text.starts_with("  ");
        token.cells.len() >= 3 && self.is_row(&token) && !is_word && !is_banner
    }

    /// Whether a line's cells are few enough in kind to be a board's. One too many is let in beside
    /// an empty mark, so that a three-colour board is refused rather than passed over.
    fn is_row(&self, token: &Token) -> bool {
        let is_cell = |symbol: &Symbol| {
            symbol.could_be_cell() || self.named_symbols.is_some_and(|named| named.contains(symbol))
        };
        let is_framed = token.kind == Kind::Row(Style::Framed);
        let (mut kinds, mut count, mut has_empty) = ([u64::MAX; 4], 0, false);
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
        is_edge(token.cells.first()) && is_edge(token.cells.last()) && (count < 4 || has_empty)
    }
}

/// Whether a row of nothing but `symbol` could as well be a rule.
pub fn is_filler(symbol: Symbol) -> bool {
    symbol == Symbol::Blank || FILLER_MARKS.map(Symbol::Char).contains(&symbol)
}

/// Whether a line holds more than one row of a nested list.
fn opens_second_list(text: &str) -> bool {
    text.contains("[[") && text.split_once(']').is_some_and(|(_, rest)| rest.contains('['))
}

fn closes_list(text: &str) -> bool {
    let balance = text.bytes().map(|byte| {
        i64::from(matches!(byte, b']' | b'}')) - i64::from(matches!(byte, b'[' | b'{'))
    });
    balance.sum::<i64>() > 0 && text.contains(['[', '{', '\'', '"'])
}

/// A cheap test that rules out most rows as rulers.
fn counts_up(cells: &[Symbol]) -> bool {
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
fn ruler(text: &str) -> Option<usize> {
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
    // 0 1 2 is also a row.
    (counts && numbers.len() >= 3 && numbers.contains(&3) && words.len() <= 2 * numbers.len() + 1)
        .then_some(numbers.len())
}

fn connect_note(text: &str) -> Option<usize> {
    let (name, value) = text.split_once([':', '='])?;
    let length = value.split_whitespace().next()?.parse().ok()?;
    (name.trim().eq_ignore_ascii_case("connect") && (1..=limits::SIDE).contains(&length))
        .then_some(length)
}

/// Whether `text` is line drawing. Spaced marks, or dashes with one odd mark among them, may be a damaged row.
fn is_rule(text: &str) -> bool {
    let is_drawing = |c: char| "-=+_*~#|:^/\\'`<>—―‾¯".contains(c) || ('─'..='▟').contains(&c);
    let marks = || text.chars().filter(|c| !c.is_whitespace());
    let may_be_row = |filler: char| {
        let odd = marks().filter(|c| *c != filler && *c != '|' && *c != '\'').count();
        let is_spaced = odd == 0
            && text.trim().contains(' ')
            && !text.chars().zip(text.chars().skip(1)).any(|pair| pair == (filler, filler));
        let is_labelled = odd == 2 && text.trim().contains(' ') && !text.contains('+');
        ((odd == 1 || is_labelled) && marks().count() > 3)
            || (odd == 0 && (is_spaced || text.matches(['|', '\'']).count() == 1))
    };
    marks().all(is_drawing) && marks().count() >= 3 && !FILLER_MARKS.into_iter().any(may_be_row)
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
