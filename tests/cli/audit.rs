//! The report, the summary and the exit status.

use fourscan::internals::{Options, Rng, careful_rows, chunked_rows, lineless, random_game};
use fourscan::{Board, Coord, Player, Size};
use proptest::prelude::*;

use crate::support::{Folder, GREEN_WINS, RED_WINS, UNFINISHED, audit, gzip, seeded};

const HEADER: &str = "path,board,line,rows,cols,discs,winner,status,win_row,win_col,win_direction,problems,message\n";

fn games(count: usize) -> Vec<String> {
    let mut rng = Rng::new(1);
    (0..count).map(|_| random_game(Size::STANDARD, &mut rng).0.to_string()).collect()
}

#[test]
fn the_report_has_a_row_per_board_and_the_summary_counts_them() {
    let two = format!("{GREEN_WINS}\n{UNFINISHED}");
    let folder = Folder::with(&[
        ("a", RED_WINS),
        ("b", &two),
        ("c", "RRRR\nGGGG\n"),
        ("d", "RG\nGR\n"),
        ("e", "....\n.R..\n....\n"),
        ("f", ""),
    ]);
    let run = folder.run("audit").exits(1);
    let rows = "./a,1,1,6,7,7,R,win,5,0,horizontal,,\n./b,1,1,6,7,7,G,win,2,0,vertical,,\n./b,2,8,6,7,2,-,unfinished,,,,,\n\
                ./c,1,1,2,4,8,both,conflict,,,,,\n./d,1,1,2,2,4,-,draw,,,,,\n./e,1,1,3,4,1,-,unfinished,,,,floating,\n\
                ./f,,,,,,,error,,,,,the file is empty\n";
    assert_eq!(run.stdout, format!("{HEADER}{rows}"));
    run.says("6 boards in 6 files, ")
        .says("wins        2 (G: 1, R: 1)\n  draws       1\n  unfinished  2\n  conflicts   1\n  problems    1\n  labels      0 checked\n  errors      1\n");
}

#[test]
fn a_run_with_no_files_writes_the_header_and_says_so() {
    assert_eq!(Folder::new().run("audit").exits(0).says("no files found").stdout, HEADER);
}

#[test]
fn columns_and_header_can_be_chosen() {
    assert_eq!(audit(RED_WINS, "--columns winner,path").stdout, "winner,path\nR,in\n");
    assert_eq!(audit(RED_WINS, "--columns problems --no-header").stdout, "\"\"\n");
    audit(RED_WINS, "--columns moves").exits(2).says("--legal");
    audit(RED_WINS, "--columns colour").exits(2).says("win_direction");
}

#[test]
fn quiet_and_colour_settings_hold() {
    let folder = Folder::with(&[("a", RED_WINS)]);
    assert_eq!(folder.run("audit -q").stderr, "");
    let is_coloured = |args, set: &[&str]| {
        let output = folder.command(args).envs(set.iter().map(|name| (name, "1"))).output();
        output.unwrap().stderr.contains(&0x1b)
    };
    assert!(is_coloured("audit --color always", &[]) && is_coloured("audit", &["CLICOLOR_FORCE"]));
    assert!(!is_coloured("audit", &[]) && !is_coloured("audit", &["NO_COLOR", "CLICOLOR_FORCE"]));
    assert!(!folder.run("audit --color always").stdout.contains('\x1b'));
}

#[test]
fn strict_fails_on_problems_and_conflicts_only() {
    for (board, status) in [(RED_WINS, 0), ("R...\n....\n....\n", 1), ("RRRR\nGGGG\n", 1)] {
        audit(board, "").exits(0);
        audit(board, "--strict").exits(status);
    }
}

#[test]
fn wrong_usage_is_status_2_and_writes_no_report() {
    let folder = Folder::with(&[("a", RED_WINS)]);
    for flags in [
        "missing",
        "- -",
        "--connect 0",
        "--rows 40000",
        "--symbols 0,1",
        "--symbols .,x,X",
        "--encoding none",
        "-g [",
        "--square --rows 3 --cols 4",
    ] {
        assert_eq!(
            folder.run(&format!("audit a {flags}")).exits(2).says("error").stdout,
            "",
            "{flags}"
        );
    }
}

#[test]
fn the_game_flags_apply() {
    audit(RED_WINS, "--rows 7").refuses("6 rows, but --rows is 7");
    audit(RED_WINS, "--cols 6").refuses("7 columns, but --cols is 6");
    audit(RED_WINS, "--square").refuses("not square");
    assert_eq!(audit(RED_WINS, "--rows 6 --cols 7 --connect 3").pick("winner"), ["both"]);
    assert_eq!(audit(RED_WINS, "--connect 32768").pick("winner"), ["-"]);
}

