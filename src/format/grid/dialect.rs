//! Decides once how a file of grids is written, and then reads it that way.
//!
//! The decision comes from a sample at the file's start and never changes, so threads can read different chunks of the
//! file and agree. Reading alternates between the fast template and the careful reader, which takes each board that
//! the template does not match.
//!
//! The commonest kind of file, clean grids of `.` and two letters, needs no sample and no parsing. Its bytes go straight
//! to the kernel, which validates them as it looks for a winner. If that fails, the file is read like any other.

use super::careful::{CarefulReader, Found};
use super::hints::{FileHints, blank_width};
use super::learn;
use super::lexer::Lexer;
use super::likeness::may_be_fragment;
use super::template::{TAIL_BYTES, Template, clean_legend};
use crate::board::kernel::{Bytes, GridLayout, LineEnding, Scan, Scanner};
use crate::board::{EMPTY, Size};
use crate::format::batch::Batch;
use crate::format::encoding::row::SMALLEST_SURE_SIDE;
use crate::format::options::Options;
use crate::format::score::SampleScore;
use crate::format::state::ParserState;
use crate::format::text::lines::{SAMPLE_BYTES, Sample, TextLine};
use crate::format::text::window::Text;
use crate::record::{Fault, ReadError, Record, Scanned, Symbol, limits};

/// How one file of grids is written.
#[derive(Clone, Debug)]
pub struct GridDialect {
    hints: FileHints,
    /// `None` if the boards are too few or too unlike each other, and each is read with care.
    template: Option<Template>,
    is_boardless: bool,
}

impl GridDialect {
    /// The shortcut for a file that is one clean grid (rows of `.` and two letters), or starts with two. It reads the
    /// first batch with no sample. For any other file it gives `None`, and leaves the text where it was.
    pub fn read_clean(
        text: &mut Text<'_>,
        state: &mut ParserState,
        batch: &mut Batch<'_>,
    ) -> Option<Self> {
        let template = Template::clean(clean_layout(text, batch.options)?);
        let start = text.position();
        text.pin(Some(start.offset));
        let mut count = template.read(text, true, state, batch);
        // Until a second board confirms the first one's height, a gap may yet turn out to be inside it.
        let is_alone = count == 1
            && text.peek(TAIL_BYTES).len() < TAIL_BYTES
            && text.at_hand().trim_ascii().is_empty();
        if count == 1 && !is_alone {
            batch.until = text.position().offset + 1;
            count += template.read(text, false, state, batch);
        }
        text.pin(None);
        if count < 2 && !is_alone {
            text.go_to(start);
            batch.readings.clear();
            *state = ParserState::default();
            return None;
        }
        let hints = FileHints { size: Some(template.size()), ..FileHints::default() };
        Some(Self { hints, template: Some(template), is_boardless: false })
    }

    /// Works out the dialect from `sample`, whose `lines` are given, and the state in which to start reading. If the
    /// sample is the whole of a file with one board, that has then been read, and is returned too.
    ///
    /// If the plain reading gives a board that makes no sense, others are tried: a contest's input, where `7 4` is a side
    /// and a line length; a transcript with the typed column above each board; and rows whose empty cells are spaces.
    pub fn guess(
        sample: Sample<'_>,
        lines: &[TextLine],
        options: &Options,
    ) -> (Self, ParserState, Option<Result<Record, ReadError>>) {
        let plain = FileHints::of(lines);
        let mut best = SampleReading::of(sample, options, plain);
        let first = score(&best.boards);
        if first.valid == 0 || first.valid < first.records() {
            let contest = plain.count.map(|_| FileHints { is_contest: true, ..plain });
            let typed =
                has_typed_columns(&best.boards).then_some(FileHints { is_numbered: true, ..plain });
            let has_empty_mark =
                best.boards.iter().flatten().any(|drawn| {
                    drawn.record.legend.empty.is_some_and(|empty| empty != Symbol::Blank)
                });
            let blanks = (!has_empty_mark && sample.bytes.contains(&b' '))
                .then(|| blank_width(sample))
                .flatten()
                .map(|width| FileHints { blank_width: Some(width), ..plain });
            for hints in [contest, typed, blanks].into_iter().flatten() {
                let other = SampleReading::of(sample, options, hints);
                let (new, old) = (score(&other.boards), score(&best.boards));
                if (new.errors < old.errors && hints.blank_width.is_none())
                    || ((new.is_significant() || old.of_usual_size == 0) && new.valid > old.valid)
                {
                    best = other;
                }
            }
        }
        let SampleReading { mut hints, mut boards, has_text, steps } = best;
        let is_count =
            |count: &usize| *count == boards.len() || (*count > boards.len() && !sample.is_whole);
        // With nothing but one board to go by, the hints below would change nothing.
        let is_read = sample.is_whole
            && steps == 1
            && boards.len() == 1
            && hints.count.is_none()
            && boards[0].as_ref().err().is_none_or(|error| {
                !matches!(error.fault, Fault::DoubtfulGrid(_) | Fault::LeftOut(_))
            });
        (hints.has_text, hints.count) = (has_text, hints.count.filter(is_count));
        let mut state = ParserState::default();
        boards.iter().flatten().take(1).for_each(|drawn| state.note_legend(&drawn.record.legend));
        hints.size = commonest_size(&boards);
        let template =
            hints.size.and_then(|size| learn::template(sample, &boards, size, hints, options));
        let dialect = Self { hints, template, is_boardless: boards.is_empty() && has_text };
        (dialect, state, boards.pop().filter(|_| is_read).map(|board| Ok(board?.record)))
    }

