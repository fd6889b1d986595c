//! Running the search in turns, on one core or several, with the same result either way.
//!
//! A lane is one copy of the search with a table of its own, and any thread can run it. In a turn, each lane
//! searches from the root for a fixed number of positions. The lanes then swap their costly results and say
//! where they stopped, so that each leaves until last the positions that another is searching.
//! Nothing passes between them during a turn, so the result depends on neither timing nor the number of cores.
//! Only where no limit can be reached does the first lane to finish a turn end it for the others.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use fearless_simd::{Level, Simd, dispatch, u64x8};
use rustc_hash::FxHashSet;

use super::cores::Cores;
use super::position::{Position, Unsolved};
use super::search::{ExactSearch, Node, SearchRules, SharedResults};
use super::table::{Entry, LaneTable, Tables};
use crate::solve::bits::{Pack, Word};
use crate::solve::layout::Layout;

/// The positions in a lane's turn: enough to hide the start of a thread, few enough that what lanes share is recent.
const TURN: u32 = 1 << 15;

/// The first turns are shorter, so that an easy position needs only a small table.
const FIRST_TURN: u32 = 1 << 11;

/// A search stays in one lane for this many positions.
const SOLO_POSITIONS: u64 = 1 << 16;

/// A fixed number of lanes costs time where cores are few, so a search gets those only after this many positions.
pub const FIXED_SOLO_POSITIONS: u64 = 1 << 22;
pub const FIXED_LANES: usize = 4;

/// Beyond this, lanes spend more on each other's results than they add.
const MOST_LANES: usize = 16;

/// How many lanes a hard search gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneCount {
    One,
    /// Four after so many positions, on every machine, so that the machine does not decide whether a limit is reached.
    FixedAfter(u64),
    /// One for each idle core.
    ByCores,
}

/// The lanes that work on one board.
pub struct Lanes<'a> {
    pub rules: &'a SearchRules,
    pub tables: &'a mut Tables,
    pub cores: &'a Cores,
    pub count: LaneCount,
    pub cancel: Option<&'a AtomicBool>,
    /// What each lane told the others after the last turn.
    pub shared: Vec<SharedResults>,
    pub searched: u64,
    pub limit: u64,
}

impl Lanes<'_> {
    /// A lower bound of at least `target`, or an upper bound below it.
    /// The position's plain bounds must leave that open.
    pub fn bound(&mut self, position: &Position, target: i32) -> Result<i32, Unsolved> {
        self.shared.iter_mut().for_each(|shared| shared.path.clear());
        loop {
            if self.cancel.is_some_and(|cancel| cancel.load(Relaxed)) {
                return Err(Unsolved::Cancelled);
            }
            let helpers = self.cores.borrow(self.most_lanes() - 1);
            let lanes = if self.count == LaneCount::ByCores {
                1 + helpers.count()
            } else {
                self.most_lanes()
            };
            let share = (self.limit - self.searched) / lanes as u64;
            if share == 0 {
                return Err(Unsolved::Limit(self.limit));
            }
            // Where the number of lanes has no bearing on the result, as many as memory allows will do.
            let fewest = if self.count == LaneCount::ByCores { 1 } else { lanes };
            if self.tables.use_up_to(lanes, self.rules.is_narrow()) < fewest {
                return Err(Unsolved::NoMemory);
            }
            let turn = self.searched.clamp(FIRST_TURN.into(), TURN.into()).min(share);
            if let Some(entry) = self.take_turn(position, target, turn as u32, helpers.count()) {
                return Ok(entry.score());
            }
        }
    }

    /// Stops searching after so many more positions.
    pub fn allow(&mut self, positions: u64) {
        self.limit = self.searched.saturating_add(positions);
    }

    fn most_lanes(&self) -> usize {
        match self.count {
            LaneCount::ByCores if self.searched >= SOLO_POSITIONS => MOST_LANES,
            LaneCount::FixedAfter(solo) if self.searched >= solo => FIXED_LANES,
            _ => 1,
        }
    }

    fn take_turn(
        &mut self,
        position: &Position,
        target: i32,
        positions: u32,
        helpers: usize,
    ) -> Option<Entry> {
        let (tables, received) = (self.tables.in_use(), std::mem::take(&mut self.shared));
        let (lanes, is_stopped, may_race) =
            (tables.len(), AtomicBool::new(false), self.count == LaneCount::ByCores);
        let turn = Turn {
            rules: self.rules,
            position,
            target,
            positions,
            received: &received,
            is_alone: lanes == 1,
            is_stopped: &is_stopped,
        };
        let mut reports: Vec<_> = (0..lanes).map(|_| TurnOutcome::default()).collect();
        let waiting = Mutex::new(tables.iter_mut().zip(&mut reports).enumerate());
        let work = || {
            while let Some((lane, (table, report))) =
                waiting.lock().ok().and_then(|mut rest| rest.next())
            {
                *report = turn.take(lane, table);
                is_stopped.store(may_race, Relaxed);
            }
        };
        thread::scope(|scope| {
            // If a thread cannot be had, the others take its lanes.
            (0..helpers.min(lanes - 1))
                .for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
        self.searched += reports.iter().map(|report| u64::from(report.positions)).sum::<u64>();
        let proved = reports.iter().find_map(|report| report.proved);
        self.shared = reports.into_iter().filter_map(|report| report.shared).collect();
        proved
    }
}

/// What every lane is to do next.
struct Turn<'a> {
    rules: &'a SearchRules,
    position: &'a Position,
    target: i32,
    positions: u32,
    received: &'a [SharedResults],
    is_alone: bool,
    is_stopped: &'a AtomicBool,
}

