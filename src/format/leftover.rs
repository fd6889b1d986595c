//! Accounts for the text that a reader has passed over, so that no board or game is lost in silence.
//!
//! Files have titles and log messages between their records. Every reader hands such text to [`Leftovers`], which makes
//! an error of whatever in it could be a board, a game or rows of a board, of any kind and not only the file's own. A
//! position that only repeats the record before or after it, as a log's `moves: 44533562117` may, is no loss.
//!
//! A comment never counts, since it was left out on purpose. Nor does a short game, which is as likely to be an id.

use std::ops::Range;

use super::encoding::cells::CellList;
use super::encoding::moves::{Numbering, Replay};
use super::encoding::symbols::{UCI_SYMBOLS, is_usual_disc};
use super::encoding::{moves, row, symbols};
use super::options::{Context, Options};
use super::order::Order;
use super::score::SampleScore;
use super::state::ParserState;
use super::text::words::{
    WORD, comment, gaps_between_words, has_usual_cells, has_word, is_between_moves, is_prose,
    may_hold_position,
};
use crate::board::Size;
use crate::record::{Emptiness, Excerpt, Fault, Format, ReadError, Record, Symbol};

/// The fewest moves that count as a game.
const MIN_MOVES: usize = 11;
/// At most this many errors wait for the next record. Any more before it are dropped, so that memory stays bounded.
const MAX_WAITING: usize = 16;
/// The fewest cells that count as a row.
const MIN_ROW_CELLS: usize = 4;
/// A board still stands alone on its line with a label of this many bytes, such as `,loss`.
const LABEL_BYTES: usize = 6;
/// The fewest rows of numbers or words that count as a board.
const MIN_ROWS: u64 = 4;
/// A run of this many characters may be most of a board, so a line that has one is not a title.
const LONG_RUN_BYTES: usize = 32;

/// What a reader has made of the text's own kind, which decides how much of it counts as left over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReaderKind {
    /// It has judged each single row already.
    Grids,
    Boards,
    Games(Numbering),
}

/// What has been passed over since the last record.
#[derive(Default)]
pub struct Leftovers {
    /// Each has the [`profile`] of its position, unless it is only rows.
    errors: Vec<(Option<u64>, ReadError)>,
    /// The latest lines in a row that could each be a row of numbers. One alone is as likely to be scores.
    number_rows: Range<u64>,
}

impl Leftovers {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    /// Looks at `text`, which was passed over on `line`.
    pub fn add(&mut self, line: u64, text: &str, reader: ReaderKind, options: &Options) {
        let has_letter_moves = reader == ReaderKind::Games(Numbering::Letters);
        let may_have_position = has_letter_moves || has_long_run(text);
        let may_have_rows = reader != ReaderKind::Grids
            || (text.bytes().any(|byte| b"]})>\"'/;".contains(&byte))
                && (has_usual_cells(text) || text.contains("[[")));
        if self.errors.len() == MAX_WAITING
            || !(may_have_position || may_have_rows)
            || comment(text).is_some()
        {
            return;
        }
        let found = may_have_position
            .then(|| position_in(text, reader, options))
            .flatten()
            .map(|record| profile_of(&record));
        if reader != ReaderKind::Grids
            && text.bytes().all(|byte| b"0123456789-.,; \t|[]".contains(&byte))
        {
            let start = if self.number_rows.end == line { self.number_rows.start } else { line };
            self.number_rows = start..line + 1;
        }
        let ends_number_rows = self.number_rows == (line.saturating_sub(MIN_ROWS - 1)..line + 1);
        // The rows of one board get one error. With a flag, the caller has said that they are not wanted.
        let is_new_rows = || {
            may_have_rows
                && self.errors.last().is_none_or(|(last, _)| last.is_some())
                && options.format.is_none()
                && !options.names_fields()
                && (ends_number_rows || has_rows(text, reader))
        };
        if found.is_some() || is_new_rows() {
            self.errors.push((found, Fault::LeftOut(Excerpt::of(text)).at(line)));
        }
    }

