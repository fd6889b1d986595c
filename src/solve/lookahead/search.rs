//! Iterative-deepening alpha-beta. It has no clock and no chance, so a position always gets one answer.

use super::state::State;
use super::table::{Known, LookaheadTable};
use crate::board::USUAL_CONNECT;
use crate::game::{LONGEST_SIDE, MOST_BITS, Rules};

/// A win scores this, less the discs on the board when it comes. Estimates stay far below.
const WIN: i16 = 10_000;
const PROVEN: i16 = WIN - MOST_BITS as i16;

/// The positions that one move may cost in the usual game. Longer lines cost more each, and get fewer.
const MOST_NODES: usize = 2_500_000;

const MOST_TABLE_SLOTS: usize = 1 << 19;

/// When to stop deepening.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// In moves, not counting forced ones.
    depth: usize,
    /// Positions generated.
    nodes: usize,
}

impl Effort {
    pub fn of(rules: Rules, depth: usize) -> Self {
        let nodes = match rules.connect() {
            USUAL_CONNECT => MOST_NODES,
            connect => 3 * MOST_NODES / connect.max(USUAL_CONNECT),
        };
        Self { depth, nodes }
    }
}

/// `None` if the board is full.
pub fn best_column(position: &State<'_>, effort: Effort) -> Option<usize> {
    deepen(position, effort).map(|(column, _)| column)
}

/// [`best_column`], and the others that look as good as far as a second search of the same effort can tell.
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

/// A search, with the last depth that it finished and the score there.
type Deepest = (Lookahead, u8, i16);

/// Searches ever deeper. A move that is forced or wins at once needs no search.
fn deepen(position: &State<'_>, effort: Effort) -> Option<(usize, Option<Deepest>)> {
    let first_of = |cells: u128| position.by_column(cells).next().map(|(column, _)| column);
    let Some(mut column) = first_of(position.safe_moves()).filter(|_| position.wins() == 0) else {
        return [position.wins(), position.blocks(), position.playable()]
            .into_iter()
            .find_map(first_of)
            .map(|column| (column, None));
    };

    let slots = 4usize
        .saturating_pow(effort.depth.min(position.free_cells()) as u32)
        .min(effort.nodes / 4)
        .min(MOST_TABLE_SLOTS);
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

struct Lookahead {
    table: LookaheadTable,
    nodes_left: usize,
}

/// Both methods take a position in which the mover cannot win at once, and give `None` once out of nodes.
impl Lookahead {
    fn score(&mut self, position: &State<'_>, depth: u8, (alpha, beta): (i16, i16)) -> Option<i16> {
        let safe_moves = position.safe_moves();
        let win_after = |moves: usize| WIN - (position.discs + moves) as i16;
        match position.free_cells() {
            0 => return Some(0),
            _ if safe_moves == 0 => return Some(-win_after(2)),
            1 | 2 => return Some(0),
            _ if alpha >= win_after(3) => return Some(win_after(3)),
            _ if depth == 0 && !safe_moves.is_power_of_two() => return Some(estimate(position)),
            _ => {}
        }
        let depth = depth.min(position.free_cells() as u8);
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
        self.table.put(position.key(), Known { lower, upper, depth, best_column: column as u8 });
        Some(score)
    }

    /// There must be a safe move.
    fn best_move(
        &mut self,
        position: &State<'_>,
        depth: u8,
        (alpha, beta): (i16, i16),
        favourite: Option<usize>,
    ) -> Option<(i16, usize)> {
        // Moves that make the most threats come first; among equals, those nearest the middle.
        let mut moves = [(0, 0, 0); LONGEST_SIDE];
        let mut count = 0;
        for (column, cell) in position.by_column(position.safe_moves()) {
            self.nodes_left = self.nodes_left.checked_sub(1)?;
            let promise = if Some(column) == favourite {
                u32::MAX
            } else {
                position.after(cell).their_threats.count_ones()
            };
            let place = moves[..count].partition_point(|(other, ..)| *other >= promise);
            moves[count] = (promise, column as u8, cell.trailing_zeros() as u8);
            moves[place..=count].rotate_right(1);
            count += 1;
        }
        let depth = if count == 1 { depth } else { depth - 1 };

        let mut best = (-WIN, 0);
        for (index, (_, column, bit)) in moves[..count].iter().enumerate() {
            let (next, alpha) = (position.after(1 << bit), alpha.max(best.0));
            // After the first move, it is enough to show that each other one is no better.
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

/// Favours central discs and threats, above all those on the rows that a player gets when the board fills up:
/// odd rows for the one who started, even rows for the other.
fn estimate(position: &State<'_>) -> i16 {
    let geometry = position.geometry;
    let our_rows =
        if position.discs.is_multiple_of(2) { geometry.odd_rows } else { !geometry.odd_rows };
    let worth = |discs: u128, threats: u128, rows: u128| {
        let centrality: u32 =
            geometry.central.iter().map(|cells| (discs & cells).count_ones()).sum();
        (2 * centrality + 6 * threats.count_ones() + 14 * (threats & rows).count_ones()) as i16
    };
    worth(position.ours, position.our_threats, our_rows)
        - worth(position.ours ^ position.taken, position.their_threats, !our_rows)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::{Size, Verdict};
    use crate::game::Game;
    use crate::solve::lookahead::state::Geometry;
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
