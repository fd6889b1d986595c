//! What the numbers between boards mean. A header such as `6 7` states a size, which is checked so that a board that
//! has lost a row is an error. But `3` above a board is its number if the boards before had `1` and `2`.
//!
//! One line cannot show such things, so [`FileHints`] are learnt from a sample at the file's start.

use crate::board::{Size, USUAL_CONNECT};
use crate::format::text::lines::{Sample, TextLine};
use crate::format::text::words::{WORD, has_word};
use crate::record::{Emptiness, Fault, ReadError, Symbol};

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
    /// Whether it was cut out of other text, so that nothing more is to be cut off its lines.
    pub is_excerpt: bool,
    /// Whether a number on a line of its own is a board's caption or a typed move, rather than its size.
    pub is_numbered: bool,
    /// The number on its first line below any titles, if that is how many boards follow.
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
    pub fn of(lines: &[TextLine]) -> Self {
        let (mut numbers, mut count) = (Vec::new(), None);
        for (index, line) in lines.iter().skip_while(|line| has_word(&line.text, WORD)).enumerate()
        {
            let number = lone_number(&line.text);
            count = count.or(number.filter(|_| index == 0));
            numbers.extend(number.filter(|number| *number < CAPTION_LIMIT));
        }
        let steps_of_one = numbers.windows(2).filter(|pair| pair[0] + 1 == pair[1]).count();
        let is_numbered = 100 * steps_of_one >= COUNTING_PERCENT * numbers.len().max(1);
        Self { has_text: true, is_numbered, count, ..Self::default() }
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

/// A header has at most rows, columns and the length of a line. With no limit, a list of moves above a board would
/// be a header that the board contradicts.
const MAX_HEADER_NUMBERS: usize = 3;

/// A number up to this may be the player to move, as in `6 7 2` or on a line of its own. Otherwise the `2` would be
/// the length of a winning line, or a size that the board contradicts.
const HIGHEST_PLAYER: usize = 2;

/// The lines of numbers above one board.
pub struct Header {
    line: u64,
    /// One to three lines, each with one to three numbers.
    lines: Vec<Vec<usize>>,
}

impl Header {
    /// The numbers in a line such as `6`, `7 6` or `6x7`.
    pub fn numbers(text: &str) -> Option<Vec<usize>> {
        let text = text.trim().trim_end_matches([',', ';']);
        if !text.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let words =
            text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|word| !word.is_empty());
        let number = |word: &str| {
            word.parse().ok().filter(|_| !word.starts_with(['0', '+']) && word.len() <= MAX_DIGITS)
        };
        words
            .take(MAX_HEADER_NUMBERS + 1)
            .map(number)
            .collect::<Option<Vec<_>>>()
            .filter(|numbers| numbers.len() <= MAX_HEADER_NUMBERS)
    }

    pub fn of<'a>(lines: impl Iterator<Item = &'a TextLine>) -> Option<Self> {
        let mut lines = lines.peekable();
        let line = lines.peek()?.number();
        Some(Self { line, lines: lines.filter_map(|line| Self::numbers(&line.text)).collect() })
    }

    /// The height that the header states for a board with `cols` columns.
    pub fn height(&self, cols: usize, hints: FileHints) -> Option<usize> {
        if self.side_and_length(hints).is_some_and(|(side, _)| side == cols) {
            return Some(cols);
        }
        match self.lines.concat()[..] {
            [a, b, ..] if b == cols => Some(a),
            [a, b, ..] if a == cols => Some(b),
            [side] if side == cols => Some(side),
            _ => None,
        }
    }

    /// Whether the header, or its last lines, states `size`.
    pub fn fits(&self, size: Size) -> bool {
        (0..self.lines.len()).any(|skipped| states(&self.lines[skipped..].concat(), size))
    }

    /// Gives an error if the header contradicts the `size` of the board below.
    pub fn check(&self, size: Size, hints: FileHints) -> Result<(), ReadError> {
        // A number on a line of its own may be the player to move, or how many boards follow.
        let is_not_size = |line: &[usize]| matches!(line, [only] if *only <= HIGHEST_PLAYER || Some(*only) == hints.count);
        let agrees = (0..=self.lines.len()).any(|skipped| {
            let (before, rest) = self.lines.split_at(skipped);
            (rest.is_empty() || states(&rest.concat(), size))
                && before.iter().all(|line| is_not_size(line))
        });
        if agrees || self.connect(size, hints).is_some() {
            return Ok(());
        }
        let stated: Vec<_> = self.lines.concat().iter().map(usize::to_string).collect();
        Err(Fault::HeaderDiffers(stated.join(" "), size).at(self.line))
    }

    /// The side and the line length that `7 4` states in a contest's input, where boards are square.
    fn side_and_length(&self, hints: FileHints) -> Option<(usize, usize)> {
        match self.lines.last()?[..] {
            [side, length] if hints.is_contest && (2..=side).contains(&length) => {
                Some((side, length))
            }
            _ => None,
        }
    }

    /// The length of a winning line, if the header states one, as `6 7 5` does.
    pub fn connect(&self, size: Size, hints: FileHints) -> Option<usize> {
        if let Some((side, length)) = self.side_and_length(hints)
            && size == (Size { rows: side, cols: side })
        {
            return Some(length);
        }
        match self.lines.last()?[..] {
            [a, b, length] if length > HIGHEST_PLAYER && states(&[a, b], size) => Some(length),
            _ => None,
        }
    }
}

/// Files write rows and columns in either order, and one number for a square or for the rows alone.
fn states(numbers: &[usize], size: Size) -> bool {
    let is_size = |a, b| size == Size { rows: a, cols: b } || size == Size { rows: b, cols: a };
    match *numbers {
        [side] => side == size.rows,
        [a, b] => is_size(a, b),
        [a, b, length] => is_size(a, b) && length <= USUAL_CONNECT.max(a).max(b),
        _ => false,
    }
}
