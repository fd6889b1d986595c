//! Reading a move list by its dialect.

use super::notation::{Notation, Place, is_title};
use super::replay::Replay;
use crate::format::batch::Batch;
use crate::format::lines::{TextLine, is_blank_or_comment};
use crate::format::text::Text;

/// Enough for nearly any game on the standard board, and its score.
const USUAL_LINE_BYTES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub place: Option<Place>,
    /// The number of the leftmost column.
    pub origin: usize,
    /// Whether `4 5` is two moves, rather than a move and a score.
    pub pairs_are_moves: bool,
    /// Whether every line of separated moves ends in a score.
    pub is_scored: bool,
}

impl Dialect {
    /// Gives `false` at the end of the text.
    pub fn read(&self, text: &mut Text<'_>, batch: &mut Batch<'_>) -> bool {
        let options = batch.options;
        let mut replay =
            Replay::new(options.assumed_size(), options.connect_given(None), self.origin);
        let (mut line, mut notation) = (TextLine::default(), Notation::new(self.place));
        while !batch.is_full(text.position()) {
            let number = text.position().line;
            if self.place.is_none()
                && let Some((digits, length)) = usual_line(text.peek(USUAL_LINE_BYTES))
            {
                batch.push(replay.record(
                    number,
                    digits.iter().map(|digit| usize::from(digit.wrapping_sub(b'0'))),
                ));
                text.consume(length, 1);
                continue;
            }
            if !line.read(text) {
                return false;
            }
            match notation.parse(&line.text, self.pairs_are_moves) {
                _ if is_blank_or_comment(&line.text) => {}
                Ok(()) => {
                    if self.is_scored && notation.is_separated && !notation.has_score {
                        notation.columns.pop();
                    }
                    batch.push(replay.record(number, notation.columns.iter().copied()));
                }
                Err(_) if is_title(&line.text) => {}
                Err(fault) => batch.push(Err(fault.at(number))),
            }
        }
        true
    }
}

/// The moves and the length of a line such as `4453 -2`, which [`Notation`] would read the same way.
#[inline]
fn usual_line(text: &[u8]) -> Option<(&[u8], usize)> {
    let (digits, rest) = text.split_at(text.iter().position(|byte| !byte.is_ascii_digit())?);
    let rest = match rest {
        [b' ' | b',', score @ ..] => {
            let score = score.strip_prefix(b"-").unwrap_or(score);
            let length = score.iter().take(2).take_while(|byte| byte.is_ascii_digit()).count();
            score.get(length..).filter(|_| length > 0)?
        }
        _ => rest,
    };
    let rest = rest.strip_prefix(b"\r").unwrap_or(rest).strip_prefix(b"\n")?;
    (digits.len() > 2).then_some((digits, text.len() - rest.len()))
}
