//! Cleaning and labelling a training set.

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;

use fourscan::Size;
use fourscan::internals::{Rng, random_game};

use crate::support::{Folder, GREEN_WINS, RED_WINS, UNFINISHED, audit, gzip, project};

fn mirrored(board: &str) -> String {
    board.lines().flat_map(|row| row.chars().rev().chain(['\n'])).collect()
}

#[test]
fn a_duplicate_names_the_first_row_with_its_position() {
    let folder = Folder::with(&[
        ("a.txt", &format!("{RED_WINS}\n{GREEN_WINS}")),
        ("b.txt", &mirrored(GREEN_WINS).replace('R', "X").replace('G', "O")),
        ("c.txt", "1122334\n2233114\n"),
        ("d.txt", &RED_WINS.replace('R', "x").replace('G', "R").replace('x', "G")),
    ]);
    let run =
        folder.run("audit a.txt b.txt c.txt d.txt --duplicates").exits(0).says("duplicates  3");
    let (same, mirror) = (
        "the same position as line 1 of a.txt",
        "the mirror image of the position on line 8 of a.txt",
    );
    assert_eq!(run.pick("message"), ["", "", mirror, same, same, ""]);
    folder.run("audit . --duplicates --strict").exits(1);
}

#[test]
fn duplicates_are_those_of_a_plain_search_for_any_number_of_threads() {
    for size in [Size::STANDARD, Size { rows: 8, cols: 9 }] {
        let mut rng = Rng::new(3);
        let pool: Vec<_> = (0..6000).map(|_| random_game(size, &mut rng).0.to_string()).collect();
        let (mut text, mut seen, mut expected) = (String::new(), HashSet::new(), Vec::new());
        for _ in 0..20_000 {
            let board = &pool[rng.below(pool.len())];
            let board = if rng.chance(50) { mirrored(board) } else { board.clone() };
            expected.push(if seen.insert(board.clone().min(mirrored(&board))) {
                ""
            } else {
                "duplicate"
            });
            writeln!(text, "{}", board.replace('A', "X").replace('B', "O")).unwrap();
        }
        let [one, several] =
            [1, 4].map(|threads| audit(&text, &format!("--duplicates -j {threads}")));
        assert!(one.pick("problems") == expected && one.stdout == several.stdout);
    }
}

#[test]
fn with_games_a_duplicate_is_a_game_that_ends_as_an_earlier_one() {
    let run = audit("4455667\n1212121\n5544667\n1212121\n", "--games --duplicates");
    assert_eq!(run.pick("problems"), ["", "", "duplicate", "duplicate"]);
}

/// What `--clean` makes of `input`, of which exactly the parts that start with `!` should go.
#[track_caller]
fn assert_cleans(parts: &[&str], encode: fn(&str) -> Vec<u8>) {
    let folder = Folder::new();
    folder.write(
        "in",
        encode(&parts.iter().map(|part| part.trim_start_matches('!')).collect::<String>()),
    );
    folder.run("audit in --duplicates --clean out");
    let kept: String = parts.iter().copied().filter(|part| !part.starts_with('!')).collect();
    let cleaned = fs::read(folder.path("out")).unwrap();
    assert!(cleaned == encode(&kept), "{}", String::from_utf8_lossy(&cleaned));
}

#[test]
fn clean_copies_the_unflagged_records_byte_for_byte() {
    let table = [
        "id; moves ;winner;note\r\n",
        "!a;4455667;2;\r\n",
        "b; 1212121 ;1;\"two\r\nlines\"\r\n",
        "!c;1212121;1;\"and\r\nagain\"\r\n",
        "!d;19;-;\r\n",
        "e;17;-;é",
    ];
    assert_cleans(&table, |text| text.into());
    assert_cleans(&table, |text| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    });
    assert_cleans(&["!1119\r", "4455667\r", "17\r", "1234567\r"], |text| {
        format!("\u{feff}{text}").into()
    });
    assert_cleans(
        &["{\"moves\": \"17\"}\n", "!{\"moves\":[1,7]}\n", "{ \"moves\" : \"4455\" }\n"],
        |text| text.into(),
    );
    for gap in ["\n", ""] {
        let grid = |mark, title, board| format!("{mark}Board {title}\n{board}{gap}");
        let grids =
            [grid("", "one", RED_WINS), grid("!", "two", RED_WINS), grid("", "three", UNFINISHED)];
        assert_cleans(&grids.each_ref().map(String::as_str), |text| text.into());
    }
}

