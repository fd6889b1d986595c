//! Cheap tests that tell ordinary words from text that may be a *position*, that is, a board or a list of moves.
//!
//! They are used to find positions in logs, such as the digits in `round 1 over, moves: 4455667`, and to pick the
//! fields that are worth decoding. They go only by the characters, so the caller still has to decode what passes.

use super::comments::has_word;
use crate::record::Symbol;

/// Text with more different characters than ten digits and a dash is not a list of moves, or of cells that are one
/// character each.
const MAX_DISTINCT_CHARACTERS: u32 = 11;

/// The tests look only this far into a text, so that a huge field costs no more than a small one.
const MAX_LINES: usize = 100;
const MAX_BYTES: usize = 256;
const MAX_SPELT_CELLS: usize = 8;
const MAX_WORDS: usize = 64;

/// Text with spelt-out cells has more letters and digits than this, which is about one for each cell of a board.
const MIN_SPELT_CHARACTERS: u32 = 40;

/// A longer run of letters is data, such as a row of cells, and not a word of prose.
const MAX_WORD_BYTES: usize = 15;

/// A quick test that rules out most text as a board or a game. A position has many characters of only a few kinds, as
/// `..XO.X..` and `4455667` do. A drawing may have a title, so it is enough if four of its lines pass.
pub fn may_hold_position(text: &str) -> bool {
    // A log or a JSON string may write a line break as a backslash and `n`.
    let lines = text.split('\n').flat_map(|line| line.split("\\n"));
    is_repetitive(text)
        || lines
            .take(MAX_LINES)
            .filter(|line| line.len() > 3 && is_repetitive(line))
            .nth(3)
            .is_some()
}

/// Whether the start of `text` repeats a few characters, not counting separators, or is a short text with no letters.
fn is_repetitive(text: &str) -> bool {
    // An emoji or a drawing character is counted once, by its first byte in UTF-8.
    let starts_symbol = |byte: &u8| *byte >= 0xe0;
    let is_cell_or_move =
        |byte: &u8| byte.is_ascii_alphanumeric() || b".-_*".contains(byte) || starts_symbol(byte);
    // `kinds` has a bit for each ASCII character. A symbol shares a letter's bit, which is close enough for a count.
    let (mut count, mut kinds) = (0, 0u128);
    for byte in text.bytes().take(MAX_BYTES).filter(is_cell_or_move) {
        count += 1;
        kinds |= 1 << (byte.to_ascii_lowercase() % 128);
    }
    let mut words = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .take(MAX_SPELT_CELLS);
    match kinds.count_ones() {
        kinds @ ..=MAX_DISTINCT_CHARACTERS if count > 2 * kinds => true,
        // A short game such as `453` repeats nothing.
        ..=MAX_DISTINCT_CHARACTERS => count >= 3 && words.next().is_none(),
        // Cells may be spelt out, as in `red, yellow, null`.
        _ => count > MIN_SPELT_CHARACTERS && words.all(|word| Symbol::parse(word).is_some()),
    }
}

/// Whether more than half of `text` is ordinary words. Words that can be cells, such as `red`, do not count.
pub fn is_prose(text: &str) -> bool {
    let is_word = |word: &&str| {
        has_word(word, 3) && word.len() <= MAX_WORD_BYTES && Symbol::parse(word).is_none()
    };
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
    let is_word = |letters: &&str| {
        let (start, end) = (offset(letters), offset(letters) + letters.len());
        is_word_in_log(letters, line[..start].ends_with('.') || line[end..].starts_with('.'))
    };
    let mut words = vec![&line[..0]];
    words.extend(line.split(|c: char| !c.is_alphabetic()).filter(is_word).take(MAX_WORDS));
    words.push(&line[line.len()..]);
    let gaps = words.windows(2).map(|pair| {
        let text = &line[offset(pair[0]) + pair[0].len()..offset(pair[1])];
        let text = text.trim_matches(|c: char| c.is_whitespace() || ":=<>\"',;".contains(c));
        Gap { word_before: pair[0], text, word_after: pair[1] }
    });
    gaps.filter(|gap| !gap.text.is_empty()).collect()
}

/// Whether a run of `letters` is a word, and not cells such as those of `..XO..` or `bbxobb`.
fn is_word_in_log(letters: &str, touches_dot: bool) -> bool {
    // Cells use at most three different letters: one for each player, and one for the empty cell.
    let is_too_varied_for_cells = has_word(letters, 4);
    // `o` is not counted, since it is a disc. A dot is an empty cell.
    let has_vowel = letters.contains(['a', 'e', 'i', 'u', 'A', 'E', 'I', 'U']);
    let looks_like_word = match letters.len() {
        ..=1 => false,
        2..=5 => is_too_varied_for_cells || (has_vowel && !touches_dot),
        6..=11 => is_too_varied_for_cells,
        // A long run may be a game whose columns are letters, as in `ddeecfdcbbde`.
        12.. => is_too_varied_for_cells && !may_hold_position(letters),
    };
    looks_like_word && Symbol::parse(letters).is_none()
}
