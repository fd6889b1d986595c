//! Reads the lines of numbers above a board that state its size, such as `6 7`, `6x7`, or `6` and then `7`.
//!
//! A header is checked against the board below it, so that a board which has lost a row is an error.

use super::hints::{FileHints, MAX_DIGITS};
use crate::board::{Size, USUAL_CONNECT};
use crate::format::text::lines::TextLine;
use crate::record::{Fault, ReadError};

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
