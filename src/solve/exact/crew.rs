//! Running the search in turns, on one core or several, with the same result either way.
//!
//! Each lane has a table of its own, and searches from the root for a fixed number of positions. The lanes
//! then swap their costly results and say where they are, so that each puts off what another is busy with.
//! Nothing passes between them during a turn, so neither timing nor the number of cores has a say in it.
//! Only where no limit can be reached does the first lane to finish a turn end it for the others.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use fearless_simd::{Level, Simd, dispatch, u64x8};
use rustc_hash::FxHashSet;

use super::cores::Cores;
use super::position::{Position, Unsolved};
use super::search::{Arena, News, Node, Search};
use super::table::{Entry, Table};
use crate::solve::bits::{Pack, Word};
use crate::solve::layout::Layout;

/// The positions in a lane's turn: enough to hide the start of a thread, few enough to keep news fresh.
const TURN: u32 = 1 << 15;

/// The first turns are shorter, so that an easy position needs only a small table.
const FIRST_TURN: u32 = 1 << 11;

/// A search stays in one lane for this many positions.
const SOLO_POSITIONS: u64 = 1 << 16;

/// Lanes that do not follow the cores cost time where cores are few, so they come later.
/// Tests have them early, so that small boards meet them.
const FIXED_SOLO_POSITIONS: u64 = if cfg!(test) { 1 << 12 } else { 1 << 22 };
const FIXED_LANES: usize = 4;

/// Beyond this, lanes spend more on each other's news than they add.
const MOST_LANES: usize = 16;

/// How many lanes a hard search gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lanes {
    One,
    /// The same on every machine, so that it does not decide whether a limit is reached.
    Fixed,
    /// One for each idle core.
    ByCores,
}

/// A [`Crew`], whatever its word.
pub trait Team {
    /// A lower bound of at least `target`, or an upper bound below it.
    /// The position's plain bounds must leave that open.
    fn bound(&mut self, position: &Position, target: i32) -> Result<i32, Unsolved>;

    /// Stops searching after so many more positions.
    fn allow(&mut self, positions: u64);

    fn searched(&self) -> u64;
}

/// The lanes that work on one board.
pub struct Crew<'a, W> {
    arena: &'a Arena,
    /// One for each lane. The first is cleared when it is first needed.
    tables: &'a mut Vec<Table>,
    cores: &'a Cores,
    lanes: Lanes,
    news: Vec<News<W>>,
    searched: u64,
    limit: u64,
}

impl<W: Searchable> Team for Crew<'_, W> {
    fn bound(&mut self, position: &Position, target: i32) -> Result<i32, Unsolved> {
        let node = Node::of(position);
        self.news.iter_mut().for_each(|news| news.path.clear());
        loop {
            let helpers = self.cores.borrow(self.most_lanes() - 1);
            let lanes =
                if self.lanes == Lanes::ByCores { 1 + helpers.count() } else { self.most_lanes() };
            let share = (self.limit - self.searched) / lanes as u64;
            if share == 0 {
                return Err(Unsolved::Limit(self.limit));
            }
            self.give_tables(lanes)?;
            let turn = self.searched.clamp(FIRST_TURN.into(), TURN.into()).min(share);
            if let Some(entry) = self.take_turn(&node, target, turn as u32, helpers.count()) {
                return Ok(entry.score());
            }
        }
    }

    fn allow(&mut self, positions: u64) {
        self.limit = self.searched.saturating_add(positions);
    }

    fn searched(&self) -> u64 {
        self.searched
    }
}

impl<'a, W: Searchable> Crew<'a, W> {
    pub fn new(
        arena: &'a Arena,
        tables: &'a mut Vec<Table>,
        cores: &'a Cores,
        lanes: Lanes,
    ) -> Self {
        Self { arena, tables, cores, lanes, news: Vec::new(), searched: 0, limit: u64::MAX }
    }

    fn most_lanes(&self) -> usize {
        match self.lanes {
            Lanes::ByCores if self.searched >= SOLO_POSITIONS => MOST_LANES,
            Lanes::Fixed if self.searched >= FIXED_SOLO_POSITIONS => FIXED_LANES,
            _ => 1,
        }
    }

    /// Gives so many lanes a table, or as many as memory allows where their number has no bearing.
    fn give_tables(&mut self, lanes: usize) -> Result<(), Unsolved> {
        if self.searched == 0 {
            self.tables.iter_mut().for_each(Table::clear);
        }
        while self.tables.len() < lanes {
            let mut table = match Table::new() {
                Ok(table) => table,
                Err(_) if self.lanes == Lanes::ByCores && !self.tables.is_empty() => break,
                Err(_) => return Err(Unsolved::NoMemory),
            };
            self.tables.first().inspect(|first| table.copy_from::<W>(first));
            self.tables.push(table);
        }
        self.tables.truncate(lanes);
        Ok(())
    }

