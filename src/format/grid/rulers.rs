//! Recognises two kinds of line that stand beside a board and are not rows: a ruler, which counts the columns
//! (`0 1 2 3`), and a rule, which is drawn around or under them (`+---+---+`).

use super::token::FILLER_MARKS;
use crate::record::Symbol;

/// A ruler has at least this many numbers, and counts up to this one. Otherwise the row `0 1 2` would be a ruler.
const SHORTEST_RULER: usize = 3;

/// A ruler has at most this many words for each number, as `col 1, col 2, col 3` has, and one for its corner.
/// Otherwise a sentence that mentions 1, 2 and 3 would be a ruler.
const RULER_WORDS_PER_NUMBER: usize = 2;

/// A rule has at least this many marks. Otherwise `==`, which may be all that is left of a row, would be passed over
/// as a gap.
const SHORTEST_RULE: usize = 3;

/// Whether `cells` start by counting, as in `0 1`. Most rows do not, which saves the full test for a ruler.
pub fn counts_up(cells: &[Symbol]) -> bool {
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
pub fn ruler(text: &str) -> Option<usize> {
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
            // pandas calls its index column `Unnamed: 0`.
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
    let is_long_enough =
        numbers.len() >= SHORTEST_RULER && numbers.contains(&(SHORTEST_RULER as i64));
    (counts && is_long_enough && words.len() <= RULER_WORDS_PER_NUMBER * numbers.len() + 1)
        .then_some(numbers.len())
}

/// Whether `text` is a rule. `- - - -` and `---#---` are not, as they may be an empty row or a damaged one.
pub fn is_rule(text: &str) -> bool {
    let is_drawing = |c: char| "-=+_*~#|:^/\\'`<>—―‾¯".contains(c) || ('─'..='▟').contains(&c);
    let marks = || text.chars().filter(|c| !c.is_whitespace());
    let may_be_row = |filler: char| {
        let odd = marks().filter(|c| *c != filler && *c != '|' && *c != '\'').count();
        let is_spaced = odd == 0
            && text.trim().contains(' ')
            && !text.chars().zip(text.chars().skip(1)).any(|pair| pair == (filler, filler));
        let has_colons =
            text.trim().split(':').all(|cell| cell.chars().all(|c| c == filler) && cell.len() < 2);
        let is_labelled = odd == 2 && text.trim().contains(' ') && !text.contains('+');
        has_colons
            || ((odd == 1 || is_labelled) && marks().count() > SHORTEST_RULE)
            || (odd == 0 && (is_spaced || text.matches(['|', '\'']).count() == 1))
    };
    marks().all(is_drawing)
        && marks().count() >= SHORTEST_RULE
        && !FILLER_MARKS.into_iter().any(may_be_row)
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
