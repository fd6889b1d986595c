//! Parsing a game's moves, such as `4453` or `[4, 4, 5, 3]`, and playing them out. Every container uses this file.
//!
//! The game stops at its first win. Any moves after that are counted as *surplus*, and are not played. A move off the
//! board is an error, and so is a move into a full column before anyone has won.

use std::mem::take;

use crate::board::kernel::Scanner;
use crate::board::storage::is_in_line;
use crate::board::{Board, Coord, Player, Size};
use crate::format::text::words::is_between_moves;
use crate::record::{
    BrokenGame, Excerpt, Fault, History, Legend, ReadError, Record, Setting, Symbol, WinnerWord,
};

/// How a file names its columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    #[default]
    FromOne,
    FromZero,
    /// From `a`, which counts as 1.
    Letters,
    /// The moves reach neither edge of the board. They are counted from 1, which gives the right winner either way.
    Open,
}

impl Numbering {
    pub fn from_origin(origin: usize) -> Self {
        if origin == 0 { Self::FromZero } else { Self::FromOne }
    }

    /// The number of the leftmost column.
    #[inline]
    pub fn origin(self) -> usize {
        usize::from(self != Self::FromZero)
    }

    /// The setting that selects this numbering. `None` for letters, which have no flag, and if it is open.
    pub fn setting(self) -> Option<Setting> {
        matches!(self, Self::FromOne | Self::FromZero).then(|| Setting::MovesFrom(self.origin()))
    }

    /// The column that `word` names, as written: `4` is 4, and so is `d` with `Letters`. `None` if it is no column.
    #[inline]
    pub fn column(self, word: &str) -> Option<usize> {
        match (Symbol::parse(word)?, self) {
            (Symbol::Char(letter @ 'A'..='Z'), Self::Letters) => {
                Some(letter as usize - 'A' as usize + 1)
            }
            (Symbol::Number(number), Self::FromOne | Self::FromZero | Self::Open) => {
                usize::try_from(number).ok()
            }
            _ => None,
        }
    }
}

/// The columns in `text`, as written: `4453`, `4 4 5 3`, `4-4-5-3`, `[4, 4, 5, 3]` or `ddec`.
/// A result such as `1-0` may follow them, and so may the `-1`s that fill up a list of fixed length.
#[inline]
pub fn parse(text: &str, numbering: Numbering) -> Result<Vec<usize>, Fault> {
    if numbering != Numbering::Letters && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(of_digits(text.as_bytes(), Vec::new()));
    }
    let mut words: Vec<_> = text.split(is_between_moves).filter(|word| !word.is_empty()).collect();
    if words.len() > 1 {
        words.pop_if(|word| is_result(word));
    }
    let count = words.len();
    while words.pop_if(|word| is_padding(word)).is_some() {}
    let not_a_move = |word: &str| Fault::NotA(Excerpt::of(word), "move");
    match words[..] {
        // A single word is a move for each character, even as a spreadsheet's `4453.0`. The exception is a short word
        // in a list, such as `[10]` or `10,-1`, which is one move.
        [word]
            if !word.contains('-') && !(word.len() <= 2 && (count > 1 || text.contains('['))) =>
        {
            let letters = word.strip_suffix(".0").unwrap_or(word).split_inclusive(|_| true);
            letters
                .map(|letter| numbering.column(letter))
                .collect::<Option<_>>()
                .ok_or_else(|| not_a_move(word))
        }
        _ => words
            .into_iter()
            .flat_map(split_at_dashes)
            .map(|word| numbering.column(word).ok_or_else(|| not_a_move(word)))
            .collect(),
    }
}

/// A column for each of the `digits`. The result reuses the memory of `spare`.
#[inline]
pub fn of_digits(digits: &[u8], mut spare: Vec<usize>) -> Vec<usize> {
    spare.clear();
    spare.extend(digits.iter().map(|digit| usize::from(digit.wrapping_sub(b'0'))));
    spare
}

/// Overwrites `columns` with the game that `text` starts with, if that is written as `4453` or `[4, 4, 5, 3]`. Returns
/// its length in bytes.
#[inline]
pub fn read_plain(text: &[u8], columns: &mut Vec<usize>) -> Option<usize> {
    let Some(mut rest) = text.strip_prefix(b"[") else {
        let length = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        *columns = of_digits(&text[..length], take(columns));
        // A JSON number cannot start with 0.
        return (length > 2 && text[0] != b'0').then_some(length);
    };
    columns.clear();
    loop {
        let [digit @ b'0'..=b'9', after @ ..] = rest else { return None };
        columns.push(usize::from(digit - b'0'));
        rest = match after {
            [b',', b' ', rest @ ..] | [b',', rest @ ..] => rest,
            [b']', rest @ ..] => return Some(text.len() - rest.len()),
            _ => return None,
        };
    }
}

/// Whether `word` is what programs write where there is no move: `-1`, a blank, `null` or the like.
#[inline]
pub fn is_padding(word: &str) -> bool {
    matches!(Symbol::parse(word), Some(Symbol::Number(-1) | Symbol::Blank))
}

/// Whether the moves in `text` are set apart, rather than run together.
pub fn is_separated(text: &str) -> bool {
    text.trim_matches(is_between_moves).contains(|c| is_between_moves(c) || c == '-')
}

/// Splits `4-4-5`, but leaves a minus sign on its number.
fn split_at_dashes(word: &str) -> impl Iterator<Item = &str> {
    let is_signed = word.starts_with('-') || word.ends_with('-') || word.contains("--");
    word.split(move |c| c == '-' && !is_signed)
}

/// Whether `word` is a result or a value that may follow a game's moves.
pub fn is_result(word: &str) -> bool {
    word.len() > 2
        && (result_word(word).is_some()
            || ["win", "loss"].iter().any(|value| value.eq_ignore_ascii_case(word)))
}

/// The winner that `word` names after a game's moves, such as `1-0` or `draw`. A symbol there would be a move.
pub fn result_word(word: &str) -> Option<WinnerWord> {
    WinnerWord::parse(Some(word).filter(|word| word.len() > 2)?)
        .filter(|result| !matches!(result, WinnerWord::Symbol(_)))
}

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
        let ends_there = error.illegal_move() == Some(moves.len());
        moves.truncate(error.illegal_move().unwrap_or(0));
        let game = BrokenGame {
            size: self.scanner.size(),
            connect: self.scanner.connect(),
            discs: LEGEND.discs,
            ends_there,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_game_agree() {
        for text in [
            "445",
            "445.0",
            "4 4 5",
            "[4, 4, 5],",
            "4-4-5",
            "4.0;4.0;5.0",
            "4 4 5 1-0",
            "4,4,5,-1,-1",
        ] {
            assert_eq!(parse(text, Numbering::FromOne), Ok(vec![4, 4, 5]), "{text}");
        }
        assert_eq!(parse("dDe", Numbering::Letters), Ok(vec![4, 4, 5]));
        assert_eq!(parse("[10]", Numbering::FromOne), Ok(vec![10]));
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["44x5", "4 -4 5", "4 -1 5", "4 04 5", "445 x", "dde"] {
            assert!(parse(text, Numbering::FromOne).is_err(), "{text}");
        }
    }
}
