//! Runs one null-window search on one core or several, in a way that can be made independent of timing.
//!
//! A worker is one copy of the search with its own transposition table, and any thread can run it. The work goes in
//! rounds, in which each worker searches from the root for a fixed number of positions. Between rounds the workers
//! exchange their expensive results and the positions where they stopped, so that each can put off the positions that
//! another is searching.
//!
//! Workers share nothing during a round, so with a fixed number of them the positions searched depend on neither timing
//! nor the number of cores. The exception is [`WorkerCount::ByCores`], for searches with no limit: there the first
//! worker to finish a round stops the others.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;

use fearless_simd::{Level, Simd, u64x8};
use rustc_hash::FxHashSet;

use super::position::{Position, Unsolved};
use super::search::{ExactSearch, Node, SearchRules, SharedResults};
use super::table::{Entry, Tables, WorkerTable};
use crate::solve::bits::{Pack, Word};
use crate::solve::layout::Layout;

/// The most positions that a worker searches in one round: enough to outweigh starting a thread, and few enough that the
/// results it shares are still recent.
const MAX_ROUND_POSITIONS: u32 = 1 << 15;

/// The length of the first round. Rounds start short so that an easy position needs only a small table.
const FIRST_ROUND_POSITIONS: u32 = 1 << 11;

/// With [`WorkerCount::ByCores`], a search has a single worker for this many positions.
const SOLO_POSITIONS: u64 = 1 << 16;

/// A search with a limit has a single worker for this many positions. The number is high because a fixed number of
/// workers wastes time on a machine with fewer cores.
pub const FIXED_SOLO_POSITIONS: u64 = 1 << 22;

/// The workers that a search with a limit has after [`FIXED_SOLO_POSITIONS`].
pub const FIXED_WORKERS: usize = 4;

/// With more workers than this, exchanging results costs more than the extra workers gain.
const MAX_WORKERS: usize = 16;

/// Results from other workers are stored in groups of this many, so that their buckets can be prefetched together.
const PREFETCH_GROUP: usize = 16;

/// How many workers a hard search gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkerCount {
    #[cfg(any(test, feature = "cli"))]
    One,
    /// One worker for this many positions, and then [`FIXED_WORKERS`] on every machine, so that the machine does not
    /// decide whether a limit is reached.
    FixedAfter(u64),
    /// One worker on the caller's core and one for each idle core. This is the fastest, but it is not repeatable.
    ByCores,
}

/// The workers that search one board, and the count of positions that they have searched against a limit.
pub struct ParallelSearch<'a> {
    pub rules: &'a SearchRules,
    pub tables: &'a mut Tables,
    pub cores: &'a Cores,
    pub count: WorkerCount,
    pub cancel: Option<&'a AtomicBool>,
    /// What each worker passed to the others at the end of the last round.
    pub shared: Vec<SharedResults>,
    /// The positions searched so far, by all workers together.
    pub searched: u64,
    /// The search fails with [`Unsolved::Limit`] when `searched` gets to this.
    pub limit: u64,
}

