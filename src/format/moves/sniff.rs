//! What holds for a whole move list: that it is one, where its columns start, and whether it has scores.

use super::notation::{Notation, first_word, is_title};
use super::reader::Dialect;
use super::replay::Replay;
use crate::board::Size;
use crate::format::fields::DELIMITERS;
use crate::format::options::Options;
use crate::format::text::lines::TextLine;
use crate::format::text::sample::{SAMPLE_BYTES, Sample};
use crate::format::text::window::Text;
use crate::record::{Fault, ReadError, limits};

const LINES_SURVEYED: usize = 200;

/// How far a file is searched for a move in its first or last column.
const SEARCH_BYTES: usize = 16 << 20;

/// Whether the lines are games, rather than rows of digits or numbers among prose.
pub fn is_move_list(lines: &[TextLine], options: &Options) -> bool {
    let mut notation = Notation::default();
    let (mut games, mut others, mut titles_above) = (Vec::new(), 0, 0);
    for line in lines {
        match notation
            .parse(first_word(&line.text).filter(|word| word.len() > 2).unwrap_or(&line.text), true)
        {
            Ok(()) => games.push(notation.columns.clone()),
            Err(_) if games.is_empty() && is_title(&line.text) => titles_above += 1,
            Err(_) => others += 1,
        }
    }
    if options.symbols.is_some() || games.is_empty() || is_digit_grid(&games) {
        return false;
    }
    let is_ruler = |game: &[usize]| game.windows(2).all(|pair| (pair[0] + 1) % 10 == pair[1] % 10);
    let long_games =
        |length: usize| games.iter().filter(|game| game.len() >= length && !is_ruler(game)).count();
    match (others, titles_above) {
        (0, 0) => games.iter().any(|game| game.len() >= 3),
        (_, 0) if long_games(3) > others => true,
        _ => {
            long_games(5) > 0
                && long_games(3) >= others
                && (titles_above <= 4 || long_games(3) >= titles_above)
        }
    }
}

/// A grid has three symbols, and its rows have one length.
fn is_digit_grid(lines: &[Vec<usize>]) -> bool {
    let long: Vec<_> = lines.iter().filter(|line| line.len() >= 4).collect();
    let weighed = if long.is_empty() { lines.iter().collect() } else { long };
    // The first may be a row label.
    let rows: Vec<_> = weighed
        .iter()
        .filter(|line| line.len() > 2 && line[1..].iter().all(|cell| *cell <= 2))
        .collect();
    let alike = |lines: &[&&Vec<usize>]| {
        lines.windows(2).filter(|pair| pair[0].len() == pair[1].len()).count()
    };
    let has_zero = rows.iter().any(|row| row.contains(&0));
    if 2 * rows.len() >= weighed.len() && !rows.is_empty() && (has_zero || alike(&rows) >= 2) {
        return true;
    }
    let mut counts = [0usize; 10];
    weighed.iter().flat_map(|line| line.iter()).for_each(|cell| counts[(*cell).min(9)] += 1);
    let has_one_symbol_row =
        weighed.iter().any(|line| line.len() > 6 && line.iter().all(|cell| *cell == line[0]));
    let has_empty = counts[0] > 0 || has_one_symbol_row;
    counts.sort_unstable();
    let strays: usize = counts[..7].iter().sum();
    weighed.len() >= 4
        && alike(&weighed.iter().collect::<Vec<_>>()) + 3 >= weighed.len().max(5)
        && strays <= 1
        && has_empty
}

pub fn sniff(text: &mut Text<'_>, options: &Options) -> Result<Dialect, ReadError> {
    let size = options.assumed_size();
    if size.cells() > limits::HELD_CELLS {
        return Err(Fault::LargeBoard.at(1));
    }
    let mut bytes = SAMPLE_BYTES;
    loop {
        let sample = Sample::of(text, bytes);
        let survey = Survey::of(sample, size, options.connect_given(None));
        let is_settled =
            options.moves_from.is_some() || survey.inner_zeros + survey.last_columns > 0;
        if is_settled || sample.bytes.len() < bytes || bytes >= SEARCH_BYTES {
            return survey.conclude(options, size.cols);
        }
        bytes *= 4;
    }
}

/// Whether the first line names the fields of the others, so that only some of them may be moves.
pub fn has_header(sample: Sample<'_>) -> bool {
    let mut lines = sample
        .lines()
        .skip_while(|line| !line.text.bytes().any(|byte| DELIMITERS.contains(&byte)))
        .take(1);
    lines.any(|line| {
        line.number() <= 5
            && line.text.contains(char::is_alphabetic)
            && Notation::default().parse(&line.text, true).is_err()
    })
}

/// Whether most lines are adjacent moves and then scores, as Pons's solver writes them.
fn is_first_word(sample: Sample<'_>) -> bool {
    let (mut lines, mut scored, mut has_long_word) = (0, 0, false);
    for line in sample.lines().take(LINES_SURVEYED).filter(|line| !is_title(&line.text)) {
        let word = first_word(&line.text);
        (lines, scored) = (lines + 1, scored + usize::from(word.is_some()));
        has_long_word |= word.is_some_and(|word| word.len() > 2);
    }
    has_long_word && 2 * scored > lines
}

/// Whether the lines' first numbers count up, as no players' first moves do for long.
fn has_ids(sample: Sample<'_>) -> bool {
    let mut notation = Notation::default();
    let first = |line: TextLine| {
        notation
            .parse(&line.text, true)
            .ok()
            .filter(|()| notation.columns.len() > 2 && notation.is_separated)
            .map(|()| notation.columns[0])
    };
    let firsts: Vec<_> = sample.lines().take(LINES_SURVEYED).filter_map(first).collect();
    let steps = firsts.windows(2).filter(|pair| pair[0] + 1 == pair[1]).count();
    (firsts.len() >= 4 && steps + 1 == firsts.len())
        || (steps >= 8 && 10 * steps >= 8 * firsts.len())
}

