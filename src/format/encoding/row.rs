//! Splits one line into cells, in whichever [`Style`] it is written.
//!
//! This file only splits. A word such as `hello` comes out as five cells, and the lexer then decides whether the
//! cells could be a row of a board.

use crate::format::text::lines::plain_text;
use crate::format::text::words::{SHORT_WORD, WORD, has_word};
use crate::record::{Emptiness, Symbol, unquoted};

/// Colons separate cells only if a line has this many. Otherwise a list of times or scores, such as `1:2:0`,
/// would look like a board.
const MIN_COLONS: usize = 3;

/// `[ ][R][G]` needs this many boxes to be a row. Otherwise `[1] [2]` in a line of notes would be one.
const MIN_BOXES: usize = 3;

/// One cell with its padding, such as ` X `, has at most this many bytes. More between two bars is a whole row in
/// a frame. Otherwise `|| . X O ||` would be a row of bars with one unreadable cell.
const WIDEST_CELL: usize = 3;

/// In a frame, an empty cell of this many bytes is spelt out, as `None` is, so the row's words are its cells.
/// Otherwise each letter of `| None X None |` would be a cell.
const SHORTEST_SPELT_BLANK: usize = 3;

/// Nothing between two bars is part of the drawing, as in `| R ||   || G |`, only if the row has this many inner
/// bars. In a shorter row, such as `|X||O|`, it is an empty cell that would otherwise be lost.
const MIN_DOUBLED_BARS: usize = 4;

/// After a label, a number from this on is a row of digits, as in `6 1200`. Otherwise it would be one cell.
const SMALLEST_ROW_NUMBER: i32 = 1000;

/// How a row is written. All rows of a board share one style.
///
/// One row cannot show which of its cells are margins or padding, so it keeps them all. They are cropped once the
/// board is whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `..RG...`
    Adjacent,
    /// `6 ..RG...`; the first and last cells are labels or blank.
    Labelled,
    /// `| . R G |`; the first and last cells are labels or blank, and every space inside counts as a cell until the
    /// board is whole.
    Framed,
    /// `[ ][R][G]`; the first and last cells are labels or blank.
    Boxed,
    /// `. . R G`
    Spaced,
    /// `| |R|G|`; the text outside the bars counts as cells until the board is whole.
    Bars,
    /// `0,0,1,2`, or with semicolons or tabs.
    Delimited(char),
}

impl Style {
    /// Whether the first and last cells are sure not to be part of the board.
    pub fn has_margins(self) -> bool {
        matches!(self, Self::Labelled | Self::Framed | Self::Boxed)
    }
}

/// Overwrites `cells` with those of `text`, if all of it reads as cells.
pub fn split(text: &str, cells: &mut Vec<Symbol>) -> Option<Style> {
    // In `6 X:O:.:.` the label has to come off first, or it would be read up to the first colon.
    let with_colons = if has_colon_cells(text) { after_label(text, cells) } else { None };
    with_colons
        .or_else(|| split_whole(text, cells))
        .or_else(|| after_label(text, cells))
        .or_else(|| split_whole(before_remark(text)?, cells))
}

fn has_colon_cells(text: &str) -> bool {
    text.bytes().filter(|byte| *byte == b':').count() >= MIN_COLONS
}

/// The row in a line that ends with a remark, such as `0 1 2 # top`.
fn before_remark(text: &str) -> Option<&str> {
    let start = text
        .as_bytes()
        .windows(3)
        .position(|bytes| matches!(bytes, [b' ' | b'\t', b'#', _] | b" //"))?;
    let (row, remark) = text.split_at(start);
    (has_word(remark, SHORT_WORD) && !row.trim().is_empty()).then_some(row)
}

/// A row whose label is set off by a space, though its cells are not: `6 X|O|.`.
fn after_label(text: &str, cells: &mut Vec<Symbol>) -> Option<Style> {
    let (left, row) = text.trim_start().split_once(' ')?;
    let left = label(left)?;
    let style = split_whole(row, cells)
        .filter(|style| matches!(style, Style::Bars | Style::Delimited(_)))?;
    cells.insert(0, left);
    Some(style)
}

