//! The heuristic search behind every level but the perfect one: alpha-beta with iterative deepening, a cache of
//! results, and an estimate at the leaves. It is separate from the exact solver.
//!
//! It counts positions rather than time and uses no randomness, so a position always gets the same answer. Scores are
//! for the player to move. A threat is an empty cell that would complete a player's line, and a safe move is one after
//! which the opponent cannot win at once.

use super::layout::Layout;
use crate::board::USUAL_CONNECT;
use crate::board::storage::Storage;
use crate::game::{Game, LONGEST_SIDE, MAX_BITS, Rules};

/// A win scores `WIN` minus the number of discs on the board when it happens, so a quicker win scores more. Estimates
/// stay far below that.
const WIN: i16 = 10_000;
/// A score of at least this is a forced win rather than an estimate.
const PROVEN: i16 = WIN - MAX_BITS as i16;

/// How many positions the search for one move may generate in four in a row. Other line lengths cost more for each
/// position, and get fewer.
const MAX_NODES: usize = 2_500_000;

const MAX_TABLE_SLOTS: usize = 1 << 19;

/// The weights of [`estimate`]. A disc counts once for each set of `Geometry::central` that holds it.
const CENTRAL_DISC_WEIGHT: u32 = 2;
const THREAT_WEIGHT: u32 = 6;
const OWN_ROW_THREAT_BONUS: u32 = 14;

/// The limits of a search. It stops deepening at whichever it reaches first.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// How many moves to look ahead, not counting forced ones.
    depth: usize,
    /// How many positions it may generate.
    nodes: usize,
}

impl Effort {
    pub fn of(rules: Rules, depth: usize) -> Self {
        let nodes = match rules.connect() {
            USUAL_CONNECT => MAX_NODES,
            connect => 3 * MAX_NODES / connect.max(USUAL_CONNECT),
        };
        Self { depth, nodes }
    }
}

/// The column that looks best for the player to move, or `None` if the board is full.
pub fn best_column(position: &State<'_>, effort: Effort) -> Option<usize> {
    deepen(position, effort).map(|(column, _)| column)
}

/// [`best_column`], and the other columns that score as well at the same depth. Checking those gets a second budget of
/// `effort`, and a column is left out if that runs out.
pub fn best_columns(position: &State<'_>, effort: Effort) -> Vec<usize> {
    let Some((best, searched)) = deepen(position, effort) else { return Vec::new() };
    let Some((mut search, depth, score)) = searched else { return vec![best] };
    search.nodes_left = effort.nodes;
    let others = position.by_column(position.safe_moves()).filter(|(column, _)| *column != best);
    let is_as_good = |(_, cell): &(usize, u128)| {
        search
            .score(&position.after(*cell), depth - 1, (-score, 1 - score))
            .is_some_and(|theirs| -theirs >= score)
    };
    others.filter(is_as_good).map(|(column, _)| column).chain([best]).collect()
}

/// The state of a search, the greatest depth that it completed, and the score at that depth.
type Deepest = (Lookahead, u8, i16);

/// Searches one move deeper each time, until `effort` is used up or the result is proved.
///
/// Returns the best column and the search behind it, or `None` if the board is full. The search is `None` if no depth
/// was completed, as when the mover wins at once or has no safe move.
fn deepen(position: &State<'_>, effort: Effort) -> Option<(usize, Option<Deepest>)> {
    let first_of = |cells: u128| position.by_column(cells).next().map(|(column, _)| column);
    if position.wins() != 0 || position.safe_moves() == 0 {
        return [position.wins(), position.blocks(), position.playable()]
            .into_iter()
            .find_map(first_of)
            .map(|column| (column, None));
    }
    let mut column = first_of(position.safe_moves())?;

    let slots = 4usize
        .saturating_pow(effort.depth.min(position.free_cells()) as u32)
        .min(effort.nodes / 4)
        .min(MAX_TABLE_SLOTS);
    let mut search =
        Lookahead { table: LookaheadTable::with_slots(slots), nodes_left: effort.nodes };
    let mut deepest = None;
    for depth in 1..=effort.depth.min(position.free_cells()) {
        let Some((score, best)) =
            search.best_move(position, depth as u8, (-WIN, WIN), Some(column))
        else {
            break;
        };
        (column, deepest) = (best, Some((depth as u8, score)));
        if score.abs() >= PROVEN {
            break;
        }
    }
    Some((column, deepest.map(|(depth, score)| (search, depth, score))))
}