    /// Takes the errors, but for those that repeat the record before them or the `next` one.
    #[inline]
    pub fn settle(
        &mut self,
        next: Option<&Record>,
        state: &mut ParserState,
    ) -> impl Iterator<Item = ReadError> {
        let before = state.profile;
        state.profile = next.map_or(before, profile_of);
        let known = [before, state.profile];
        self.errors
            .drain(..)
            .filter(move |(found, _)| found.is_none_or(|found| !known.contains(&found)))
            .map(|(_, error)| error)
    }
}

/// A hash of the number of discs in each row of the clean `grid`. Two forms of one position share it, even if one is
/// shifted by a column or has other symbols.
pub fn profile(grid: &[u8], size: Size, stride: usize) -> u64 {
    let rows =
        grid.chunks(stride).take(if SampleScore::is_usual_size(size) { size.rows } else { 0 });
    let discs = rows.map(|row| row.iter().filter(|cell| cell.is_ascii_alphabetic()).count() as u64);
    discs.fold(0, |hash, discs| hash.wrapping_mul(31).wrapping_add(discs))
}

#[inline]
pub fn profile_of(record: &Record) -> u64 {
    profile(record.board.text(), record.board.size(), record.board.stride())
}

/// A quick test that `text` has as many digits as a game between two letters or points, or may list a board.
fn has_long_run(text: &str) -> bool {
    let mut digits = 0;
    let is_game = |byte: u8| {
        digits = if byte.is_ascii_alphabetic() || byte == b'.' {
            0
        } else {
            digits + usize::from(byte.is_ascii_digit())
        };
        digits == MIN_MOVES
    };
    text.bytes().any(is_game)
        || (text.len() >= Size::STANDARD.cells()
            && (has_usual_cells(text) || text.split(' ').any(|word| word.len() >= LONG_RUN_BYTES)))
}

/// The first board or game in `text`. Among words, it must be too good to be chance.
fn position_in(text: &str, reader: ReaderKind, options: &Options) -> Option<Record> {
    let size = options.assumed_size();
    let gaps = gaps_between_words(text);
    let gaps = gaps.into_iter().map(|gap| gap.text.trim_end_matches(['}', '"', ' ']));
    let parts = gaps.flat_map(|gap| {
        let without_label = gap.rsplit_once(',').filter(|(_, label)| has_word(label, WORD));
        [gap]
            .into_iter()
            .chain(without_label.map(|(cells, _)| cells))
            .chain(gap.split(is_between_moves))
    });
    let board = |part: &str| {
        let list = CellList::of_field(
            Some(part).filter(|part| part.len() >= size.cells().min(Size::STANDARD.cells()))?,
            None,
        )
        .ok()?;
        let read = |order| {
            let grid = list.arrange(order, Context::default(), options).ok()?;
            let read =
                |symbols| symbols::read(&grid, symbols, options, &mut ParserState::default()).ok();
            let (board, legend) = read(options.symbols).or_else(|| read(Some(UCI_SYMBOLS)))?;
            let result = Ok(Record::new(1, board, legend));
            Some((SampleScore::under_rules([&result], options.no_gravity), result.ok()?))
        };
        let mut readings = Order::ALL
            .into_iter()
            .filter(|order| options.order().is_none_or(|stated| stated == *order))
            .filter_map(read);
        let is_alone = |score: &SampleScore| {
            part.len() + LABEL_BYTES >= text.trim().len()
                && score.filled > 0
                && score.of_usual_size > 0
        };
        let found = readings.clone().find(|(score, _)| score.is_significant());
        Some(found.or_else(|| readings.next().filter(|(score, _)| is_alone(score)))?.1)
    };
    let numberings = match reader {
        _ if !SampleScore::is_usual_size(size)
            || !options.allows(Format::Moves) && !matches!(reader, ReaderKind::Games(_)) =>
        {
            vec![]
        }
        ReaderKind::Games(numbering) => vec![numbering],
        // Among boards, a long number is a time or an id unless it stands alone or is called moves.
        _ if !has_word(text, WORD) || text.to_lowercase().contains("move") => {
            vec![Numbering::FromOne, Numbering::FromZero]
        }
        _ => vec![],
    };
    let game = |part: &str, numbering: Numbering| {
        let columns = moves::parse(part, numbering)
            .ok()
            .filter(|columns| (MIN_MOVES..=size.cells()).contains(&columns.len()))?;
        let result =
            Replay::new(size, options.connect_given(None), numbering.origin()).record(1, columns);
        let score = SampleScore::of([&result]);
        result.ok().filter(|_| {
            score.is_mostly_valid() && (score.discs() > 0 || reader == ReaderKind::Games(numbering))
        })
    };
    let mut parts = parts.filter(|part| part.len() >= MIN_MOVES && may_hold_position(part));
    parts.find_map(|part| {
        board(part).or_else(|| numberings.iter().find_map(|numbering| game(part, *numbering)))
    })
}

