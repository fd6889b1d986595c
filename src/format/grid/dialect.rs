//! What holds for a whole file of grids, and reading by it.

use super::hints::{FileHints, blank_width};
use super::lexer::Lexer;
use super::recover::{Drawn, Recovery, Step, read_apart};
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

#[derive(Clone, Debug)]
pub struct Dialect {
    hints: FileHints,
    /// `None` if the boards are too few or too unlike each other, and each is read with care.
    template: Option<Template>,
    is_boardless: bool,
}

impl Dialect {
    /// Reads the first batch of a file that starts with two clean grids, or is one. Any other is left as it was.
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

    /// Also gives what the first board is to expect.
    pub fn guess(sample: Sample<'_>, options: &Options) -> (Self, ParserState) {
        let plain = FileHints::of(sample);
        let (mut hints, (mut boards, mut has_text)) = (plain, read_sample(sample, options, plain));
        if boards.is_empty()
            || boards.iter().any(|drawn| score(std::slice::from_ref(drawn)).sensible == 0)
        {
            let contest = plain.count.map(|_| FileHints { is_contest: true, ..plain });
            let blanks =
                blank_width(sample).map(|width| FileHints { blank_width: Some(width), ..plain });
            for rival in [contest, blanks].into_iter().flatten() {
                let (found, has_other_text) = read_sample(sample, options, rival);
                let (rival_score, best) = (score(&found), score(&boards));
                if (rival_score.errors < best.errors && rival.is_contest)
                    || ((rival_score.is_significant() || best.of_usual_size == 0)
                        && rival_score.sensible > best.sensible)
                {
                    (hints, boards, has_text) = (rival, found, has_other_text);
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

    /// Gives `false` at the end of the text.
    pub fn read(
        &self,
        text: &mut Text<'_>,
        state: &mut ParserState,
        batch: &mut Batch<'_>,
    ) -> bool {
        let mut recovery = Recovery { lexer: Lexer::new(text, batch.options, self.hints), state };
        let has_more = loop {
            let lexer = &mut recovery.lexer;
            if let Some(template) = &self.template
                && recovery.state.size == Some(template.size())
            {
                lexer.give_back();
                template.read(lexer.text, false, recovery.state, batch);
            }
            if batch.is_full(lexer.position()) {
                break true;
            }
            let step = recovery.step();
            recovery.report_left_out(&step, batch);
            match step {
                Step::Board(result) => batch.push(result.map(|drawn| drawn.record)),
                Step::Noise => {}
                Step::End => break false,
            }
        };
        recovery.lexer.give_back();
        has_more
    }
}

/// Each board of the sample, or `None` for a damaged one, and whether there is text among them.
fn read_sample(
    sample: Sample<'_>,
    options: &Options,
    hints: FileHints,
) -> (Vec<Option<Drawn>>, bool) {
    let (mut text, mut boards) = (sample.text(), Vec::new());
    let mut recovery = Recovery {
        lexer: Lexer::new(&mut text, options, hints),
        state: &mut ParserState::default(),
    };
    loop {
        match recovery.step() {
            Step::Board(result) => boards.push(result.ok()),
            Step::Noise => {}
            Step::End => return (boards, recovery.lexer.has_seen_text),
        }
    }
}

fn score(boards: &[Option<Drawn>]) -> SampleScore {
    let mut score = SampleScore::default();
    boards.iter().for_each(|drawn| score.add(drawn.as_ref().map(|drawn| &drawn.record)));
    score
}

/// The board that is drawn in `text`, which has been taken out of `line`.
pub fn read_only_board(
    text: &str,
    line: u64,
    options: &Options,
    state: &mut ParserState,
) -> Option<Result<Record, ReadError>> {
    let hints = FileHints { has_text: true, ..FileHints::default() };
    if text.contains('\n') { read_apart(text, line, options, hints, state) } else { None }
}

/// `None` unless two boards have it.
fn commonest_size(boards: &[Option<Drawn>]) -> Option<Size> {
    let mut sizes: Vec<_> =
        boards.iter().flatten().map(|drawn| drawn.record.board.size()).collect();
    sizes.sort_unstable_by_key(|size| (size.rows, size.cols));
    sizes
        .chunk_by(|a, b| a == b)
        .max_by_key(|alike| alike.len())
        .filter(|alike| alike.len() > 1)
        .map(|alike| alike[0])
}
