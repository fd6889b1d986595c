//! The core of the exact solver: a null-window negamax search, which decides whether a position's score is at least a
//! target and returns a bound that proves it.
//!
//! All the moves of a position are generated together in SIMD vectors. Before any is searched, each is checked for a
//! forced win, for a result by the follow-up strategy, and in the transposition table.
//!
//! Scores are for the player to move, the "mover". A draw is 0, and a win with `free` cells empty before the winning
//! move is `(free + 1) / 2`, so each further round that it takes costs 1. A loss is the negative of that.
//!
//! A threat is an empty cell that would complete a player's line, and a safe move is one after which the opponent cannot
//! win at once. To follow up is to answer every move in the same column, which decides who gets each cell without a
//! search. A worker is one of the copies of this search that
//! `parallel.rs` runs side by side, each for a round of a fixed number of positions.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::Simd;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::follow_up::FollowUp;
use super::order::{CellWeights, Features, Moves};
use super::position::Position;
use super::table::{Buckets, Entry};
use crate::solve::bits::{Bits, Pack, Word};
use crate::solve::layout::Layout;

/// The widest board that fits 128 bits: one row, and a spare bit for each column.
const MAX_COLUMNS: usize = 64;

/// Only positions with up to this many discs are tested for left-right symmetry. Later it is too rare to pay.
const MAX_MIRRORED_DISCS: i32 = 9;

/// Results with a lower [`Entry::work`] are quicker to search again than to pass to another worker.
const LEAST_SHARED_WORK: u32 = 4;

/// The search checks whether it should stop each time it has visited this many positions.
const CANCEL_POLL_INTERVAL: u32 = 256;

/// A position in the search tree, as bitboards. The mover cannot win at once, and has at least one safe move.
#[derive(Clone, Copy)]
pub struct Node<W> {
    /// The mover's discs.
    pub ours: W,
    /// The discs of both players.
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

    /// The key for the transposition table. `ours + taken` differs for every position, and so does its hash.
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

/// The data that depends only on the board's size and line length, and so is computed once for many searches.
pub struct SearchRules {
    pub layout: Layout<u128>,
    cell_weights: CellWeights,
}

impl SearchRules {
    pub fn new(layout: Layout<u128>) -> Self {
        Self { layout, cell_weights: CellWeights::new(&layout) }
    }

    /// Whether a board fits 64 bits.
    pub fn is_narrow(&self) -> bool {
        self.layout.size.cells() + self.layout.size.cols <= u64::BITS as usize
    }

    /// A mask of each column's cells, followed by zeros so that the last columns also fill a whole vector.
    pub fn columns<W: Word>(&self) -> [W; MAX_COLUMNS] {
        let (layout, mut columns) = (self.layout.narrowed(), [W::ZERO; MAX_COLUMNS]);
        (0..layout.size.cols).for_each(|col| columns[col] = layout.column(col));
        columns
    }
}

/// What a worker passes to the other workers after each round.
pub struct SharedResults {
    /// The keys of the positions that it was still searching when the round ended.
    pub path: Vec<u128>,
    /// The expensive bounds that it proved, each with its position's key.
    pub results: Vec<(u128, Entry)>,
}

/// One worker's search for one round. `P` holds the bitboards of the moves that are generated together. With
/// `IS_STANDARD` the game is four in a row on 6x7, and its masks are compiled in as constants.
pub struct ExactSearch<'a, S: Simd, P: Pack<S>, const IS_STANDARD: bool> {
    pub simd: S,
    pub rules: &'a SearchRules,
    pub columns: [P::Word; MAX_COLUMNS],
    pub table: Buckets<'a, P::Word>,
    /// How many more positions may be visited in this round.
    pub positions_left: u32,
    pub is_stopped: &'a AtomicBool,
    /// The keys of the positions that other workers are searching.
    pub busy: &'a FxHashSet<P::Word>,
    /// Collects what is to be passed to the other workers. `None` if there are none.
    pub shared: Option<&'a mut SharedResults>,
}

/// A move to be searched: its cell, the mover's threats after it, and the opponent's safe replies.
#[derive(Clone, Copy)]
struct Child<W> {
    cell: W,
    threats: W,
    replies: W,
}

/// The moves of one position that need a search, and a summary of those whose result is already known.
struct Children<W> {
    open: SmallVec<[Child<W>; 8]>,
    /// The rank of each move in `open`.
    ranks: SmallVec<[MoveRank; 8]>,
    /// The best score, and the best rank, among the moves whose result is known.
    best: i32,
    best_tried: MoveRank,
    /// The highest [`Entry::work`] among those results.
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

    /// Takes note of a move whose result is known.
    #[inline(always)]
    fn record(&mut self, score: i32, rank: MoveRank, work: u32) {
        self.best = self.best.max(score);
        self.best_tried = self.best_tried.max(rank);
        self.work = self.work.max(work);
    }
}

/// A move's place in the search order: `priority * INDICES + index`, where `index` is its place in `Children::open`.
/// Taking the greatest rank thus gives both the best move and where to find it.
type MoveRank = i32;
const INDICES: MoveRank = MAX_COLUMNS as MoveRank;
/// The rank of a move that has been searched.
const TRIED: MoveRank = MoveRank::MIN;
/// Subtracted from the rank of a move that another worker is searching, so that it comes after all the others.
const DEFERRAL: MoveRank = 1 << 28;

