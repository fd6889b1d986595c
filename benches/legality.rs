//! How fast boards are judged legal or not, and the slowest boards that a search for them can find.

use std::time::{Duration, Instant};

use fourscan::internals::{Rng, random_game, scan};
use fourscan::{Board, Coord, Legality, Player, Size};

const BOARDS: usize = 20_000;

fn judge(board: &Board, connect: usize) -> Legality {
    board.legality(connect, None)
}

fn fastest_of(rounds: usize, mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..rounds).map(time).min().unwrap_or_default()
}

fn print_rate(name: &str, boards: &[Board], connect: usize) {
    let time = fastest_of(5, || {
        boards.iter().for_each(|board| _ = std::hint::black_box(judge(board, connect)))
    });
    println!("| {name} | {:.0} a second |", boards.len() as f64 / time.as_secs_f64());
}

/// Swaps two cells that hold discs, which keeps the board supported and its counts even.
fn swap_discs(board: &mut Board, rng: &mut Rng) {
    let discs: Vec<Coord> = board.size().coords().filter(|at| board.get(*at).is_some()).collect();
    if let (Some(a), Some(b)) = (rng.pick(&discs), rng.pick(&discs)) {
        let held = board.get(a);
        board.set(a, board.get(b));
        board.set(b, held);
    }
}

/// Climbs by swaps towards the full board that takes longest. With lines longer than the board,
/// nothing but the order of turns can rule one out.
fn print_worst(size: Size, connect: usize, steps: usize, rng: &mut Rng) {
    let cost = |board: &Board| fastest_of(2, || _ = judge(board, connect));
    let climb = |_| {
        let mut board = Board::from_fn(size, |at| Some(Player::A.after(at.row + at.col / 2)));
        let mut slowest = Duration::ZERO;
        for _ in 0..steps {
            let mut next = board.clone();
            (0..=rng.below(3)).for_each(|_| swap_discs(&mut next, rng));
            let time = cost(&next);
            if time >= slowest.mul_f64(0.9) {
                (board, slowest) = (next, time);
            }
        }
        (slowest, if matches!(judge(&board, connect), Legality::Yes(_)) { "yes" } else { "no" })
    };
    let (time, answer) = (0..4).map(climb).max().unwrap_or_default();
    println!("| Slowest full {size} found, lines of {connect} | {time:.1?} ({answer}) |");
}

/// A full board whose columns alternate, but for bottom discs that leave the first moves stuck.
fn stuck_at_the_bottom(size: Size, rng: &mut Rng) -> Board {
    loop {
        let mut board = Board::from_fn(size, |at| {
            Some(if at.row + 2 >= size.rows { Player::A } else { Player::A.after(rng.below(2)) })
        });
        for at in size.coords().filter(|at| at.row + 2 < size.rows) {
            if scan(&board, size.rows + 2).counts_are_off() {
                board.set(at, Some(Player::B));
            }
        }
        if !scan(&board, size.rows + 2).counts_are_off() {
            return board;
        }
    }
}

fn main() {
    let rng = &mut Rng::new(1);
    let played: Vec<_> = (0..BOARDS).map(|_| random_game(Size::STANDARD, rng).0).collect();
    print_rate("Played 6x7", &played, 4);

    let shuffled = std::iter::repeat_with(|| {
        let mut board = random_game(Size::STANDARD, rng).0;
        (0..6).for_each(|_| swap_discs(&mut board, rng));
        board
    });
    let impossible: Vec<_> =
        shuffled.filter(|board| matches!(judge(board, 4), Legality::No(_))).take(BOARDS).collect();
    print_rate("Impossible 6x7, supported and with even counts", &impossible, 4);
    let has_no_line = |board: &&Board| scan(board, 4).sides.iter().all(|side| side.line.is_none());
    print_rate(
        "Those of them with no line, which need the search",
        &impossible.iter().filter(has_no_line).cloned().collect::<Vec<_>>(),
        4,
    );

    let square = Size { rows: 7, cols: 7 };
    let stuck: Vec<_> = (0..500).map(|_| stuck_at_the_bottom(square, rng)).collect();
    print_rate("Full 7x7 that fail only in the bottom rows, lines of 8", &stuck, 8);
    print_worst(square, 4, 20_000, rng);
    print_worst(square, 8, 1500, rng);
    print_worst(Size { rows: 12, cols: 12 }, 13, 150, rng);
}
