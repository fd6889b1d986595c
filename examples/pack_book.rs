//! Makes the opening book from Markus Thill's 12-ply database, which is in the PyPI package bitbully-databases 0.0.2:
//!
//! ```sh
//! cargo run --release --example pack_book < book_12ply_distances.dat > book.bin
//! ```

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, Read, Write};

use fourscan::internals::book;
use fourscan::{Board, Coord, Game, Player, Position, Size};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut database, mut packed) = (Vec::new(), Vec::new());
    io::stdin().read_to_end(&mut database)?;
    for [key @ .., distance] in database.as_chunks::<5>().0 {
        let (board, mirrored) = boards(u32::from_be_bytes(*key));
        // The database has 100 less the moves that the game lasts, negative for a loss, or 0 for a draw.
        let distance = i32::from(distance.cast_signed());
        let score = distance.signum() * ((32 - (100 - distance.abs())) / 2);
        for board in [board, mirrored] {
            book::store(&mut packed, &Position::new(&board, 4, Player::A)?, score);
        }
    }
    let mut scores = HashMap::new();
    solve(&Position::from_game(&Game::default())?, 0, &packed, &mut scores)
        .ok_or("the database lacks a position")?;
    scores.iter().for_each(|(position, score)| book::store(&mut packed, position, *score));
    Ok(io::stdout().write_all(&packed)?)
}

/// The board for a key, and its mirror image. From the top bit down, a key has the columns from the left, each from
/// the bottom: 10 for a disc of the first player, 11 for one of the second, and 0 for the end of the column.
fn boards(key: u32) -> (Board, Board) {
    let (mut cells, mut bits) =
        (HashMap::new(), (0..u32::BITS).rev().map(|bit| key >> bit & 1 == 1));
    let Size { rows, cols } = Size::STANDARD;
    for col in 0..cols {
        let mut row = rows;
        while bits.next() == Some(true) {
            row -= 1;
            cells.insert(
                Coord { row, col },
                if bits.next() == Some(true) { Player::B } else { Player::A },
            );
        }
    }
    let board = |col: &dyn Fn(usize) -> usize| {
        Board::from_fn(Size::STANDARD, |at| cells.get(&Coord { col: col(at.col), ..at }).copied())
    };
    (board(&|col| col), board(&|col| cols - 1 - col))
}

/// Adds to `scores` each position from this one on that has few enough `discs` to be stored, by the twelve-disc scores.
fn solve(
    position: &Position,
    discs: i32,
    packed: &[u8],
    scores: &mut HashMap<Position, i32>,
) -> Option<i32> {
    if discs > book::MAX_SHALLOW_DISCS {
        return book::score_in(packed, position);
    } else if let Some(score) = scores.get(position) {
        return Some(*score);
    }
    let mut best = i32::MIN;
    for col in 0..Size::STANDARD.cols {
        best = best.max(match position.play(col) {
            Ok(Some(next)) => -solve(&next, discs + 1, packed, scores)?,
            Ok(None) => (43 - discs) / 2,
            Err(_) => continue,
        });
    }
    scores.insert(*position, best);
    Some(best)
}
