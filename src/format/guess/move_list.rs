//! Recognising a move list, which has a game on each line, and working out what its lines have besides moves.
//!
//! Lines of digits are ambiguous in several ways, which only many lines together can settle:
//!
//! ```text
//! 0 0 1 2 0     a game, or a row of a grid?      a grid has three symbols and rows of one length
//! 1,4,4,5       is 1 a move or an id?            ids count up from line to line
//! 4,4,5,0       is 0 a move or a score?          it is a score if other moves show that columns count from 1
//! ```
//!
//! Moves are called *separated* if they are written as `4,4,5`, and *adjacent* if they are written as `445`. Where
//! the lines leave a question open, the file is refused with an error, and not read in a way that may be wrong.

use super::numbering::NumberingEvidence;
use super::place::{Content, Place};
use crate::board::Size;
use crate::format::container::fields::Field;
use crate::format::container::lines::{LineLayout, first_word};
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
const MAX_LINES: usize = 200;

/// How many games are replayed to see whether their last number is a move.
const MAX_REPLAYS: usize = 2000;

/// First numbers that count up on this many lines are ids. On fewer lines they could also be first moves.
const MIN_IDS: usize = 4;

/// A line that reads as a game.
struct GameLine {
    /// The moves as written. If they are separated, the last may still turn out to be a score.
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

    /// Parses a line of a file whose layout is not yet known.
    fn parse_alone(line: &str) -> Option<Self> {
        let is_first_word = first_word(line).is_some_and(|word| word.len() > 2);
        Self::parse(
            line,
            LineLayout { is_first_word, pairs_are_moves: true, ..LineLayout::default() },
        )
    }
}

/// Whether `lines` are games, and not the rows of a grid or a few numbers among prose. The more other text there is,
/// the more games it takes. A ruler such as `1234567` does not count against that text.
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

/// Whether `lines`, each parsed as moves, are more likely the rows of grids. They are if half of them have only 0, 1
/// and 2, or if nearly all have one length and use three digits, one of which looks like the empty cell.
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

/// Whether one of the first lines looks like a table's header. If so, only some of the columns may be moves.
pub fn has_header(lines: &[TextLine]) -> bool {
    let first_row =
        lines.iter().find(|line| line.text.bytes().any(|byte| DELIMITERS.contains(&byte)));
    first_row.is_some_and(|line| {
        line.number() <= 5
            && line.text.contains(char::is_alphabetic)
            && GameLine::parse_alone(&line.text).is_none()
    })
}

/// Counts over the lines of a move list's sample, from which [`MoveList::schema`] decides how to read it.
#[derive(Default)]
pub struct MoveList {
    layout: LineLayout,
    /// The evidence on whether columns count from 0 or 1. It leaves out each last number that may be a score.
    pub evidence: NumberingEvidence,
    games: usize,
    /// The numbers of the lines that have a move past the last column.
    too_high: Vec<u64>,
    /// How many games have separated moves. The fields below count only those games.
    separated: usize,
    /// Games with something after the moves that can only be a score.
    scored: usize,
    /// Games that are filled up with -1 to a fixed length.
    padded: usize,
    /// Games whose last number is past the last column, which suggests a score.
    ending_high: usize,
    /// The numbers of the lines that end in 0, which may be a move or a score.
    ending_in_zero: Vec<u64>,
    /// Games that their last number wins, which suggests that it is a move.
    won_by_last_number: usize,
    /// Games that are won just before their last number, which suggests that it is a score.
    won_by_number_before: usize,
}

impl MoveList {
    /// Counts the lines of `sample`.
    pub fn of(sample: Sample<'_>, options: &Options) -> Result<Self, ReadError> {
        let size = options.assumed_size();
        if size.cells() > limits::HELD_CELLS {
            return Err(Fault::LargeBoard.at(1));
        }
        let mut list = Self {
            layout: layout(&sample.lines().take(MAX_LINES).collect::<Vec<_>>(), options)?,
            ..Self::default()
        };
        let mut replays =
            [1, 0].map(|origin| Replay::new(size, options.connect_given(None), origin));
        for line in sample.lines() {
            let Some(game) = GameLine::parse(&line.text, list.layout) else { continue };
            list.count(&line, &game, size);
            if game.is_separated && !game.has_score && list.games <= MAX_REPLAYS {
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
            // A single digit that is too high may be a mistyped move. Two digits cannot, so they count double.
            self.ending_high += usize::from(*last > cols) + usize::from(*last > cols.max(9));
            self.ending_in_zero.extend((*last == 0).then_some(line.number()));
        }
        self.evidence.add_columns(sure_moves, cols);
        self.too_high
            .extend(sure_moves.iter().any(|column| *column > cols).then_some(line.number()));
    }

    /// Decides the numbering of the columns, and whether lines of separated moves end in a score. It is an error if
    /// most games do not fit the board, or if the numbering or the meaning of a final 0 is unclear.
    pub fn schema(&self, options: &Options) -> Result<Schema, ReadError> {
        if options.format.is_none() && 2 * self.too_high.len() > self.games {
            return Err(
                Fault::NumbersPastColumns(options.assumed_size().cols).of_file_at(self.too_high[0])
            );
        }
        let zero_is_no_column =
            options.moves_from.map_or(self.evidence.counts_from_one(), |origin| origin == 1);
        let has_scores = 4 * self.scored >= self.separated.max(1)
            || (self.ending_high >= 2 && 4 * self.ending_high >= self.separated)
            || (!self.ending_in_zero.is_empty() && zero_is_no_column)
            || (self.ending_in_zero.len() >= 3
                && self.evidence.zeros == 0
                && options.moves_from.is_none());
        // Games that are won by their last number show that it is a move, whatever a few other lines have.
        let is_scored =
            has_scores && self.padded == 0 && self.won_by_last_number <= self.won_by_number_before;
        let numbering = self.evidence.conclude(options).map_err(Fault::of_file)?;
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

/// Works out from the first `lines` whether they have ids or several scores. It is an error if there are too few
/// lines to tell ids from first moves. `is_scored` is decided later.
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

    // Ids count up from line to line, which the first moves of real games do not do for long.
    let steps = firsts.windows(2).filter(|pair| pair[0] + 1 == pair[1]).count();
    let counts_up = steps > 0 && steps + 1 == firsts.len() && !is_first_word;
    if counts_up
        && firsts.len() < MIN_IDS
        && firsts[0] <= 1
        && firsts.len() == games.len()
        && options.format.is_none()
    {
        return Err(Fault::UnclearIds.of_file());
    }
    let has_ids =
        (counts_up && firsts.len() >= MIN_IDS) || (steps >= 8 && 10 * steps >= 8 * firsts.len());
    Ok(LineLayout {
        is_first_word,
        has_ids,
        pairs_are_moves: firsts.len() >= adjacent,
        is_scored: false,
    })
}
