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
use crate::format::assemble::schema::Schema;
use crate::format::container::fields::Field;
use crate::format::container::lines::{LineLayout, first_word};
use crate::format::container::splitter::Container;
use crate::format::container::table::DELIMITERS;
use crate::format::encoding::moves::{self, Numbering, Replay};
use crate::format::leftover::is_title_among_games;
use crate::format::options::Options;
use crate::format::text::announcement;
use crate::format::text::lines::{Sample, TextLine};
use crate::format::text::words::{WORD, has_word, starts_with_fraction};
use crate::record::{Fault, ReadError, Role, limits};

/// How many lines show how the others are laid out.
const MAX_LINES: usize = 200;

/// How many games are replayed to see whether their last number is a move.
const MAX_REPLAYS: usize = 2000;

/// First numbers that count up on this many lines are ids. On fewer lines they could also be first moves.
const MIN_IDS: usize = 4;

/// Ids may also skip a few numbers, if they count up this many times and on four lines in five.
const MIN_ID_STEPS: usize = 8;

/// A line with fewer moves is too likely to be a count or a label to show that the file has games.
const SHORT_GAME_MOVES: usize = 3;

/// Beside other text, at least one game must have this many moves. A year such as `2026` has too few.
const LONG_GAME_MOVES: usize = 5;

/// A move list may have this many titles above it, however few its games are.
const MAX_FREE_TITLES: usize = 4;

/// A shorter line among the rows of a grid is taken for a label or a size.
const MIN_ROW_CELLS: usize = 4;

/// A table's header is looked for down to this line, which leaves room for titles.
const MAX_HEADER_LINE: u64 = 5;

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
        // Only letters depend on the numbering here. Digits are kept as written, even a 0.
        let columns =
            moves::parse(text, Numbering::FromOne).ok().filter(|columns| !columns.is_empty())?;
        Some(Self { columns, is_separated: moves::is_separated(text), has_score })
    }

    /// Parses a line of a file whose layout is not yet known.
    fn parse_alone(line: &str) -> Option<Self> {
        if !may_be_moves(line) {
            return None;
        }
        let moves_are_first_word = first_word(line).is_some_and(is_several_moves);
        Self::parse(
            line,
            LineLayout {
                moves_are_first_word,
                two_numbers_are_moves: true,
                ..LineLayout::default()
            },
        )
    }
}

/// Whether a word of digits is too long to be one move or an id, as `445` is and `12` is not.
fn is_several_moves(word: &str) -> bool {
    word.len() >= SHORT_GAME_MOVES
}

/// Whether `lines` are games, and not the rows of a grid or a few numbers among prose. The more other text there is,
/// the more games it takes. A ruler such as `1234567` does not count against that text.
pub fn is_move_list(lines: &[TextLine], options: &Options) -> bool {
    // `--symbols` names the cells of a grid, so the caller has said that this is one.
    if options.symbols.is_some() || !lines.iter().any(|line| may_be_moves(&line.text)) {
        return false;
    }
    let (mut games, mut others, mut titles_above) = (Vec::new(), 0, 0);
    for line in lines {
        match GameLine::parse_alone(&line.text) {
            Some(game) => games.push(game.columns),
            None if line.text.trim().eq_ignore_ascii_case("moves") && games.is_empty() => {}
            None if !games.is_empty()
                && has_word(&line.text, WORD)
                && announcement::parse(&line.text).is_some() => {}
            None if games.is_empty() && is_title_among_games(&line.text) => titles_above += 1,
            None => others += 1,
        }
    }
    if games.is_empty() || is_digit_grid(&games) {
        return false;
    }
    let is_ruler = |game: &[usize]| game.windows(2).all(|pair| (pair[0] + 1) % 10 == pair[1] % 10);
    if others == 0 && titles_above == 0 {
        return games.iter().any(|game| game.len() >= SHORT_GAME_MOVES);
    }
    let games_with =
        |moves: usize| games.iter().filter(|game| game.len() >= moves && !is_ruler(game)).count();
    let count = games_with(SHORT_GAME_MOVES);
    // A file that starts with a game needs only more games than other lines.
    if titles_above == 0 && count > others {
        return true;
    }
    // Any other may be prose with some numbers in it, so it also needs a long game, and no more titles than games.
    games_with(LONG_GAME_MOVES) > 0 && count >= others && titles_above <= count.max(MAX_FREE_TITLES)
}

/// A quick test that `line` has digits, and no letter before them unless a colon ends a caption.
fn may_be_moves(line: &str) -> bool {
    let Some(first) = line.find(|c: char| c.is_ascii_digit()) else { return false };
    let has_caption = || line.split_once(':').is_some_and(|(_, moves)| !moves.is_empty());
    (!line[..first].contains(char::is_alphabetic) || has_caption()) && !starts_with_fraction(line)
}