/// The state of one search: its transposition table, and how many more positions it may generate.
struct Lookahead {
    table: LookaheadTable,
    nodes_left: usize,
}

/// Both methods take a position in which the mover cannot win at once, and return `None` when `nodes_left` runs out.
impl Lookahead {
    /// The score of `position`, looking `depth` moves ahead. A result of `alpha` or less is only an upper bound, and
    /// one of `beta` or more only a lower bound.
    fn score(&mut self, position: &State<'_>, depth: u8, (alpha, beta): (i16, i16)) -> Option<i16> {
        let safe_moves = position.safe_moves();
        let win_after = |moves: usize| WIN - (position.discs + moves) as i16;
        let free = position.free_cells();
        if free == 0 {
            return Some(0);
        }
        if safe_moves == 0 {
            return Some(-win_after(2));
        }
        // Neither player can win with their next disc, and no others are left.
        if free <= 2 {
            return Some(0);
        }
        // The mover wins three moves from now at best.
        if alpha >= win_after(3) {
            return Some(win_after(3));
        }
        // A forced move, the only safe one, is followed even at the depth limit.
        if depth == 0 && !safe_moves.is_power_of_two() {
            return Some(estimate(position));
        }
        let depth = depth.min(free as u8);
        let known = self.table.get(position.key());
        match known {
            Some(known)
                if known.lower >= beta && (known.depth >= depth || known.lower >= PROVEN) =>
            {
                return Some(known.lower);
            }
            Some(known)
                if known.upper <= alpha && (known.depth >= depth || known.upper <= -PROVEN) =>
            {
                return Some(known.upper);
            }
            Some(known) if known.lower == known.upper && known.depth >= depth => {
                return Some(known.lower);
            }
            _ => {}
        }
        let (score, column) = self.best_move(
            position,
            depth,
            (alpha, beta),
            known.map(|known| known.best_column.into()),
        )?;
        let (lower, upper) =
            (if score > alpha { score } else { -WIN }, if score < beta { score } else { WIN });
        self.table
            .put(position.key(), TableEntry { lower, upper, depth, best_column: column as u8 });
        Some(score)
    }

    /// Searches the safe moves, of which there must be one, and returns the best score and its column. `favourite` is a
    /// column to try first, such as the best one of a shallower search.
    fn best_move(
        &mut self,
        position: &State<'_>,
        depth: u8,
        (alpha, beta): (i16, i16),
        favourite: Option<usize>,
    ) -> Option<(i16, usize)> {
        // Moves that make the most threats come first; among equals, those nearest the middle.
        // Each entry is a move's priority, its column, and the index of its cell's bit.
        let mut moves = [(0, 0, 0); LONGEST_SIDE];
        let mut count = 0;
        for (column, cell) in position.by_column(position.safe_moves()) {
            self.nodes_left = self.nodes_left.checked_sub(1)?;
            let priority = if Some(column) == favourite {
                u32::MAX
            } else {
                position.after(cell).their_threats.count_ones()
            };
            let place = moves[..count].partition_point(|(other, ..)| *other >= priority);
            moves[count] = (priority, column as u8, cell.trailing_zeros() as u8);
            moves[place..=count].rotate_right(1);
            count += 1;
        }
        let depth = if count == 1 { depth } else { depth - 1 };

        let mut best = (-WIN, 0);
        for (index, (_, column, bit)) in moves[..count].iter().enumerate() {
            let (next, alpha) = (position.after(1 << bit), alpha.max(best.0));
            // After the first move, a null-window search is enough to show that a move is no better. One that turns out
            // better is searched again with the full window.
            let mut score =
                -self.score(&next, depth, (if index == 0 { -beta } else { -alpha - 1 }, -alpha))?;
            if index > 0 && score > alpha && score < beta {
                score = -self.score(&next, depth, (-beta, -alpha))?;
            }
            if score > best.0 {
                best = (score, usize::from(*column));
            }
            if best.0 >= beta {
                break;
            }
        }
        Some(best)
    }
}