impl<S: Simd, P: Pack<S>, const IS_STANDARD: bool> ExactSearch<'_, S, P, IS_STANDARD> {
    /// Searches `node`, and returns a lower bound of at least `target` or an upper bound below it. Returns `None` if
    /// the round ends first.
    ///
    /// `target` must be above the lowest score that a safe move can lead to.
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

    /// The body of [`Self::bound`], which wraps it so that it is compiled for the processor's SIMD level.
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

    /// Generates the moves of `node`, and adds those that need a search to `children`. Returns a bound if `node` is
    /// decided without searching any of them, and otherwise `None`.
    // Unoptimised, its locals would fill the stack if each level of the recursion had them.
    #[cfg_attr(not(debug_assertions), inline(always))]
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

        // The highest score that is possible unless the mover wins on their next turn. If the target is above it, only
        // such a win has to be looked for.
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
            // Bit `i` of `open` is set if column `first + i` has a move.
            let mut open = cells.nonempty_mask();
            if open == 0 {
                continue;
            }
            let (ours, taken) = (all(node.ours) | cells, all(node.taken) | cells);
            let threats = packed.threats(ours, taken);
            let replies = packed.safe_moves(taken, threats);
            // A move that leaves no safe reply wins on the mover's next turn.
            if open & !replies.nonempty_mask() != 0 {
                return Some(Entry::new((node.free - 1) / 2, true, 0));
            }
            if needs_quick_win {
                continue;
            }

            // Where following up leaves the opponent no line, the mover at least draws, and may have a proved win.
            let follow_up = FollowUp::of(&packed, ours, taken, threats, node.free % 2 == 0);
            let mut secure = open & !follow_up.their_lines.nonempty_mask();
            while secure != 0 {
                let index = secure.trailing_zeros() as usize;
                let is_won = follow_up.our_lines.word(index) != P::Word::ZERO;
                // A win scores 1, and 1 more for each pair of cells that is sure to be still empty by then.
                let score = i32::from(is_won) + follow_up.unreached.word(index).count() / 2;
                if score >= target {
                    return Some(Entry::new(score, true, 0));
                }
                secure &= secure - 1;
            }

            // The alternate rows that the mover would get by following up. Threats there are worth more.
            let our_rows = if node.free % 2 == 1 { packed.upper } else { !packed.upper };
            let moves = Moves { cells, threats, replies, follow_up };
            let features =
                Features::of(&moves, all(node.our_threats), all(node.their_threats), our_rows);
            while open != 0 {
                let index = open.trailing_zeros() as usize;
                open &= open - 1;
                let cell = cells.word(index);
                // The entry is for the opponent, so its upper bound is a lower bound for the mover, and vice versa.
                let known = self.table.get(node.key_after(cell));
                let (score, priority) =
                    (-known.score(), features.priority(index, &self.rules.cell_weights));
                let rank = priority * INDICES + children.open.len() as MoveRank;
                if !known.is_lower() && score >= target {
                    return Some(Entry::new(score, true, known.work()));
                }
                if known.is_lower() && score < target {
                    children.record(score, rank, known.work());
                    continue;
                }
                let (threats, replies) = (threats.word(index), replies.word(index));
                children.open.push(Child { cell, threats, replies });
                children.ranks.push(rank);
            }
        }
        needs_quick_win.then(|| Entry::new(ceiling, false, 0))
    }

    /// Searches `children` in order of rank until one reaches `target`, and leaves the result in `children.best`.
    /// Returns `None` if the round ends first.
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
            // Once a higher-ranked move has failed, all the rest probably have to be searched, in any order. So a move
            // that another worker is searching is put off, in the hope that its result arrives first.
            let was_put_off = rank < -DEFERRAL / 2;
            let has_better_move_failed = rank < children.best_tried;
            if self.shared.is_some()
                && !was_put_off
                && has_better_move_failed
                && self.busy.contains(&key)
            {
                children.ranks[index] -= DEFERRAL;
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
            self.store(key, proved);
            children.record(-proved.score(), rank, proved.work());
            if children.best >= target {
                break;
            }
        }
        Some(())
    }

    /// Stores a proved bound in the table, and queues it for the other workers if it was expensive.
    #[inline(always)]
    pub fn store(&mut self, key: P::Word, entry: Entry) {
        self.table.put(key, entry);
        if let Some(shared) = &mut self.shared
            && entry.work() >= LEAST_SHARED_WORK
        {
            shared.results.push((key.widened(), entry));
        }
    }
}

/// The safe moves of `node`. If the position is symmetric, those right of the middle are left out.
#[inline(always)]
fn distinct_moves<W: Word>(layout: &Layout<W>, node: &Node<W>) -> W {
    // This sum identifies the position, and each column's part of it stays within that column.
    let code = node.ours.plus(node.taken);
    if layout.size.cells() as i32 - node.free > MAX_MIRRORED_DISCS || layout.mirrored(code) != code
    {
        return node.moves;
    }
    node.moves & layout.cells >> (layout.size.cols as u32 / 2 * layout.height())
}
