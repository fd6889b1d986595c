//! Cheap tests that tell comments, notes and ordinary words from text that may be a *position*, that is, a board or a
//! list of moves.
//!
//! They find positions in logs, such as the digits in `round 1 over, moves: 4455667`, and pick the fields that are
//! worth decoding. They go only by the characters, so the caller still has to decode what passes.

use crate::record::{Symbol, limits};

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

/// The cells of the smallest board that people play on.
const MIN_BOARD_CELLS: u32 = 16;
/// A longer run of letters is data, such as a row of cells, and not a word of prose.
const MAX_WORD_BYTES: usize = 15;

/// A quick test that rules out most text as a board or a game. A position has many characters of only a few kinds, as
/// `..XO.X..` and `4455667` do. A drawing may have a title, so it is enough if four of its lines pass.
pub fn may_hold_position(text: &str) -> bool {
    // A short game such as `453` repeats nothing.
    let is_short_game = || {
        !text.contains(char::is_alphabetic) && text.bytes().filter(is_cell_or_move).nth(2).is_some()
    };
    is_short_game() || is_repetitive(text, 0) || is_drawing(text)
}

/// Like [`may_hold_position`], but only for a text that is as long as a board.
pub fn may_hold_board(text: &str) -> bool {
    is_repetitive(text, MIN_BOARD_CELLS) || is_drawing(text)
}

fn is_drawing(text: &str) -> bool {
    // A log or a JSON string may write a line break as a backslash and `n`.
    let lines =
        text.split(['\n', '\\']).map(|line| line.strip_prefix('n').unwrap_or(line)).take(MAX_LINES);
    let is_row = |line: &&str| {
        line.len() > 3 && (is_repetitive(line, 0) || !line.contains(char::is_alphabetic))
    };
    text.bytes().any(|byte| matches!(byte, b'\n' | b'\\')) && lines.filter(is_row).nth(3).is_some()
}

/// Whether `text` has a number such as `0.25` near its start, which is neither a move nor a cell.
pub fn starts_with_fraction(text: &str) -> bool {
    text.as_bytes().windows(4).take(6).any(|bytes| {
        matches!(bytes, [b'0'..=b'9', b'.', b'0'..=b'9', b'0'..=b'9']) && bytes[2..] != *b"00"
    })
}

/// An emoji or a drawing character is counted once, by its first byte in UTF-8.
fn is_cell_or_move(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'_' | b'*' | 0xe0..)
}

/// Whether the start of `text` repeats a few characters, and has at least `fewest`, not counting separators.
fn is_repetitive(text: &str, fewest: u32) -> bool {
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
        kinds @ ..=MAX_DISTINCT_CHARACTERS => count > 2 * kinds && count >= fewest,
        // Cells may be spelt out, as in `red, yellow, null`.
        _ => count > MIN_SPELT_CHARACTERS && words.all(|word| Symbol::parse(word).is_some()),
    }
}

/// A very quick test for text that may have a row in it: four of the usual cells, with no other letter among them.
#[inline]
pub fn has_usual_cells(text: &str) -> bool {
    let mut cells = 0;
    text.bytes().any(|byte| {
        match byte {
            b'.' | b'-' | b'_' | b'|' | b'0'..=b'2' | 0xc0.. => cells += 1,
            _ if matches!(byte | 0x20, b'r' | b'g' | b'y' | b'b' | b'x' | b'o') => cells += 1,
            _ if byte.is_ascii_alphanumeric() => cells = 0,
            _ => {}
        }
        cells >= 4
    })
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

/// Whether `c` may stand between or around the moves of a game.
#[inline]
pub fn is_between_moves(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '\r' | ',' | ';' | '|' | '[' | ']' | '(' | ')' | '"' | '\'')
}

/// If `text` is a comment, the part after its mark: `#`, `%`, `//` or a Markdown code fence.
///
/// A mark that is glued to data, as in `#N/A,0,1,0` or `#44536`, is not a comment. Such a line is more likely a
/// record, or a damaged one that should get an error.
pub fn comment(text: &str) -> Option<&str> {
    let (indent, text) = text.split_at(text.len() - text.trim_ascii_start().len());
    let rest = match text.as_bytes() {
        [b'#' | b'%', ..] => &text[1..],
        [b'/', b'/', ..] => &text[2..],
        [b'`', b'`', b'`', ..] => &text[3..],
        _ => return None,
    };
    // Five digits are a game, whereas `#12` is a heading.
    let is_before_moves = rest.bytes().take_while(u8::is_ascii_digit).nth(4).is_some();
    // People put a space after a comma, and programs do not.
    let is_first_field = rest
        .split([',', ';', '\t'])
        .nth(1)
        .is_some_and(|next| !next.is_empty() && !next.starts_with(' '))
        && !rest.starts_with('\t');
    (rest.starts_with(' ') || !(is_first_field || is_row_of_cells(indent, rest) || is_before_moves))
        .then_some(rest)
}

/// Whether a line with a comment's mark between `indent` and `rest` is a table's row of three or more fields, in which
/// the mark starts a damaged cell.
fn is_row_of_cells(indent: &str, rest: &str) -> bool {
    const MAX_CELLS_TESTED: usize = 8;
    let is_cell = |field| Symbol::parse(field).is_some();
    let mut fields = rest.split([',', ';', '\t']);
    let marked_field = fields.next().unwrap_or_default();
    // In a table with tabs, each tab before the mark ends a blank cell. Before a word, tabs only indent a comment.
    let cells_before = if is_cell(marked_field) { indent.matches('\t').count() } else { 0 };
    cells_before + fields.clone().count() >= 2 && fields.take(MAX_CELLS_TESTED).all(is_cell)
}

pub fn is_blank_or_comment(text: &str) -> bool {
    text.trim_ascii_start().is_empty() || comment(text).is_some()
}

/// The length of a winning line that `text` states, as `connect: 5` does, in a comment or not.
pub fn connect_note(text: &str) -> Option<usize> {
    let (name, value) = Some(comment(text).unwrap_or(text).trim_ascii_start())
        .filter(|text| text.starts_with(['c', 'C']))?
        .split_once([':', '='])?;
    parse_length(value.split_whitespace().next()?)
        .filter(|_| name.trim().eq_ignore_ascii_case("connect"))
}

/// Parses a number of rows or columns, or the length of a winning line.
pub fn parse_length(text: &str) -> Option<usize> {
    let Symbol::Number(length) = Symbol::parse(text)? else { return None };
    usize::try_from(length).ok().filter(|length| (1..=limits::SIDE).contains(length))
}

/// Whether `text` has a word with at least `letters` different letters. Values above 4 count as 4.
///
/// With 3, `Round` is a word and the row `XO.OX` is not. It takes 4 to also rule out `bbxobb`, whose empty cells are
/// letters too.
pub fn has_word(text: &str, letters: usize) -> bool {
    let (mut seen, mut count) = (['\0'; 4], 0);
    text.chars().any(|c| {
        if !c.is_alphabetic() {
            count = 0;
        } else if !seen[..count].contains(&c) {
            seen[count] = c;
            count += 1;
        }
        count >= letters.min(seen.len())
    })
}

/// With this many different letters in a row, text may be a word, though `XO` may also be two discs.
/// With more, the remark in `X X . . # ok` would make its row an error.
pub const SHORT_WORD: usize = 2;

/// With this many different letters in a row, text is a word, as two players cannot make it.
/// With fewer, the damaged row `XO? ....` would be passed over as a prompt.
pub const WORD: usize = 3;
