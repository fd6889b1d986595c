//! Decides once how a file of grids is written, and then reads it that way.
//!
//! The decision comes from a sample at the file's start and never changes, so threads can read different chunks of the
//! file and agree. Reading alternates between the fast template and the careful reader, which takes each board that
//! the template does not match.

use super::careful::{CarefulReader, DrawnBoard, Step, read_excerpt};
use super::hints::{FileHints, blank_width};
use super::lexer::Lexer;
use super::template::{TAIL_BYTES, Template};
use super::{clean, learn};
use crate::board::Size;
use crate::format::batch::Batch;
use crate::format::gate::score::SampleScore;
use crate::format::options::Options;
use crate::format::state::ParserState;
use crate::format::text::sample::Sample;
use crate::format::text::window::Text;
use crate::record::{ReadError, Record};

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
        let template = Template::clean(clean::guess(text, batch.options)?);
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

    /// Works out the dialect from `sample`, and the state in which to start reading.
    ///
    /// If the plain reading gives a board that makes no sense, two others are tried: a contest's input, where `7 4` is
    /// a side and a line length, and rows whose empty cells are spaces. One is taken if more of its boards make sense.
    pub fn guess(sample: Sample<'_>, options: &Options) -> (Self, ParserState) {
        let plain = FileHints::of(sample);
        let (mut hints, (mut boards, mut has_text)) = (plain, read_sample(sample, options, plain));
        if boards.is_empty()
            || boards.iter().any(|drawn| score(std::slice::from_ref(drawn)).valid == 0)
        {
            let contest = plain.count.map(|_| FileHints { is_contest: true, ..plain });
            let blanks =
                blank_width(sample).map(|width| FileHints { blank_width: Some(width), ..plain });
            for alternative in [contest, blanks].into_iter().flatten() {
                let (found, has_other_text) = read_sample(sample, options, alternative);
                let (alternative_score, best) = (score(&found), score(&boards));
                if (alternative_score.errors < best.errors && alternative.is_contest)
                    || ((alternative_score.is_significant() || best.of_usual_size == 0)
                        && alternative_score.valid > best.valid)
                {
                    (hints, boards, has_text) = (alternative, found, has_other_text);
                }
            }
        }
        let is_count =
            |count: &usize| *count == boards.len() || (*count > boards.len() && !sample.is_whole);
        (hints.has_text, hints.count) = (has_text, hints.count.filter(is_count));

        let mut state = ParserState::default();
        boards.iter().flatten().take(1).for_each(|drawn| state.note_legend(&drawn.record.legend));
        hints.size = commonest_size(&boards);
        let template =
            hints.size.and_then(|size| learn::template(sample, &boards, size, hints, options));
        (Self { hints, template, is_boardless: boards.is_empty() && has_text }, state)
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
        let has_more = loop {
            let lexer = &mut reader.lexer;
            if let Some(template) = &self.template
                && reader.state.size == Some(template.size())
            {
                lexer.unpeek();
                template.read(lexer.text, false, reader.state, batch);
            }
            if batch.is_full(lexer.position()) {
                break true;
            }
            let step = reader.step();
            reader.report_left_out(&step, batch);
            match step {
                Step::Board(result) => batch.push(result.map(|drawn| drawn.record)),
                Step::Noise => {}
                Step::End => break false,
            }
        };
        reader.lexer.unpeek();
        has_more
    }
}

/// Each board of the sample, or `None` for a damaged one, and whether there is text among them.
fn read_sample(
    sample: Sample<'_>,
    options: &Options,
    hints: FileHints,
) -> (Vec<Option<DrawnBoard>>, bool) {
    let (mut text, mut boards) = (sample.text(), Vec::new());
    let mut reader = CarefulReader {
        lexer: Lexer::new(&mut text, options, hints),
        state: &mut ParserState::default(),
    };
    loop {
        match reader.step() {
            Step::Board(result) => boards.push(result.ok()),
            Step::Noise => {}
            Step::End => return (boards, reader.lexer.has_seen_text),
        }
    }
}

fn score(boards: &[Option<DrawnBoard>]) -> SampleScore {
    let mut score = SampleScore::default();
    boards.iter().for_each(|drawn| score.add(drawn.as_ref().map(|drawn| &drawn.record)));
    score
}

/// Reads the board that is drawn in `text`, such as a JSON string with line feeds, found on `line` of the file.
pub fn read_only_board(
    text: &str,
    line: u64,
    options: &Options,
    state: &mut ParserState,
) -> Option<Result<Record, ReadError>> {
    let hints = FileHints { has_text: true, ..FileHints::default() };
    if text.contains('\n') { read_excerpt(text, line, options, hints, state) } else { None }
}

/// The size that most of `boards` have, if at least two have it.
fn commonest_size(boards: &[Option<DrawnBoard>]) -> Option<Size> {
    let mut sizes: Vec<_> =
        boards.iter().flatten().map(|drawn| drawn.record.board.size()).collect();
    sizes.sort_unstable_by_key(|size| (size.rows, size.cols));
    sizes
        .chunk_by(|a, b| a == b)
        .max_by_key(|alike| alike.len())
        .filter(|alike| alike.len() > 1)
        .map(|alike| alike[0])
}
