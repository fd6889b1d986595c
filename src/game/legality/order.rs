//! Dealing stacks of discs out in alternating turns.
//!
//! A state is how many discs each stack has given up. The search runs backwards, off the tops of the
//! columns, and in turn forwards, off their bottoms, since a board that is stuck at one end shows it
//! at once from that end. Both remember their dead ends.

use rustc_hash::FxHashSet;

use crate::board::{Board, Coord, Player, Size};

/// A board with more discs is not searched.
pub const MOST_DISCS: usize = 1 << 20;

/// The dead ends that a search may meet on its first turn.
pub const FIRST_ALLOWANCE: usize = 8;

/// What one larger board may cost: dead ends bound memory, and columns looked at bound time.
const MOST_DEAD_ENDS: usize = 1 << 19;
const MOST_WORK: usize = 1 << 28;

/// Boards with no more states than a full 7x7 are always searched to the end.
const EXHAUSTIBLE_STATES: usize = 8usize.pow(7);

pub struct Budget {
    dead_ends: usize,
    work: usize,
}

impl Budget {
    pub fn for_size(size: Size) -> Self {
        match (size.rows + 1).checked_pow(size.cols as u32) {
            Some(..=EXHAUSTIBLE_STATES) => Self { dead_ends: usize::MAX, work: usize::MAX },
            _ => Self { dead_ends: MOST_DEAD_ENDS, work: MOST_WORK },
        }
    }

    /// `None` once the budget is spent, so that a search can stop with `?`.
    pub fn spend_work(&mut self, work: usize) -> Option<()> {
        self.work = self.work.saturating_sub(work);
        if self.is_spent() { None } else { Some(()) }
    }

    pub fn is_spent(&self) -> bool {
        self.dead_ends == 0 || self.work == 0
    }
}

pub enum SearchProgress {
    /// Columns in the order of play.
    Found(Vec<usize>),
    Impossible,
    /// The allowance or the budget ran out.
    Undecided,
}

/// The columns of a board with no floating disc, searched from both ends.
pub struct Stacks<'a> {
    board: &'a Board,
    without: Option<Coord>,
    starter: Player,
    /// Backwards, then forwards. Each is set up on its first turn, which most boards never give the second.
    deals: [Option<DepthFirst>; 2],
}

impl<'a> Stacks<'a> {
    pub fn of(board: &'a Board, without: Option<Coord>, starter: Player) -> Self {
        Self { board, without, starter, deals: [None, None] }
    }

    /// Gives each direction a turn of up to `allowance` new dead ends.
    pub fn search(&mut self, allowance: usize, budget: &mut Budget) -> SearchProgress {
        for (deal, is_backwards) in self.deals.iter_mut().zip([true, false]) {
            if deal.is_none() && budget.spend_work(self.board.size().cells()).is_none() {
                break;
            }
            let deal = deal.get_or_insert_with(|| {
                DepthFirst::new(self.board, self.without, self.starter, is_backwards)
            });
            match deal.resume(allowance, budget) {
                SearchProgress::Found(mut moves) if is_backwards => {
                    moves.reverse();
                    return SearchProgress::Found(moves);
                }
                SearchProgress::Undecided => {}
                outcome => return outcome,
            }
        }
        SearchProgress::Undecided
    }
}

/// A disc's standing as the next to be dealt: the turns that its stack still needs, then its column.
/// Higher is more urgent, and 0 is no disc.
type Rank = u64;

fn column_of(rank: Rank) -> usize {
    usize::from(rank as u16)
}

fn turns_needed(rank: Rank) -> usize {
    (rank >> 16) as usize
}

/// A depth-first search in one direction, on its own stack so that it can pause and never overflows.
struct DepthFirst {
    /// Each stack as a run of entries that ends in zeros, with its disc's rank under the disc's player.
    entries: Vec<[Rank; 2]>,
    /// Each stack's next entry.
    cursors: Vec<usize>,
    /// What taking a disc from each stack adds to `state`.
    weights: Vec<u128>,
    state: u128,
    dead_ends: FxHashSet<u128>,
    /// The discs taken so far.
    path: Vec<Rank>,
    /// Only discs ranked below this are left to try in the current state.
    ceiling: Rank,
    discs: usize,
    first: Player,
}

