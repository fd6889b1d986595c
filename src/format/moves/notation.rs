//! One line of a move list: its column numbers, and the score that may follow them.

use std::borrow::Borrow;

use crate::format::fields::{DELIMITERS, Delimiter, Splitter};
use crate::format::lines::{TextLine, has_word};
use crate::record::{Excerpt, Fault, unquoted};

/// Results that may follow the moves in place of a score.
const RESULTS: [&str; 7] = ["win", "loss", "draw", "tie", "1-0", "0-1", "1/2-1/2"];

/// No solver's score has more digits; a longer number is a second game or an ID.
const SCORE_DIGITS: usize = 2;

/// The field that a header has named `moves`.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    delimiter: Delimiter,
    index: usize,
}

impl Place {
    pub fn find(lines: impl IntoIterator<Item = impl Borrow<TextLine>>) -> Option<Self> {
        let named_in = |text: &str| {
            let is_moves = |name: &&str| unquoted(name.trim()).eq_ignore_ascii_case("moves");
            let mut delimiters =
                DELIMITERS.into_iter().filter(|byte| text.as_bytes().contains(byte));
            delimiters.find_map(|byte| {
                let delimiter = Delimiter::Byte(byte);
                Some(Self {
                    delimiter,
                    index: Splitter::new(delimiter).split(text).iter().position(is_moves)?,
                })
            })
        };
        lines.into_iter().find_map(|line| {
            Some(&line.borrow().text)
                .filter(|text| text.contains(['m', 'M']))
                .and_then(|text| named_in(text))
        })
    }
}

pub struct Notation {
    /// As written, before the file's numbering is known.
    pub columns: Vec<usize>,
    /// Whether the moves are set apart, in which case the last of `columns` may still be a score.
    pub is_separated: bool,
    /// Whether a score followed that could not have been a move.
    pub has_score: bool,
    /// How to get at the field that holds the moves, if a header has named one.
    field: Option<(Splitter, usize)>,
}

impl Notation {
    pub fn new(place: Option<Place>) -> Self {
        let field = place.map(|place| (Splitter::new(place.delimiter), place.index));
        Self { columns: Vec::new(), is_separated: false, has_score: false, field }
    }

    /// Overwrites `self` from `text`, or says what in it is not a move.
    /// `4 0` is two moves only if `pairs_are_moves`.
    pub fn parse(&mut self, text: &str, pairs_are_moves: bool) -> Result<(), Fault> {
        // A field of its own holds nothing but moves.
        let is_field = self.field.is_some();
        let text = match &mut self.field {
            Some((splitter, index)) => *splitter.split(text).get(*index).ok_or(Fault::RowCut)?,
            None => without_caption(text),
        };
        let text =
            text.split_once(" #").map_or(text, |(game, _)| game).trim_end_matches(is_separator);
        let (mut game, last) =
            text.split_at(text.rfind(is_separator).map_or(0, |separator| separator + 1));
        let has_game = game.contains(|c: char| c.is_ascii_digit());
        self.has_score = has_game && is_sure_score(game, last, pairs_are_moves);
        if !self.has_score {
            game = text;
        }
        self.has_score |= is_field;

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

/// What follows `Game 1:`, or all of `text`.
fn without_caption(text: &str) -> &str {
    let is_caption = |caption: &str| {
        ["game", "moves"].iter().any(|word| caption.trim_start().to_lowercase().starts_with(word))
    };
    text.split_once(':').filter(|(caption, _)| is_caption(caption)).map_or(text, |(_, moves)| moves)
}

/// Whether a line that is not a game is words, rather than a damaged game.
pub fn is_title(text: &str) -> bool {
    let longest_number = text.split(|c: char| !c.is_ascii_digit()).map(str::len).max().unwrap_or(0);
    let lone_digits = text
        .split(is_separator)
        .filter(|word| word.len() == 1 && word.as_bytes()[0].is_ascii_digit())
        .count();
    let is_rule = !text.contains(char::is_alphanumeric);
    is_rule || (has_word(text, 3) && longest_number <= 4 && lone_digits <= 3)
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
        let mut notation = Notation::new(None);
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
