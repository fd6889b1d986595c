//! Learns a [`Template`] from the boards that the careful reader found in the sample at a file's start.
//!
//! If the sample has `Game 1`, six framed rows, `Game 2` and six more, the template records where each cell lies among
//! the frame's bytes, and that `Game` and any number may stand between two boards. A template only saves time: if
//! none is learnt, the careful reader gives the same boards.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::careful::{DrawnBoard, Found};
use super::hints::{FileHints, is_caption, lone_number};
use super::template::{ANY_NUMBER, BoardSeparator, DrawnTemplate, Template};
use crate::board::kernel::{GridLayout, LineEnding};
use crate::board::{Coord, EMPTY, Player, Size};
use crate::format::encoding::cell_template::CellTemplate;
use crate::format::encoding::row::SMALLEST_SURE_SIDE;
use crate::format::leftover::{Leftovers, ReaderKind};
use crate::format::options::Options;
use crate::format::text::announcement;
use crate::format::text::lines::Sample;
use crate::format::text::words::{WORD, connect_note, has_word};
use crate::record::{Claim, Record, Symbol};

/// The most kinds of text between boards that a template tries, as each is compared after every board.
const MAX_SEPARATORS: usize = 16;

/// A title with at most this many numbers, such as `Round 2, game 7`, matches with any other numbers in their place.
/// A line with more may list a board or moves, so one with other numbers is left to the careful reader.
const MAX_TITLE_NUMBERS: usize = 2;

/// A board of the sample, and its text.
#[derive(Clone)]
struct Example<'a> {
    record: &'a Record,
    /// The text from its first row to the line end after its last.
    text: &'a [u8],
    /// The offset in `text` of each row, from the top.
    rows: Vec<usize>,
    /// The text between it and the board before, if that one is sound, and the result that this text announces.
    separator: Option<(&'a [u8], Option<Claim>)>,
}

impl Example<'_> {
    fn symbol(&self, at: Coord) -> Option<Symbol> {
        let legend = &self.record.legend;
        self.record.board.get(at).map_or(legend.empty, |player| legend.discs[player])
    }
}

/// Learns a template for boards of `size`. `boards` are all that the sample has.
pub fn template(
    sample: Sample<'_>,
    boards: &Found,
    size: Size,
    hints: FileHints,
    options: &Options,
) -> Option<Template> {
    if options.by_columns {
        return None;
    }
    let all_examples = examples(sample, boards, size);
    let model = all_examples
        .get(all_examples.len() / 2)
        .map(|model| (model.text.len(), model.rows.clone()))?;
    let examples: Vec<_> = all_examples
        .iter()
        .filter(|example| example.text.len() == model.0 && example.rows == model.1)
        .cloned()
        .collect();

    let mut separators = Vec::new();
    for separator in
        all_examples.iter().filter_map(|example| separator(example.separator?, hints, options))
    {
        if !separators.contains(&separator) && separators.len() < MAX_SEPARATORS {
            separators.push(separator);
        }
    }
    separators.sort_by_key(|separator: &BoardSeparator| Reverse(separator.bytes.len()));

    let is_clean = |layout: &GridLayout| {
        let is_row = |row: &[u8]| {
            let (cells, ending) = row.split_at(size.cols.min(row.len()));
            ending == layout.ending.bytes()
                && cells.iter().all(|cell| *cell == EMPTY || cell.is_ascii_alphabetic())
        };
        let is_dotted = |example: &Example<'_>| {
            example.text.contains(&EMPTY) && example.text.chunks(layout.stride()).all(is_row)
        };
        options.allows_clean_grids() && examples.iter().any(is_dotted)
    };
    if separators.is_empty()
        || size.rows.min(size.cols) < SMALLEST_SURE_SIDE
        || options.unmet_size_requirement(size).is_some()
    {
        return None;
    }
    let layouts = [LineEnding::Lf, LineEnding::CrLf].map(|ending| GridLayout { size, ending });
    if let Some(layout) = layouts.into_iter().find(is_clean) {
        return Some(Template::new(layout, None, separators.into()));
    }
    let drawing = drawing(&examples, &all_examples, size, options)?;
    Some(Template::new(
        GridLayout { size, ending: LineEnding::Lf },
        Some(drawing),
        separators.into(),
    ))
}

/// The sound boards of `size`, each with its text.
fn examples<'a>(sample: Sample<'a>, boards: &'a Found, size: Size) -> Vec<Example<'a>> {
    let index = |offset: u64| (offset - sample.start.offset) as usize;
    let (mut examples, mut previous_end) = (Vec::new(), None);
    for drawn in boards {
        let Ok(DrawnBoard { record, rows: Some((rows, end)) }) = drawn else {
            previous_end = None;
            continue;
        };
        let (start, end) = (index(rows[0].min(rows[rows.len() - 1])), index(*end));
        let separator = previous_end
            .replace((end, record.claim()))
            .map(|(previous, claim)| (&sample.bytes[previous..start], claim));
        let rows = rows.iter().map(|row| index(*row) - start).collect();
        if record.board.size() == size {
            examples.push(Example { record, text: &sample.bytes[start..end], rows, separator });
        }
    }
    examples
}

