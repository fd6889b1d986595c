//! Deciding whether a position's score reaches a target.
//!
//! This is negamax with a null window. All the children of a position are worked out together, and each is
//! tried against the rules and the table before any is searched.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::Simd;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::follow_up::FollowUp;
use super::order::{CellWorth, Features, Moves};
use super::position::Position;
use super::table::{Buckets, Entry};
use crate::solve::bits::{Bits, Pack, Word};
use crate::solve::layout::Layout;

const MOST_COLUMNS: usize = 64;

/// With more discs than this, too few positions are their own mirror image to be worth the test.
const MOST_MIRRORED_DISCS: i32 = 9;

/// Results of less work are quicker to find again than to pass to another lane.
const LEAST_SHARED_WORK: u32 = 4;

/// A search checks whether it should stop once in so many positions.
const CANCEL_POLL_INTERVAL: u32 = 256;

/// A position in which the mover cannot win at once, and need not lose at once.
#[derive(Clone, Copy)]
pub struct Node<W> {
    pub ours: W,
    pub taken: W,
    pub our_threats: W,
    pub their_threats: W,
    /// The safe moves.
    pub moves: W,
    /// How many cells are empty.
    pub free: i32,
}

impl<W: Word> Node<W> {
    pub fn of(position: &Position) -> Self {
        Self {
            ours: W::of(position.ours),
            taken: W::of(position.taken),
            our_threats: W::of(position.our_threats()),
            their_threats: W::of(position.their_threats()),
            moves: W::of(position.safe_moves()),
            free: position.free(),
        }
    }

    #[inline(always)]
    pub fn key(&self) -> W {
        self.ours.plus(self.taken).scrambled()
    }

    /// The key of the position after a disc is dropped into `cell`.
    #[inline(always)]
    fn key_after(&self, cell: W) -> W {
        (self.ours ^ self.taken).plus(self.taken).plus(cell).scrambled()
    }
}

/// What all positions of one game share.
pub struct SearchRules {
    pub layout: Layout<u128>,
    worth: CellWorth,
}

impl SearchRules {
    pub fn new(layout: Layout<u128>) -> Self {
        Self { layout, worth: CellWorth::new(&layout) }
    }

    /// Whether a board fits 64 bits.
    pub fn is_narrow(&self) -> bool {
        self.layout.size.cells() + self.layout.size.cols <= u64::BITS as usize
    }

    /// Each column's cells, padded to whole packs.
    pub fn columns<W: Word>(&self) -> [W; MOST_COLUMNS] {
        let (layout, mut columns) = (self.layout.narrowed(), [W::ZERO; MOST_COLUMNS]);
        (0..layout.size.cols).for_each(|col| columns[col] = layout.column(col));
        columns
    }
}

/// What a lane tells the others after each turn.
pub struct SharedResults {
    /// The keys of the positions that it is in the middle of.
    pub path: Vec<u128>,
    pub results: Vec<(u128, Entry)>,
}

/// One lane's search for one turn. With `IS_STANDARD` the board is 6x7, and its masks are compiled in as constants.
pub struct ExactSearch<'a, S: Simd, P: Pack<S>, const IS_STANDARD: bool> {
    pub simd: S,
    pub rules: &'a SearchRules,
    pub columns: [P::Word; MOST_COLUMNS],
    pub table: Buckets<'a, P::Word>,
    pub positions_left: u32,
    pub is_stopped: &'a AtomicBool,
    /// The positions that other lanes are in the middle of.
    pub busy: &'a FxHashSet<P::Word>,
    /// `None` for a lane that is alone.
    pub shared: Option<&'a mut SharedResults>,
}

#[derive(Clone, Copy)]
struct Child<W> {
    cell: W,
    threats: W,
    replies: W,
}

/// The moves of one position that are still to be searched, and what the others have shown.
struct Children<W> {
    open: SmallVec<[Child<W>; 8]>,
    /// One for each of `open`.
    ranks: SmallVec<[Rank; 8]>,
    /// The best score, and the best rank, among the moves whose result is known.
    best: i32,
    best_tried: Rank,
    /// The most work that one of those results took.
    work: u32,
}

impl<W> Children<W> {
    #[inline(always)]
    fn new() -> Self {
        Self {
            open: SmallVec::new(),
            ranks: SmallVec::new(),
            best: i32::MIN,
            best_tried: TRIED,
            work: 0,
        }
    }

    #[inline(always)]
    fn note(&mut self, score: i32, rank: Rank, work: u32) {
        self.best = self.best.max(score);
        self.best_tried = self.best_tried.max(rank);
        self.work = self.work.max(work);
    }
}

/// A child's promise, with its index in the low bits, so that the greatest names the best.
type Rank = i32;
const INDICES: Rank = MOST_COLUMNS as Rank;
const TRIED: Rank = Rank::MIN;
const PUT_OFF: Rank = 1 << 28;