impl ParallelSearch<'_> {
    /// Runs rounds until it is proved whether the score of `position` is at least `target`.
    ///
    /// A result of `target` or more is a lower bound on the score, and a smaller one is an upper bound.
    /// `position.immediate_bounds()` must not already answer the question.
    pub fn bound(&mut self, position: &Position, target: i32) -> Result<i32, Unsolved> {
        self.shared.iter_mut().for_each(|shared| shared.path.clear());
        loop {
            if self.cancel.is_some_and(|cancel| cancel.load(Relaxed)) {
                return Err(Unsolved::Cancelled);
            }
            let helpers = self.cores.borrow(self.max_workers() - 1);
            let workers = if self.count == WorkerCount::ByCores {
                1 + helpers.count()
            } else {
                self.max_workers()
            };
            let share = (self.limit - self.searched) / workers as u64;
            if share == 0 {
                return Err(Unsolved::Limit(self.limit));
            }
            // A fixed number of workers needs a table for each. `ByCores` makes do with as many as memory allows.
            let fewest = if self.count == WorkerCount::ByCores { 1 } else { workers };
            if self.tables.use_up_to(workers, self.rules.is_narrow()) < fewest {
                return Err(Unsolved::NoMemory);
            }
            // A round is as long as the search so far, so rounds double until they reach the maximum.
            let round = self
                .searched
                .clamp(FIRST_ROUND_POSITIONS.into(), MAX_ROUND_POSITIONS.into())
                .min(share);
            if let Some(entry) = self.run_round(position, target, round as u32, helpers.count()) {
                return Ok(entry.score());
            }
        }
    }

    /// Sets the limit so that `positions` more may be searched from now on.
    pub fn allow(&mut self, positions: u64) {
        self.limit = self.searched.saturating_add(positions);
    }

    fn max_workers(&self) -> usize {
        match self.count {
            WorkerCount::ByCores if self.searched >= SOLO_POSITIONS => MAX_WORKERS,
            WorkerCount::FixedAfter(solo) if self.searched >= solo => FIXED_WORKERS,
            _ => 1,
        }
    }

    /// Lets each worker search up to `positions`, on this thread and up to `helpers` extra threads. Returns the bound
    /// on the root's score if a worker proved one.
    fn run_round(
        &mut self,
        position: &Position,
        target: i32,
        positions: u32,
        helpers: usize,
    ) -> Option<Entry> {
        let (tables, received) = (self.tables.in_use(), std::mem::take(&mut self.shared));
        let (workers, is_stopped, first_stops_all) =
            (tables.len(), AtomicBool::new(false), self.count == WorkerCount::ByCores);
        let round = Round {
            rules: self.rules,
            position,
            target,
            positions,
            received: &received,
            is_alone: workers == 1,
            is_stopped: &is_stopped,
        };
        let mut outcomes: Vec<_> = (0..workers).map(|_| RoundOutcome::default()).collect();
        let waiting = Mutex::new(tables.iter_mut().zip(&mut outcomes).enumerate());
        let work = || {
            while let Some((worker, (table, outcome))) =
                waiting.lock().ok().and_then(|mut rest| rest.next())
            {
                *outcome = round.run(worker, table);
                is_stopped.store(first_stops_all, Relaxed);
            }
        };
        thread::scope(|scope| {
            // If a thread cannot be started, the other threads run its workers.
            (0..helpers.min(workers - 1))
                .for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
        self.searched += outcomes.iter().map(|outcome| u64::from(outcome.positions)).sum::<u64>();
        let proved = outcomes.iter().find_map(|outcome| outcome.proved);
        self.shared = outcomes.into_iter().filter_map(|outcome| outcome.shared).collect();
        proved
    }
}

/// The task that every worker gets for one round.
struct Round<'a> {
    rules: &'a SearchRules,
    position: &'a Position,
    target: i32,
    /// How many positions each worker may search.
    positions: u32,
    /// What the workers shared after the round before, in their order. One that had nothing to search is left out, so
    /// an index here may be another worker's. That can only repeat some work.
    received: &'a [SharedResults],
    /// Whether there is only one worker, which then need not collect results to share.
    is_alone: bool,
    /// Set to end the round early for all workers.
    is_stopped: &'a AtomicBool,
}

/// What one worker did in one round.
#[derive(Default)]
struct RoundOutcome {
    /// The bound on the root's score, or `None` if the round ended before one was proved.
    proved: Option<Entry>,
    /// How many positions it searched.
    positions: u32,
    shared: Option<SharedResults>,
}