/// Makes a pattern of the `text` between two boards, with any number allowed where a title or a caption has one.
/// Gives `None` if the text states the length of a line or lists a board, which only the careful reader handles.
fn separator(
    (text, claim): (&[u8], Option<Claim>),
    hints: FileHints,
    options: &Options,
) -> Option<BoardSeparator> {
    let mut bytes = Vec::new();
    for line in
        str::from_utf8(text).ok().filter(|_| !text.contains(&ANY_NUMBER))?.split_inclusive('\n')
    {
        let mut leftovers = Leftovers::default();
        leftovers.add(1, line, ReaderKind::Grids, options);
        if connect_note(line).is_some() || !leftovers.is_empty() {
            return None;
        }
        let has_few_numbers =
            line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
                <= MAX_TITLE_NUMBERS;
        let is_title = (has_word(line, WORD) && has_few_numbers)
            || is_caption(line)
            || (hints.is_numbered && lone_number(line).is_some());
        // The number in `Player 1 wins` is a result, so it has to match exactly.
        let is_title = is_title && !(options.games && announcement::parse(line).is_some());
        for byte in line.bytes() {
            if !(is_title && byte.is_ascii_digit()) {
                bytes.push(byte);
            } else if bytes.last() != Some(&ANY_NUMBER) {
                bytes.push(ANY_NUMBER);
            }
        }
    }
    Some(BoardSeparator { bytes: Cow::Owned(bytes), lines: line_count(text)?, claim })
}

/// How many lines `text` has. `None` if a carriage return ends one by itself, which a template does not count.
fn line_count(text: &[u8]) -> Option<u64> {
    let is_paired = |index: usize| text.get(index + 1) == Some(&b'\n');
    memchr::memchr_iter(b'\r', text)
        .all(is_paired)
        .then(|| memchr::memchr_iter(b'\n', text).count() as u64)
}

/// Learns where the cells lie in boards that are not clean grids. `examples` are those of `all_examples` whose rows
/// start at the usual offsets.
fn drawing(
    examples: &[Example<'_>],
    all_examples: &[Example<'_>],
    size: Size,
    options: &Options,
) -> Option<DrawnTemplate> {
    let symbols = options.symbols.or_else(|| {
        let legend = examples
            .iter()
            .map(|example| example.record.legend)
            .find(|legend| legend.discs[1].is_some())?;
        Some([legend.empty?, legend.discs[0]?, legend.discs[1]?])
    })?;
    let model = examples.first()?;
    // With --games, the text after a board is told from the next board by where that has its first line end.
    let varying = || {
        let texts = all_examples
            .iter()
            .filter_map(|example| Some((str::from_utf8(example.text).ok()?, example.record)));
        CellTemplate::learn(
            &texts.collect::<Vec<_>>(),
            options.order().unwrap_or_default(),
            symbols,
        )
        .filter(|_| !options.games)
    };
    let cells = fixed_cells(examples, size, symbols).or_else(varying)?;
    Some(DrawnTemplate {
        cells,
        lines: line_count(model.text)?,
        first_line_end: memchr::memchr(b'\n', model.text).unwrap_or(0),
        symbols,
    })
}

/// The template for boards in which each cell is one byte, at the same place in every row. `None` for any others.
fn fixed_cells(examples: &[Example<'_>], size: Size, symbols: [Symbol; 3]) -> Option<CellTemplate> {
    let (model, columns) = (examples.first()?, columns(examples, size)?);
    let offsets: Vec<_> =
        size.coords().map(|at| (model.rows[at.row] + columns[at.col]) as u32).collect();
    let mut meanings = [0; 256];
    for byte in offsets
        .iter()
        .flat_map(|offset| examples.iter().map(|example| example.text[*offset as usize]))
    {
        let role = symbols.iter().position(|symbol| *symbol == Symbol::from_char(char::from(byte)));
        meanings[usize::from(byte)] =
            role.map_or(0, |role| [EMPTY, Player::A.letter(), Player::B.letter()][role]);
    }
    Some(CellTemplate::with_fixed_cells(model.text, size, offsets, meanings))
}

/// For each column, the offset in a row that holds its cell in every row of every example.
fn columns(examples: &[Example<'_>], size: Size) -> Option<Vec<usize>> {
    let mut offsets = 0..examples.first()?.text.len();
    let place_of = |col: usize| {
        let cells = || {
            examples
                .iter()
                .flat_map(|example| (0..size.rows).map(move |row| (example, Coord { row, col })))
        };
        let holds_column = |offset: &usize| {
            cells().all(|(example, at)| {
                let byte =
                    example.text.get(example.rows[at.row] + offset).filter(|byte| byte.is_ascii());
                byte.map(|byte| Symbol::from_char(char::from(*byte))) == example.symbol(at)
            })
        };
        // An empty column could be mistaken for the padding beside it.
        let has_disc = cells().any(|(example, at)| example.record.board.get(at).is_some());
        if has_disc { offsets.find(holds_column) } else { None }
    };
    (0..size.cols).map(place_of).collect()
}
