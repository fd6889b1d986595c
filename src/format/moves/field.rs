//! A game that is all of a field or a value, and so has no score or caption.

use super::replay::Replay;
use crate::format::notes::Notes;
use crate::format::options::Options;
use crate::record::{Excerpt, Fault, ReadError, Record, Symbol, limits};

/// As a digit, `a` is this.
pub const FIRST_LETTER: usize = 10;

/// `origin` is the number of the leftmost column, or [`FIRST_LETTER`].
pub fn read_field(
    text: &str,
    origin: usize,
    line: u64,
    notes: &Notes,
    options: &Options,
) -> Result<Record, ReadError> {
    let is_between = |c: char| c.is_whitespace() || ",;|[]()\"'".contains(c);
    let mut words: Vec<_> = text.split(is_between).filter(|word| !word.is_empty()).collect();
    // A list of fixed length is filled up with -1.
    while words.pop_if(|word| Symbol::parse(word) == Some(Symbol::Number(-1))).is_some() {}
    if let [only] = words[..]
        && !text.contains('[')
    {
        words = if only.contains('-') {
            only.split('-').collect()
        } else {
            only.split_inclusive(|_| true).collect()
        };
    }
    let column = |word: &&str| match Symbol::parse(word) {
        Some(Symbol::Number(number @ 0..)) if origin < FIRST_LETTER => Ok(number as usize),
        Some(Symbol::Char(letter @ 'A'..='Z')) if origin == FIRST_LETTER => {
            Ok(FIRST_LETTER + letter as usize - 'A' as usize)
        }
        _ => Err(Fault::NotA(Excerpt::of(word), "move").at(line)),
    };
    let columns = words.iter().map(column).collect::<Result<Vec<_>, _>>()?;
    let size = options.size_given(notes.sides.rows, notes.sides.cols);
    if columns.is_empty() && !text.contains('[') {
        return Err(Fault::NoMoves.at(line));
    } else if size.cells() > limits::HELD_CELLS {
        return Err(Fault::LargeBoard.at(line));
    }
    Replay::new(size, options.connect_given(notes.connect), origin)
        .record(line, columns.into_iter())
}
