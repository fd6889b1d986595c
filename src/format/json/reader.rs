//! Reading JSON by its dialect.

use super::board::Boards;
use super::cutter::{Cut, Cutter};
use super::pick::Pick;
use super::records::{Records, Shape, Step};
use super::value::Object;
use crate::format::batch::Batch;
use crate::format::content::Content;
use crate::format::notes::Notes;
use crate::format::options::Options;
use crate::format::state::ParserState;
use crate::format::text::comments::has_word;
use crate::format::text::sample::Sample;
use crate::format::text::window::Text;
use crate::record::{Fault, Setting, limits};

#[derive(Clone, Debug)]
pub struct Dialect {
    pub shape: Shape,
    /// `None` to look for `board` keys and lists that are boards.
    pub pick: Option<Pick>,
    /// What the objects around the records say.
    pub notes: Notes,
    /// Whether the sample has boards, so that a record without one is an error.
    pub has_boards: bool,
    /// How a record in a list begins, up to its first cell or value.
    pub opening: Vec<u8>,
}

impl Dialect {
    pub fn picking(&self, pick: Pick) -> Self {
        Self { pick: Some(pick), has_boards: true, ..self.clone() }
    }

    pub fn settings(&self) -> Vec<Setting> {
        let Some(Pick { path, content }) = &self.pick else { return Vec::new() };
        let field = (!path.is_empty()).then(|| Setting::Field(path.join(".")));
        field.into_iter().chain(content.iter().copied().flat_map(Content::settings)).collect()
    }

    /// Gives `false` at the end of the text.
    pub fn read(
        &self,
        text: &mut Text<'_>,
        state: &mut ParserState,
        batch: &mut Batch<'_>,
    ) -> bool {
        let cutter = Cutter { text, is_line_each: self.shape == Shape::Lines };
        let mut records = Records { shape: self.shape, cutter, state, options: batch.options };
        let mut cut = if self.pick.is_none() { Cut::lifting() } else { Cut::default() };
        while !batch.is_full(records.cutter.text.position()) {
            match records.step(&mut cut) {
                None => return false,
                Some(Step::Bracket) => {}
                Some(Step::Record) => self.read_record(&cut, &mut records, batch),
                Some(Step::Member) => self.read_member(&cut, &mut records, batch),
            }
        }
        true
    }

    /// The first records of a sample, as strict JSON.
    pub fn records(&self, sample: Sample<'_>, most: usize, options: &Options) -> Vec<String> {
        let cutter = Cutter { text: &mut sample.text(), is_line_each: self.shape == Shape::Lines };
        let mut records =
            Records { shape: self.shape, cutter, state: &mut ParserState::default(), options };
        let mut cut = Cut::default();
        let all = std::iter::from_fn(|| {
            Some((records.step(&mut cut)? != Step::Bracket).then(|| std::mem::take(&mut cut.json)))
        });
        all.flatten().take(most).collect()
    }

    fn read_record(&self, cut: &Cut, records: &mut Records<'_, '_>, batch: &mut Batch<'_>) {
        // Among lines of JSON, a line of words is a title.
        if self.shape == Shape::Lines
            && has_word(&cut.json, 2)
            && !cut.json.contains(['[', ']', '{', '}', '"'])
        {
            return;
        }
        let before = batch.readings.len();
        self.search(cut, records, batch);
        if batch.readings.len() == before && self.has_boards && !records.cutter.text.is_cut_off() {
            batch.push(Err(Fault::NoBoardInRecord.at(cut.line)));
        }
    }

    fn read_member(&self, cut: &Cut, records: &mut Records<'_, '_>, batch: &mut Batch<'_>) {
        let stated = Object::parse(&cut.json).map(|member| self.notes.with(&member));
        let rules = |notes: &Notes| (notes.sides, records.options.connect_given(notes.connect));
        if stated.is_ok_and(|stated| rules(&stated) != rules(&self.notes)) {
            batch.push(Err(Fault::LateRules.of_file_at(cut.line)));
        }
        self.search(cut, records, batch);
    }

    fn search(&self, cut: &Cut, records: &mut Records<'_, '_>, batch: &mut Batch<'_>) {
        let (before, is_item) = (batch.readings.len(), records.state.is_in_list);
        let found = &mut |result| {
            if batch.readings.len() - before <= limits::JSON_RECORD_BOARDS {
                batch.push(result);
            }
        };
        let mut boards = Boards {
            pick: self.pick.as_ref(),
            options: records.options,
            state: records.state,
            found,
        };
        match boards.in_record(cut, is_item, &self.notes) {
            // Without lines or a list to go by, what follows may be the inside of the broken value.
            Err(error) if self.shape != Shape::Lines && (!is_item || error.is_eof()) => {
                records.cutter.text.fail(cut.syntax_error(&error))
            }
            Err(error) => batch.push(Err(cut.syntax_error(&error))),
            Ok(()) if batch.readings.len() - before > limits::JSON_RECORD_BOARDS => {
                batch.readings.truncate(before);
                batch.push(Err(Fault::CrowdedRecord.at(cut.line)));
            }
            Ok(()) => {}
        }
    }

    /// A guess at where in `text` a record in a list starts.
    pub fn next_item(&self, text: &[u8]) -> Option<usize> {
        let follows_comma = |start: &usize| text[..*start].trim_ascii_end().ends_with(b",");
        memchr::memmem::find_iter(text, &self.opening).find(follows_comma)
    }
}