/// Whether `lines`, each parsed as moves, are more likely the rows of grids.
fn is_digit_grid(lines: &[Vec<usize>]) -> bool {
    let has_long_lines = lines.iter().any(|line| line.len() >= MIN_ROW_CELLS);
    let lines: Vec<_> =
        lines.iter().filter(|line| line.len() >= MIN_ROW_CELLS || !has_long_lines).collect();
    is_grid_of_012(&lines) || is_grid_of_three_digits(&lines)
}

/// Whether half of `lines` have only 0, 1 and 2, after a first number that may be the row's label. Games may keep to
/// columns 1 and 2, so the rows must also have a 0 or agree in length.
fn is_grid_of_012(lines: &[&Vec<usize>]) -> bool {
    let rows: Vec<_> = lines
        .iter()
        .copied()
        .filter(|line| line.len() > 2 && line[1..].iter().all(|cell| *cell <= 2))
        .collect();
    2 * rows.len() >= lines.len()
        && (rows.iter().any(|row| row.contains(&0)) || equally_long_neighbours(&rows) >= 2)
}

/// Whether `lines` are as tall and as even as a board and use three digits, such as 0, 5 and 8, one of which looks like
/// the empty cell. One row may be damaged.
fn is_grid_of_three_digits(lines: &[&Vec<usize>]) -> bool {
    let mut counts = [0usize; 10];
    lines.iter().copied().flatten().for_each(|cell| counts[(*cell).min(9)] += 1);
    // No game has seven moves in one column, so such a line is an empty row.
    let is_empty_row = |line: &&Vec<usize>| {
        line.len() > Size::STANDARD.rows && line.iter().all(|cell| *cell == line[0])
    };
    let has_empty = counts[0] > 0 || lines.iter().any(is_empty_row);
    counts.sort_unstable();
    let outside_commonest_three: usize = counts.iter().rev().skip(3).sum();
    // A row of the wrong length differs from both its neighbours.
    let equal = equally_long_neighbours(lines);
    let unequal = lines.len().saturating_sub(1) - equal;
    lines.len() >= 4 && equal >= 2 && unequal <= 2 && outside_commonest_three <= 1 && has_empty
}

/// How many of `lines` are as long as the line before.
fn equally_long_neighbours(lines: &[&Vec<usize>]) -> usize {
    lines.windows(2).filter(|pair| pair[0].len() == pair[1].len()).count()
}

