//! The container in which each line is one record, with a board or a game as its only field.
//!
//! In a move list, a line may have more than moves, and that has to be cut off. Each of these is the game 4, 4, 5:
//!
//! ```text
//! 445 -2              a solver's score follows
//! 445 -1 7 -1 6       a score for each column follows
//! Game 7: 4-4-5       a caption comes first
//! 12,4,4,5            an id comes first
//! ```
//!
//! One line cannot always show which numbers are moves, so `guess::move_list` works out a [`LineLayout`] from many.

use super::fields::{EventSink, Fields, Request, SplitEvent};
use crate::format::encoding::moves::{is_result, result_word};
use crate::format::text::announcement::Announcement;
use crate::format::text::lines::TextLine;
use crate::format::text::words::is_between_moves;
use crate::record::Role;

/// No solver's score has more digits; a longer number is a second game or an id.
const SCORE_DIGITS: usize = 2;

/// What the lines of a move list have besides moves. Moves are called separated if they are written as `4,4,5` or
/// `4 4 5`, and adjacent if they are written as `445`.
#[derive(Clone, Copy, Debug, Default)]
pub struct LineLayout {
    /// Whether the moves are a line's first word and the rest are scores, as in `5454 -1 7 -1 6`.
    pub moves_are_first_word: bool,
    /// Whether a line of separated moves starts with its game's number.
    pub has_ids: bool,
    /// Whether `4 5` is two moves, rather than a move and a score.
    pub two_numbers_are_moves: bool,
    /// Whether every line of separated moves ends in a score.
    pub is_scored: bool,
}

/// Passes `line` to `sink` as one record. With no `layout`, the whole line is the main field. `announced` is what the
/// line below says.
#[inline]
pub fn split_line(
    line: &TextLine,
    announced: Option<Announcement>,
    layout: Option<LineLayout>,
    request: &Request,
    sink: EventSink<'_>,
) {
    let text = line.text.as_str();
    let mut fields = Fields {
        line: line.number(),
        context: request.context,
        maybe_title: Some(text.into()),
        ..Fields::default()
    };
    let main = layout.map_or(text, |layout| layout.moves(text).0);
    fields.texts[request.main] = Some(main.into());
    let after = &text[main.as_ptr().addr() - text.as_ptr().addr() + main.len()..];
    let last = Some(after.split(" #").next().unwrap_or(after).trim_matches(is_between_moves));
    let last = last.filter(|last| !last.is_empty());
    fields.announced = last.and_then(result_word).map(Announcement::Result).or(announced);
    if request.fields[Role::Winner].is_some() {
        fields.texts[Role::Winner] =
            last.filter(|last| last.parse::<f64>().is_ok()).map(Into::into);
    } else if request.fields[Role::Score].is_some() {
        fields.texts[Role::Score] = pons_score(text, main).map(Into::into);
    }
    sink(SplitEvent::Record(&fields));
}

/// The score, if `line` is written as Pascal Pons's solver does: adjacent `moves`, a space and a whole number, as in
/// `4453 -2`. A score in any other form is dropped.
fn pons_score<'a>(line: &'a str, moves: &str) -> Option<&'a str> {
    let (before, score) = line.trim_end().rsplit_once(' ')?;
    let are_adjacent = moves.trim().bytes().all(|byte| byte.is_ascii_digit());
    (before.trim() == moves.trim() && are_adjacent && score.parse::<i16>().is_ok()).then_some(score)
}

impl LineLayout {
    /// The part of `line` that has the moves, and whether they are followed by something that can only be a score.
    pub fn moves(self, line: &str) -> (&str, bool) {
        // A line that starts with a blank may be the empty board and its score, as in ` 1`, or just be indented.
        let is_indented = || line.trim_start().contains(' ') || line.trim().len() > 3;
        if let Some(word) = first_word(line)
            .filter(|word| self.moves_are_first_word && !(word.is_empty() && is_indented()))
        {
            return (word, true);
        }
        let text = without_caption(line);
        let text =
            text.split_once(" #").map_or(text, |(game, _)| game).trim_end_matches(is_between_moves);
        let (before, last) = text.split_at(text.rfind(is_between_moves).map_or(0, |end| end + 1));
        let has_score =
            before.contains(|c: char| c.is_ascii_digit()) && self.is_score(before, last);
        let is_separated = before.contains(|c: char| c.is_ascii_digit());
        let moves = if has_score || (self.is_scored && is_separated) { before } else { text };
        let moves = moves.trim_end_matches(is_between_moves);
        let after_id = moves.trim_start_matches(is_between_moves).split_once(is_between_moves);
        (after_id.filter(|_| self.has_ids).map_or(moves, |(_, moves)| moves), has_score)
    }

