//! `fourscan generate`: its boards are what they claim to be, and no wrong program passes them all.

use std::fs;

use crate::support::Folder;

type Grid = Vec<Vec<u8>>;
type Cell = (isize, isize);
type Program = Box<dyn Fn(&Grid) -> u8>;

const DIRECTIONS: [(&str, Cell); 4] = [
    ("horizontal", (0, 1)),
    ("vertical", (1, 0)),
    ("diagonal_down", (1, 1)),
    ("diagonal_up", (1, -1)),
];

/// Each board that `flags` give, with its file's stem.
fn generated(flags: &str) -> Vec<(String, Grid)> {
    let folder = Folder::new();
    folder.run(format!("generate t {flags}").trim()).exits(0);
    let board = |entry: std::io::Result<fs::DirEntry>| {
        let path = entry.unwrap().path();
        let grid = fs::read_to_string(&path).unwrap().lines().map(Vec::from).collect();
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), grid)
    };
    let mut boards: Vec<_> = fs::read_dir(folder.path("t")).unwrap().map(board).collect();
    boards.sort();
    boards
}

fn size(grid: &Grid) -> Cell {
    (grid.len() as isize, grid[0].len() as isize)
}

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    let (rows, cols) = size(grid);
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

fn at(grid: &Grid, (row, col): Cell) -> Option<u8> {
    grid.get(usize::try_from(row).ok()?)?.get(usize::try_from(col).ok()?).copied()
}

/// The first disc that starts a window whose cells, as `window` gives them, are all that disc.
fn search(grid: &Grid, window: impl Fn(Cell, Cell) -> Option<Vec<Cell>>) -> u8 {
    let is_line = |start: &Cell| {
        let is_same = |cell: &Cell| at(grid, *cell) == at(grid, *start);
        DIRECTIONS
            .iter()
            .any(|(_, step)| window(*start, *step).is_some_and(|cells| cells.iter().all(is_same)))
    };
    cells(grid)
        .filter(|start| at(grid, *start) != Some(b'.'))
        .find(is_line)
        .map_or(b'-', |start| at(grid, start).unwrap())
}

fn line((row, col): Cell, (down, right): Cell, steps: &[isize]) -> Vec<Cell> {
    steps.iter().map(|steps| (row + steps * down, col + steps * right)).collect()
}

fn four(start: Cell, step: Cell) -> Vec<Cell> {
    line(start, step, &[0, 1, 2, 3])
}

fn right_answer(grid: &Grid) -> u8 {
    search(grid, |start, step| Some(four(start, step)))
}

/// A program that is right, but for the windows in the direction `wrong`.
fn slipping(wrong: Cell, window: impl Fn(&Grid, Cell) -> Option<Vec<Cell>> + 'static) -> Program {
    Box::new(move |grid| {
        search(
            grid,
            |start, step| if step == wrong { window(grid, start) } else { Some(four(start, step)) },
        )
    })
}

/// A program that also counts along all the lines in the direction `step`, which `count` says how to do.
fn counting(step: Cell, join: fn(Vec<Vec<u8>>) -> Vec<u8>) -> Program {
    Box::new(move |grid| {
        let mut starts: Vec<_> = cells(grid)
            .filter(|(row, col)| at(grid, (row - step.0, col - step.1)).is_none())
            .collect();
        starts.sort_by_key(|(row, col)| row * step.1 - col * step.0);
        let whole = |start: &Cell| {
            (0..).map_while(|steps| at(grid, line(*start, step, &[steps])[0])).collect()
        };
        let joined = join(starts.iter().map(whole).collect());
        let found =
            joined.windows(4).find(|run| run[0] != b'.' && run.iter().all(|cell| *cell == run[0]));
        found.map_or_else(|| right_answer(grid), |run| run[0])
    })
}

