//! Packs the opening book from a file of positions in Pons's form, such as `4453 -2`:
//!
//! ```sh
//! gzip -dc scores_to_8_discs.txt.gz | cargo run --example pack_book > book.bin
//! ```

use std::error::Error;
use std::io::{self, Write};

use fourscan::internals::book;
use fourscan::{Game, Position};

fn main() -> Result<(), Box<dyn Error>> {
    let mut entries = Vec::new();
    for line in io::stdin().lines() {
        let line = line?;
        let (moves, score) =
            line.split_once(' ').ok_or_else(|| format!("{line:?} has no score"))?;
        let mut game = Game::default();
        moves.bytes().try_for_each(|digit| game.play(digit.wrapping_sub(b'1').into()))?;
        let position = Position::new(&game.board(), game.rules().connect(), game.to_move())?;
        entries.push(book::entry(&position, score.parse()?));
    }
    entries.sort_unstable();
    Ok(io::stdout().write_all(entries.as_flattened())?)
}