/// Whether `text` is a row with a disc in it, or has several rows in brackets or quotes.
fn has_rows(text: &str, reader: ReaderKind) -> bool {
    let mut cells = Vec::new();
    // The width of a row, and whether it has a disc that is no number.
    let mut row = |text: &str| {
        let style = row::split(text, &mut cells).filter(|_| cells.len() >= MIN_ROW_CELLS)?;
        let inner = if style.has_margins() { &cells[1..cells.len() - 1] } else { &cells[..] };
        let is_cell = |cell: &Symbol| is_usual_disc(*cell) || cell.emptiness() >= Emptiness::Usual;
        let has_letter =
            inner.iter().any(|cell| is_usual_disc(*cell) && !matches!(cell, Symbol::Number(_)));
        inner.iter().all(is_cell).then_some((cells.len(), has_letter))
    };
    if reader != ReaderKind::Grids && row(text).is_some_and(|(_, has_letter)| has_letter) {
        return true;
    }
    let is_cut_short = text.contains("[[") && text.matches('[').count() > text.matches(']').count();
    let text = &text.replace("\\n", "/");
    let (brackets, quotes) = (['[', ']', '{', '}', '(', ')', '<', '>'], ['"', '\'', '/', ';']);
    let words: Vec<_> = text.split(['"', '\'', ' ']).map(&mut row).collect();
    let mut runs = words.chunk_by(|a, b| a.map(|row| row.0) == b.map(|row| row.0));
    runs.any(|alike| alike.len() as u64 >= MIN_ROWS && alike.iter().flatten().any(|row| row.1))
        || [&brackets[..], &quotes].into_iter().any(|marks| {
            let rows: Vec<_> = text.split(marks).filter_map(&mut row).collect();
            // Two lists of small numbers are as likely to be scores.
            rows.chunk_by(|a, b| a.0 == b.0).any(|alike| {
                is_cut_short || alike.len() + usize::from(alike.iter().any(|row| row.1)) >= 3
            })
        })
}

/// Whether `text`, which could not be read as a record, is a title or a sentence. Anything else is a damaged record,
/// as `44x5667` is.
pub fn is_title(text: &str, reader: ReaderKind) -> bool {
    let columns = || text.chars().filter(|c| matches!(c, 'a'..='g' | 'A'..='G')).count();
    match reader {
        ReaderKind::Grids | ReaderKind::Boards => is_title_among_boards(text),
        // Where columns are letters, text that is mostly `a` to `g`, such as `ddxe`, is a damaged game.
        ReaderKind::Games(Numbering::Letters)
            if 3 * columns() >= 2 * text.matches(char::is_alphanumeric).count().max(1) =>
        {
            false
        }
        // A row with a column for each cell need have no digits.
        ReaderKind::Games(_) => {
            is_title_among_games(text) && text.matches(',').count() < LONG_RUN_BYTES
        }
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
