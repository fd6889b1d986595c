//! Seeded matches between the computer's levels, and the time of the expert's slowest move.

use std::time::Instant;

use fourscan::internals::Contestant::{Computer, Tactician};
use fourscan::internals::Level::{Easy, Expert, Hard, Medium};
use fourscan::internals::{Level, Rng, play_match};
use fourscan::{Game, Rules, Size};

fn games(level: Level) -> usize {
    if level == Expert { 100 } else { 1000 }
}

fn main() {
    println!(
        "| Level | Against | Won | Drawn | Lost | Wins | Points |\n|---|---|---|---|---|---|---|"
    );
    let ladder = [(Medium, Computer(Easy)), (Hard, Computer(Medium)), (Expert, Computer(Hard))];
    for (level, other) in
        [Easy, Medium, Hard, Expert].map(|level| (level, Tactician)).into_iter().chain(ladder)
    {
        let score = play_match(Computer(level), other, games(level));
        let (wins, points) = (100.0 * score.win_share(), 100.0 * score.point_share());
        println!(
            "| {level:?} | {other:?} | {} | {} | {} | {wins:.0}% | {points:.0}% |",
            score.wins, score.draws, score.losses
        );
    }

    for (rows, cols, connect) in [(6, 7, 4), (5, 19, 4), (10, 11, 5), (5, 19, 19), (15, 8, 3)] {
        let mut game: Game =
            Game::new(Rules::new(Size { rows, cols }, connect).expect("these rules can be played"));
        let moves = std::iter::from_fn(|| {
            let start = Instant::now();
            game.play(Computer(Expert).choose(&game, &mut Rng::new(0))?).ok()?;
            Some(start.elapsed())
        });
        println!(
            "Slowest expert move on {rows}x{cols} with lines of {connect}: {:.2?}",
            moves.take(24).max().unwrap_or_default()
        );
    }
}
