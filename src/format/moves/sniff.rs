//! What holds for a whole move list: that it is one, where its columns start, and whether it has scores.

use super::notation::{Notation, Place, is_title};
use super::reader::Dialect;
use crate::format::lines::TextLine;
use crate::format::options::Options;
use crate::format::sample::{SAMPLE_BYTES, Sample};
use crate::format::text::Text;
use crate::record::{Fault, ReadError, limits};

/// How far a file is searched for a move in its first or last column.
const SEARCH_BYTES: usize = 16 << 20;

/// Whether the lines are games, rather than rows of digits or numbers among prose.
pub fn is_move_list(lines: &[TextLine], options: &Options) -> bool {
    let mut notation = Notation::new(Place::find(lines));
    let (mut games, mut others, mut titles_above) = (Vec::new(), 0, 0);
    for line in lines {
        match notation.parse(&line.text, true) {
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
        let survey = Survey::of(sample, size.cols);
        let is_settled =
            options.moves_from.is_some() || survey.inner_zeros + survey.last_columns > 0;
        if is_settled || sample.bytes.len() < bytes || bytes >= SEARCH_BYTES {
            return survey.conclude(options, size.cols);
        }
        bytes *= 4;
    }
}

/// Counts of lines.
#[derive(Default)]
struct Survey {
    place: Option<Place>,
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
    fn of(sample: Sample<'_>, cols: usize) -> Self {
        let is_near_start = |line: &TextLine| line.start.offset < SAMPLE_BYTES as u64;
        let place = Place::find(sample.lines().take_while(is_near_start));
        let mut notation = Notation::new(place);
        let (mut adjacent, mut separated) = (0, 0);
        for line in sample.lines().take_while(is_near_start) {
            match notation.parse(&line.text, true) {
                Ok(()) if notation.columns.len() > 2 && notation.is_separated => separated += 1,
                Ok(()) if !notation.is_separated && notation.columns.len() > 1 => adjacent += 1,
                _ => {}
            }
        }
        let mut survey = Self { place, pairs_are_moves: separated >= adjacent, ..Self::default() };
        for line in sample.lines() {
            if notation.parse(&line.text, survey.pairs_are_moves).is_ok() {
                survey.count(line.number(), &notation, cols);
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
        let zero_is_no_column = options
            .moves_from
            .map_or(self.inner_zeros == 0 && self.last_columns > 0, |origin| origin == 1);
        let is_scored = self.scored > 0
            || (self.ending_high >= 2 && 4 * self.ending_high >= self.separated)
            || (self.ending_in_zero > 0 && zero_is_no_column)
            || (self.ending_in_zero >= 3 && self.inner_zeros == 0 && options.moves_from.is_none());
        let origin = match (options.moves_from, self.first_ending_in_zero) {
            (Some(origin), _) => origin,
            (None, _) if self.inner_zeros > 0 => 0,
            (None, Some(line)) if !is_scored => {
                return Err(Fault::UnclearZero.of_file_at(line));
            }
            (None, _) => 1,
        };
        Ok(Dialect { place: self.place, origin, pairs_are_moves: self.pairs_are_moves, is_scored })
    }
}
