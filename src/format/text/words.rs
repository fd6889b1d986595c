//! Cheap tests that tell ordinary words from text that may be a *position*, that is, a board or a list of moves.
//!
//! They are used to find positions in logs, such as the digits in `round 1 over, moves: 4455667`, and to pick the
//! fields that are worth decoding. They go only by the characters, so the caller still has to decode what passes.

use super::comments::has_word;
use crate::record::Symbol;

/// Text with more different characters than this is not a list of moves, or of cells that are one character each.
const MAX_DISTINCT_CHARACTERS: u32 = 11;

/// A quick test that rules out most text as a board or a game. A position has many characters of only a few kinds, as
/// `..XO.X..` and `4455667` do. A drawing may have a title, so it is enough if four of its lines pass.
pub fn may_hold_position(text: &str) -> bool {
    let lines = text.split('\n').flat_map(|line| line.split("\\n"));
    is_repetitive(text)
        || lines.take(100).filter(|line| line.len() > 3 && is_repetitive(line)).nth(3).is_some()
}

/// Whether the start of `text` repeats a few characters, not counting separators, or is a short text with no letters.
fn is_repetitive(text: &str) -> bool {
    let is_cell_or_move =
        |byte: &u8| byte.is_ascii_alphanumeric() || b".-_*".contains(byte) || *byte >= 0xe0;
    let (mut count, mut kinds) = (0, 0u128);
    for byte in text.bytes().take(256).filter(is_cell_or_move) {
        count += 1;
        kinds |= 1 << (byte.to_ascii_lowercase() % 128);
    }
    let mut words =
        text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).take(8);
    match kinds.count_ones() {
        kinds @ ..=MAX_DISTINCT_CHARACTERS if count > 2 * kinds => true,
        ..=MAX_DISTINCT_CHARACTERS => count >= 3 && words.next().is_none(),
        // Cells may be spelt out, as in `red, yellow, null`.
        _ => count > 40 && words.all(|word| Symbol::parse(word).is_some()),
    }
}

/// Whether more than half of `text` is ordinary words. Words that can be cells, such as `red`, do not count.
pub fn is_prose(text: &str) -> bool {
    let is_word =
        |word: &&str| has_word(word, 3) && word.len() < 16 && Symbol::parse(word).is_none();
    let letters: usize =
        text.split(|c: char| !c.is_alphabetic()).filter(is_word).map(str::len).sum();
    2 * letters > text.trim().len()
}

/// The text between two words of a line. In `turn 3 board: 0120 done`, one gap is `0120`, after `board` and before
/// `done`.
pub struct Gap<'a> {
    /// It is empty at the start of the line.
    pub word_before: &'a str,
    pub text: &'a str,
    /// It is empty at the end of the line.
    pub word_after: &'a str,
}

/// The gaps in `line` that are not empty, each without the blanks and the punctuation around it.
pub fn gaps_between_words(line: &str) -> Vec<Gap<'_>> {
    let offset = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    // Letters may also be cells, as in `..XO..` or `bbxobb`. Cells use at most three different letters, so four make
    // a word, unless the run is long and repetitive. A short run is also a word if it has a vowel other than `o` and
    // touches no dot.
    let is_word = |word: &&str| {
        let is_by_dot = line[..offset(word)].ends_with('.')
            || line[offset(word) + word.len()..].starts_with('.');
        let has_vowel = word.contains(['a', 'e', 'i', 'u', 'A', 'E', 'I', 'U']);
        let is_word = match word.len() {
            ..6 => (word.len() > 1 && has_vowel && !is_by_dot) || has_word(word, 4),
            length => has_word(word, 4) && !(length > 11 && may_hold_position(word)),
        };
        is_word && Symbol::parse(word).is_none()
    };
    let mut words = vec![&line[..0]];
    words.extend(line.split(|c: char| !c.is_alphabetic()).filter(is_word).take(64));
    words.push(&line[line.len()..]);
    let gaps = words.windows(2).map(|pair| {
        let text = &line[offset(pair[0]) + pair[0].len()..offset(pair[1])];
        let text = text.trim_matches(|c: char| c.is_whitespace() || ":=<>\"',;".contains(c));
        Gap { word_before: pair[0], text, word_after: pair[1] }
    });
    gaps.filter(|gap| !gap.text.is_empty()).collect()
}