/// A heuristic score for the player to move. It favours central discs and threats, above all threats on the rows that a
/// player tends to get as the board fills up: odd rows for the one who started, even rows for the other.
fn estimate(position: &State<'_>) -> i16 {
    let geometry = position.geometry;
    let our_rows =
        if position.discs.is_multiple_of(2) { geometry.odd_rows } else { !geometry.odd_rows };
    let worth = |discs: u128, threats: u128, rows: u128| {
        let centrality: u32 =
            geometry.central.iter().map(|cells| (discs & cells).count_ones()).sum();
        (CENTRAL_DISC_WEIGHT * centrality
            + THREAT_WEIGHT * threats.count_ones()
            + OWN_ROW_THREAT_BONUS * (threats & rows).count_ones()) as i16
    };
    worth(position.ours, position.our_threats, our_rows)
        - worth(position.ours ^ position.taken, position.their_threats, !our_rows)
}

/// A cell is in a set of [`Geometry::central`] if it lies on more than this percentage of the best cell's lines.
const CENTRAL_PERCENTAGES: [usize; 4] = [85, 70, 50, 35];

/// Masks that depend only on the board's size and line length, and so are shared by all positions of a game.
pub struct Geometry {
    layout: Layout<u128>,
    /// The first, third, fifth... rows from the bottom.
    pub odd_rows: u128,
    /// Four ever larger sets of the cells that lie on the most lines. Each set contains the one before it.
    pub central: [u128; 4],
    /// Each column's index and mask, from the middle outwards.
    columns: Vec<(usize, u128)>,
}

impl Geometry {
    pub fn new(rules: Rules) -> Self {
        let layout = Layout::new(rules.size(), rules.connect());
        let lines_on: Vec<_> = (0..u128::BITS).map(|bit| layout.lines_through(1 << bit)).collect();
        let most = lines_on.iter().copied().max().unwrap_or(0);
        let above = |share: usize| {
            let is_above = |lines: &usize| u128::from(lines * 100 > most * share);
            lines_on.iter().rev().fold(0, |bits, lines| bits << 1 | is_above(lines))
        };
        Self {
            layout,
            odd_rows: layout.bottom * (layout.column(0) & (u128::MAX / 3)),
            central: CENTRAL_PERCENTAGES.map(above),
            columns: layout.columns(),
        }
    }
}

/// A position in which nobody has won, seen by the player to move.
#[derive(Clone, Copy)]
pub struct State<'a> {
    pub geometry: &'a Geometry,
    /// The discs of the player to move.
    pub ours: u128,
    /// The discs of both players.
    pub taken: u128,
    /// The empty cells that would complete a line for the player to move, and for the opponent.
    pub our_threats: u128,
    pub their_threats: u128,
    /// How many discs are on the board.
    pub discs: usize,
}

impl<'a> State<'a> {
    /// The position that `game` has reached. The game must not be over, and must have the rules of `geometry`.
    pub fn of(game: &Game<impl Storage>, geometry: &'a Geometry) -> Self {
        let empty =
            Self { geometry, ours: 0, taken: 0, our_threats: 0, their_threats: 0, discs: 0 };
        game.moves()
            .fold(empty, |state, col| state.after(state.playable() & geometry.layout.column(col)))
    }

    /// The position after the mover plays `cell`, which is a single bit, as the opponent then sees it.
    #[inline]
    pub fn after(&self, cell: u128) -> Self {
        let taken = self.taken | cell;
        Self {
            geometry: self.geometry,
            ours: self.ours ^ self.taken,
            taken,
            our_threats: self.their_threats & !cell,
            their_threats: self.geometry.layout.threats(self.ours | cell, taken),
            discs: self.discs + 1,
        }
    }

    pub fn free_cells(&self) -> usize {
        self.geometry.layout.size.cells() - self.discs
    }

    /// The lowest empty cell of each column.
    pub fn playable(&self) -> u128 {
        self.geometry.layout.playable(self.taken)
    }

