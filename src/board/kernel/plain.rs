//! A simple cell-by-cell search for lines. It is the reference that the kernel is tested and timed against.

use crate::board::cells::{Board, Player};
use crate::board::geometry::{Direction, Line};

/// Each player's first line in reading order, indexed by player.
pub fn first_lines(board: &Board, connect: usize) -> [Option<Line>; 2] {
    let mut first = [None; 2];
    for start in board.size().coords() {
        let Some(player) = board.get(start).filter(|player| first[*player].is_none()) else {
            continue;
        };
        first[player] =
            Direction::ALL.into_iter().map(|direction| Line { start, direction }).find(|line| {
                line.fits(board.size(), connect)
                    && line.cells(connect).skip(1).all(|at| board.get(at) == Some(player))
            });
        if first[Player::A].is_some() && first[Player::B].is_some() {
            break;
        }
    }
    first
}
