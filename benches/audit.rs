//! Whole audits beside programs that only read the same bytes, then mapping beside reading by file size.
//! A number on the command line scales the workloads: `cargo bench --bench audit -- 10`.

mod inputs;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use fourscan::internals::{Rng, first_lines, lineless};
use fourscan::{Board, Size};

use self::inputs::{audit, check_boards, games, scratch, seconds, write_records};

const RUNS: usize = 9;

fn spread(folder: &Path, pool: &[Board], files: usize) {
    let mut rng = Rng::new(2);
    for index in 0..files {
        let path = folder.join(format!("{:03}/{index:06}.txt", index / 1000));
        fs::create_dir_all(path.parent().unwrap_or(folder)).expect("the folder can be made");
        fs::write(path, pool[rng.below(pool.len())].to_string()).expect("the input can be written");
    }
}

/// Runs the two in turn, so that a busy machine slows both alike, and gives the pair with the median ratio.
fn side_by_side(ours: &mut Command, theirs: &mut Command) -> (f64, Option<f64>) {
    let mut pairs: Vec<_> = (0..RUNS)
        .map(|_| (seconds(ours, 1).expect("the binary runs"), seconds(theirs, 1)))
        .collect();
    let ratio = |(ours, theirs): &(f64, Option<f64>)| ours / theirs.unwrap_or(1.0);
    pairs.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    pairs[RUNS / 2]
}

/// Prints the audit's time, the peer's, and one thread's time for the plain search alone on boards in memory.
fn compare(name: &str, path: &Path, pool: &[Board], boards: usize, peer: &[&str]) {
    check_boards(path, boards);
    let (ours, theirs) =
        side_by_side(&mut audit(path, &[]), Command::new(peer[0]).args(&peer[1..]).arg(path));
    let peer = match theirs {
        Some(theirs) => format!("`{}` {:.0} ms | {:.2}", peer[0], 1000.0 * theirs, ours / theirs),
        None => format!("`{}` is not installed | ", peer[0]),
    };
    let start = Instant::now();
    pool.iter().for_each(|board| _ = std::hint::black_box(first_lines(board, 4)));
    let plain = start.elapsed().as_secs_f64() * boards as f64 / pool.len() as f64;
    println!("| {name} | {:.0} ms | {peer} | {:.0} ms |", 1000.0 * ours, 1000.0 * plain);
}

fn workloads(scale: usize) {
    let (rng, ripgrep) = (&mut Rng::new(1), ["rg", "-c", "--no-ignore", "-j2", "ZZZZ"]);
    let played = |size| games(size, 20_000).into_iter().map(|(board, _)| board).collect::<Vec<_>>();
    let square = |side| Size { rows: side, cols: side };
    println!("| Workload | Audit | Peer | Ratio | Plain search alone |\n|---|---|---|---|---|");

    let side = (16_000 * 16_000 * scale).isqrt().min(32_768);
    let folders = [
        (format!("{} files of 7x7", 100_000 * scale), played(square(7)), 100_000 * scale),
        (
            format!("{} files of 100x100", 20_000 * scale),
            (0..500).map(|_| lineless(square(100), rng)).collect(),
            20_000 * scale,
        ),
        (format!("One board of {side}x{side}"), vec![lineless(square(side), rng)], 1),
    ];
    for (name, pool, files) in folders {
        let folder = scratch("audit");
        spread(&folder, &pool, files);
        compare(&name, &folder, &pool, files, &ripgrep);
    }

    let (pool, path, boards) =
        (played(Size::STANDARD), scratch("audit").join("games.txt"), 2_000_000 * scale);
    write_records(
        &path,
        &pool.iter().map(|board| format!("{board}\n")).collect::<Vec<_>>(),
        boards,
    );
    compare(&format!("One file of {boards} 6x7 boards"), &path, &pool, boards, &["wc", "-l"]);
}

fn mapping() {
    println!("\n| File size | Time mapped over time read |\n|---|---|");
    for side in [7, 100, 400, 720, 1024, 1448, 2048, 4096] {
        let (folder, board) =
            (scratch("audit"), lineless(Size { rows: side, cols: side }, &mut Rng::new(1)));
        let bytes = board.to_string().len();
        spread(&folder, &[board], ((256 << 20) / bytes).min(20_000));
        let [mut mapping, mut reading] =
            ["always", "never"].map(|when| audit(&folder, &["--mmap", when]));
        let (mapped, read) = side_by_side(&mut mapping, &mut reading);
        println!("| {bytes} | {:.2} |", mapped / read.expect("the binary runs"));
    }
}

fn main() {
    let scale = std::env::args().find_map(|argument| argument.parse().ok());
    workloads(scale.unwrap_or(1));
    if scale.is_none() {
        mapping();
    }
    scratch("audit");
}
