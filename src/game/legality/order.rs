//! Searches for an order of alternating turns that stacks a board's discs. Lines play no part here.
//!
//! Each column is a stack, and a state is how many discs have been taken from each. One depth-first search runs
//! backwards, taking discs from the tops, and another runs forwards, taking them from the bottoms. They alternate,
//! because a board that is impossible near one end is refuted quickly from that end. Each remembers its dead ends, the
//! states from which it cannot finish.

use rustc_hash::FxHashSet;

use crate::board::{Board, Coord, Player, Size};

/// A board with more discs is not searched.
pub const MAX_DISCS: usize = 1 << 20;

/// The dead ends that a search may meet on its first turn.
pub const FIRST_ALLOWANCE: usize = 8;

/// The budget of a board too large to search in full. Dead ends bound the memory, and work, counted mostly in columns
/// examined, bounds the time.
const MAX_DEAD_ENDS: usize = 1 << 19;
const MAX_WORK: usize = 1 << 28;

/// Boards with no more states than a full 7x7 are always searched to the end.
const EXHAUSTIBLE_STATES: usize = 8usize.pow(7);

/// How many more dead ends and how much more work the searches of one board may use between them.
pub struct Budget {
    dead_ends: usize,
    work: usize,
}

impl Budget {
    pub fn for_size(size: Size) -> Self {
        match (size.rows + 1).checked_pow(size.cols as u32) {
            Some(..=EXHAUSTIBLE_STATES) => Self { dead_ends: usize::MAX, work: usize::MAX },
            _ => Self { dead_ends: MAX_DEAD_ENDS, work: MAX_WORK },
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

/// The result of running a search for a while.
pub enum SearchProgress {
    /// Columns in the order of play.
    Found(Vec<usize>),
    Impossible,
    /// The allowance or the budget ran out.
    Undecided,
}

/// The backward and the forward search for one board, which must have no floating disc.
pub struct OrderSearch<'a> {
    board: &'a Board,
    /// The winning disc, if any. It is left out, because it is known to be the last move.
    without: Option<Coord>,
    starter: Player,
    /// The backward search, then the forward one. Each is set up on first use, and most boards need only the first.
    directions: [Option<DepthFirst>; 2],
}

impl<'a> OrderSearch<'a> {
    pub fn of(board: &'a Board, without: Option<Coord>, starter: Player) -> Self {
        Self { board, without, starter, directions: [None, None] }
    }

    /// Runs each direction in turn, until it finishes or meets `allowance` new dead ends.
    pub fn search(&mut self, allowance: usize, budget: &mut Budget) -> SearchProgress {
        for (search, is_backwards) in self.directions.iter_mut().zip([true, false]) {
            if search.is_none() && budget.spend_work(self.board.size().cells()).is_none() {
                break;
            }
            let search = search.get_or_insert_with(|| {
                DepthFirst::new(self.board, self.without, self.starter, is_backwards)
            });
            match search.resume(allowance, budget) {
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

/// The priority of taking a disc next. The high bits are the fewest turns needed to take it and the rest of its stack,
/// and the low [`COLUMN_BITS`] are its column. A higher rank is tried first, and 0 means no disc.
type DiscRank = u64;

const COLUMN_BITS: u32 = u16::BITS;

fn column_of(rank: DiscRank) -> usize {
    usize::from(rank as u16)
}

fn turns_needed(rank: DiscRank) -> usize {
    (rank >> COLUMN_BITS) as usize
}

/// A depth-first search in one direction. It does not recurse, so it can pause and cannot overflow the call stack.
struct DepthFirst {
    /// The discs of all stacks in the order of taking, with `[0, 0]` after each stack. An entry is indexed by player,
    /// and holds the disc's rank for its owner and 0 for the other player.
    entries: Vec<[DiscRank; 2]>,
    /// For each stack, the index in `entries` of its next disc.
    cursors: Vec<usize>,
    /// What taking a disc from each stack adds to `state`.
    weights: Vec<u128>,
    /// A number that identifies how many discs have been taken from each stack.
    state: u128,
    dead_ends: FxHashSet<u128>,
    /// The discs taken so far.
    path: Vec<DiscRank>,
    /// Only discs ranked below this are left to try in the current state.
    ceiling: DiscRank,
    /// How many discs there are to take in all.
    discs: usize,
    /// The owner of the first disc to be taken. Going backwards, that is the player who moved last.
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
            entries.extend(
                discs.map(|player| Player::BOTH.map(|owner| DiscRank::from(owner == player))),
            );
            if is_backwards {
                entries[start..].reverse();
            }
            rank_stack(&mut entries[start..], col);
            // A state is a mixed-radix number with a digit for each column. Columns that no longer fit 128 bits get
            // pseudo-random weights, which makes it a hash.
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
            ceiling: DiscRank::MAX,
            discs,
            first,
        }
    }

    /// Continues the search until it finishes, meets `allowance` new dead ends, or spends the `budget`.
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
                    (self.state, self.ceiling) = (next_state, DiscRank::MAX);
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

    /// The highest-ranked untried disc of the player whose turn it is. Returns `None` if there is none, or if some
    /// stack needs more turns than are left.
    fn most_urgent(&self) -> Option<DiscRank> {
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

/// Replaces the 1 that marks each disc's owner with the disc's rank. Two adjacent discs of one player need an extra
/// turn, because the other player must move between them.
fn rank_stack(stack: &mut [[DiscRank; 2]], col: usize) {
    let (mut turns, mut later) = (0, [0; 2]);
    for entry in stack.iter_mut().rev() {
        turns += if *entry == later { 2 } else { 1 };
        later = *entry;
        *entry = entry.map(|owns| owns * (turns << COLUMN_BITS | col as DiscRank));
    }
}

/// A fixed number for each column that looks random.
fn scrambled(col: usize) -> u128 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    (0..3).fold(col as u128 + 1, |value, _| (value ^ (value >> 61)).wrapping_mul(ODD))
}