/// Splits off a prompt or a caption, as in `Your move: . . .` where no line end was echoed.
pub fn split_prompt(text: &str) -> Option<(&str, &str)> {
    let (prompt, rest) = text.split_at(text.rfind([':', '>', '?', '='])? + 1);
    let is_prose = |word: &str| has_word(word, WORD) && Symbol::parse(word).is_none();
    let is_set_off = rest.starts_with(' ') || prompt.trim().contains(' ');
    let is_code = prompt.contains("[[") || prompt.contains("['") || prompt.contains("= [");
    (is_set_off
        && !is_code
        && label(prompt).is_none()
        && prompt.split(|c: char| !c.is_alphabetic()).any(is_prose))
    .then_some((prompt, rest))
}

/// Splits a line that has no remark, choosing the style by the punctuation in it.
fn split_whole(text: &str, cells: &mut Vec<Symbol>) -> Option<Style> {
    let trimmed = text.trim();
    let has = marks_in(trimmed);
    cells.clear();
    if has.bar {
        return with_bars(text, cells);
    }
    if has_colon_cells(trimmed) && parse_all(text.split(':'), cells).is_some() {
        return Some(Style::Delimited(':'));
    }
    cells.clear();
    if let Some(inner) = trimmed
        .strip_prefix('#')
        .and_then(|rest| rest.strip_suffix('#'))
        .filter(|inner| !inner.contains('#') && !inner.trim().is_empty() && !inner.contains(" --"))
    {
        return framed("", inner, "", cells);
    }
    // The language R labels a matrix's rows `[1,]`.
    if let Some((_, row)) = trimmed
        .strip_prefix('[')
        .and_then(|rest| rest.split_once(",] "))
        .filter(|(left, _)| label(left).is_some())
    {
        return separated(row, cells);
    }
    if has.bracket {
        return boxed(trimmed, cells).or_else(|| unwrapped(without_brackets(trimmed)?, cells));
    }
    if has.quote {
        return separated(text, cells)
            .filter(|style| matches!(style, Style::Delimited(_)))
            .or_else(|| unwrapped(trimmed, cells));
    }
    if !has.separator && !text.contains('\t') {
        cells.extend(trimmed.chars().map(Symbol::from_char));
        return Some(Style::Adjacent);
    }
    separated(text, cells)
}

/// Which kinds of punctuation a line has.
#[derive(Default)]
struct Marks {
    bar: bool,
    bracket: bool,
    quote: bool,
    separator: bool,
}

fn marks_in(text: &str) -> Marks {
    text.bytes().fold(Marks::default(), |has, byte| Marks {
        bar: has.bar | (byte == b'|'),
        bracket: has.bracket | matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}'),
        quote: has.quote | matches!(byte, b'"' | b'\''),
        separator: has.separator | matches!(byte, b' ' | b',' | b';'),
    })
}

/// Overwrites `cells` with one for each piece.
fn parse_all<'a>(pieces: impl Iterator<Item = &'a str>, cells: &mut Vec<Symbol>) -> Option<()> {
    cells.clear();
    for piece in pieces {
        cells.push(Symbol::parse(piece)?);
    }
    Some(())
}

/// A row label such as `6`, `f:`, `06)` or `Row 6:`, or blank.
fn label(text: &str) -> Option<Symbol> {
    let text = text.trim().trim_end_matches(':').trim_end().trim_end_matches([')', '.', ',']);
    let text = text
        .get(..3)
        .filter(|start| start.eq_ignore_ascii_case("row"))
        .map_or(text, |_| text[3..].trim_start_matches([' ', '_']));
    match text.as_bytes() {
        [] => Some(Symbol::Blank),
        [letter] if letter.is_ascii_alphabetic() => Some(Symbol::from_char(char::from(*letter))),
        [b'0'..=b'9', ..] => text.parse().ok().map(Symbol::Number),
        _ => None,
    }
}