    fn take_turn(
        &mut self,
        node: &Node<W>,
        target: i32,
        positions: u32,
        helpers: usize,
    ) -> Option<Entry> {
        let (arena, lanes, heard) = (self.arena, self.tables.len(), std::mem::take(&mut self.news));
        let (is_called_off, may_race) = (AtomicBool::new(false), self.lanes == Lanes::ByCores);
        let turn = Turn {
            arena,
            node,
            target,
            positions,
            heard: &heard,
            is_alone: lanes == 1,
            is_called_off: &is_called_off,
        };
        let mut reports: Vec<_> = (0..lanes).map(|_| Report::default()).collect();
        let waiting = Mutex::new(self.tables.iter_mut().zip(&mut reports).enumerate());
        let work = || {
            while let Some((lane, (table, report))) =
                waiting.lock().ok().and_then(|mut rest| rest.next())
            {
                *report = W::take(&turn, lane, table);
                is_called_off.store(may_race, Relaxed);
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
        self.news = reports.into_iter().filter_map(|report| report.news).collect();
        proved
    }
}

impl<W> Drop for Crew<'_, W> {
    fn drop(&mut self) {
        self.tables.truncate(1);
    }
}

/// What every lane is to do next.
pub struct Turn<'a, W> {
    arena: &'a Arena,
    node: &'a Node<W>,
    target: i32,
    positions: u32,
    heard: &'a [News<W>],
    is_alone: bool,
    is_called_off: &'a AtomicBool,
}

pub struct Report<W> {
    proved: Option<Entry>,
    positions: u32,
    news: Option<News<W>>,
}

impl<W> Default for Report<W> {
    fn default() -> Self {
        Self { proved: None, positions: 0, news: None }
    }
}

impl<W: Word> Turn<'_, W> {
    fn take<S: Simd, P: Pack<S, Word = W>, const IS_STANDARD: bool>(
        &self,
        simd: S,
        lane: usize,
        table: &mut Table,
    ) -> Report<W> {
        let mut table = table.open(self.positions as usize);
        let own_path = self.heard.get(lane).map_or(&[][..], |news| &news.path);
        let mut busy = FxHashSet::default();
        for (other, news) in self.heard.iter().enumerate().filter(|(other, _)| *other != lane) {
            for results in news.results.chunks(16) {
                results.iter().for_each(|(key, _)| table.prefetch(*key));
                results.iter().for_each(|(key, entry)| table.put(*key, *entry));
            }
            // Of two lanes that are in one place, the first stays.
            busy.extend(news.path.iter().filter(|key| other < lane || !own_path.contains(key)));
        }
        let Self { arena, node, target, positions, .. } = *self;
        let key = node.key();
        let known = table.get(key);
        if known.is_lower() == (known.score() >= target) {
            return Report { proved: Some(known), positions: 1, news: None };
        }

        let mut news = (!self.is_alone).then(|| News { path: Vec::new(), results: Vec::new() });
        let mut search = Search::<S, P, IS_STANDARD> {
            simd,
            arena,
            columns: arena.columns(),
            table,
            positions_left: positions,
            is_called_off: self.is_called_off,
            busy: &busy,
            news: news.as_mut(),
        };
        let proved = search.bound(node, target).inspect(|entry| search.keep(key, *entry));
        Report { proved, positions: positions - search.positions_left, news }
    }
}

/// A word, with the fastest search that there is for it.
pub trait Searchable: Word {
    fn take(turn: &Turn<'_, Self>, lane: usize, table: &mut Table) -> Report<Self>;
}

impl Searchable for u64 {
    fn take(turn: &Turn<'_, Self>, lane: usize, table: &mut Table) -> Report<Self> {
        if turn.arena.layout == Layout::STANDARD {
            dispatch!(Level::new(), simd => turn.take::<_, u64x8<_>, true>(simd, lane, table))
        } else {
            dispatch!(Level::new(), simd => turn.take::<_, u64x8<_>, false>(simd, lane, table))
        }
    }
}

impl Searchable for u128 {
    fn take(turn: &Turn<'_, Self>, lane: usize, table: &mut Table) -> Report<Self> {
        dispatch!(Level::new(), simd => turn.take::<_, Self, false>(simd, lane, table))
    }
}