#[test]
fn the_bytes_are_the_same_for_every_thread_count_and_way_of_reading() {
    let (folder, mut games) = (Folder::new(), games(100_000));
    games
        .iter()
        .take(700)
        .enumerate()
        .for_each(|(index, game)| folder.write(format!("{}/{index}", index % 7), game));
    folder.write("3/clean", games.join("\n"));
    games[70_000].replace_range(10..11, "?");
    folder.write("5/damaged", games.join("\n"));
    folder.write("5/packed", gzip(games[..20_000].join("\n")));

    let reference =
        folder.run("audit -j1 --mmap never").exits(1).says("220699 boards in 703 files");
    assert!(
        reference
            .stdout
            .contains("./5/damaged,70001,490001,,,,,error,,,,,\"line 490002, column 3: '?'")
    );
    assert!(reference.stdout.contains("./5/damaged,100000,699994,6,7,"));
    for flags in ["-j2", "-j2 --mmap always", "-j7 --mmap never", "-j1 --mmap always"] {
        assert!(folder.run(&format!("audit {flags}")).stdout == reference.stdout, "{flags}");
    }
}

#[test]
fn a_giant_board_is_judged_in_bands_however_it_arrives() {
    let mut board = lineless(Size { rows: 2500, cols: 2100 }, &mut Rng::new(1));
    // The line lies across the edge between two bands, in a clearing.
    (495..506).for_each(|row| (1000..1012).for_each(|col| board.set(Coord { row, col }, None)));
    (0..4).for_each(|step| board.set(Coord { row: 497 + step, col: 1008 - step }, Some(Player::B)));
    let folder = Folder::new();
    folder.write("plain", board.to_string());
    folder.write("packed", gzip(board.to_string()));
    folder.write("titled", format!("A large board\n{board}"));
    for input in ["plain", "plain --mmap never", "plain -j1", "packed", "titled", "- < plain"] {
        let run = folder.typed(&format!("audit {input}"));
        assert_eq!(
            run.pick("rows cols winner win_row win_col win_direction"),
            ["2500 2100 B 497 1008 diagonal-up"],
            "{input}"
        );
    }

    let mut damaged = board.to_string().into_bytes();
    damaged[2101 * 2000 + 16] = b'!';
    audit(damaged, "").refuses("line 2001, column 17");
}

#[test]
fn help_completions_and_man_pages_come_from_the_flags() {
    let folder = Folder::new();
    folder.run("audit --help").exits(0).prints("Examples:").prints("--files-from");
    folder.run("completions bash").exits(0).prints("--bottom-first");
    folder.run("man").exits(0).prints(".TH fourscan 1");
    folder
        .run("man audit")
        .exits(0)
        .prints("\\-\\-moves\\-from")
        .prints("Examples:")
        .prints("When to memory");
}

#[test]
fn short_help_fits_a_screen_and_starts_with_examples() {
    for command in ["audit", "review", "show", "play"] {
        let [short, long] =
            ["-h", "--help"].map(|flag| Folder::new().run(&format!("{command} {flag}")).stdout);
        assert!(short.lines().count() <= 50, "{short}");
        assert!(short.find("Examples:").unwrap() < short.find("Arguments:").unwrap(), "{short}");
        assert!(long.contains("--by-columns") && !short.contains("--by-columns"), "{command}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_template_changes_no_row(seed: u64, legal: bool, last: bool) {
        let mut rng = Rng::new(seed);
        let mut size = Size { rows: 1 + rng.below(9), cols: rng.pick(&[2, 3, 4, 5, 7, 7, 7, 9, 12, 42]).unwrap() };
        let mut text = String::new();
        for _ in 0..1 + rng.below(5) {
            size.rows += usize::from(rng.chance(5));
            let empty_share = rng.pick(&[0, 30, 100]).unwrap();
            let board = match rng.chance(50) {
                true => random_game(size, &mut rng).0,
                false => Board::from_fn(size, |_| (!rng.chance(empty_share)).then(|| Player::A.after(usize::from(rng.chance(empty_share + 5))))),
            };
            let [a, b] = rng.pick(&[["R", "G"], ["o", "x"], ["E", "v"], ["A", "B"]]).unwrap();
            text += &board.to_string().replace('B', b).replace('A', a);
            text += if rng.chance(90) { "\n" } else { rng.pick(&["", "\n\n", "1\n", "Title\n"]).unwrap() };
        }
        text.truncate(text.len() - rng.pick(&[0, 0, 1, 2, 3, 9]).unwrap().min(text.len()));
        let text = if rng.chance(20) { text.replace('\n', "\r\n") } else { text };
        let options = Options { last, ..Options::default() };
        prop_assert_eq!(chunked_rows(text.as_bytes(), &options, legal, 1 << 20), careful_rows(text.as_bytes(), &options, legal), "{}", text);
    }
}