impl DepthFirst {
    fn new(board: &Board, without: Option<Coord>, starter: Player, is_backwards: bool) -> Self {
        let Size { rows, cols } = board.size();
        let (mut entries, mut cursors, mut weights) =
            (Vec::with_capacity(64), Vec::with_capacity(cols), Vec::with_capacity(cols));
        let mut weight = Some(1u128);
        for col in 0..cols {
            let start = entries.len();
            let column = (0..rows).rev().map(|row| Coord { row, col });
            let discs = column.map_while(|at| board.get(at).filter(|_| Some(at) != without));
            entries
                .extend(discs.map(|player| Player::BOTH.map(|owner| Rank::from(owner == player))));
            if is_backwards {
                entries[start..].reverse();
            }
            rank_stack(&mut entries[start..], col);
            // States are numbered exactly while that fits, and beyond it hashed to 128 bits.
            let next_weight =
                weight.and_then(|weight| weight.checked_mul((entries.len() - start + 1) as u128));
            weights
                .push(weight.filter(|_| next_weight.is_some()).unwrap_or_else(|| scrambled(col)));
            weight = next_weight;
            entries.push([0; 2]);
            cursors.push(start);
        }
        let discs = entries.len() - cols;
        let first = if is_backwards { starter.after(discs + 1) } else { starter };
        let (dead_ends, path) = (FxHashSet::default(), Vec::with_capacity(discs));
        Self {
            entries,
            cursors,
            weights,
            state: 0,
            dead_ends,
            path,
            ceiling: Rank::MAX,
            discs,
            first,
        }
    }

    fn resume(&mut self, mut allowance: usize, budget: &mut Budget) -> SearchProgress {
        while self.path.len() < self.discs {
            if allowance == 0 || budget.spend_work(self.cursors.len()).is_none() {
                return SearchProgress::Undecided;
            }
            if let Some(rank) = self.most_urgent() {
                let col = column_of(rank);
                let next_state = self.state.wrapping_add(self.weights[col]);
                self.ceiling = rank;
                if !self.dead_ends.contains(&next_state) {
                    self.cursors[col] += 1;
                    self.path.push(rank);
                    (self.state, self.ceiling) = (next_state, Rank::MAX);
                }
            } else {
                let Some(rank) = self.path.pop() else { return SearchProgress::Impossible };
                self.dead_ends.insert(self.state);
                (allowance, budget.dead_ends) = (allowance - 1, budget.dead_ends - 1);
                self.cursors[column_of(rank)] -= 1;
                (self.state, self.ceiling) =
                    (self.state.wrapping_sub(self.weights[column_of(rank)]), rank);
            }
        }
        SearchProgress::Found(self.path.iter().map(|rank| column_of(*rank)).collect())
    }

    /// The best untried disc for the player whose turn it is, unless some stack is already out of time.
    fn most_urgent(&self) -> Option<Rank> {
        let player = self.first.after(self.path.len());
        let (mut best, mut ours, mut theirs) = (0, 0, 0);
        for entry in self.cursors.iter().map(|cursor| self.entries[*cursor]) {
            best = best.max(if entry[player] < self.ceiling { entry[player] } else { 0 });
            (ours, theirs) = (ours.max(entry[player]), theirs.max(entry[player.other()]));
        }
        let turns_left = self.discs - self.path.len();
        (best != 0 && turns_needed(ours) <= turns_left && turns_needed(theirs) < turns_left)
            .then_some(best)
    }
}

/// Replaces each entry's 1 with its rank. Two like discs in a row need a turn of the other player between.
fn rank_stack(stack: &mut [[Rank; 2]], col: usize) {
    let (mut turns, mut later) = (0, [0; 2]);
    for entry in stack.iter_mut().rev() {
        turns += if *entry == later { 2 } else { 1 };
        later = *entry;
        *entry = entry.map(|owns| owns * (turns << 16 | col as Rank));
    }
}

/// A fixed number for each column that looks random.
fn scrambled(col: usize) -> u128 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    (0..3).fold(col as u128 + 1, |value, _| (value ^ (value >> 61)).wrapping_mul(ODD))
}