/// Splits a line with a bar in it: a frame around the row, as in `| . R |`, or bars between its cells.
fn with_bars(text: &str, cells: &mut Vec<Symbol>) -> Option<Style> {
    let (left, rest) = text.split_once('|')?;
    let Some((inner, right)) = rest.rsplit_once('|') else {
        return framed(left, rest.trim(), "", cells);
    };
    // A frame may be doubled.
    let inner = inner
        .strip_prefix('|')
        .and_then(|rest| rest.strip_suffix('|'))
        .filter(|rest| !rest.contains('|') && rest.len() > WIDEST_CELL)
        .unwrap_or(inner);
    let is_frame = !inner.contains('|')
        && (Symbol::parse(inner).is_none_or(|symbol| !symbol.could_be_cell())
            || inner.trim().is_empty()
            || left.trim().is_empty()
            || (right.trim().is_empty() && inner.len() > WIDEST_CELL));
    if is_frame {
        return framed(left, inner, right, cells);
    }
    cells.push(Symbol::parse(left).or_else(|| label(left))?);
    // Cells that each have bars of their own, or a doubled frame, leave nothing between two bars.
    let last = if inner.as_bytes().windows(2).any(|pair| pair == b"||") || inner.starts_with('|') {
        inner.matches('|').count()
    } else {
        0
    };
    let has_nothing_at = |test: &dyn Fn(usize) -> bool| {
        last >= MIN_DOUBLED_BARS
            && inner.split('|').enumerate().all(|(index, piece)| piece.is_empty() == test(index))
    };
    let is_doubled = has_nothing_at(&|index| index % 2 == 1)
        || (last.is_multiple_of(2)
            && inner.contains(" ||")
            && has_nothing_at(&|index| index % 2 == 0))
        || has_nothing_at(&|index| index == 0 || index == last);
    for piece in inner.split(['|']).filter(|piece| !(is_doubled && piece.is_empty())) {
        cells
            .push(Symbol::parse(piece).or_else(|| Symbol::parse(without_emphasis(piece.trim())?))?);
    }
    cells.push(Symbol::parse(right)?);
    Some(Style::Bars)
}

/// A disc that a drawing marks as `(R)`, `[R]`, `{R}` or `*R*`. Accountants mean -1 by `(1)`.
fn without_emphasis(piece: &str) -> Option<&str> {
    let mut chars = piece.chars();
    match (chars.next()?, chars.next_back()?) {
        ('(', ')') if chars.as_str() == "1" => None,
        ('(', ')') | ('[', ']') | ('{', '}') | ('<', '>') | ('*', '*') | ('_', '_') => {
            Some(chars.as_str())
        }
        _ => None,
    }
}

/// Splits the `inner` text of a frame. `left` and `right` are what stands outside it, and must be labels or blank.
fn framed(left: &str, inner: &str, right: &str, cells: &mut Vec<Symbol>) -> Option<Style> {
    let has_numbers = inner.contains(|c: char| c.is_ascii_digit() || c == ',');
    let words = || inner.split_whitespace();
    let is_mark = |word: &str| {
        Symbol::parse(word).is_some_and(|symbol| symbol.emptiness() == Emptiness::Certain)
    };
    let has_long_cells = words().any(|word| word.len() >= SHORTEST_SPELT_BLANK && is_mark(word))
        || words().all(|word| matches!(Symbol::parse(word), Some(Symbol::Colour(_))));
    let is_by_words = has_long_cells || (has_numbers && !words().any(is_mark));
    if is_by_words && inner.trim().contains([' ', ',']) {
        separated(inner, cells).filter(|style| !style.has_margins())?;
        // Lay out `| -1 0 1 |` as if each cell had one character, so that all the rows have one width.
        *cells = cells
            .iter()
            .flat_map(|cell| [Symbol::Blank, *cell])
            .skip(usize::from(!inner.starts_with(' ')))
            .collect();
        cells.extend(inner.ends_with(' ').then_some(Symbol::Blank));
    } else {
        cells.clear();
        cells.extend(inner.chars().map(Symbol::from_char));
    }
    cells.insert(0, label(left)?);
    cells.push(label(right)?);
    Some(Style::Framed)
}