/// Counts of lines.
#[derive(Default)]
struct Survey {
    is_first_word: bool,
    has_ids: bool,
    /// Of separated moves: won by the last number, and by the one before it.
    won_at_end: usize,
    won_before_end: usize,
    pairs_are_moves: bool,
    games: usize,
    out_of_range: usize,
    first_out_of_range: Option<u64>,
    /// With a 0 that is surely a move.
    inner_zeros: usize,
    /// With a move that is on the board only if columns count from 1.
    last_columns: usize,
    /// Of separated moves, and of those: with a plain score, ending past the board, ending in 0.
    separated: usize,
    scored: usize,
    ending_high: usize,
    ending_in_zero: usize,
    first_ending_in_zero: Option<u64>,
}

impl Survey {
    fn of(sample: Sample<'_>, size: Size, connect: usize) -> Self {
        let (cols, mut replays) =
            (size.cols, [1, 0].map(|origin| Replay::new(size, connect, origin)));
        let is_near_start = |line: &TextLine| line.start.offset < SAMPLE_BYTES as u64;
        let mut notation = Notation::default();
        let (mut adjacent, mut separated) = (0, 0);
        for line in sample.lines().take_while(is_near_start) {
            match notation.parse(&line.text, true) {
                Ok(()) if notation.columns.len() > 2 && notation.is_separated => separated += 1,
                Ok(()) if !notation.is_separated && notation.columns.len() > 1 => adjacent += 1,
                _ => {}
            }
        }
        let mut survey = Self {
            is_first_word: is_first_word(sample),
            has_ids: has_ids(sample),
            pairs_are_moves: separated >= adjacent,
            ..Self::default()
        };
        for line in sample.lines() {
            let text =
                first_word(&line.text).filter(|_| survey.is_first_word).unwrap_or(&line.text);
            if notation.parse(text, survey.pairs_are_moves).is_ok() {
                notation.columns.drain(..usize::from(survey.has_ids && notation.is_separated));
                survey.count(line.number(), &notation, cols);
                if is_near_start(&line) && notation.is_separated && !notation.has_score {
                    let surplus = replays
                        .iter_mut()
                        .find_map(|replay| replay.record(1, notation.columns.iter().copied()).ok())
                        .filter(|record| record.verdict().winner().is_some())
                        .map(|record| record.surplus_moves());
                    survey.won_at_end += usize::from(surplus == Some(0));
                    survey.won_before_end += usize::from(surplus == Some(1));
                }
            }
        }
        survey
    }

    fn count(&mut self, line: u64, notation: &Notation, cols: usize) {
        let mut sure_moves = &notation.columns[..];
        self.games += 1;
        self.separated += usize::from(notation.is_separated);
        self.scored += usize::from(notation.is_separated && notation.has_score);
        if let (true, false, [before @ .., last]) =
            (notation.is_separated, notation.has_score, sure_moves)
        {
            sure_moves = before;
            // One digit too high may be a slip, but two digits are not, so they weigh double.
            self.ending_high += usize::from(*last > cols) + usize::from(*last > cols.max(9));
            self.ending_in_zero += usize::from(*last == 0);
            self.first_ending_in_zero = self.first_ending_in_zero.or((*last == 0).then_some(line));
        }
        self.inner_zeros += usize::from(sure_moves.contains(&0));
        self.last_columns += usize::from(sure_moves.contains(&cols));
        if sure_moves.iter().any(|column| *column > cols) {
            self.out_of_range += 1;
            self.first_out_of_range.get_or_insert(line);
        }
    }

    fn conclude(self, options: &Options, cols: usize) -> Result<Dialect, ReadError> {
        if let Some(line) = self
            .first_out_of_range
            .filter(|_| options.format.is_none() && 2 * self.out_of_range > self.games)
        {
            return Err(Fault::NumbersPastColumns(cols).of_file_at(line));
        }
        // Where lines show both ends, the rarer ones are damaged.
        let counts_from_one = self.last_columns >= (2 * self.inner_zeros).max(1);
        let zero_is_no_column = options.moves_from.map_or(counts_from_one, |origin| origin == 1);
        let has_scores = 4 * self.scored >= self.separated.max(1)
            || (self.ending_high >= 2 && 4 * self.ending_high >= self.separated)
            || (self.ending_in_zero > 0 && zero_is_no_column)
            || (self.ending_in_zero >= 3 && self.inner_zeros == 0 && options.moves_from.is_none());
        // Games that are won by their last number show that it is a move, whatever a few other lines have.
        let is_scored = has_scores && self.won_at_end <= self.won_before_end;
        let origin = match (options.moves_from, self.first_ending_in_zero) {
            (Some(origin), _) => origin,
            (None, _) if self.inner_zeros > self.last_columns => 0,
            (None, _) if self.inner_zeros > 0 && !counts_from_one => {
                return Err(Fault::UnclearNumbering(cols).of_file());
            }
            (None, Some(line)) if !is_scored => {
                return Err(Fault::UnclearZero.of_file_at(line));
            }
            (None, _) => 1,
        };
        Ok(Dialect {
            is_first_word: self.is_first_word,
            has_ids: self.has_ids,
            origin,
            pairs_are_moves: self.pairs_are_moves,
            is_scored,
        })
    }
}
