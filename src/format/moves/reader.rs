//! Reading a move list by its dialect.

use super::notation::{Notation, first_word, is_title};
use super::replay::Replay;
use crate::format::batch::Batch;
use crate::format::state::ParserState;
use crate::format::text::comments::{connect_note, is_blank_or_comment};
use crate::format::text::lines::TextLine;
use crate::format::text::window::Text;
use crate::record::{Fault, Forecast, Record};

/// Enough for nearly any game on the standard board, and its score.
const USUAL_LINE_BYTES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// Whether the moves are a line's first word, and the rest are scores.
    pub is_first_word: bool,
    /// Whether a line of separated moves starts with its game's number.
    pub has_ids: bool,
    /// The number of the leftmost column.
    pub origin: usize,
    /// Whether `4 5` is two moves, rather than a move and a score.
    pub pairs_are_moves: bool,
    /// Whether every line of separated moves ends in a score.
    pub is_scored: bool,
}

impl Dialect {
    /// Gives `false` at the end of the text.
    pub fn read(
        &self,
        text: &mut Text<'_>,
        state: &mut ParserState,
        batch: &mut Batch<'_>,
    ) -> bool {
        let options = batch.options;
        let replay_with = |connect| {
            Replay::new(options.assumed_size(), options.connect_given(connect), self.origin)
        };
        let (mut replay, mut line, mut notation) =
            (replay_with(state.connect), TextLine::default(), Notation::default());
        while !batch.is_full(text.position()) {
            let number = text.position().line;
            if options.filter.is_none()
                && !self.has_ids
                && let Some((digits, forecast, length)) = usual_line(text.peek(USUAL_LINE_BYTES))
            {
                let columns = digits.iter().map(|digit| usize::from(digit.wrapping_sub(b'0')));
                batch.push(
                    replay.record(number, columns).map(|record| Record { forecast, ..record }),
                );
                text.advance(length, 1);
                continue;
            }
            if !line.read(text) {
                return false;
            }
            if let Some(connect) = connect_note(&line.text) {
                (state.connect, replay) = (Some(connect), replay_with(Some(connect)));
            } else if !is_blank_or_comment(&line.text) {
                match self.columns(&line.text, &mut notation) {
                    Ok(columns) => {
                        let record = replay.record(line.number(), columns.iter().copied());
                        batch.push(record.map(|record| with_score(record, &line.text)));
                    }
                    Err(_) if is_title(&line.text) => {}
                    Err(fault) => batch.push(Err(fault.at(line.number()))),
                }
            }
        }
        true
    }

    fn columns<'a>(&self, text: &str, notation: &'a mut Notation) -> Result<&'a [usize], Fault> {
        // The empty board has nothing before its score.
        let is_indented = || text.trim_start().contains(' ') || text.trim().len() > 3;
        let word = first_word(text)
            .filter(|word| self.is_first_word && !(word.is_empty() && is_indented()));
        if word == Some("") {
            return Ok(&[]);
        }
        notation.parse(word.unwrap_or(text), self.pairs_are_moves)?;
        let start = usize::from(self.has_ids && notation.is_separated);
        let end = notation.columns.len()
            - usize::from(self.is_scored && notation.is_separated && !notation.has_score);
        Ok(&notation.columns[start..end])
    }
}

/// Adds the score of a line in Pons's form: adjacent moves, a space and a whole number.
fn with_score(record: Record, line: &str) -> Record {
    let listed = record.moves().unwrap_or_default().len();
    let split = line.trim_end().rsplit_once(' ');
    let is_game =
        |moves: &str| moves.len() == listed && moves.bytes().all(|byte| byte.is_ascii_digit());
    let score =
        split.filter(|(moves, _)| is_game(moves.trim())).and_then(|(_, score)| score.parse().ok());
    Record { forecast: score.map(Forecast::Score), ..record }
}

/// The moves, the score and the length of a line such as `4453 -2`, which [`Notation`] would read the same way.
#[inline]
fn usual_line(text: &[u8]) -> Option<(&[u8], Option<Forecast>, usize)> {
    let (digits, rest) = text.split_at(text.iter().position(|byte| !byte.is_ascii_digit())?);
    let (forecast, rest) = match rest {
        [separator @ (b' ' | b','), rest @ ..] => {
            let (sign, rest) = rest.strip_prefix(b"-").map_or((1, rest), |rest| (-1, rest));
            let (score, rest) = match rest {
                [tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
                    (10 * (tens - b'0') + (ones - b'0'), rest)
                }
                [ones @ b'0'..=b'9', rest @ ..] => (ones - b'0', rest),
                _ => return None,
            };
            ((*separator == b' ').then_some(Forecast::Score(sign * i16::from(score))), rest)
        }
        _ => (None, rest),
    };
    let rest = rest.strip_prefix(b"\r").unwrap_or(rest).strip_prefix(b"\n")?;
    (digits.len() > 2).then_some((digits, forecast, text.len() - rest.len()))
}
