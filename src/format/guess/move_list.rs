//! Telling a list of games from rows of digits, and finding what its lines have besides moves.

use super::numbering::NumberingSigns;
use super::place::{Content, Place};
use crate::board::Size;
use crate::format::container::lines::{LineLayout, first_word};
use crate::format::container::piece::Field;
use crate::format::container::separator::DELIMITERS;
use crate::format::container::splitter::Container;
use crate::format::encoding::moves::{self, Numbering};
use crate::format::encoding::replay::Replay;
use crate::format::gate::coverage::is_title_among_games;
use crate::format::options::Options;
use crate::format::schema::Schema;
use crate::format::text::lines::TextLine;
use crate::format::text::sample::Sample;
use crate::record::{Fault, ReadError, Role, limits};

/// How many lines show how the others are laid out.
const MOST_LINES: usize = 200;

/// How many games are replayed to see whether their last number is a move.
const MOST_REPLAYS: usize = 2000;

/// A line that reads as a game.
struct GameLine {
    /// As written. If they are separated, the last may still be a score.
    columns: Vec<usize>,
    is_separated: bool,
    /// Whether something follows them that can only be a score.
    has_score: bool,
}

impl GameLine {
    fn parse(line: &str, layout: LineLayout) -> Option<Self> {
        let (text, has_score) = layout.moves(line);
        let columns =
            moves::parse(text, Numbering::FromOne).ok().filter(|columns| !columns.is_empty())?;
        Some(Self { columns, is_separated: moves::is_separated(text), has_score })
    }

    /// For a line of a file whose layout is not yet known.
    fn parse_alone(line: &str) -> Option<Self> {
        let is_first_word = first_word(line).is_some_and(|word| word.len() > 2);
        Self::parse(
            line,
            LineLayout { is_first_word, pairs_are_moves: true, ..LineLayout::default() },
        )
    }
}