/// Wrong programs, each with words that the name of a test which it fails must have.
fn wrong_programs() -> Vec<(String, Program)> {
    let mut programs: Vec<(String, Program)> = Vec::new();
    for (direction, step) in DIRECTIONS {
        let mut add = |what: &str, program| programs.push((format!("{direction} {what}"), program));
        type IsMissed = fn(Cell, Cell) -> bool;
        let edges: [(&str, IsMissed); 4] = [
            ("top", |cell, _| cell.0 == 0),
            ("bottom", |cell, size| cell.0 == size.0 - 1),
            ("left", |cell, _| cell.1 == 0),
            ("right", |cell, size| cell.1 == size.1 - 1),
        ];
        for (disc, (edge, is_missed)) in
            [b'R', b'G'].into_iter().flat_map(|disc| edges.map(|edge| (disc, edge)))
        {
            add(
                edge,
                slipping(step, move |grid, start| {
                    let is_missed =
                        |cell: &Cell| at(grid, start) == Some(disc) && is_missed(*cell, size(grid));
                    Some(four(start, step)).filter(|cells| !cells.iter().any(is_missed))
                }),
            );
        }
        add(
            "inside",
            slipping(step, move |grid, start| {
                let is_at_edge =
                    |cell: &Cell| edges.iter().any(|(_, is_on)| is_on(*cell, size(grid)));
                Some(four(start, step)).filter(|cells| cells.iter().any(is_at_edge))
            }),
        );
        add("one_short", slipping(step, move |_, start| Some(line(start, step, &[0, 1, 2]))));
        add(
            "one_short",
            slipping(step, move |grid, start| {
                let on_board: Vec<_> = four(start, step)
                    .into_iter()
                    .filter(|cell| at(grid, *cell).is_some())
                    .collect();
                (on_board.len() >= 3).then_some(on_board)
            }),
        );
        for steps in [[0, 1, 3], [0, 2, 3]] {
            add("blocked", slipping(step, move |_, start| Some(line(start, step, &steps))));
        }
        for (down, right) in
            [(step.0 != 0).then_some((1, 0)), (step.1 != 0).then_some((0, 1))].into_iter().flatten()
        {
            add(
                "wraps",
                slipping(step, move |grid, start| {
                    let wrap = |(row, col): Cell| {
                        let (rows, cols) = size(grid);
                        (
                            if down == 1 { row.rem_euclid(rows) } else { row },
                            if right == 1 { col.rem_euclid(cols) } else { col },
                        )
                    };
                    Some(four(start, step).into_iter().map(wrap).collect())
                }),
            );
        }
        if step.1 != 0 {
            add(
                "carries",
                slipping(step, move |grid, start| {
                    let cols = size(grid).1;
                    Some(
                        four(start, step)
                            .into_iter()
                            .map(|(row, col)| {
                                ((row * cols + col) / cols, (row * cols + col) % cols)
                            })
                            .collect(),
                    )
                }),
            );
        }
        add("carries", counting(step, |lines| lines.concat()));
        add("carries", counting(step, |lines| lines.into_iter().rev().flatten().collect()));
        add(
            "",
            counting(step, |lines| {
                lines
                    .into_iter()
                    .flat_map(|line| line.into_iter().filter(|cell| *cell != b'.').chain(*b"."))
                    .collect()
            }),
        );
    }
    programs
}

/// Those that boards of one size, or boards where discs fall, cannot catch.
fn wrong_programs_of_the_exercise() -> Vec<(String, Program)> {
    let mut programs: Vec<(String, Program)> = Vec::new();
    for (direction, step) in DIRECTIONS {
        let mut add = |what: &str, program| programs.push((format!("{direction} {what}"), program));
        add(
            "smallest",
            slipping(step, move |grid, start| (grid.len() > 4).then(|| four(start, step))),
        );
        add("largest", slipping(step, move |_, start| (start.0 < 64).then(|| four(start, step))));
        add(
            "one_more",
            slipping(step, move |grid, start| {
                let is_exact = line(start, step, &[-1, 4])
                    .iter()
                    .all(|cell| at(grid, *cell) != at(grid, start));
                is_exact.then(|| four(start, step))
            }),
        );
        add(
            "beside",
            slipping(step, move |grid, start| {
                let is_first = (1..100)
                    .all(|back| at(grid, line(start, step, &[-back])[0]) != at(grid, start));
                is_first.then(|| four(start, step))
            }),
        );
    }
    // It finds a line, but names the first disc in that row, column or diagonal.
    for (direction, step) in DIRECTIONS {
        programs.push((
            format!("{direction} beside"),
            slipping(step, move |grid, start| {
                let discs = (0..100).filter_map(|back| at(grid, line(start, step, &[-back])[0]));
                let first = discs.rev().find(|cell| *cell != b'.');
                (first == at(grid, start)).then(|| four(start, step))
            }),
        ));
    }
    // It follows a disc only towards the first neighbour that matches.
    programs.push((
        "inside".into(),
        Box::new(|grid| {
            search(grid, |start, step| {
                let matches =
                    |step: &Cell| at(grid, line(start, *step, &[1])[0]) == at(grid, start);
                (DIRECTIONS.iter().map(|(_, step)| *step).find(matches) == Some(step))
                    .then(|| four(start, step))
            })
        }),
    ));
    let is_full = |grid: &Grid| !grid.concat().contains(&b'.');
    programs.push((
        "full".into(),
        Box::new(move |grid| if is_full(grid) { b'-' } else { right_answer(grid) }),
    ));
    programs.push((
        "touching".into(),
        slipping((0, 1), |_, (row, col)| {
            Some(vec![(row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)])
        }),
    ));
    programs
}

