//! Lines of numbers above a board, which state its size.

use super::hints::{FileHints, MOST_DIGITS};
use crate::board::{Size, USUAL_CONNECT};
use crate::format::text::lines::TextLine;
use crate::record::{Fault, ReadError};

/// A header has at most rows, columns and the length of a line. More numbers are a row of cells.
const MOST_NUMBERS: usize = 3;

/// A third number below this is the player to move, as in `6 7 2`, and not the length of a line.
const SHORTEST_STATED_LINE: usize = 3;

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
            word.parse().ok().filter(|_| !word.starts_with(['0', '+']) && word.len() <= MOST_DIGITS)
        };
        words
            .take(MOST_NUMBERS + 1)
            .map(number)
            .collect::<Option<Vec<_>>>()
            .filter(|numbers| numbers.len() <= MOST_NUMBERS)
    }

    pub fn of<'a>(lines: impl Iterator<Item = &'a TextLine>) -> Option<Self> {
        let mut lines = lines.peekable();
        let line = lines.peek()?.number();
        Some(Self { line, lines: lines.filter_map(|line| Self::numbers(&line.text)).collect() })
    }

    /// The height that it states for a board this wide.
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

    pub fn fits(&self, size: Size) -> bool {
        (0..self.lines.len()).any(|skipped| states(&self.lines[skipped..].concat(), size))
    }

    /// Checks it against the board below.
    pub fn check(&self, size: Size, hints: FileHints) -> Result<(), ReadError> {
        // A number on a line of its own may be the player to move, or how many boards follow.
        let is_aside =
            |line: &[usize]| matches!(line, [only] if *only <= 2 || Some(*only) == hints.count);
        let agrees = (0..=self.lines.len()).any(|asides| {
            let (before, rest) = self.lines.split_at(asides);
            (rest.is_empty() || states(&rest.concat(), size))
                && before.iter().all(|line| is_aside(line))
        });
        if agrees || self.connect(size, hints).is_some() {
            return Ok(());
        }
        let stated: Vec<_> = self.lines.concat().iter().map(usize::to_string).collect();
        Err(Fault::HeaderDiffers(stated.join(" "), size).at(self.line))
    }

    /// A contest gives the number of its cases, and then each square board's side and line length.
    fn side_and_length(&self, hints: FileHints) -> Option<(usize, usize)> {
        match self.lines.last()?[..] {
            [side, length] if hints.is_contest && (2..=side).contains(&length) => {
                Some((side, length))
            }
            _ => None,
        }
    }

    /// A third number that is not a player is the length of a winning line.
    pub fn connect(&self, size: Size, hints: FileHints) -> Option<usize> {
        if let Some((side, length)) = self.side_and_length(hints)
            && size == (Size { rows: side, cols: side })
        {
            return Some(length);
        }
        match self.lines.last()?[..] {
            [a, b, length] if length >= SHORTEST_STATED_LINE && states(&[a, b], size) => {
                Some(length)
            }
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
