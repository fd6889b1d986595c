//! Playing out a list of moves, such as `4455667`, to get the record of its final board.
//!
//! The game stops at its first win. Any moves after that are counted as *surplus*, and are not played. A move off the
//! board is an error, and so is a move into a full column before anyone has won.

use crate::board::kernel::Scanner;
use crate::board::storage::is_in_line;
use crate::board::{Board, Coord, Player, Size};
use crate::record::{BrokenGame, Fault, History, Legend, ReadError, Record, Symbol};

/// A move list has no symbols, so its first mover is 1 and the second 2.
pub const LEGEND: Legend =
    Legend { empty: None, discs: [Some(Symbol::Number(1)), Some(Symbol::Number(2))] };

/// Replays game after game under one set of rules, reusing its buffers.
pub struct Replay {
    empty: Board,
    scanner: Scanner,
    /// The number of the leftmost column.
    origin: usize,
    /// The number of empty cells in each column.
    free: Vec<usize>,
}

impl Replay {
    pub fn new(size: Size, connect: usize, origin: usize) -> Self {
        let scanner = Scanner::for_boards(size, connect);
        Self { empty: Board::empty(size), scanner, origin, free: vec![0; size.cols] }
    }

    /// Whether it was made for these rules.
    #[inline]
    pub fn has_rules(&self, size: Size, connect: usize) -> bool {
        (self.scanner.size(), self.scanner.connect()) == (size, connect)
    }

    /// Plays `moves`, whose columns are numbered as in the file, up to the first win or to the end. `line` is the
    /// line of the file that the game is on.
    #[inline(always)]
    pub fn record(&mut self, line: u64, mut moves: Vec<usize>) -> Result<Record, ReadError> {
        moves.iter_mut().for_each(|column| *column = column.wrapping_sub(self.origin));
        let (listed, mut board) = (moves.len(), self.empty.clone());
        let last = match self.drop_all(&mut board, &moves) {
            Ok(last) => last,
            // Once a game is won, it no longer matters where further moves would go.
            Err(fault @ Fault::MoveInFullColumn { number, .. }) => {
                if !self.scanner.scan_board(&board).has_line() {
                    return Err(self.illegal_move_error(fault, line, moves));
                }
                moves.truncate(number);
                None
            }
            Err(fault) => return Err(self.illegal_move_error(fault, line, moves)),
        };
        // Checking for a win after every move is slow, and few games go on past one. So take the last disc off and
        // scan once: if there is no line, no earlier move won.
        let mut first_surplus = None;
        if let Some(last) = last {
            board.set(last, None);
        }
        if self.scanner.scan_board(&board).has_line() {
            (board, first_surplus) = self.play_to_first_win(&mut moves);
        } else if let Some(last) = last {
            board.set(last, Some(Player::A.after(listed - 1)));
        }
        let history = History {
            surplus: listed - moves.len(),
            first_surplus,
            moves,
            out_of_turn: None,
            after_win: None,
        };
        Ok(Record {
            connect: Some(self.scanner.connect()),
            first: LEGEND.discs[Player::A],
            history: Some(history),
            ..Record::new(line, board, LEGEND)
        })
    }

    /// The error for an illegal move. It carries the legal moves that came before.
    #[cold]
    fn illegal_move_error(&self, fault: Fault, line: u64, mut moves: Vec<usize>) -> ReadError {
        let error = fault.at(line);
        moves.truncate(error.illegal_move().unwrap_or(0));
        let game = BrokenGame {
            size: self.scanner.size(),
            connect: self.scanner.connect(),
            discs: LEGEND.discs,
            mover: Player::B.after(moves.len()),
            moves: Some(moves),
        };
        ReadError { broken_game: Some(Box::new(game)), ..error }
    }

    /// Drops a disc for each of the `moves`, whose columns count from 0, without looking for a win. Returns where the
    /// last disc lands.
    #[inline]
    fn drop_all(&mut self, board: &mut Board, moves: &[usize]) -> Result<Option<Coord>, Fault> {
        let (Size { rows, cols }, stride) = (board.size(), board.stride());
        let text = board.text_mut();
        self.free.fill(rows);
        for (index, col) in moves.iter().enumerate() {
            let (number, column) = (index + 1, col.wrapping_add(self.origin));
            let Some(free) = self.free.get_mut(*col) else {
                let (first, last) = (self.origin, self.origin + cols - 1);
                return Err(Fault::MoveOffBoard { number, column, first, last });
            };
            let Some(row) = free.checked_sub(1) else {
                return Err(Fault::MoveInFullColumn { number, column });
            };
            *free = row;
            text[row * stride + col] = Player::A.after(index).letter();
        }
        Ok(moves.last().map(|col| Coord { row: self.free[*col], col: *col }))
    }

    /// Replays `moves` one by one, and cuts them off after the first that wins. Returns the board at that point, and
    /// the column of the first move that was cut off.
    #[cold]
    fn play_to_first_win(&mut self, moves: &mut Vec<usize>) -> (Board, Option<u16>) {
        let mut board = self.empty.clone();
        self.free.fill(board.size().rows);
        let winning = moves.iter().enumerate().position(|(index, col)| {
            self.free[*col] -= 1;
            let at = Coord { row: self.free[*col], col: *col };
            board.set(at, Some(Player::A.after(index)));
            is_in_line(&board, at, self.scanner.connect())
        });
        let played = winning.map_or(moves.len(), |index| index + 1);
        let next = moves.get(played).and_then(|col| u16::try_from(*col).ok());
        moves.truncate(played);
        (board, next)
    }
}