#[track_caller]
fn assert_all_are_caught(flags: &str, programs: &[(String, Program)]) {
    let boards = generated(flags);
    assert!(boards.len() <= 80);
    for (words, program) in programs {
        let named = boards
            .iter()
            .filter(|(name, _)| words.split_whitespace().all(|word| name.contains(word)));
        let mut failed = named.filter(|(_, grid)| program(grid) != right_answer(grid));
        assert!(failed.next().is_some(), "no test catches {words:?} with {flags:?}");
    }
}

#[test]
fn each_wrong_program_fails_a_test_that_is_named_for_its_slip() {
    let programs: Vec<_> =
        wrong_programs().into_iter().chain(wrong_programs_of_the_exercise()).collect();
    (0..8).for_each(|seed| assert_all_are_caught(&format!("--seed {seed}"), &programs));
}

#[test]
fn legal_boards_catch_the_slips_at_each_edge() {
    let mut programs = wrong_programs();
    programs.retain(|(words, _)| {
        ["top", "bottom", "left", "right", "inside"].iter().any(|edge| words.ends_with(edge))
    });
    assert_all_are_caught("--legal --rows 6 --cols 7", &programs);
}

#[test]
fn the_exercises_boards_are_squares_that_mostly_fit_on_a_screen() {
    let boards = generated("");
    let sides: Vec<_> = boards.iter().map(|(_, grid)| grid.len()).collect();
    assert!(boards.iter().all(|(_, grid)| size(grid).0 == size(grid).1));
    assert_eq!((sides.iter().min(), sides.iter().max()), (Some(&4), Some(&100)));
    assert_eq!(sides.iter().filter(|side| **side > 10).count(), 5);
    assert!(boards == generated("--seed 0") && boards != generated("--seed 1"));
}

#[test]
fn each_name_ends_with_the_winner_that_an_audit_finds() {
    for (flags, reading) in [
        ("", "--no-gravity"),
        ("--connect 5 --rows 9 --cols 12", "--no-gravity --connect 5"),
        ("--connect 2", "--no-gravity --connect 2 --format grid"),
        ("--legal --rows 6 --cols 7 --symbols 0,1,2", "--legal --first 1 --symbols 0,1,2"),
        ("--legal --rows 20 --connect 3 --symbols .,x,o", "--legal --connect 3"),
    ] {
        let folder = Folder::new();
        folder.typed(&format!("generate t {flags}")).exits(0);
        let rows = folder.typed(&format!("audit t --strict {reading}")).exits(0).rows();
        assert!(rows.len() > 30, "{flags}");
        for row in rows {
            let last_word = row["path"].trim_end_matches(".txt").rsplit('_').next().unwrap();
            assert_eq!(
                row["winner"],
                if last_word.len() == 1 { last_word.to_uppercase() } else { "-".into() },
                "{row:?}"
            );
        }
    }
}

#[test]
fn a_folder_with_files_or_a_board_with_no_room_is_refused() {
    let folder = Folder::with(&[("t/mine.txt", "keep")]);
    folder.run("generate t").exits(2).says("not empty");
    folder.run("generate u --rows 3").exits(2).says("does not fit");
    assert_eq!(
        (folder.names(), fs::read_dir(folder.path("t")).unwrap().count()),
        (vec!["t".to_owned()], 1)
    );
}
