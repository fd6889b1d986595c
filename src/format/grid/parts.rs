//! The rows of one block, sound and damaged, as they are gathered.

use std::mem::discriminant;

use super::likeness::{Likeness, wrong_width};
use super::run::Run;
use super::{MOST_HELD_CELLS, SMALLEST_SURE_SIDE};
use crate::format::ReadError;
use crate::format::lines::TextLine;
use crate::symbol::{Emptiness, Symbol};

/// How many odd lines in or above a board are kept to be checked against it.
pub const LINES_KEPT: usize = 16;

/// The runs and odd lines of one block. A sound block has one run and nothing else.
pub struct Parts {
    runs: Vec<Run>,
    lines: Vec<TextLine>,
    pub lone_disc: Option<(u64, Symbol)>,
}

impl Parts {
    pub fn new(run: Run) -> Self {
        Self { runs: vec![run], lines: Vec::new(), lone_disc: None }
    }

    /// Beyond what it takes to name the first fault, a damaged block's parts are dropped.
    pub fn absorb_run(&mut self, run: Run) {
        let cells: usize = self.runs.iter().chain([&run]).map(|run| run.sheet.size().cells()).sum();
        if self.runs.len() < 2 || (self.runs.len() < LINES_KEPT && cells < MOST_HELD_CELLS) {
            self.runs.push(run);
        }
    }

    /// The first of the longest runs, whose shape the others should have had.
    pub fn main(&self) -> &Run {
        &self.runs[self.main_index()]
    }

    pub fn rows_like(&self, run: &Run) -> usize {
        self.runs.iter().filter(|other| other.shape() == run.shape()).map(Run::rows).sum()
    }

    fn main_index(&self) -> usize {
        (0..self.runs.len())
            .rev()
            .max_by_key(|index| (self.rows_like(&self.runs[*index]), self.runs[*index].rows()))
            .unwrap_or(0)
    }

    /// How many gap lines may stand between the block and one more of its rows.
    pub fn reach(&self) -> usize {
        let main = self.main();
        if main.rows() == 1 && main.shape().1 >= SMALLEST_SURE_SIDE { 1 } else { main.spacing }
    }

    /// Takes `line` as a damaged row or a lone disc, if it looks like one.
    pub fn absorb_line(&mut self, line: &TextLine) -> bool {
        let likeness = Likeness::of(self.main());
        let word = line.text.trim_matches(' ');
        let lone = Symbol::parse(word).filter(|_| word == "-1" || word.chars().count() == 1);
        let is_kin = |disc: &Symbol| {
            self.main()
                .sheet
                .symbols()
                .iter()
                .any(|known| discriminant(known) == discriminant(disc))
        };
        let is_disc = |disc: &Symbol| {
            likeness.has(*disc)
                || (likeness.unseen_discs() > 0 && disc.could_be_cell() && is_kin(disc))
        };
        if let Some(disc) = lone.filter(|disc| {
            self.lone_disc.is_none()
                && !likeness.has_labels
                && disc.emptiness() < Emptiness::Usual
                && is_disc(disc)
        }) {
            self.lone_disc = Some((line.number, disc));
            return true;
        }
        // A number alone under a young board is more likely a move typed at a prompt than a new disc.
        let is_echo = lone.is_some_and(|lone| matches!(lone, Symbol::Number(_)) && !is_kin(&lone));
        let is_damaged = !is_echo && likeness.resembles(&line.text);
        self.lines.extend((is_damaged && self.lines.len() < LINES_KEPT).then(|| line.clone()));
        is_damaged
    }

    /// Whether `run`, which stands `gap` lines below, is more of this block.
    pub fn continues_in(&self, run: &Run, gap: usize) -> bool {
        let main = self.main();
        if gap != run.spacing && run.rows() > 1 {
            return false;
        }
        if run.shape() == main.shape() {
            return !self.lines.is_empty() || self.runs.len() > 1;
        }
        Likeness::of(main).resembles(&run.texts[0].text)
            || Likeness::of(run).resembles(&main.texts[0].text)
    }

    /// The main run, the block's first line, how many rows lie outside that run, and the first fault.
    pub fn settle(mut self) -> (Run, u64, usize, Option<ReadError>) {
        let main = self.runs.remove(self.main_index());
        let starts = self
            .runs
            .iter()
            .map(|run| run.lines[0])
            .chain(self.lines.iter().map(|line| line.number));
        let line = starts.fold(main.lines[0], u64::min);
        let extra_rows = self.lines.len() + self.runs.iter().map(Run::rows).sum::<usize>();

        let odd_run = self.runs.iter().find(|run| run.shape() != main.shape());
        let odd_line = self.lines.iter().min_by_key(|line| line.number);
        let damage = match (odd_run, odd_line) {
            (Some(run), line)
                if run.style == main.style
                    && line.is_none_or(|line| run.lines[0] < line.number) =>
            {
                Some(wrong_width(run.lines[0], run.shape().1, main.shape().1))
            }
            (_, Some(line)) => Some(Likeness::of(&main).describe(line)),
            (Some(run), None) => Some(Likeness::of(&main).describe(&run.texts[0])),
            (None, None) => None,
        };
        (main, line, extra_rows, damage.map(|error| error.in_board_at(line)))
    }
}
