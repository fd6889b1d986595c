//! Joining a file's boards into games.
//!
//! Whether one board continues another depends on those two alone. So runs of boards can be joined in any
//! grouping, and each chunk of a file can make its own games before its ends are joined to its neighbours'.

use super::change::Change;
use super::label::Statement;
use super::reading::{GameTrace, Reading, Record};
use super::step::{BadMove, BrokenRule};
use super::symbol::Symbol;
use crate::board::Verdict;

/// A run of boards that continue each other, or a reading that stands alone.
pub struct GameRun {
    /// The number in its file of the last board.
    pub number: u64,
    pub last: Reading,
    /// `None` if that is the last too.
    first: Option<Box<Record>>,
    /// The columns of the steps after the first board, if each is one disc.
    steps: Option<Vec<usize>>,
    /// The first of its single moves, as it would be reported if it were out of turn, and who made the last.
    movers: Option<(Box<BadMove>, Symbol)>,
    trace: GameTrace,
}

/// With more discs out of place than this, a board is another game's rather than a faulty step.
const MOST_SLIPS: usize = 2;

impl GameRun {
    pub fn of(reading: Reading, number: u64) -> Self {
        let (steps, trace) = (Some(Vec::new()), GameTrace { boards: 1, ..GameTrace::default() });
        Self { number, last: reading, first: None, steps, movers: None, trace }
    }

    /// Makes `later` the end of this game, or gives it back if it is another.
    pub fn extend(&mut self, later: Self) -> Option<Self> {
        let (Reading::Record(before), Reading::Record(last)) = (&self.last, &later.last) else {
            return Some(later);
        };
        let after = later.first.as_deref().unwrap_or(last);

        let is_same_game = before.game.zip(after.game).map(|(before, after)| before == after);
        let is_move_list = before.history.is_some() || after.history.is_some();
        if !is_same_game.unwrap_or(!is_move_list) || before.board.size() != after.board.size() {
            return Some(later);
        }
        let change = Change::between(before, after);
        let (added, lead) = (change.total_added(), change.lead());
        let is_over = || before.verdict() != Verdict::Unfinished;
        let continues = match (after.episode.as_ref().map(|step| step.index), change.changed) {
            _ if is_same_game.is_some() => true,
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

        let mover = change.mover().and_then(|player| after.legend.discs[player]);
        let bad_move = |rule| {
            let boards = Some([before, after].map(|record| (record.board.clone(), record.legend)));
            Box::new(BadMove {
                rule,
                number: before.disc_count() + 1,
                player: mover,
                line: after.line,
                boards,
            })
        };
        let is_after_win = added > 0
            && self.trace.after_win.is_none()
            && change.kept >= before.connect()
            && is_over();
        let after_win = is_after_win.then(|| bad_move(BrokenRule::AfterWin));
        let mut bad_step = change.broken_rule(after).map(bad_move);

        // A whole round leaves the turn where it was, and a longer leap may not.
        self.movers.take_if(|_| added > 2 && lead > 0);
        if let Some(mover) = mover.filter(|_| added == 1) {
            match &mut self.movers {
                Some((_, last)) if *last == mover => {
                    bad_step = bad_step.or_else(|| Some(bad_move(BrokenRule::OutOfTurn)))
                }
                Some((_, last)) => *last = mover,
                None => self.movers = Some((bad_move(BrokenRule::OutOfTurn), mover)),
            }
        }
        match (&mut self.movers, later.movers) {
            (Some((_, last)), Some((next, latest))) => {
                let is_repeated = next.player == Some(std::mem::replace(last, latest));
                let is_first =
                    later.trace.bad_step.as_ref().is_none_or(|other| next.number < other.number);
                bad_step = bad_step.or(Some(next).filter(|_| is_repeated && is_first));
            }
            (movers @ None, later) => *movers = later,
            (Some(_), None) => {}
        }
        let is_shown = change.changed == 0 && added <= 1;
        self.steps =
            self.steps.take().zip(later.steps).filter(|_| is_shown).map(|(mut steps, rest)| {
                steps.extend(change.new_disc(after).map(|at| at.col).into_iter().chain(rest));
                steps
            });
        // A transcript may announce the result just before it prints the final board.
        let is_final_board = last.labels.is_empty() && later.trace.boards == 1 && added <= 1;
        let announced = before
            .labels
            .iter()
            .find(|label| {
                is_final_board
                    && label.field.is_none()
                    && matches!(label.statement, Statement::Winner(_))
            })
            .cloned();
        self.trace.bad_step = self.trace.bad_step.take().or(bad_step).or(later.trace.bad_step);
        self.trace.after_win = self.trace.after_win.take().or(after_win).or(later.trace.after_win);
        self.trace.boards += later.trace.boards;
        self.number = later.number;

        let earlier = std::mem::replace(&mut self.last, later.last);
        if let (None, Reading::Record(first)) = (&self.first, earlier) {
            self.first = Some(Box::new(first));
        }
        if let Reading::Record(last) = &mut self.last {
            last.labels.extend(announced);
        }
        None
    }

    /// The last board, with how the game got there.
    pub fn finish(mut self) -> (Reading, u64) {
        if let Reading::Record(last) = &mut self.last {
            let first = &self.first.as_deref().unwrap_or(last).board;
            let mut discs = first.text().iter().enumerate().filter(|(_, cell)| **cell >= b'A');
            let opening = discs.next().map(|(index, _)| index % first.stride());
            let steps = self.steps.filter(|_| discs.next().is_none());
            let moves = steps.map(|steps| opening.into_iter().chain(steps).collect());
            let is_worth_keeping =
                moves.is_some() || self.trace.bad_step.is_some() || self.trace.after_win.is_some();
            last.trace = is_worth_keeping.then(|| Box::new(GameTrace { moves, ..self.trace }));
        }
        (self.last, self.number)
    }
}

/// Joins `readings`, which follow so many `boards`, to the `open` run, and passes on each game that ends.
pub fn join(
    readings: impl Iterator<Item = Reading>,
    mut boards: u64,
    open: &mut Option<GameRun>,
    mut ended: impl FnMut(GameRun),
) {
    for reading in readings {
        boards += u64::from(reading.line().is_some());
        append(open, GameRun::of(reading, boards), &mut ended);
    }
}

pub fn append(open: &mut Option<GameRun>, run: GameRun, mut ended: impl FnMut(GameRun)) {
    let unjoined = match open {
        Some(open) => open.extend(run),
        None => Some(run),
    };
    if let Some(game) = unjoined.and_then(|run| open.replace(run)) {
        ended(game);
    }
}
