//! The kernel beside the plain search. Boards are distinct, since one board repeated trains the branch predictor.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fourscan::internals::{Rng, first_lines, lineless, random_game, scan};
use fourscan::{Board, Player, Size};

const BOARDS: usize = 500;

fn compare(
    criterion: &mut Criterion,
    name: &str,
    count: usize,
    mut make: impl FnMut(&mut Rng) -> Board,
) {
    let mut rng = Rng::new(1);
    let boards: Vec<_> = (0..count).map(|_| make(&mut rng)).collect();
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(count as u64)).sample_size(20);
    group.bench_function("kernel", |bench| {
        bench.iter(|| boards.iter().for_each(|board| _ = black_box(scan(board, 4))))
    });
    group.bench_function("plain", |bench| {
        bench.iter(|| boards.iter().for_each(|board| _ = black_box(first_lines(board, 4))))
    });
}

fn kernel(criterion: &mut Criterion) {
    let large = Size { rows: 100, cols: 100 };
    compare(criterion, "100x100 with no line", BOARDS, |rng| lineless(large, rng));
    // Here the plain search stops within the first row or two, while the kernel still checks and counts every cell.
    compare(criterion, "100x100 of noise", BOARDS, |rng| {
        Board::from_fn(large, |_| rng.pick(&[None, Some(Player::A), Some(Player::B)]).flatten())
    });
    compare(criterion, "6x7 games", 40 * BOARDS, |rng| random_game(Size::STANDARD, rng).0);
}

criterion_group!(benches, kernel);
criterion_main!(benches);