/// Splits a row like `6 [ ][R][G]`.
fn boxed(text: &str, cells: &mut Vec<Symbol>) -> Option<Style> {
    let (open, close) = [('[', ']'), ('(', ')')]
        .into_iter()
        .find(|(_, close)| text.matches(*close).count() >= MIN_BOXES)?;
    let (left, mut rest) = text.split_at(text.find(open)?);
    cells.push(label(left)?);
    while let Some((cell, after)) = rest.strip_prefix(open).and_then(|rest| rest.split_once(close))
    {
        cells.push(Symbol::parse(cell)?);
        rest = after.trim_start();
    }
    cells.push(label(rest)?);
    Some(Style::Boxed)
}

/// A list's items, without the code around them: `board = np.array([[0, 1],` gives `0, 1`.
fn without_brackets(text: &str) -> Option<&str> {
    let start = text.rfind(['[', '(', '{']).map_or(0, |bracket| bracket + 1);
    let end = text[start..].find([']', ')', '}']).map_or(text.len(), |length| start + length);
    let (before, after) = (text[..start].trim_end_matches(['[', '(', '{', ' ']), &text[end..]);
    let is_code = before.ends_with(['=', ':'])
        || text[..start].ends_with("[[")
        || ["array", "tensor", "matrix"].iter().any(|call| before.ends_with(call));
    let is_closing = after.trim_matches([']', ')', '}', ',', ';', ' ']).is_empty()
        || after.contains("dtype")
        || after.starts_with("]]");
    ((is_code || label(before).is_some()) && is_closing).then(|| &text[start..end])
}

/// Splits items that may be quoted one by one, or be a single quoted row.
fn unwrapped(text: &str, cells: &mut Vec<Symbol>) -> Option<Style> {
    let quoted = text.trim().trim_end_matches([',', ';']);
    let inner = unquoted(quoted);
    if inner.len() == quoted.len() || inner.contains(['"', '\'']) {
        return separated(text, cells);
    }
    split_string(inner, cells)
}

/// Splits a row that was quoted as a whole, where a space may be an empty cell.
fn split_string(text: &str, cells: &mut Vec<Symbol>) -> Option<Style> {
    let is_spaced = text.trim().contains(' ')
        && text.chars().enumerate().all(|(index, c)| (c == ' ') == (index % 2 == 1));
    if is_spaced || text.contains([',', ';', '\t']) || text.contains("-1 ") || text.contains(" -1")
    {
        return separated(text, cells);
    }
    cells.clear();
    cells.extend(text.chars().map(Symbol::from_char));
    Some(Style::Adjacent)
}

/// Appends the cells of one string, such as `..XO` or `. . X O`. Returns `false` if it is not a row.
pub fn append_string(text: &str, cells: &mut Vec<Symbol>) -> bool {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.') {
        cells.extend(text.chars().map(Symbol::from_char));
        return true;
    }
    let mut row = Vec::new();
    split_string(&plain_text(text), &mut row)
        .filter(|style| !style.has_margins())
        .map(|_| cells.append(&mut row))
        .is_some()
}

/// Splits at tabs, semicolons or commas, or else at spaces.
fn separated(text: &str, cells: &mut Vec<Symbol>) -> Option<Style> {
    let delimiter = ['\t', ';', ',']
        .into_iter()
        .find(|delimiter| text.bytes().filter(|byte| char::from(*byte) == *delimiter).count() > 1);
    let delimiter = delimiter.or_else(|| {
        [';', ',']
            .into_iter()
            .find(|delimiter| text.trim().trim_end_matches(*delimiter).contains(*delimiter))
    });
    if let Some(delimiter) = delimiter {
        let (first, rest) = text.split_once(delimiter)?;
        if let (Some(first), Some(())) = (
            Symbol::parse(first).or_else(|| label(first)),
            parse_all(rest.split([delimiter]), cells),
        ) {
            cells.insert(0, first);
            return Some(Style::Delimited(delimiter));
        }
    }
    let text = text.trim().trim_end_matches([',', ';']);
    if text.contains([' ', '\t'])
        && parse_all(text.split_whitespace(), cells).is_some()
        && !is_label_and_digits(cells)
    {
        return Some(Style::Spaced);
    }
    labelled(text, cells)
}

