//! Joins consecutive boards of a file into games, for `--games` and for reviews, and checks each step between them.
//!
//! Whether one board continues another depends only on those two boards. So each chunk of a file can join its own
//! boards in parallel, and the runs at the ends of neighbouring chunks can be joined afterwards.

use super::change::Change;
use super::label::Statement;
use super::reading::{GameTrace, Reading, Record};
use super::step::{BadMove, BrokenRule};
use super::symbol::Symbol;
use crate::board::Verdict;

/// Consecutive boards of one game. A reading that cannot be joined, such as an error, is a run by itself.
pub struct GameRun {
    /// The number of the last board within its file.
    pub number: u64,
    pub last: Reading,
    /// The first board. `None` if the run has only one reading.
    first: Option<Box<Record>>,
    /// The columns played after the first board. `None` if some step changed a disc or added more than one.
    steps: Option<Vec<usize>>,
    /// Used to find a player who moves twice in a row, even across the join of two runs. It holds the run's first
    /// single-disc move, ready to be reported as out of turn, and the player who made the latest such move.
    movers: Option<(Box<BadMove>, Symbol)>,
    trace: GameTrace,
}

/// If more discs than this have vanished or changed colour, the board starts a new game instead of being a bad step.
const MAX_MISPLACED_DISCS: usize = 2;

/// A round is one move by each player. Some programs print the board only once a round.
const DISCS_PER_ROUND: usize = 2;

impl GameRun {
    /// A run of one reading, which is board `number` of its file.
    pub fn of(reading: Reading, number: u64) -> Self {
        let (steps, trace) = (Some(Vec::new()), GameTrace { boards: 1, ..GameTrace::default() });
        Self { number, last: reading, first: None, steps, movers: None, trace }
    }

    /// Appends `later` and returns `None` if it continues this game. Otherwise returns `later` unchanged.
    pub fn extend(&mut self, later: Self) -> Option<Self> {
        let (Reading::Record(before), Reading::Record(last)) = (&self.last, &later.last) else {
            return Some(later);
        };
        let after = later.first.as_deref().unwrap_or(last);

        // A game id decides if both records have one. Without ids, each move list is a game of its own.
        let is_same_game = before.game.zip(after.game).map(|(before, after)| before == after);
        let is_move_list = before.history.is_some() || after.history.is_some();
        if !is_same_game.unwrap_or(!is_move_list) || before.board.size() != after.board.size() {
            return Some(later);
        }
        let change = Change::between(before, after);
        let (added, lead) = (change.total_added(), change.lead());
        let is_over = || before.verdict() != Verdict::Unfinished;
        // A board continues the game if it covers the same cells and adds at most one round, or an even share for both
        // players while the game is under way. So does one that keeps most discs and misplaces few, as a bad step.
        let continues = match (after.episode.as_ref().map(|step| step.index), change.changed) {
            _ if is_same_game.is_some() => true,
            (Some(step), _) => step > 0,
            (None, 0) => added <= DISCS_PER_ROUND || (change.kept > 0 && lead <= 1 && !is_over()),
            (None, _) if change.vanished == 0 && (1..=DISCS_PER_ROUND).contains(&added) => true,
            (None, changed) => {
                changed <= MAX_MISPLACED_DISCS
                    && added <= DISCS_PER_ROUND + changed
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

        // After a gap of more than a round in which one player added more discs, it is unknown who moved last.
        self.movers.take_if(|_| added > DISCS_PER_ROUND && lead > 0);
        if let Some(mover) = mover.filter(|_| added == 1) {
            match &mut self.movers {
                Some((_, last)) if *last == mover => {
                    bad_step = bad_step.or_else(|| Some(bad_move(BrokenRule::OutOfTurn)))
                }
                Some((_, last)) => *last = mover,
                None => self.movers = Some((bad_move(BrokenRule::OutOfTurn), mover)),
            }
        }
        // Check that the first move of `later` is not by the player who has just moved.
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
        let shows_each_move = change.changed == 0 && added <= 1;
        self.steps = self.steps.take().zip(later.steps).filter(|_| shows_each_move).map(
            |(mut steps, rest)| {
                steps.extend(change.new_disc(after).map(|at| at.col).into_iter().chain(rest));
                steps
            },
        );
        // A transcript may announce the result just before it prints the final board.
        let is_final_board = last.labels.is_empty() && later.trace.boards == 1 && added <= 1;
        let announced = before
            .labels
            .iter()
            .find(|label| {
                is_final_board
                    && label.field.is_none()
                    && matches!(label.statement, Statement::Winner(_) | Statement::SomeoneWon(_))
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

    /// Ends the game. Returns its last reading, with the [`GameTrace`] attached, and that board's number in the file.
    pub fn finish(mut self) -> (Reading, u64) {
        if let Reading::Record(last) = &mut self.last {
            // The list of moves is complete only if the first board has at most one disc.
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

/// Appends each of `readings` to the `open` run, and calls `ended` with each game that ends. `boards` is the number
/// of boards in the file before `readings`.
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

/// Appends `run` to the `open` run. If `run` starts another game, it becomes the open run and `ended` gets the old
/// one.
pub fn append(open: &mut Option<GameRun>, run: GameRun, mut ended: impl FnMut(GameRun)) {
    let unjoined = match open {
        Some(open) => open.extend(run),
        None => Some(run),
    };
    if let Some(game) = unjoined.and_then(|run| open.replace(run)) {
        ended(game);
    }
}
