//! Facts about a whole file of grids that one line cannot show, learnt from a sample at the file's start.
//!
//! For example, `3` above a board is its number if the boards before had `1` and `2`, and its size otherwise.

use crate::board::Size;
use crate::format::text::sample::Sample;
use crate::record::{Emptiness, Symbol};

/// Only numbers below this show whether a file numbers its boards. Otherwise rows such as `1200` would be counted
/// too, and hide that the others go up by one.
const CAPTION_LIMIT: usize = 1000;

/// A file numbers its boards if this percentage of its lone numbers are one more than the number before.
/// If all had to be, a missing board would turn every number into a size that its board contradicts.
const COUNTING_PERCENT: usize = 50;

/// A caption such as `G4` has at most this many digits. Otherwise `B100`, a row with one damaged cell, would be one.
const MAX_DIGITS_AFTER_LETTER: usize = 2;

/// Each side of a caption such as `== 5 ==` has this many characters, the space included. Otherwise the row `- 1 -`
/// would be a caption.
const SHORTEST_BANNER_SIDE: usize = 3;

/// A file with this many statements is a program, whose lists of numbers need not be boards. With fewer, one sentence
/// that starts with "for" and ends in a colon would cast doubt on the board below.
const MIN_STATEMENTS: usize = 2;

/// A caption or a side has at most this many digits. Otherwise the damaged row `1113200` would be taken for one.
pub const MAX_DIGITS: usize = 5;

/// A line of this many bytes is too long for a caption, which saves searching each row of a wide board for one.
const CAPTION_BYTES: usize = 80;

/// How many lines are searched for rows whose empty cells are spaces. The limit only saves time.
const LINES_SEARCHED: usize = 200;

/// Spaces are empty cells only in a grid with sides this long. Otherwise a few short lines of one length, such as
/// `OX `, would be a board.
const SMALLEST_BLANK_SIDE: usize = 4;

/// What is known about the file as a whole.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileHints {
    /// Whether the file has any line that is neither a row nor a gap.
    pub has_text: bool,
    /// Whether it reads like a program's source.
    pub is_code: bool,
    /// Whether a number on a line of its own is a board's caption, rather than its size.
    pub is_numbered: bool,
    /// The number on its first line, if that is how many boards follow.
    pub count: Option<usize>,
    /// Whether two numbers above a square board are its side and the length of a line.
    pub is_contest: bool,
    /// The width of its rows, if spaces are their empty cells and nothing marks their ends.
    pub blank_width: Option<usize>,
    /// The size that most of its boards have.
    pub size: Option<Size>,
}

impl FileHints {
    /// What the lines alone show. Reading the boards then settles the rest.
    pub fn of(sample: Sample<'_>) -> Self {
        let (mut numbers, mut count, mut statements) = (Vec::new(), None, 0);
        for (index, line) in sample.lines().enumerate() {
            let number = lone_number(&line.text);
            count = count.or(number.filter(|_| index == 0));
            numbers.extend(number.filter(|number| *number < CAPTION_LIMIT));
            statements += usize::from(is_statement(&line.text));
        }
        let steps_of_one = numbers.windows(2).filter(|pair| pair[0] + 1 == pair[1]).count();
        let is_numbered = 100 * steps_of_one >= COUNTING_PERCENT * numbers.len().max(1);
        Self {
            has_text: true,
            is_code: statements >= MIN_STATEMENTS,
            is_numbered,
            count,
            ..Self::default()
        }
    }
}

/// The number that is all of `text`, in brackets or not.
pub fn lone_number(text: &str) -> Option<usize> {
    let text = text.trim_matches([' ', '\r', '\n']);
    let text = [("[", "]"), ("(", ")")]
        .iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        .unwrap_or(text);
    let is_number =
        matches!(text.as_bytes(), [b'0'] | [b'1'..=b'9', ..]) && text.len() <= MAX_DIGITS;
    if is_number { text.parse().ok() } else { None }
}

/// Whether `text` is a number written as a caption: `1.`, `#2`, `[3]`, `G4` or `=== 5 ===`.
pub fn is_caption(text: &str) -> bool {
    let text = text.trim_matches([' ', '\r', '\n']);
    let Some(start) =
        text.find(|c: char| c.is_ascii_digit()).filter(|_| text.len() < CAPTION_BYTES)
    else {
        return false;
    };
    let digits = text[start..].bytes().take_while(u8::is_ascii_digit).count();
    let (before, after) = (&text[..start], &text[start + digits..]);
    let is_banner = |side: &str| {
        side.len() >= SHORTEST_BANNER_SIDE
            && side.trim().len() < side.len()
            && side.trim().chars().all(|c| "=-*~#".contains(c))
            && !side.trim().contains(' ')
    };
    let is_punctuated = matches!((before, after), ("", "." | ")") | ("#" | "No. ", "" | ":"));
    let is_lettered = matches!(before, "G" | "B" | "P" | "T" | "Q")
        && after.is_empty()
        && digits <= MAX_DIGITS_AFTER_LETTER;
    lone_number(&text[start..start + digits]).is_some_and(|number| number > 0)
        && (is_punctuated || is_lettered || (is_banner(before) && is_banner(after)))
}

/// The width of the sample's rows, if they seem to have spaces for empty cells, as in `  XO   `.
pub fn blank_width(sample: Sample<'_>) -> Option<usize> {
    let mut rows: Vec<_> = sample
        .lines_with_comments()
        .take(LINES_SEARCHED)
        .filter(|line| is_blanks_and_discs(&line.text))
        .map(|line| (line.text.chars().count(), line.text.contains(' ')))
        .collect();
    rows.sort_unstable();
    let alike = rows.chunk_by(|a, b| a.0 == b.0).max_by_key(|alike| alike.len())?;
    (alike.len().min(alike[0].0) >= SMALLEST_BLANK_SIDE
        && alike.iter().any(|(_, has_blank)| *has_blank))
    .then_some(alike[0].0)
}

/// Whether `text` has only spaces and at most two different discs.
pub fn is_blanks_and_discs(text: &str) -> bool {
    let mut discs = text.chars().filter(|c| *c != ' ').map(Symbol::from_char);
    let first = discs.next();
    let second = discs.find(|disc| Some(*disc) != first);
    let is_disc = |disc: &Symbol| disc.could_be_cell() && disc.emptiness() < Emptiness::Usual;
    !text.is_empty()
        && first.iter().chain(&second).all(is_disc)
        && discs.all(|disc| [first, second].contains(&Some(disc)))
}

fn is_statement(text: &str) -> bool {
    const KEYWORDS: [&str; 14] = [
        "def", "fn", "function", "return", "import", "use", "class", "static", "const", "let",
        "var", "pub", "public", "for",
    ];
    let text = text.trim();
    text.ends_with([';', '{', ':', '[', ')'])
        && text.split_once(' ').is_some_and(|(word, _)| KEYWORDS.contains(&word))
}