/// Whether the lines are games, rather than rows of digits or numbers among prose.
pub fn is_move_list(lines: &[TextLine], options: &Options) -> bool {
    let (mut games, mut others, mut titles_above) = (Vec::new(), 0, 0);
    for line in lines {
        match GameLine::parse_alone(&line.text) {
            Some(game) => games.push(game.columns),
            None if games.is_empty() && is_title_among_games(&line.text) => titles_above += 1,
            None => others += 1,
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
    let has_long_lines = lines.iter().any(|line| line.len() >= 4);
    let lines: Vec<_> = lines.iter().filter(|line| line.len() >= 4 || !has_long_lines).collect();
    let equally_long = |lines: &[&Vec<usize>]| {
        lines.windows(2).filter(|pair| pair[0].len() == pair[1].len()).count()
    };
    // The first number may be a row's label.
    let rows: Vec<_> = lines
        .iter()
        .copied()
        .filter(|line| line.len() > 2 && line[1..].iter().all(|cell| *cell <= 2))
        .collect();
    if 2 * rows.len() >= lines.len()
        && (rows.iter().any(|row| row.contains(&0)) || equally_long(&rows) >= 2)
    {
        return true;
    }
    let mut counts = [0usize; 10];
    lines.iter().copied().flatten().for_each(|cell| counts[(*cell).min(9)] += 1);
    let has_empty = counts[0] > 0
        || lines.iter().any(|line| line.len() > 6 && line.iter().all(|cell| *cell == line[0]));
    counts.sort_unstable();
    let strays: usize = counts[..7].iter().sum();
    lines.len() >= 4 && equally_long(&lines) + 3 >= lines.len().max(5) && strays <= 1 && has_empty
}

/// Whether one of the first lines names the columns of the others, so that only some of them may be moves.
pub fn has_header(lines: &[TextLine]) -> bool {
    let first_row =
        lines.iter().find(|line| line.text.bytes().any(|byte| DELIMITERS.contains(&byte)));
    first_row.is_some_and(|line| {
        line.number() <= 5
            && line.text.contains(char::is_alphabetic)
            && GameLine::parse_alone(&line.text).is_none()
    })
}

/// Counts of the lines of a move list.
#[derive(Default)]
pub struct MoveList {
    layout: LineLayout,
    /// Leaves out each number that may be a score.
    pub signs: NumberingSigns,
    games: usize,
    /// The lines with a move past the last column.
    too_high: Vec<u64>,
    /// The games with separated moves. The counts below are of those.
    separated: usize,
    /// With something after the moves that can only be a score.
    scored: usize,
    /// Filled up with -1 to a fixed length.
    padded: usize,
    /// Ending in a number past the last column.
    ending_high: usize,
    /// The lines that end in 0.
    ending_in_zero: Vec<u64>,
    won_by_last_number: usize,
    won_by_number_before: usize,
}

impl MoveList {
    pub fn of(sample: Sample<'_>, options: &Options) -> Result<Self, ReadError> {
        let size = options.assumed_size();
        if size.cells() > limits::HELD_CELLS {
            return Err(Fault::LargeBoard.at(1));
        }
        let mut list = Self {
            layout: layout(&sample.lines().take(MOST_LINES).collect::<Vec<_>>(), options)?,
            ..Self::default()
        };
        let mut replays =
            [1, 0].map(|origin| Replay::new(size, options.connect_given(None), origin));
        for line in sample.lines() {
            let Some(game) = GameLine::parse(&line.text, list.layout) else { continue };
            list.count(&line, &game, size);
            if game.is_separated && !game.has_score && list.games <= MOST_REPLAYS {
                let record = replays
                    .iter_mut()
                    .find_map(|replay| replay.record(1, game.columns.clone()).ok());
                let surplus = record
                    .filter(|record| record.verdict().winner().is_some())
                    .map(|record| record.surplus_moves());
                list.won_by_last_number += usize::from(surplus == Some(0));
                list.won_by_number_before += usize::from(surplus == Some(1));
            }
        }
        Ok(list)
    }

    fn count(&mut self, line: &TextLine, game: &GameLine, Size { cols, .. }: Size) {
        let mut sure_moves = &game.columns[..];
        self.games += 1;
        self.separated += usize::from(game.is_separated);
        self.scored += usize::from(game.is_separated && game.has_score);
        self.padded += usize::from(
            game.is_separated && line.text.matches("-1").count() > 1 && !line.text.contains("1-"),
        );
        if let (true, false, [before @ .., last]) = (game.is_separated, game.has_score, sure_moves)
        {
            sure_moves = before;
            // One digit too high may be a slip, but two digits are not, so they count double.
            self.ending_high += usize::from(*last > cols) + usize::from(*last > cols.max(9));
            self.ending_in_zero.extend((*last == 0).then_some(line.number()));
        }
        self.signs.add_columns(sure_moves, cols);
        self.too_high
            .extend(sure_moves.iter().any(|column| *column > cols).then_some(line.number()));
    }

    pub fn schema(&self, options: &Options) -> Result<Schema, ReadError> {
        if options.format.is_none() && 2 * self.too_high.len() > self.games {
            return Err(
                Fault::NumbersPastColumns(options.assumed_size().cols).of_file_at(self.too_high[0])
            );
        }
        let zero_is_no_column =
            options.moves_from.map_or(self.signs.counts_from_one(), |origin| origin == 1);
        let has_scores = 4 * self.scored >= self.separated.max(1)
            || (self.ending_high >= 2 && 4 * self.ending_high >= self.separated)
            || (!self.ending_in_zero.is_empty() && zero_is_no_column)
            || (self.ending_in_zero.len() >= 3
                && self.signs.zeros == 0
                && options.moves_from.is_none());
        // Games that are won by their last number show that it is a move, whatever a few other lines have.
        let is_scored =
            has_scores && self.padded == 0 && self.won_by_last_number <= self.won_by_number_before;
        let numbering = self.signs.conclude(options).map_err(Fault::of_file)?;
        if let [line, ..] = self.ending_in_zero[..]
            && numbering == Numbering::FromOne
            && options.moves_from.is_none()
            && !is_scored
        {
            return Err(Fault::UnclearZero.of_file_at(line));
        }
        let container = Container::Lines(Some(LineLayout { is_scored, ..self.layout }));
        let mut schema =
            Schema { numbering, ..Place::new(&container, "", &[]).schema(Content::Moves, options) };
        schema.request.fields[Role::Score] = options.roles[Role::Score]
            .is_none()
            .then(|| Field { name: "2".to_owned(), is_guessed: true });
        Ok(schema)
    }
}

fn layout(lines: &[TextLine], options: &Options) -> Result<LineLayout, ReadError> {
    let plain = LineLayout { pairs_are_moves: true, ..LineLayout::default() };
    let games: Vec<_> =
        lines.iter().filter_map(|line| GameLine::parse(&line.text, plain)).collect();
    let adjacent = games.iter().filter(|game| !game.is_separated && game.columns.len() > 1).count();
    let firsts: Vec<_> = games
        .iter()
        .filter(|game| game.is_separated && game.columns.len() > 2)
        .map(|game| game.columns[0])
        .collect();

    // Pons's solver writes adjacent moves and then scores.
    let first_words: Vec<_> = lines
        .iter()
        .filter(|line| !is_title_among_games(&line.text))
        .map(|line| first_word(&line.text))
        .collect();
    let is_first_word = first_words.iter().flatten().any(|word| word.len() > 2)
        && 2 * first_words.iter().flatten().count() > first_words.len();

    // Ids count up, as no players' first moves do for long.
    let steps = firsts.windows(2).filter(|pair| pair[0] + 1 == pair[1]).count();
    let counts_up = steps > 0 && steps + 1 == firsts.len() && !is_first_word;
    if counts_up
        && firsts.len() < 4
        && firsts[0] <= 1
        && firsts.len() == games.len()
        && options.format.is_none()
    {
        return Err(Fault::UnclearIds.of_file());
    }
    let has_ids =
        (counts_up && firsts.len() >= 4) || (steps >= 8 && 10 * steps >= 8 * firsts.len());
    Ok(LineLayout {
        is_first_word,
        has_ids,
        pairs_are_moves: firsts.len() >= adjacent,
        is_scored: false,
    })
}
