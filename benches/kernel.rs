//! The kernel, with each SIMD instruction set that the processor has, beside the plain search. Boards are distinct,
//! since one board repeated trains the branch predictor.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fearless_simd::Level;
use fourscan::internals::{Rng, Scanner, first_lines, lineless, random_game};
use fourscan::{Board, Player, Size};

const BOARDS: usize = 500;

/// The instruction sets that the processor has, widest first.
fn levels() -> impl Iterator<Item = (&'static str, Level)> {
    [
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx512", Level::new().as_avx512().map(Level::Avx512)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx2", Level::new().as_avx2().map(Level::Avx2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse4.2", Level::new().as_sse4_2().map(Level::Sse4_2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse2", Level::new().as_sse2().map(Level::Sse2)),
        #[cfg(target_arch = "aarch64")]
        ("neon", Level::new().as_neon().map(Level::Neon)),
        ("scalar", Some(Level::fallback())),
    ]
    .into_iter()
    .filter_map(|(name, level)| Some((name, level?)))
}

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
    for (name, level) in levels() {
        let scanner = Scanner::for_boards(boards[0].size(), 4).with_level(level);
        group.bench_function(name, |bench| {
            bench.iter(|| boards.iter().for_each(|board| _ = black_box(scanner.scan_board(board))))
        });
    }
    group.bench_function("plain", |bench| {
        bench.iter(|| boards.iter().for_each(|board| _ = black_box(first_lines(board, 4))))
    });
}

fn kernel(criterion: &mut Criterion) {
    // Together these are larger than a processor's cache, so they come from memory as a large file does.
    let huge = Size { rows: 4000, cols: 4000 };
    compare(criterion, "4000x4000 with no line", 4, |rng| lineless(huge, rng));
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