#[test]
fn clean_reads_and_writes_gzip() {
    let folder = Folder::new();
    folder.write("in.gz", gzip("4455667\n4455667\n17\n"));
    folder.run("audit in.gz --duplicates --clean out.gz").exits(0);
    assert!(fs::read(folder.path("out.gz")).unwrap().starts_with(b"\x1f\x8b"));
    folder.run("audit out.gz --clean out.txt").exits(0);
    assert_eq!(folder.read("out.txt"), "4455667\n17\n");
}

#[test]
fn clean_refuses_what_it_cannot_copy_and_loses_no_file() {
    let folder = Folder::with(&[
        ("a.txt", "4455667\n"),
        ("b.txt", "17\n"),
        ("list.json", "[{\"moves\": \"4455667\"},\n{\"moves\": \"17\"}]"),
    ]);
    let packed = gzip("4455667\n".repeat(50_000));
    folder.write("cut.gz", &packed[..packed.len() - 20]);
    folder.write("flat.npy", fs::read(project().join("fixtures/binary/flat.npy")).unwrap());
    folder
        .write("line.json", "{\"games\": [{\"moves\": \"4455667\"}, {\"moves\": \"1212121\"}]}\n");
    let before = folder.names();
    for (args, words) in [
        ("a.txt b.txt --clean out", "one input"),
        (". --clean out", "one input"),
        ("list.json --clean out", "lines, rows"),
        ("flat.npy --clean out", "lines, rows"),
        ("line.json --clean out", "records"),
        ("cut.gz --clean out", "cannot"),
        ("a.txt --clean a.txt --force", "the input"),
        ("a.txt --clean b.txt", "--force"),
        ("a.txt --clean out -o out", "same file"),
    ] {
        folder.run(&format!("audit {args}")).exits(2).says(words);
        assert_eq!((folder.names(), folder.read("b.txt")), (before.clone(), "17\n".to_owned()));
    }
}

#[test]
fn a_set_that_was_labelled_reads_back_with_no_wrong_value() {
    let mut rng = Rng::new(5);
    let games = std::iter::repeat_with(|| random_game(Size::STANDARD, &mut rng))
        .filter(|(_, moves)| moves.len() > 20);
    let (mut boards, mut lists) = ("id,board\n".to_owned(), String::new());
    for (id, (board, moves)) in games.take(60).enumerate() {
        writeln!(
            boards,
            "p{id},{}",
            board
                .to_string()
                .replace('\n', "")
                .replace('.', "-")
                .replace('A', "X")
                .replace('B', "O")
        )
        .unwrap();
        let digits: String = moves.iter().map(|col| (col + 1).to_string()).collect();
        writeln!(lists, "{{\"meta\": {{\"id\": \"p{id}\"}}, \"moves\": \"{digits}\"}}").unwrap();
    }
    for (set, kept) in
        [(boards, "mover_value,id,in_board\n"), (lists, "mover_value,meta.id,moves\n")]
    {
        let labelled =
            audit(set, "--solve --first X --columns +mover_value --keep *").exits(0).prints(kept);
        assert!(
            ["1", "-1"]
                .iter()
                .all(|value| labelled.pick("mover_value").contains(&value.to_string()))
        );
        let run = audit(labelled.stdout, "--solve --field value=mover_value --strict").exits(0);
        let checked = run.stderr.split(" checked").next().unwrap().rsplit(' ').next().unwrap();
        assert!(
            run.rows().len() == 60 && checked.parse::<usize>().unwrap() >= 60,
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_star_keeps_the_fields_of_every_file() {
    let folder = Folder::with(&[
        ("a.csv", "id,moves\n7,17\n"),
        ("b.jsonl", "{\"moves\": \"7144556\", \"split\": \"test\"}\n"),
    ]);
    for _ in 0..2 {
        folder.run("audit . --columns path --keep * -o r.csv").exits(0);
        assert_eq!(
            folder.read("r.csv"),
            "path,id,moves,split\n./a.csv,7,17,\n./b.jsonl,,7144556,test\n"
        );
    }
    folder.feed("audit - --keep *", "17\n").exits(2).says("name the fields");
}

#[test]
fn the_summary_says_what_to_try_for_open_turns_and_one_sided_labels() {
    let open = ".......\n.......\n.......\n.......\nX.....O\nX.....O\n".replacen(
        ".......\nX",
        "X.....O\nX",
        1,
    );
    audit(open, "--solve").says("Hint: the value of 1 board depends");
    // These values are for the first player, who wins each of the positions.
    let table = format!("moves,z\n{}", "44551,1\n4455,1\n".replace("44551", "44556").repeat(12));
    audit(table, "--solve --field value=z").says("on the second player's turn");
}
