//! Checks the games that a bot has logged, and names a winning move wherever one is left on the board.
//!
//! `cargo run --example check_games < fixtures/boards/moves.txt`

use fourscan::{Game, Legality, Record, Rules, Verdict};

fn main() {
    for record in fourscan::read(std::io::stdin()) {
        match record {
            Ok(record) => println!("line {}: {}", record.line(), describe(&record)),
            Err(error) => eprintln!("{error}"),
        }
    }
}

fn describe(record: &Record) -> String {
    match (record.board().legality(record.connect(), None), record.verdict()) {
        (Legality::No(reason), _) => format!("impossible: {reason}"),
        (_, Verdict::Win(player, line)) => {
            format!("{} has a {} line", record.symbol(player).unwrap_or_default(), line.direction)
        }
        (Legality::Yes(moves), Verdict::Unfinished) => {
            match winning_move(record, record.moves().unwrap_or(&moves)) {
                Some(column) => format!("the player to move wins in column {column}"),
                None => "play goes on".to_owned(),
            }
        }
        _ => "nobody has a line".to_owned(),
    }
}

fn winning_move(record: &Record, moves: &[usize]) -> Option<usize> {
    let mut game = Game::new(Rules::new(record.board().size(), record.connect()).ok()?);
    moves.iter().try_for_each(|column| game.play(*column)).ok()?;
    game.open_columns().find(|column| {
        let mut next = game.clone();
        next.play(*column).is_ok() && next.verdict().winner().is_some()
    })
}
