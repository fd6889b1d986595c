//! Checking that a reader skips only words, and never a board or a game.
//!
//! Files have titles and log messages between their records, and those should be skipped in silence. But a board that
//! is skipped would go missing from the audit. There are two tests:
//!
//! - [`is_title`] is for text that was taken for a record and could not be decoded. `Round 2` is skipped, while
//!   `44x5667` is a damaged game and gets an error.
//! - [`holds_position`] is for text that was not taken for a record at all. If a position can be decoded from it, as
//!   from `retry: 44533562117`, it gets an error that says that it was left out.
//!
//! Both are heuristics. A badly damaged record that is mostly words passes for a title, and a short game or a nearly
//! empty board in skipped text is not noticed.

use super::score::SampleScore;
use crate::format::container::fields::Fields;
use crate::format::container::separator::is_between_moves;
use crate::format::encoding::board::BoardEncoding;
use crate::format::encoding::moves::{self, Numbering};
use crate::format::encoding::replay::Replay;
use crate::format::options::Options;
use crate::format::schema::Schema;
use crate::format::state::ParserState;
use crate::format::text::comments::{comment, has_word};
use crate::format::text::words::{gaps_between_words, is_prose, may_hold_position};
use crate::record::{Role, Symbol};

/// The fewest moves that count as a game in skipped text. A shorter number is as likely to be an id or a time.
const MIN_MOVES: usize = 11;

/// Shorter text lists no board of the usual size, so most lines need no closer look.
const MIN_BOARD_BYTES: usize = 42;

/// A run of this many characters may be most of a board, so a line that has one is not a title.
const LONG_RUN_BYTES: usize = 32;

/// Whether `text`, which could not be read as a record by this `schema`, is a title or a sentence.
/// Anything else is a damaged record, and gets an error row.
pub fn is_title(text: &str, schema: &Schema) -> bool {
    let columns = || text.chars().filter(|c| matches!(c, 'a'..='g' | 'A'..='G')).count();
    match (schema.request.main, schema.numbering) {
        (Role::Board, _) => is_title_among_boards(text),
        // Where columns are letters, text that is mostly `a` to `g`, such as `ddxe`, is a damaged game.
        (_, Numbering::Letters)
            if 3 * columns() >= 2 * text.matches(char::is_alphanumeric).count().max(1) =>
        {
            false
        }
        _ => is_title_among_games(text),
    }
}

/// Whether `text`, in a file of boards, is blank, a horizontal rule, or words with nothing like a board among them.
fn is_title_among_boards(text: &str) -> bool {
    const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
    let is_cell = |text: &&str| Symbol::parse(text).is_some_and(Symbol::could_be_cell);
    let columns = || text.split(DELIMITERS).filter(|column| !column.trim().is_empty());
    let is_rule = text.contains("---") && text.chars().all(|c| "-=+|: ".contains(c));
    let is_short_word = text.trim().len() <= 3 && has_word(text, 2);
    // A title has no word as long as most of a board, and only a few words or columns that could be cells.
    let has_cells =
        columns().flat_map(|column| column.split(' ')).any(|word| word.len() >= LONG_RUN_BYTES)
            || text.split(' ').filter(is_cell).count() >= 8
            || columns().filter(is_cell).count() >= 3;
    let is_sentence = is_prose(text)
        && !gaps_between_words(text).iter().any(|gap| gap.text.len() >= LONG_RUN_BYTES);
    columns().next().is_none()
        || is_rule
        || is_short_word
        || is_sentence
        || (has_word(text, 3) && !has_cells)
}

/// Whether `text`, in a file of games, has no digits, or has a word and too few digits to be a game.
pub fn is_title_among_games(text: &str) -> bool {
    let longest_number = text.split(|c: char| !c.is_ascii_digit()).map(str::len).max().unwrap_or(0);
    let is_digit = |word: &&str| matches!(word.as_bytes(), [b'0'..=b'9']);
    let lone_digits = text.split(is_between_moves).filter(is_digit).count();
    // A title may have a year and a few small numbers, as `Round 2, 2024` has.
    longest_number == 0 || (has_word(text, 3) && longest_number <= 4 && lone_digits <= 3)
}

/// Whether the skipped `text` has a position in it. It is searched for a game if the file has a whole game in each
/// record, and otherwise for a board. A comment never counts, since it was left out on purpose.
pub fn holds_position(text: &str, schema: &Schema, options: &Options) -> bool {
    if schema.request.main != Role::Moves {
        return discs_of_board_in(text, options).is_some();
    }
    let size = options.assumed_size();
    let is_game = |part: &&str| {
        let Ok(columns) = moves::parse(part, schema.numbering) else { return false };
        let replay = || Replay::new(size, options.connect_given(None), schema.numbering.origin());
        (MIN_MOVES..=size.cells()).contains(&columns.len())
            && SampleScore::of([&replay().record(1, columns)]).is_mostly_valid()
    };
    SampleScore::is_usual_size(size) && text.len() >= MIN_MOVES && parts(text).iter().any(is_game)
}

/// The number of discs on the first board that is listed in `text`. Only a board that is unlikely to be chance counts
/// (see [`SampleScore::is_significant`]).
pub fn discs_of_board_in(text: &str, options: &Options) -> Option<usize> {
    if text.len() < MIN_BOARD_BYTES {
        return None;
    }
    let encoding = BoardEncoding::Cells {
        order: options.order().unwrap_or_default(),
        symbols: options.symbols,
    };
    let score = |part: &str| {
        SampleScore::of([&encoding.decode(
            part,
            &Fields::default(),
            options,
            &mut ParserState::default(),
        )])
    };
    let long_parts = parts(text).into_iter().filter(|part| part.len() >= MIN_BOARD_BYTES);
    long_parts.map(score).find(|score| score.is_significant()).map(SampleScore::discs)
}

/// The parts of `text` that could be a position: each gap between its words, both whole and split at separators.
fn parts(text: &str) -> Vec<&str> {
    if comment(text).is_some() {
        return Vec::new();
    }
    let gaps =
        gaps_between_words(text).into_iter().map(|gap| gap.text.trim_end_matches(['}', '"', ' ']));
    let parts = gaps.flat_map(|gap| std::iter::once(gap).chain(gap.split(is_between_moves)));
    parts.filter(|part| part.len() >= MIN_MOVES && may_hold_position(part)).collect()
}
