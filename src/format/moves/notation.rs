//! One line of a move list: its column numbers, and the score that may follow them.

use crate::format::text::comments::has_word;
use crate::record::{Excerpt, Fault};

/// Results that may follow the moves in place of a score.
const RESULTS: [&str; 7] = ["win", "loss", "draw", "tie", "1-0", "0-1", "1/2-1/2"];

/// No solver's score has more digits; a longer number is a second game or an ID.
const SCORE_DIGITS: usize = 2;

#[derive(Debug, Default)]
pub struct Notation {
    /// As written, before the file's numbering is known.
    pub columns: Vec<usize>,
    /// Whether the moves are set apart, in which case the last of `columns` may still be a score.
    pub is_separated: bool,
    /// Whether a score followed that could not have been a move.
    pub has_score: bool,
}

impl Notation {
    /// Overwrites `self` from `text`, or says what in it is not a move.
    /// `4 0` is two moves only if `pairs_are_moves`.
    pub fn parse(&mut self, text: &str, pairs_are_moves: bool) -> Result<(), Fault> {
        let text = without_caption(text);
        let text =
            text.split_once(" #").map_or(text, |(game, _)| game).trim_end_matches(is_separator);
        let (mut game, last) =
            text.split_at(text.rfind(is_separator).map_or(0, |separator| separator + 1));
        let has_game = game.contains(|c: char| c.is_ascii_digit());
        self.has_score = has_game && is_sure_score(game, last, pairs_are_moves);
        if !self.has_score {
            game = text;
        }

        let words =
            || game.split(is_separator).flat_map(split_at_dashes).filter(|word| !word.is_empty());
        if let Some(word) = words().find(|word| !word.bytes().all(|byte| byte.is_ascii_digit())) {
            return Err(Fault::NotA(Excerpt::of(word), "move"));
        }
        self.is_separated = words().nth(1).is_some();
        self.columns.clear();
        for word in words() {
            match word.parse() {
                _ if !self.is_separated => {
                    self.columns.extend(word.bytes().map(|digit| usize::from(digit - b'0')))
                }
                Ok(column) if word.len() == 1 || !word.starts_with('0') => {
                    self.columns.push(column)
                }
                _ => return Err(Fault::NotA(Excerpt::of(word), "move")),
            }
        }
        if self.columns.is_empty() { Err(Fault::NoMoves) } else { Ok(()) }
    }
}

/// The moves of a line such as `5454 -1 7 -1 6`, where numbers that are no moves follow them.
pub fn first_word(text: &str) -> Option<&str> {
    let mut words = text.trim_end().split(is_separator);
    let first = words.next().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()))?;
    let is_score = |word: &str| {
        word.parse::<f64>().is_ok_and(|score| score.abs() < 100.0 || score == -1000.0)
            || word == "-"
    };
    let mut scores = words.filter(|word| !word.is_empty()).peekable();
    (scores.peek().is_some() && scores.all(is_score)).then_some(first)
}

/// What follows `Game 1:` or `1.`, or all of `text`.
fn without_caption(text: &str) -> &str {
    let is_caption = |caption: &str| {
        ["game", "moves"].iter().any(|word| caption.trim_start().to_lowercase().starts_with(word))
    };
    let is_number = |caption: &str| caption.trim_start().parse::<u32>().is_ok();
    // In `4. 4. 5.`, the points are those of floating-point numbers.
    let numbered = [". ", ") ", ": "].iter().find_map(|mark| {
        text.split_once(mark).filter(|(caption, moves)| is_number(caption) && !moves.contains(mark))
    });
    numbered
        .or(text.split_once(':').filter(|(caption, _)| is_caption(caption)))
        .map_or(text, |(_, moves)| moves)
}

/// Whether a line that is not a game is words, rather than a damaged game.
pub fn is_title(text: &str) -> bool {
    let longest_number = text.split(|c: char| !c.is_ascii_digit()).map(str::len).max().unwrap_or(0);
    let lone_digits = text
        .split(is_separator)
        .filter(|word| word.len() == 1 && word.as_bytes()[0].is_ascii_digit())
        .count();
    longest_number == 0 || (has_word(text, 3) && longest_number <= 4 && lone_digits <= 3)
}

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | '|' | '[' | ']' | '(' | ')' | '"' | '\'')
}

/// Splits `4-4-5`, but leaves a minus sign on its number.
fn split_at_dashes(word: &str) -> impl Iterator<Item = &str> {
    let is_signed = word.starts_with('-') || word.ends_with('-') || word.contains("--");
    word.split(move |c| c == '-' && !is_signed)
}

/// Whether `last`, which follows `game`, is a score by its own form or by how it is set off.
fn is_sure_score(game: &str, last: &str, pairs_are_moves: bool) -> bool {
    if !last.bytes().all(|byte| byte.is_ascii_digit()) {
        let is_number = last.ends_with(|c: char| c.is_ascii_digit()) && last.parse::<f64>().is_ok();
        return is_number || RESULTS.iter().any(|result| result.eq_ignore_ascii_case(last));
    }
    let game = game.trim_start_matches(is_separator);
    let mut separators = game
        .split(|c| !is_separator(c))
        .filter(|between| !between.is_empty())
        .map(|between| between.trim_matches(' '));
    last.len() <= SCORE_DIGITS
        && match (separators.next(), separators.next_back()) {
            (Some(first), Some(before_last)) => {
                first != before_last && separators.all(|other| other == first)
            }
            _ => !pairs_are_moves || game.trim_end_matches(is_separator).len() > 2,
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<(Vec<usize>, bool), Fault> {
        let mut notation = Notation::default();
        notation.parse(text, false).map(|()| (notation.columns, notation.has_score))
    }

    #[test]
    fn scores_are_told_from_moves() {
        for text in [
            "445 0",
            "445,-2",
            "4 4 5 -2",
            "4,4,5 0",
            "[4, 4, 5], 1",
            "\"4 4 5\",0.5",
            "445\twin",
            "4-4-5 18",
        ] {
            assert_eq!(parse(text), Ok((vec![4, 4, 5], true)), "{text}");
        }
        for text in ["445", "4 4 5", "[4, 4, 5],", "4-4-5", "4,4, 5"] {
            assert_eq!(parse(text), Ok((vec![4, 4, 5], false)), "{text}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["44x5", "4 -4 5", "4 04 5", "445 x", "[]"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
