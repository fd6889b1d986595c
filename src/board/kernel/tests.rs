//! Tests the kernel against the plain search, with every SIMD instruction set that the processor has.

use fearless_simd::Level;
use proptest::prelude::*;

use super::scan::Side;
use super::*;
use crate::board::{Board, Coord, Direction, Line, Player, Size};
use crate::testing::{Rng, seeded};

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let older = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let older: [Option<Level>; 0] = [];
    older.into_iter().flatten().chain([Level::fallback(), best]).collect()
}

fn scanners(size: Size, ending: LineEnding, connect: usize) -> impl Iterator<Item = Scanner> {
    levels().into_iter().flat_map(move |level| {
        let mut scanner = Scanner::new(GridLayout { size, ending }, connect).with_level(level);
        let whole = scanner.clone();
        // Small boards then have many bands.
        scanner.band_bytes = 256;
        [whole, scanner]
    })
}

fn assert_matches_plain(board: &Board, connect: usize) {
    let lines = plain::first_lines(board, connect);
    let discs = |player| board.size().coords().filter(|at| board.get(*at) == Some(player)).count();
    let expected = Scan {
        sides: Player::BOTH.map(|player| Side {
            letter: player.letter(),
            discs: discs(player),
            line: lines[player],
        }),
        floating: board.size().coords().any(|at| board.floats(at)),
    };
    for scanner in scanners(board.size(), LineEnding::Lf, connect) {
        assert_eq!(
            scanner.scan_board(board),
            expected,
            "{:?} in bands of {}\n{}",
            scanner.level,
            scanner.band_bytes,
            board.text().escape_ascii()
        );
    }
    let present = |scan: Scan| {
        Player::BOTH.map(|player| {
            scan.sides.into_iter().find(|side| side.discs > 0 && side.letter == player.letter())
        })
    };
    let windows_text = board.to_string().replace('\n', "\r\n").replacen('A', "a", 3);
    for scanner in scanners(board.size(), LineEnding::CrLf, connect) {
        let scan = scanner.scan(windows_text.trim_end().as_bytes()).unwrap();
        assert_eq!((present(scan), scan.floating), (present(expected), expected.floating));
    }
}

#[test]
fn a_line_is_found_at_every_offset_and_a_broken_one_is_not() {
    for (rows, cols) in [
        (6, 7),
        (8, 7),
        (7, 8),
        (9, 7),
        (1, 63),
        (1, 64),
        (32, 1),
        (10, 62),
        (10, 63),
        (10, 64),
        (7, 129),
        (4, 515),
    ] {
        let size = Size { rows, cols };
        let lines = size
            .coords()
            .flat_map(|start| Direction::ALL.map(|direction| Line { start, direction }));
        for line in lines.filter(|line| line.fits(size, 4)) {
            let mut board = Board::empty(size);
            line.cells(4).for_each(|at| board.set(at, Some(Player::B)));
            for scanner in scanners(size, LineEnding::Lf, 4) {
                assert_eq!(scanner.scan_board(&board).sides[Player::B].line, Some(line), "{size}");
            }
            board.set(line.cell(2), Some(Player::A));
            assert_eq!(scan(&board, 4).sides[Player::B].line, None, "{size} {line:?}");
        }
    }
}

#[test]
fn a_grid_may_end_at_or_around_the_end_of_a_stripe() {
    // These span 511 to 513, and 1023 to 1025 bytes.
    for (rows, cols) in [(8, 63), (9, 56), (2, 256), (16, 63), (25, 40), (18, 56)] {
        let size = Size { rows, cols };
        let full = Board::from_fn(size, |at| Some(Player::A.after(at.row + at.col / 2)));
        assert_matches_plain(&full, 4);
        for hole in size.coords() {
            let mut board = full.clone();
            board.set(hole, None);
            for scanner in scanners(size, LineEnding::Lf, 4) {
                let scan = scanner.scan_board(&board);
                assert_eq!(
                    (scan.discs(), scan.floating),
                    (size.cells() - 1, hole.row > 0),
                    "{size} {hole:?}"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn noise_scans_as_the_plain_search_does(
        rows in 1..40usize,
        cols in prop_oneof![1..12usize, 60..70usize, 1..200usize],
        connect in prop_oneof![Just(4usize), 1..8usize, 8..70usize],
        empty_share in 0..=100usize,
        first_share in 0..=100usize,
        seed: u64,
    ) {
        let mut rng = Rng::new(seed);
        let board = Board::from_fn(Size { rows, cols }, |_| {
            (!rng.chance(empty_share)).then(|| if rng.chance(first_share) { Player::A } else { Player::B })
        });
        assert_matches_plain(&board, connect);
    }

    /// A plane is not searched in reading order, so the first of a few scattered lines is seldom the first one met.
    #[test]
    fn the_first_of_scattered_lines_is_found(
        rows in 8..90usize,
        cols in 8..130usize,
        connect in prop_oneof![Just(4usize), 2..9usize],
        lines in 1..12usize,
        seed: u64,
    ) {
        let (mut rng, size) = (Rng::new(seed), Size { rows, cols });
        let mut board = Board::empty(size);
        for turn in 0..lines {
            let start = Coord { row: rng.below(rows), col: rng.below(cols) };
            let line = Line { start, direction: Direction::ALL[rng.below(4)] };
            if line.fits(size, connect) {
                line.cells(connect).for_each(|at| board.set(at, Some(Player::A.after(turn))));
            }
        }
        assert_matches_plain(&board, connect);
    }

    #[test]
    fn stacked_discs_scan_as_the_plain_search_does(rows in 1..10usize, cols in 1..80usize, seed: u64) {
        let mut rng = Rng::new(seed);
        let tops: Vec<_> = (0..cols).map(|_| rng.below(rows + 1)).collect();
        let board = Board::from_fn(Size { rows, cols }, |at| (at.row >= tops[at.col]).then(|| Player::A.after(rng.below(2))));
        assert_matches_plain(&board, 4);
    }

    #[test]
    fn any_wrong_byte_is_refused(rows in 2..30usize, cols in 3..30usize, place: usize, byte: u8) {
        let size = Size { rows, cols };
        let board = Board::from_fn(size, |at| [Some(Player::A), Some(Player::B), None][at.col % 3]);
        let mut text = board.to_string().into_bytes();
        let place = place % (text.len() - 1);
        let allowed: &[u8] = if text[place] == b'\n' { b"\n" } else { b"AaBb." };
        text[place] = byte;
        for scanner in scanners(size, LineEnding::Lf, 4) {
            prop_assert_eq!(scanner.scan(&text).is_some(), allowed.contains(&byte));
        }
    }
}