    /// Has every board read with care, which is the reference for the template.
    #[cfg(feature = "internals")]
    pub fn forget_template(&mut self) {
        self.template = None;
    }

    /// Whether the sample is text with nothing like a board in it.
    pub fn is_boardless(&self) -> bool {
        self.is_boardless
    }

    /// Whether `text` starts like a board of the template, with the lines before it.
    pub fn is_at_board(&self, text: &[u8]) -> bool {
        self.template.as_ref().is_some_and(|template| template.seems_to_match(text))
    }

    /// Reads boards until `batch` is full. Gives `false` at the end of the text.
    pub fn read(
        &self,
        text: &mut Text<'_>,
        state: &mut ParserState,
        batch: &mut Batch<'_>,
    ) -> bool {
        let mut reader =
            CarefulReader { lexer: Lexer::new(text, batch.options, self.hints), state };
        let (mut found, mut has_more) = (Vec::new(), true);
        while has_more {
            let lexer = &mut reader.lexer;
            // What was left out is compared with the next board, so that is read with care, and in this batch.
            if lexer.leftovers.is_empty() {
                if let Some(template) = self
                    .template
                    .as_ref()
                    .filter(|template| reader.state.size == Some(template.size()))
                {
                    lexer.unpeek();
                    template.read(lexer.text, false, reader.state, batch);
                }
                if batch.is_full(lexer.position()) {
                    break;
                }
            }
            has_more = reader.step(&mut found);
            found.drain(..).for_each(|result| batch.push(result.map(|drawn| drawn.record)));
        }
        reader.lexer.unpeek();
        has_more
    }
}

/// The sample as it reads with some hints.
struct SampleReading {
    hints: FileHints,
    boards: Found,
    has_text: bool,
    /// How many times the reader met something that might be a board.
    steps: usize,
}

impl SampleReading {
    fn of(sample: Sample<'_>, options: &Options, hints: FileHints) -> Self {
        let (mut text, mut boards) = (sample.text(), Vec::new());
        let mut reader = CarefulReader {
            lexer: Lexer::new(&mut text, options, hints),
            state: &mut ParserState::default(),
        };
        let steps = std::iter::from_fn(|| reader.step(&mut boards).then_some(())).count();
        Self { hints, boards, has_text: reader.lexer.has_seen_text, steps }
    }
}

/// Whether boards of one size have different numbers above them, which then cannot be that size.
fn has_typed_columns(boards: &Found) -> bool {
    let mut headers = boards.iter().filter_map(|board| match board {
        Err(ReadError { fault: Fault::HeaderDiffers(number, size), .. }) => Some((number, size)),
        _ => None,
    });
    headers
        .next()
        .is_some_and(|first| headers.any(|other| other.0 != first.0 && other.1 == first.1))
}

fn score(boards: &Found) -> SampleScore {
    let mut score = SampleScore::default();
    boards.iter().for_each(|drawn| score.add(drawn.as_ref().ok().map(|drawn| &drawn.record)));
    score
}

/// The size that most of `boards` have, if at least two have it.
fn commonest_size(boards: &Found) -> Option<Size> {
    let mut sizes: Vec<_> =
        boards.iter().flatten().map(|drawn| drawn.record.board.size()).collect();
    sizes.sort_unstable_by_key(|size| (size.rows, size.cols));
    sizes
        .chunk_by(|a, b| a == b)
        .max_by_key(|alike| alike.len())
        .filter(|alike| alike.len() > 1)
        .map(|alike| alike[0])
}

