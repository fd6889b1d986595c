//! The solver's time on seeded positions, and that of the perfect player's moves.
//! `cargo bench --bench solver -- empty` also solves the empty board with no book.

use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use fourscan::internals::{Contestant, Level, Rng};
use fourscan::{Game, Position, Solver};

/// A game between two tacticians, stopped once `discs` discs have been played.
fn opening(discs: usize, rng: &mut Rng) -> Option<Position> {
    let mut game = Game::default();
    for _ in 0..discs {
        game.play(Contestant::Tactician.choose(&game, rng)?).ok()?;
    }
    Position::new(&game.board(), 4, game.to_move()).ok()
}

fn time_scores(name: &str, positions: &[Position], threads: usize) {
    let (mut solver, start) = (Solver::new().without_book().with_threads(threads), Instant::now());
    positions.iter().for_each(|position| _ = solver.score(position).expect("there is no limit"));
    let count = positions.len() as u32;
    let (time, searched) = (start.elapsed() / count, solver.searched() / u64::from(count));
    println!("| {name} | {threads} | {searched} | {time:.2?} |");
}

/// The time of each of its moves, in games with the colours alternating.
fn perfect_moves(opponent: Contestant, games: usize) -> Vec<Duration> {
    let mut times = Vec::new();
    for number in 0..games {
        let (mut game, mut rng) = (Game::default(), Rng::new(number as u64));
        loop {
            let (is_ours, start) = (game.moves().len() % 2 == number % 2, Instant::now());
            let mover = if is_ours { Contestant::Computer(Level::Perfect) } else { opponent };
            let Some(column) = mover.choose(&game, &mut rng) else { break };
            times.extend(is_ours.then(|| start.elapsed()));
            game.play(column).expect("contestants choose open columns");
        }
    }
    times
}

fn main() {
    let cores = available_parallelism().map_or(1, usize::from);
    println!(
        "| Exact score, no book | Threads | Positions searched | Mean time |\n|---|---|---|---|"
    );
    for (discs, count, threads) in [(20, 1000, 1), (12, 100, 1), (6, 10, 1), (6, 10, cores)] {
        let mut rng = Rng::new(discs as u64);
        let positions: Vec<_> =
            (0..).filter_map(|_| opening(discs, &mut rng)).take(count).collect();
        time_scores(&format!("{count} positions of {discs} discs"), &positions, threads);
    }
    if std::env::args().any(|argument| argument == "empty") {
        for threads in [1, cores] {
            time_scores("The empty board", opening(0, &mut Rng::new(0)).as_slice(), threads);
        }
    }

    let opponents = [Level::Medium, Level::Hard, Level::Perfect].map(Contestant::Computer);
    let mut times: Vec<_> =
        opponents.into_iter().flat_map(|other| perfect_moves(other, 10)).collect();
    times.sort_unstable();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("\n{} perfect moves: median {median:.2?}, slowest {slowest:.2?}", times.len());
}