    /// The moves that win at once.
    pub fn wins(&self) -> u128 {
        self.playable() & self.our_threats
    }

    /// The moves that block a cell where the opponent could win at once.
    pub fn blocks(&self) -> u128 {
        self.playable() & self.their_threats
    }

    /// The moves after which the other player cannot win at once.
    pub fn safe_moves(&self) -> u128 {
        self.geometry.layout.safe_moves(self.taken, self.their_threats)
    }

    /// Splits `cells` by column, from the middle outwards. Yields each column that holds any, and the cells it holds.
    pub fn by_column(&self, cells: u128) -> impl Iterator<Item = (usize, u128)> + use<'a> {
        self.geometry
            .columns
            .iter()
            .map(move |(col, column)| (*col, cells & column))
            .filter(|(_, cell)| *cell != 0)
    }

    /// The key for the transposition table. It differs for every position, and is never 0, which marks an empty slot.
    pub fn key(&self) -> u128 {
        self.ours + self.taken + self.geometry.layout.bottom
    }
}

/// Calls `work` with the position that `game` has reached. Returns `None` without calling it if the game is over.
pub fn with_state<T>(
    game: &Game<impl Storage>,
    work: impl FnOnce(&State<'_>) -> Option<T>,
) -> Option<T> {
    if game.is_over() { None } else { work(&State::of(game, &Geometry::new(game.rules()))) }
}

/// The result of searching a position `depth` moves ahead: its score lies from `lower` to `upper`.
#[derive(Clone, Copy, Default)]
pub struct TableEntry {
    pub lower: i16,
    pub upper: i16,
    pub depth: u8,
    pub best_column: u8,
}

/// A hash table with one entry for each slot, which a new entry simply replaces. Whole keys are stored, so a hit is
/// never a different position.
pub struct LookaheadTable {
    slots: Vec<(u128, TableEntry)>,
}

impl LookaheadTable {
    pub fn with_slots(slots: usize) -> Self {
        Self { slots: vec![(0, TableEntry::default()); slots.next_power_of_two()] }
    }

    pub fn get(&self, key: u128) -> Option<TableEntry> {
        let (stored, known) = self.slots[self.index(key)];
        (stored == key).then_some(known)
    }

    pub fn put(&mut self, key: u128, known: TableEntry) {
        let index = self.index(key);
        self.slots[index] = (key, known);
    }

    fn index(&self, key: u128) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let folded = key as u64 ^ ((key >> 64) as u64).wrapping_mul(GOLDEN_RATIO);
        (folded.wrapping_mul(GOLDEN_RATIO) >> 40) as usize & (self.slots.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::{Size, Verdict};
    use crate::game::Game;
    use crate::testing::{Rng, endgame, seeded};

    /// 1, 0 or -1 for the player to move, by trying everything under the game's own rules.
    fn minimax(game: &mut Game) -> i8 {
        match game.verdict() {
            Verdict::Draw => 0,
            Verdict::Win(..) | Verdict::Conflict => -1,
            Verdict::Unfinished => {
                (0..game.rules().size().cols).filter_map(|col| value_of(game, col)).max().unwrap()
            }
        }
    }

    fn value_of(game: &mut Game, col: usize) -> Option<i8> {
        game.play(col).ok()?;
        let value = -minimax(game);
        game.undo();
        Some(value)
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn endgames_keep_their_value(
            (rows, cols, connect) in prop::sample::select(vec![(6, 7, 4), (4, 4, 3), (3, 3, 3), (1, 9, 3), (7, 16, 7), (15, 8, 7), (5, 6, 5), (2, 3, 2)]),
            seed: u64,
        ) {
            let rules = Rules::new(Size { rows, cols }, connect).unwrap();
            let game = endgame(rules, 10, &mut Rng::new(seed));
            prop_assume!(game.is_some());
            let mut game = game.unwrap();

            let effort = Effort { depth: usize::MAX, nodes: 1 << 20 };
            let column = best_column(&State::of(&game, &Geometry::new(rules)), effort).unwrap();
            prop_assert_eq!(value_of(&mut game, column), Some(minimax(&mut game)));
        }
    }
}