/// How many bytes of the first row are checked before a scan is tried. They only save a scan that would fail.
const FIRST_BYTES_CHECKED: usize = 8;

/// The layout of the board that `text` starts with, if it may be a clean grid. Only a scan can confirm it.
pub fn clean_layout(text: &mut Text<'_>, options: &Options) -> Option<GridLayout> {
    let first_row = first_row(text, options)?;
    let layout = with_rows(first_row, count_rows(text, first_row)?, options)?;
    text.reserve_memory(layout.span());
    // A short, wide grid with more after it may be part of a board, which the careful reader decides.
    let most_bytes = layout.span() + TAIL_BYTES;
    (!may_be_fragment(layout.size) || text.peek(most_bytes).len() < most_bytes).then_some(layout)
}

/// Scans a file of `len` bytes, of which `text` is the start, if it is one clean grid. The file's length
/// gives the height, so the grid is neither held in memory nor gone through twice.
pub fn scan_alone(
    text: &mut Text<'_>,
    file: &dyn Bytes,
    len: usize,
    options: &Options,
    scan: impl FnOnce(&Scanner) -> Option<Scan>,
) -> Option<Scanned> {
    let (first_row, mut buffer) = (first_row(text, options)?, Vec::new());
    let tail = file.part(len.saturating_sub(TAIL_BYTES)..len, &mut buffer)?;
    let span = len - tail.iter().rev().take_while(|byte| matches!(byte, b'\n' | b'\r')).count();
    let layout = with_rows(first_row, span.div_ceil(first_row.stride()), options)
        .filter(|layout| layout.span() == span)?;
    let scan = scan(&Scanner::new(layout, options.connect_given(None)))?;
    Some(Scanned { line: 1, size: layout.size, scan, legend: clean_legend(&scan, layout.size)? })
}

/// The layout of the first line, if the options leave clean grids possible.
fn first_row(text: &mut Text<'_>, options: &Options) -> Option<GridLayout> {
    if !options.allows_clean_grids() {
        return None;
    }
    let start = text.peek(limits::SIDE + 2);
    let row = &start[..memchr::memchr(b'\n', start)?];
    let (row, ending) =
        row.strip_suffix(b"\r").map_or((row, LineEnding::Lf), |row| (row, LineEnding::CrLf));
    let starts_clean = row
        .iter()
        .take(FIRST_BYTES_CHECKED)
        .all(|byte| byte.is_ascii_alphabetic() || *byte == EMPTY);
    // A line with as many cells as a whole board, usually 42, may be a table with a board on each line.
    let may_be_table = options.format.is_none() && row.len() == options.assumed_size().cells();
    let is_fit =
        starts_clean && !may_be_table && (SMALLEST_SURE_SIDE..=limits::SIDE).contains(&row.len());
    is_fit.then_some(GridLayout { size: Size { rows: 1, cols: row.len() }, ending })
}

/// How many rows come before a blank line or the end, if they are few enough to hold.
fn count_rows(text: &mut Text<'_>, first_row: GridLayout) -> Option<usize> {
    const MAX_BYTES: usize = limits::HELD_CELLS + 2 * limits::SIDE + 1;
    let stride = first_row.stride();
    let (mut rows, mut wanted) = (1, SAMPLE_BYTES);
    loop {
        let bytes = text.peek(wanted);
        // Each of these runs from one row's line feed into the next row.
        let joints = bytes.get(rows * stride - 1..).unwrap_or_default().chunks(stride);
        rows += joints
            .take(limits::SIDE - rows)
            .take_while(|joint| matches!(joint, [b'\n', b' '..=b'~', ..]))
            .count();
        match bytes.get(rows * stride - 1..=rows * stride) {
            Some([b'\n', b'\n' | b'\r']) => return Some(rows),
            Some(_) => return None,
            None if bytes.len() < wanted => return Some(rows),
            None => {}
        }
        wanted = Some((2 * wanted).min(MAX_BYTES)).filter(|more| *more > wanted)?;
    }
}

/// The layout of `rows` rows like `first_row`, if the limits and the options allow that size.
fn with_rows(first_row: GridLayout, rows: usize, options: &Options) -> Option<GridLayout> {
    let size = Size { rows, ..first_row.size };
    let is_fit = (SMALLEST_SURE_SIDE..=limits::SIDE).contains(&rows)
        && options.unmet_size_requirement(size).is_none();
    is_fit.then_some(GridLayout { size, ..first_row })
}