#[derive(Default)]
struct TurnOutcome {
    proved: Option<Entry>,
    positions: u32,
    shared: Option<SharedResults>,
}

impl Turn<'_> {
    /// Takes one lane's turn, with the fastest search that there is for the board.
    fn take(&self, lane: usize, table: &mut LaneTable) -> TurnOutcome {
        if self.rules.layout == Layout::STANDARD {
            dispatch!(Level::new(), simd => self.search::<_, u64x8<_>, true>(simd, lane, table))
        } else if self.rules.is_narrow() {
            dispatch!(Level::new(), simd => self.search::<_, u64x8<_>, false>(simd, lane, table))
        } else {
            dispatch!(Level::new(), simd => self.search::<_, u128, false>(simd, lane, table))
        }
    }

    fn search<S: Simd, P: Pack<S>, const IS_STANDARD: bool>(
        &self,
        simd: S,
        lane: usize,
        table: &mut LaneTable,
    ) -> TurnOutcome {
        let mut table = table.open::<P::Word>(self.positions as usize);
        let own_path = self.received.get(lane).map_or(&[][..], |shared| &shared.path);
        let mut busy = FxHashSet::default();
        for (other, shared) in self.received.iter().enumerate().filter(|(other, _)| *other != lane)
        {
            for results in shared.results.chunks(16) {
                results.iter().for_each(|(key, _)| table.prefetch(Word::of(*key)));
                results.iter().for_each(|(key, entry)| table.put(Word::of(*key), *entry));
            }
            // Of two lanes that are in one place, the first stays.
            busy.extend(
                shared
                    .path
                    .iter()
                    .filter(|key| other < lane || !own_path.contains(key))
                    .map(|key| P::Word::of(*key)),
            );
        }
        let (&Self { rules, target, positions, .. }, node) = (self, &Node::of(self.position));
        let key = node.key();
        let known = table.get(key);
        if known.is_lower() == (known.score() >= target) {
            return TurnOutcome { proved: Some(known), positions: 1, shared: None };
        }

        let mut shared =
            (!self.is_alone).then(|| SharedResults { path: Vec::new(), results: Vec::new() });
        let mut search = ExactSearch::<S, P, IS_STANDARD> {
            simd,
            rules,
            columns: rules.columns(),
            table,
            positions_left: positions,
            is_stopped: self.is_stopped,
            busy: &busy,
            shared: shared.as_mut(),
        };
        let proved = search.bound(node, target).inspect(|entry| search.keep(key, *entry));
        TurnOutcome { proved, positions: positions - search.positions_left, shared }
    }
}