/// Whether the first line with a delimiter looks like a table's header. If so, only some of the columns may be moves.
pub fn has_header(lines: &[TextLine]) -> bool {
    let first_row =
        lines.iter().find(|line| line.text.bytes().any(|byte| DELIMITERS.contains(&byte)));
    first_row.is_some_and(|line| {
        line.number() <= MAX_HEADER_LINE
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
    /// How many games have separated moves. The fields below count only those games.
    separated: usize,
    /// Games with something after the moves that can only be a score.
    scored: usize,
    /// Games that are filled up with -1 to a fixed length.
    padded: usize,
    /// Games whose last number is past the last column, which suggests a score. A single digit may be a mistyped move.
    /// A number of two digits cannot, so it counts twice.
    ending_high: usize,
    /// The numbers of the lines that end in 0, which may be a move or a score.
    ending_in_zero: Vec<u64>,
    /// Games that end in the last column's number, which is evidence too unless it is a score.
    ending_in_last_column: usize,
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
        // Whether columns count from 1 or 0 is not yet known, so a game is replayed in whichever way works.
        let mut replays =
            [1, 0].map(|origin| Replay::new(size, options.connect_given(None), origin));
        for line in sample.lines() {
            let Some(game) = GameLine::parse(&line.text, list.layout) else { continue };
            list.count(&line, &game, size);
            if game.is_separated && !game.has_score && list.games <= MAX_REPLAYS {
                let record = replays
                    .iter_mut()
                    .find_map(|replay| replay.record(line.number(), game.columns.clone()).ok());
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
        self.evidence.adjacent += usize::from(!game.is_separated);
        self.scored += usize::from(game.is_separated && game.has_score);
        // One -1 may be a score, and in `2-1-3-1` the dashes separate moves.
        self.padded += usize::from(
            game.is_separated && line.text.matches("-1").count() > 1 && !line.text.contains("1-"),
        );
        if let (true, false, [before @ .., last]) = (game.is_separated, game.has_score, sure_moves)
        {
            sure_moves = before;
            self.ending_in_last_column += usize::from(*last == cols && !before.contains(last));
            self.ending_high += usize::from(*last > cols) + usize::from(*last > cols.max(9));
            self.ending_in_zero.extend((*last == 0).then_some(line.number()));
        }
        self.evidence.add_columns(sure_moves, cols);
    }

    /// Whether the last number of each line of separated moves is a score.
    fn lines_end_in_scores(&self, options: &Options) -> bool {
        let is_a_quarter_or_more = |games: usize| games > 0 && 4 * games >= self.separated;
        let many_are_sure_scores = is_a_quarter_or_more(self.scored);
        let many_are_past_the_columns =
            self.ending_high >= 2 && is_a_quarter_or_more(self.ending_high);
        // A final 0 is the score of a draw if no column has that number, or if 0 is often last and never elsewhere.
        let counts_from_one =
            options.moves_from.map_or(self.evidence.counts_from_one(), |origin| origin == 1);
        let zero_is_only_last = self.ending_in_zero.len() >= 3
            && self.evidence.zeros == 0
            && options.moves_from.is_none();
        let zeros_are_scores =
            !self.ending_in_zero.is_empty() && (counts_from_one || zero_is_only_last);
        // Games that are won by their last number show that it is a move, whatever a few other lines have.
        (many_are_sure_scores || many_are_past_the_columns || zeros_are_scores)
            && self.padded == 0
            && self.won_by_last_number <= self.won_by_number_before
    }

    /// Decides the numbering of the columns, and whether lines of separated moves end in a score. It is an error if
    /// the numbering or the meaning of a final 0 is unclear.
    pub fn schema(mut self, options: &Options) -> Result<Schema, ReadError> {
        let is_scored = self.lines_end_in_scores(options);
        self.evidence.last_columns += if is_scored { 0 } else { self.ending_in_last_column };
        let numbering = self.evidence.conclude(options).map_err(Fault::of_file)?;
        if let [line, ..] = self.ending_in_zero[..]
            && numbering.origin() == 1
            && options.moves_from.is_none()
            && !is_scored
        {
            return Err(Fault::UnclearZero.of_file_at(line));
        }
        let container = Container::Lines(Some(LineLayout { is_scored, ..self.layout }));
        let mut schema =
            Schema { numbering, ..Place::new(&container, "", &[]).schema(Content::Moves, options) };
        // Any line may have a score in the form `4453 -2`. It is the line's second field.
        schema.request.fields[Role::Score] = options.roles[Role::Score]
            .is_none()
            .then(|| Field { name: "2".to_owned(), is_guessed: true });
        Ok(schema)
    }
}

/// Works out from the first `lines` whether they have ids or several scores. It is an error if there are too few
/// lines to tell ids from first moves. `is_scored` is decided later.
fn layout(lines: &[TextLine], options: &Options) -> Result<LineLayout, ReadError> {
    let plain = LineLayout { two_numbers_are_moves: true, ..LineLayout::default() };
    let games: Vec<_> =
        lines.iter().filter_map(|line| GameLine::parse(&line.text, plain)).collect();
    let adjacent = games.iter().filter(|game| !game.is_separated && game.columns.len() > 1).count();
    let firsts: Vec<_> = games
        .iter()
        .filter(|game| game.is_separated && game.columns.len() > 2)
        .map(|game| game.columns[0])
        .collect();

    // A solver may print a score for each column after the moves, as in `5454 -1 7 -1 6`. Most lines must be so.
    let first_words: Vec<_> = lines
        .iter()
        .filter(|line| !is_title_among_games(&line.text))
        .map(|line| first_word(&line.text))
        .collect();
    let moves_are_first_word = first_words.iter().flatten().any(|word| is_several_moves(word))
        && 2 * first_words.iter().flatten().count() > first_words.len();

    // Ids count up from line to line, which the first moves of real games do not do for long.
    let steps = firsts.windows(2).filter(|pair| pair[0] + 1 == pair[1]).count();
    let counts_up = steps > 0 && steps + 1 == firsts.len() && !moves_are_first_word;
    let starts_as_ids_do = firsts.first().is_some_and(|first| *first <= 1);
    if counts_up
        && firsts.len() < MIN_IDS
        && starts_as_ids_do
        && firsts.len() == games.len()
        && options.format.is_none()
    {
        return Err(Fault::UnclearIds.of_file());
    }
    let has_ids = (counts_up && firsts.len() >= MIN_IDS)
        || (steps >= MIN_ID_STEPS && 5 * steps >= 4 * firsts.len());
    Ok(LineLayout {
        moves_are_first_word,
        has_ids,
        // `4 5` is two moves among lines like `4 4 5`, and a move and its score among lines like `445 -2`.
        two_numbers_are_moves: firsts.len() >= adjacent,
        is_scored: false,
    })
}