fn is_label_and_digits(cells: &[Symbol]) -> bool {
    matches!(cells, [_, Symbol::Number(number)] | [_, Symbol::Number(number), _] if *number >= SMALLEST_ROW_NUMBER)
}

/// Splits a row whose label is not itself a cell, as in `Row 6: . R G`, or whose cells are adjacent, as in `6 .RG.`.
fn labelled(text: &str, cells: &mut Vec<Symbol>) -> Option<Style> {
    let breaks = [' ', '\t', ',', ';'];
    let (left, rest) = match text.split_once(':').or_else(|| text.split_once(breaks)) {
        Some((left, rest)) => (label(left)?, rest.trim_start_matches(breaks)),
        None => {
            cells.clear();
            cells.extend(unquoted(text).chars().map(Symbol::from_char));
            return Some(Style::Adjacent);
        }
    };
    let (row, right) = rest.split_once(breaks).unwrap_or((rest, ""));
    let right = if row.chars().count() >= SMALLEST_SURE_SIDE
        && Symbol::parse(row)
            .is_none_or(|symbol| !symbol.could_be_cell() || row.len() > WIDEST_CELL)
    {
        cells.clear();
        cells.extend(unquoted(row).chars().map(Symbol::from_char));
        label(right)?
    } else {
        parse_all(rest.split(breaks).filter(|piece| !piece.is_empty()), cells)?;
        Symbol::Blank
    };
    cells.insert(0, left);
    cells.push(right);
    Some(Style::Labelled)
}

/// A grid with a shorter side could be a word or a number, so it counts only where it stands alone. Otherwise
/// `XO` on two lines between boards would be one more board.
pub const SMALLEST_SURE_SIDE: usize = 3;

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<(Style, String)> {
        let mut cells = Vec::new();
        split(text, &mut cells).map(|style| (style, cells.iter().map(Symbol::to_string).collect()))
    }

    #[test]
    fn each_style_gives_its_cells() {
        for (text, style, cells) in [
            ("  .rG. \t", Style::Adjacent, ".RG."),
            ("board = ['.RG.',", Style::Adjacent, ".RG."),
            ("\" RG \",", Style::Adjacent, " RG "),
            ("6 .RG.", Style::Labelled, "6.RG. "),
            ("Row 6: . R G .", Style::Labelled, "6.RG. "),
            ("6 |.RG.|", Style::Framed, "6.RG. "),
            ("[ ][R][G]", Style::Boxed, "  RG "),
            (" [ 0. -1.  1.]]", Style::Spaced, "0-11"),
            ("0 1 2 # top", Style::Spaced, "012"),
            ("|   |(R)|[G]|", Style::Bars, "  RG "),
            ("| R ||   || G |", Style::Bars, " R G "),
            ("[ , R,  ]", Style::Delimited(','), " R "),
            ("[2,]  0 1 2", Style::Spaced, "012"),
            ("array([[0, 1, 2],", Style::Delimited(','), "012"),
            ("R;;G;", Style::Delimited(';'), "R G "),
            ("\t\"R\"\t\t", Style::Delimited('\t'), " R  "),
        ] {
            assert_eq!(read(text), Some((style, cells.to_owned())), "{text}");
        }
    }

    #[test]
    fn prose_is_not_split() {
        for text in ["Your move, X: 3", "Scores: 0 1 0 0", "see (a) or (b)", "| Name | Score |"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
