//! Joining a file's boards into games.
//!
//! Whether one board continues another depends on those two alone. So runs of boards can be joined in any
//! grouping, and each chunk of a file can make its own games before its ends are joined to its neighbours'.

use super::reading::{Course, Reading, Record};
use super::symbol::Symbol;
use crate::board::{EMPTY, Player, Verdict};

/// A run of boards that continue each other, or a reading that stands alone.
pub struct Run {
    /// The number in its file of the last board.
    pub number: u64,
    pub last: Reading,
    /// `None` if that is the last too.
    first: Option<Record>,
    /// The columns of the steps after the first board, if each is one disc.
    steps: Option<Vec<usize>>,
    /// Who made the first of its single steps, on which line, and who made the last.
    movers: Option<((Symbol, u64), Symbol)>,
    course: Course,
}

/// How a board differs from the one before it.
#[derive(Default)]
struct Change {
    /// By the later board's players.
    added: [usize; 2],
    /// Discs that are gone or have another colour.
    changed: usize,
    kept: usize,
    /// The column of the first disc that was added.
    column: usize,
}

impl Change {
    fn between(before: &Record, after: &Record) -> Self {
        let [was, is] = [before, after].map(|record| record.legend.discs);
        let is_swapped =
            (was[0].is_some() && was[0] == is[1]) || (was[1].is_some() && was[1] == is[0]);
        let same_as = |old: Player| {
            let new = if is_swapped { old.other() } else { old };
            if was[old] == is[new] { new.letter() } else { 0 }
        };
        let [a, b] = Player::BOTH.map(same_as);
        let cells = || before.board.text().iter().copied().zip(after.board.text().iter().copied());
        let count =
            |test: &dyn Fn(u8, u8) -> bool| cells().filter(|(old, new)| test(*old, *new)).count();
        let kept = cells()
            .filter(|&(old, new)| (old == b'A') & (new == a) | (old == b'B') & (new == b))
            .count();
        let discs = cells().filter(|(old, _)| *old >= b'A').count();
        if discs - kept > MOST_SLIPS {
            return Self { changed: discs - kept, kept, ..Self::default() };
        }
        Self {
            added: Player::BOTH
                .map(|player| count(&|old, new| (old == EMPTY) & (new == player.letter()))),
            changed: discs - kept,
            kept,
            column: cells().position(|(old, new)| old == EMPTY && new != EMPTY).unwrap_or(0)
                % after.board.stride(),
        }
    }
}

/// With more discs out of place than this, a board is another game's rather than a faulty step.
const MOST_SLIPS: usize = 2;

impl Run {
    pub fn of(reading: Reading, number: u64) -> Self {
        let (steps, course) = (Some(Vec::new()), Course { boards: 1, ..Course::default() });
        Self { number, last: reading, first: None, steps, movers: None, course }
    }

    /// Makes `later` the end of this game, or gives it back if it is another.
    pub fn extend(&mut self, later: Self) -> Option<Self> {
        let (Reading::Record(before), Reading::Record(last)) = (&self.last, &later.last) else {
            return Some(later);
        };
        let after = later.first.as_ref().unwrap_or(last);
        if before.history.is_some()
            || after.history.is_some()
            || before.board.size() != after.board.size()
        {
            return Some(later);
        }
        let change = Change::between(before, after);
        let (added, lead) =
            (change.added[0] + change.added[1], change.added[0].abs_diff(change.added[1]));
        let is_over = || before.verdict() != Verdict::Unfinished;
        let continues = match (after.step, change.changed) {
            (Some(step), _) => step > 0,
            (None, 0) => added <= 2 || (change.kept > 0 && lead <= 1 && !is_over()),
            (None, changed) => {
                changed <= MOST_SLIPS
                    && added <= 2 + changed
                    && change.kept > changed
                    && (added > 0 || !is_over())
            }
        };
        if !continues {
            return Some(later);
        }

        let mover =
            Player::BOTH.into_iter().find(|player| change.added[*player] == added && added == 1);
        let own = mover
            .and_then(|player| after.legend.discs[player])
            .map(|mover| ((mover, after.line), mover));
        let mut bad_step = (change.changed > 0 || lead > 1).then_some(after.line);
        // A whole round leaves the turn where it was, and a longer leap may not.
        self.movers = self.movers.filter(|_| added <= 2 || lead == 0);
        for next in [own, later.movers].into_iter().flatten() {
            let ((mover, line), last_mover) = next;
            bad_step =
                bad_step.or(self.movers.filter(|(_, before)| *before == mover).map(|_| line));
            self.movers = Some((self.movers.map_or(next.0, |(first, _)| first), last_mover));
        }
        let is_shown = change.changed == 0 && added <= 1;
        self.steps =
            self.steps.take().zip(later.steps).filter(|_| is_shown).map(|(mut steps, rest)| {
                steps.extend((added == 1).then_some(change.column).into_iter().chain(rest));
                steps
            });
        let claim = last.claim.or(before
            .claim
            .filter(|_| later.course.boards == 1 && added <= 1 && before.is_announced));
        self.course.bad_step =
            [self.course.bad_step, bad_step, later.course.bad_step].into_iter().flatten().min();
        self.course.boards += later.course.boards;
        self.number = later.number;

        let earlier = std::mem::replace(&mut self.last, later.last);
        if let (None, Reading::Record(first)) = (&self.first, earlier) {
            self.first = Some(first);
        }
        if let Reading::Record(last) = &mut self.last {
            last.claim = claim;
        }
        None
    }

    /// The last board, with how the game got there.
    pub fn finish(mut self) -> (Reading, u64) {
        if let Reading::Record(last) = &mut self.last {
            let first = &self.first.as_ref().unwrap_or(last).board;
            let mut discs = first.text().iter().enumerate().filter(|(_, cell)| **cell >= b'A');
            let opening = discs.next().map(|(index, _)| index % first.stride());
            let steps = self.steps.filter(|_| discs.next().is_none());
            let moves = steps.map(|steps| opening.into_iter().chain(steps).collect());
            last.course = Some(Box::new(Course { moves, ..self.course }));
        }
        (self.last, self.number)
    }
}

/// Joins `readings`, which follow so many `boards`, to the `open` run, and passes on each game that ends.
pub fn join(
    readings: impl Iterator<Item = Reading>,
    mut boards: u64,
    open: &mut Option<Run>,
    mut ended: impl FnMut(Run),
) {
    for reading in readings {
        boards += u64::from(reading.line().is_some());
        append(open, Run::of(reading, boards), &mut ended);
    }
}

pub fn append(open: &mut Option<Run>, run: Run, mut ended: impl FnMut(Run)) {
    let unjoined = match open {
        Some(open) => open.extend(run),
        None => Some(run),
    };
    if let Some(game) = unjoined.and_then(|run| open.replace(run)) {
        ended(game);
    }
}