    /// Whether `last`, the word after `game`, is a score and not a move. Either it cannot be a move, as `-2` and
    /// `win` cannot, or it has another separator before it than the moves have, as in `4,4,5 0`.
    fn is_score(self, game: &str, last: &str) -> bool {
        if !last.bytes().all(|byte| byte.is_ascii_digit()) {
            // A number with a point is a score, unless the moves have points too, as in `4.0 4.0 5.0`.
            let is_number =
                last.ends_with(|c: char| c.is_ascii_digit()) && last.parse::<f64>().is_ok();
            return (is_number && !game.contains('.')) || is_result(last);
        }
        let game = game.trim_start_matches(is_between_moves);
        let mut separators = game
            .split(|c| !is_between_moves(c))
            .filter(|between| !between.is_empty())
            .map(|between| between.trim_matches(' '));
        last.len() <= SCORE_DIGITS
            && match (separators.next(), separators.next_back()) {
                (Some(first), Some(before_last)) => {
                    first != before_last && separators.all(|other| other == first)
                }
                _ => {
                    !self.two_numbers_are_moves || game.trim_end_matches(is_between_moves).len() > 2
                }
            }
    }
}

/// A line such as `4453` or `4453 -2`. Most move lists have only such lines, which `assemble::read` reads
/// straight from the file's bytes.
pub struct PlainLine<'a> {
    pub digits: &'a [u8],
    /// Padded with blanks. It is a copy, since a mapped file could change between validation and use.
    score: [u8; 3],
    /// The length of the line in bytes, with its line end.
    pub length: usize,
}

impl<'a> PlainLine<'a> {
    /// The line that `text` starts with, if it has this form and at least three moves.
    #[inline]
    pub fn starting(text: &'a [u8]) -> Option<Self> {
        let (digits, rest) =
            text.split_at(text.iter().take(256).take_while(|byte| byte.is_ascii_digit()).count());
        let (score, rest) = match *rest {
            [b' ', b'-', a @ b'0'..=b'9', b @ b'0'..=b'9', ref rest @ ..] => ([b'-', a, b], rest),
            [b' ', a @ (b'-' | b'0'..=b'9'), b @ b'0'..=b'9', ref rest @ ..] => {
                ([a, b, b' '], rest)
            }
            [b' ', a @ b'0'..=b'9', ref rest @ ..] => ([a, b' ', b' '], rest),
            _ => ([b' '; 3], rest),
        };
        let ([b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) = rest else { return None };
        (digits.len() > 2).then_some(Self { digits, score, length: text.len() - rest.len() })
    }

    /// The score, or an empty string if the line has none.
    #[inline]
    pub fn score(&self) -> &str {
        str::from_utf8(self.score.trim_ascii_end()).unwrap_or_default()
    }
}

/// The first word of a line such as `5454 -1 7 -1 6`. `None` unless that word is all digits, or empty, and is
/// followed by nothing but numbers that could be scores.
pub fn first_word(line: &str) -> Option<&str> {
    let mut words = line.trim_end().split(is_between_moves);
    let first = words.next().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()))?;
    // Pons's solver writes -1000 for a full column.
    let is_score = |word: &str| {
        word.parse::<f64>().is_ok_and(|score| score.abs() < 100.0 || score == -1000.0)
            || word == "-"
    };
    let mut scores = words.filter(|word| !word.is_empty()).peekable();
    (scores.peek().is_some() && scores.all(is_score)).then_some(first)
}

/// What follows `Game 1:` or `1.`, or all of `line`.
fn without_caption(line: &str) -> &str {
    let is_caption = |caption: &str| {
        ["game", "moves"].iter().any(|word| caption.trim_start().to_lowercase().starts_with(word))
    };
    let is_number = |caption: &str| caption.trim_start().parse::<u32>().is_ok();
    // In `4. 4. 5.`, the points are those of floating-point numbers.
    let numbered = [". ", ") ", ": "].iter().find_map(|mark| {
        line.split_once(mark).filter(|(caption, moves)| is_number(caption) && !moves.contains(mark))
    });
    numbered
        .or(line.split_once(':').filter(|(caption, _)| is_caption(caption)))
        .map_or(line, |(_, moves)| moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_told_from_moves() {
        let layout = LineLayout::default();
        for (line, moves) in [
            ("445 0", "445"),
            ("445,-2", "445"),
            ("4 4 5 -2", "4 4 5"),
            ("4,4,5 0", "4,4,5"),
            ("[4, 4, 5], 1", "[4, 4, 5"),
            ("445\twin", "445"),
            ("Game 7: 4-4-5 18", " 4-4-5"),
        ] {
            assert_eq!(layout.moves(line), (moves, true), "{line}");
        }
        for line in ["445", "4 4 5", "4-4-5", "4,4, 5"] {
            assert_eq!(layout.moves(line), (line, false));
        }
    }
}