impl<S: Simd, P: Pack<S>, const IS_STANDARD: bool> ExactSearch<'_, S, P, IS_STANDARD> {
    /// A lower bound of at least `target`, or an upper bound below it. `None` once the positions run out.
    ///
    /// The target must lie above the lowest score that a safe move can lead to.
    #[inline(always)]
    pub fn bound(&mut self, node: &Node<P::Word>, target: i32) -> Option<Entry> {
        self.simd.vectorize(
            #[inline(always)]
            || self.visit(node, target),
        )
    }

    #[inline(always)]
    fn layout(&self) -> Layout<P::Word> {
        if IS_STANDARD { Layout::STANDARD } else { self.rules.layout }.narrowed()
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node<P::Word>, target: i32) -> Option<Entry> {
        let positions_before = self.positions_left;
        if positions_before.is_multiple_of(CANCEL_POLL_INTERVAL)
            && (positions_before == 0 || self.is_stopped.load(Relaxed))
        {
            return None;
        }
        self.positions_left -= 1;
        let mut children = Children::new();
        if let Some(settled) = self.list_children(node, target, &mut children) {
            return Some(settled);
        }
        self.search_children(node, target, &mut children)?;
        let work = children.work.max((positions_before - self.positions_left).ilog2());
        Some(Entry::new(children.best, children.best >= target, work))
    }

    /// Adds to `children` the moves that need a search. Gives a bound if the rules or the table settle `node` without one.
    #[inline(always)]
    fn list_children(
        &mut self,
        node: &Node<P::Word>,
        target: i32,
        children: &mut Children<P::Word>,
    ) -> Option<Entry> {
        let (simd, layout) = (self.simd, self.layout());
        let all = |word| P::all(simd, word);
        let packed = layout.map(all);
        let moves = distinct_moves(&layout, node);

        // The best score that is left if no move wins by force on the mover's next turn.
        let ceiling = (node.free - 3) / 2;
        let needs_quick_win = ceiling < target;
        if !needs_quick_win {
            let mut rest = moves;
            while rest != P::Word::ZERO {
                self.table.prefetch(node.key_after(rest.lowest()));
                rest = rest ^ rest.lowest();
            }
        }

        for first in (0..layout.size.cols).step_by(P::WIDTH) {
            let cells = P::load(simd, &self.columns[first..]) & all(moves);
            let mut open = cells.occupied();
            if open == 0 {
                continue;
            }
            let (ours, taken) = (all(node.ours) | cells, all(node.taken) | cells);
            let threats = packed.threats(ours, taken);
            let replies = packed.safe_moves(taken, threats);
            // A move that leaves no safe reply wins on the mover's next turn.
            if open & !replies.occupied() != 0 {
                return Some(Entry::new((node.free - 1) / 2, true, 0));
            }
            if needs_quick_win {
                continue;
            }

            let follow_up = FollowUp::of(&packed, ours, taken, threats, node.free % 2 == 0);
            let mut secure = open & !follow_up.their_lines.occupied();
            while secure != 0 {
                let index = secure.trailing_zeros() as usize;
                let is_won = follow_up.our_lines.word(index) != P::Word::ZERO;
                let score = i32::from(is_won) + follow_up.unreached.word(index).count() / 2;
                if score >= target {
                    return Some(Entry::new(score, true, 0));
                }
                secure &= secure - 1;
            }

            let our_rows = if node.free % 2 == 1 { packed.upper } else { !packed.upper };
            let moves = Moves { cells, threats, replies, follow_up };
            let features =
                Features::of(&moves, all(node.our_threats), all(node.their_threats), our_rows);
            while open != 0 {
                let index = open.trailing_zeros() as usize;
                open &= open - 1;
                let cell = cells.word(index);
                let known = self.table.get(node.key_after(cell));
                let (score, promise) = (-known.score(), features.promise(index, &self.rules.worth));
                let rank = promise * INDICES + children.open.len() as Rank;
                if !known.is_lower() && score >= target {
                    return Some(Entry::new(score, true, known.work()));
                }
                if known.is_lower() && score < target {
                    children.note(score, rank, known.work());
                    continue;
                }
                let (threats, replies) = (threats.word(index), replies.word(index));
                children.open.push(Child { cell, threats, replies });
                children.ranks.push(rank);
            }
        }
        needs_quick_win.then(|| Entry::new(ceiling, false, 0))
    }

    /// Searches `children`, the most promising first, until one reaches `target`. `None` if the search has to stop.
    #[inline(always)]
    fn search_children(
        &mut self,
        node: &Node<P::Word>,
        target: i32,
        children: &mut Children<P::Word>,
    ) -> Option<()> {
        while let Some(rank) = children.ranks.iter().copied().max().filter(|rank| *rank != TRIED) {
            let index = rank.rem_euclid(INDICES) as usize;
            let Child { cell, threats, replies } = children.open[index];
            let key = node.key_after(cell);
            // Once a likelier move has failed, all the rest are probably needed, in any order. So one that
            // another lane is searching goes last, by when its result may have arrived.
            if self.shared.is_some()
                && (-PUT_OFF / 2..children.best_tried).contains(&rank)
                && self.busy.contains(&key)
            {
                children.ranks[index] -= PUT_OFF;
                continue;
            }
            children.ranks[index] = TRIED;
            let child = Node {
                ours: node.ours ^ node.taken,
                taken: node.taken | cell,
                our_threats: node.their_threats & !cell,
                their_threats: threats,
                moves: replies,
                free: node.free - 1,
            };
            let Some(proved) = self.bound(&child, 1 - target) else {
                self.shared.iter_mut().for_each(|shared| shared.path.push(key.widened()));
                return None;
            };
            self.keep(key, proved);
            children.note(-proved.score(), rank, proved.work());
            if children.best >= target {
                break;
            }
        }
        Some(())
    }

    #[inline(always)]
    pub fn keep(&mut self, key: P::Word, entry: Entry) {
        self.table.put(key, entry);
        if let Some(shared) = self.shared.as_mut().filter(|_| entry.work() >= LEAST_SHARED_WORK) {
            shared.results.push((key.widened(), entry));
        }
    }
}

/// The safe moves, without those that only mirror another.
#[inline(always)]
fn distinct_moves<W: Word>(layout: &Layout<W>, node: &Node<W>) -> W {
    let discs = node.ours.plus(node.taken);
    if layout.size.cells() as i32 - node.free > MOST_MIRRORED_DISCS
        || layout.mirrored(discs) != discs
    {
        return node.moves;
    }
    node.moves & layout.cells >> (layout.size.cols as u32 / 2 * layout.height())
}
