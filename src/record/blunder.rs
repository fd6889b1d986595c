//! Finds the moves that miss a win in one or give one away. That takes no search, so it works on a board of any size,
//! and in a position that is lost anyway.

use std::collections::BTreeSet;
use std::fmt;

use crate::board::storage::longest_run;
use crate::board::{Board, Coord, Player};

/// A blunder names at most this many better columns, so that it costs little on a wide board.
const MAX_BETTER: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blunder {
    pub kind: BlunderKind,
    /// The columns that would have won at once, or would have kept the opponent from it.
    pub better: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlunderKind {
    /// A move would have won at once, and this one does not.
    MissedWin,
    /// The opponent can now win at once, and another move would have prevented that.
    GaveWin,
}

impl fmt::Display for BlunderKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::MissedWin { "missed-win" } else { "gave-win" })
    }
}

/// A game that is being replayed, with the columns in which each player would win at once.
pub struct Threats {
    board: Board,
    connect: usize,
    /// The number of empty cells at the top of each column.
    free: Vec<usize>,
    winning: [BTreeSet<usize>; 2],
}

impl Threats {
    pub fn new(board: Board, connect: usize) -> Self {
        let size = board.size();
        let free = |col| {
            (0..size.rows).take_while(|row| board.get(Coord { row: *row, col }).is_none()).count()
        };
        let free = (0..size.cols).map(free).collect();
        let mut threats = Self { board, connect, free, winning: Default::default() };
        (0..size.cols).for_each(|col| threats.update(col));
        threats
    }

    /// Drops a disc for `mover` in `col`, and says whether that is a blunder. A move that does not fit is none.
    pub fn play(&mut self, mover: Player, col: usize) -> Option<Blunder> {
        let row = self.free.get(col)?.checked_sub(1)?;
        let blunder = self.judge(mover, col);
        self.board.set(Coord { row, col }, Some(mover));
        self.free[col] = row;
        // A disc changes only the lines that pass through it.
        let near =
            (col + 1).saturating_sub(self.connect)..(col + self.connect).min(self.free.len());
        near.for_each(|col| self.update(col));
        blunder
    }

    fn judge(&self, mover: Player, col: usize) -> Option<Blunder> {
        let (kind, better): (_, Vec<_>) = match &self.winning[mover] {
            wins if wins.contains(&col) => return None,
            wins if !wins.is_empty() => {
                (BlunderKind::MissedWin, wins.iter().copied().take(MAX_BETTER).collect())
            }
            _ if self.is_safe(mover, col) => return None,
            _ => {
                let safe = (0..self.free.len()).filter(|other| self.is_safe(mover, *other));
                (BlunderKind::GaveWin, safe.take(MAX_BETTER).collect())
            }
        };
        (!better.is_empty()).then_some(Blunder { kind, better })
    }

    /// Whether `mover` can play in `col`, and the opponent then has no win at once.
    fn is_safe(&self, mover: Player, col: usize) -> bool {
        let opponent = mover.other();
        self.free[col] > 0
            && self.winning[opponent].iter().all(|threat| *threat == col)
            && !self.wins(opponent, col, 1)
    }

    /// Whether a disc of `player` makes a line, this many cells `above` the next free one of `col`.
    fn wins(&self, player: Player, col: usize, above: usize) -> bool {
        let Some(row) = self.free[col].checked_sub(above + 1) else { return false };
        longest_run(&self.board, Coord { row, col }, player) >= self.connect
    }

    fn update(&mut self, col: usize) {
        for player in Player::BOTH {
            if self.wins(player, col, 0) {
                self.winning[player].insert(col);
            } else {
                self.winning[player].remove(&col);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;
    use crate::game::{Game, Rules};
    use crate::testing::{Rng, random_game};

    /// The games after each legal move.
    fn next(game: &Game, cols: usize) -> impl Iterator<Item = (usize, Game)> {
        (0..cols).filter_map(|col| {
            let mut after = game.clone();
            after.play(col).ok().map(|_| (col, after))
        })
    }

    #[test]
    fn blunders_are_what_trying_every_move_shows() {
        let (mut rng, mut seen) = (Rng::new(1), Vec::new());
        for _ in 0..300 {
            let size = Size { rows: 4 + rng.below(4), cols: 4 + rng.below(6) };
            let mut game = Game::new(Rules::new(size, 4).unwrap());
            let mut threats = Threats::new(Board::empty(size), 4);
            let is_won = |game: &Game| game.verdict().winner().is_some();
            let can_win = |game: &Game| next(game, size.cols).any(|(_, after)| is_won(&after));
            for (index, col) in random_game(size, &mut rng).1.into_iter().enumerate() {
                let (_, after) = next(&game, size.cols).find(|(played, _)| *played == col).unwrap();
                let those = |holds: &dyn Fn(&Game) -> bool| {
                    Vec::from_iter(
                        next(&game, size.cols).filter(|(_, it)| holds(it)).map(|(col, _)| col),
                    )
                };
                let expected = if can_win(&game) {
                    (!is_won(&after))
                        .then(|| Blunder { kind: BlunderKind::MissedWin, better: those(&is_won) })
                } else {
                    let better = those(&|other| !can_win(other));
                    (can_win(&after) && !better.is_empty())
                        .then_some(Blunder { kind: BlunderKind::GaveWin, better })
                };
                assert_eq!(threats.play(Player::A.after(index), col), expected);
                seen.extend(expected.map(|blunder| blunder.kind));
                game = after;
            }
        }
        assert!(seen.contains(&BlunderKind::MissedWin) && seen.contains(&BlunderKind::GaveWin));
    }
}