impl Round<'_> {
    /// Runs one worker's round, with the best SIMD instructions that the processor has.
    fn run(&self, worker: usize, table: &mut WorkerTable) -> RoundOutcome {
        // On x86-64, `dispatch!` would also compile the scalar fallback that the kernel's tests turn on. The search
        // can never use it there, and it would add a third to the time that the tests take to build.
        cfg_select! {
            target_arch = "x86_64" => match Level::new() {
                Level::Avx512(simd) => self.run_with(simd, worker, table),
                Level::Avx2(simd) => self.run_with(simd, worker, table),
                Level::Sse4_2(simd) => self.run_with(simd, worker, table),
                level => self.run_with(level.as_sse2().expect("x86-64 has SSE2"), worker, table),
            },
            _ => fearless_simd::dispatch!(Level::new(), simd => self.run_with(simd, worker, table)),
        }
    }

    /// Runs the fastest variant of the search that fits the board.
    fn run_with<S: Simd>(&self, simd: S, worker: usize, table: &mut WorkerTable) -> RoundOutcome {
        if self.rules.layout == Layout::STANDARD {
            self.search::<_, u64x8<_>, true>(simd, worker, table)
        } else if self.rules.is_narrow() {
            self.search::<_, u64x8<_>, false>(simd, worker, table)
        } else {
            self.search::<_, u128, false>(simd, worker, table)
        }
    }

    /// Stores the other workers' results in `table`, and then searches from the root.
    fn search<S: Simd, P: Pack<S>, const IS_STANDARD: bool>(
        &self,
        simd: S,
        worker: usize,
        table: &mut WorkerTable,
    ) -> RoundOutcome {
        // The table grows first, if this round could overfill it.
        let mut table = table.open::<P::Word>(self.positions as usize);
        let own_path = self.received.get(worker).map_or(&[][..], |shared| &shared.path);
        let mut busy = FxHashSet::default();
        for (other, shared) in
            self.received.iter().enumerate().filter(|(other, _)| *other != worker)
        {
            for results in shared.results.chunks(PREFETCH_GROUP) {
                results.iter().for_each(|(key, _)| table.prefetch(Word::of(*key)));
                results.iter().for_each(|(key, entry)| table.put(Word::of(*key), *entry));
            }
            // If two workers stopped in the same position, the one with the lower index keeps it.
            busy.extend(
                shared
                    .path
                    .iter()
                    .filter(|key| other < worker || !own_path.contains(key))
                    .map(|key| P::Word::of(*key)),
            );
        }
        let (&Self { rules, target, positions, .. }, node) = (self, &Node::of(self.position));
        let key = node.key();
        let known = table.get(key);
        // The table may already hold a lower bound that reaches the target, or an upper bound that falls short.
        // A miss gives a bound that holds for every position, and so does neither.
        if known.is_lower() == (known.score() >= target) {
            return RoundOutcome { proved: Some(known), positions: 1, shared: None };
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
        let proved = search.bound(node, target).inspect(|entry| search.store(key, *entry));
        RoundOutcome { proved, positions: positions - search.positions_left, shared }
    }
}

/// A shared count of cores. It only keeps the count, and neither starts nor pins threads.
#[derive(Debug)]
pub struct Cores {
    total: usize,
    busy: AtomicUsize,
}

/// A guard for `count` cores, which count as busy until it is dropped.
pub struct Loan<'a> {
    cores: &'a Cores,
    count: usize,
}

impl Cores {
    pub fn new(total: usize) -> Self {
        Self { total, busy: AtomicUsize::new(0) }
    }

    /// Marks the caller's own core as busy. It never waits, even if all cores are busy, because borrowed cores are
    /// given back after one round of a search.
    pub fn occupy(&self) -> Loan<'_> {
        self.busy.fetch_add(1, Relaxed);
        Loan { cores: self, count: 1 }
    }

    /// Marks up to `most` idle cores as busy. The loan may hold none.
    pub fn borrow(&self, most: usize) -> Loan<'_> {
        let idle = |busy| self.total.saturating_sub(busy).min(most);
        let busy = self.busy.update(Relaxed, Relaxed, |busy| busy + idle(busy));
        Loan { cores: self, count: idle(busy) }
    }
}

impl Loan<'_> {
    pub fn count(&self) -> usize {
        self.count
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.cores.busy.fetch_sub(self.count, Relaxed);
    }
}
