//! Boards are found by their shape in source code, markup and logs, and JSON's paths reach any value.

use crate::support::{Folder, Run, audit};

const ROWS: [&str; 4] = ["....", "G...", "GG..", "RRRR"];

fn each_row(write: impl Fn(&str) -> String) -> String {
    ROWS.map(write).concat()
}

fn typed(text: &str, flags: &str) -> Run {
    Folder::with(&[("in", text)]).typed(&format!("audit in {flags}"))
}

#[test]
fn a_list_is_a_board_however_it_is_wrapped() {
    for text in [
        "x = f(3)\nassert winner(['....', 'G...', 'GG..', 'RRRR']) == 'R'\n",
        "cases = [\n  (['....', 'G...',\n    'GG..', 'RRRR'], 'R'),\n]\n",
        "String[] b = {\n  \"....\", // top\n  \"G...\",\n  \"GG..\",\n  \"RRRR\"};\n",
        "char[][] b = {{'.','.','.','.'}, {'G','.','.','.'},\n{'G','G','.','.'}, {'R','R','R','R'}};\n",
        "check('R', \"....\\n\" + \"G...\\n\" + \"GG..\\n\" + \"RRRR\");\n",
        "b = [list('....'), list('G...'), list('GG..'), list('RRRR')]\n",
        "board = [‘....’, ‘G…’, ‘GG..’, ‘RRRR’]\n",
        "Board: [...., G..., GG.., RRRR]\n",
        "b = parse(\"\"\"\n....\nG...\nGG..\nRRRR\n\"\"\")\n",
    ] {
        assert_eq!(audit(text, "").exits(0).pick("rows cols discs winner"), ["4 4 7 R"], "{text}");
    }
}

#[test]
fn a_list_that_starts_where_another_ends_is_read_too() {
    let text = "run([['....',\n'G...',\n'GG..',\n'RRRR'], ['G...',\n'G...',\n'G..R',\n'G.RR']])\n";
    assert_eq!(audit(text, "").exits(0).pick("line winner"), ["1 R", "4 G"]);
}

#[test]
fn a_damaged_list_is_an_error_and_never_a_smaller_board() {
    for list in [
        "['....', 'G..', 'GG..', 'RRRR']",
        "['....', 'G?..', 'GG..', 'RRRR']",
        "['....', 'G..., 'GG..', 'RRRR']",
        "['....', 'G...', 'GG..', 'RRRR'",
        "['....', 'G...',\n 'GG.., 'RRRR']",
    ] {
        let run = audit(format!("import game\nplay({list})\n"), "").exits(1);
        assert!(
            run.pick("status").iter().all(|status| status == "error"),
            "{list}: {}",
            run.stdout
        );
    }
}

#[test]
fn rows_that_share_a_prefix_and_a_suffix_are_read_without_them() {
    for (prefix, suffix) in [
        ("// ", ""),
        ("# ", ""),
        (" * ", ""),
        ("<tr>", "</tr>"),
        ("s += \"", "\\n\";"),
        ("[12:00:01] INFO: ", ""),
        ("", "<br>"),
    ] {
        let board = each_row(|row| format!("{prefix}{row}{suffix}\n"));
        let text = format!("Some words\n{board}Other words\n{board}");
        assert_eq!(
            audit(&text, "").exits(0).pick("line rows winner"),
            ["2 4 R", "7 4 R"],
            "{text}"
        );
        for (row, damaged) in [("....", "..?."), ("GG..", "GG."), ("RRRR", "RR?R")] {
            let text = format!("Some words\n{}", board.replace(row, damaged));
            assert_eq!(audit(&text, "").pick("status"), ["error"], "{text}");
        }
    }
}

#[test]
fn a_typed_column_above_each_board_is_not_its_size() {
    let board = |bottom: &str| ".......\n".repeat(5) + bottom + "\n";
    let text = format!(
        "4\n{}5\n{}4\n{}7\n{}",
        board("...X..."),
        board("...XO.."),
        board("..XXO.."),
        board("..XXO.O")
    );
    assert_eq!(audit(text, "").exits(0).pick("discs"), ["1", "2", "3", "4"]);
}

#[test]
fn a_star_is_every_key_or_item_and_a_number_is_one_item() {
    for (text, flags) in [
        (r#"{"a": {"log": "4455667"}, "b": {"log": "12121232"}}"#, "--field moves=*.log"),
        (r#"{"version": 2, "g1": "4455667", "g2": "12121232"}"#, "--field moves=*"),
        (r#"[["x", "4455667"], ["y", "12121232"]]"#, "--field moves=*.1"),
        (
            r#"{"games": [{"by": [{"t": "1"}, {"t": "4455667"}]}, {"by": [{"t": "2"}, {"t": "12121232"}]}]}"#,
            "--field moves=games.*.by.1.t",
        ),
        ("[\"x\", \"4455667\"]\n[\"y\", \"12121232\"]\n", "--format json --field moves=2"),
    ] {
        assert_eq!(typed(text, flags).exits(0).pick("discs winner"), ["7 1", "8 2"], "{text}");
    }
}

#[test]
fn a_path_means_the_same_in_a_file_that_is_too_long_to_hold() {
    let pairs = format!("[{}]", vec![r#"["some name", "4455667"]"#; 5000].join(",\n"));
    assert_eq!(typed(&pairs, "--field moves=*.1").pick("winner"), ["1"; 5000]);
    let padding = "x".repeat(1000);
    let games: Vec<_> = (0..5000)
        .map(|id| format!(r#""g{id}": {{"note": "{padding}", "moves": [3, 3, 4, 4, 5, 5, 6, 0]}}"#))
        .collect();
    for flags in ["", "--field moves=*.moves"] {
        assert_eq!(typed(&format!("{{{}}}", games.join(",\n")), flags).pick("winner"), ["1"; 5000]);
    }
}

#[test]
fn an_item_that_is_not_closed_costs_only_itself() {
    let item = r#"{"id": "a", "board": [[0, 0, 0, 0], [0, 0, 0, 0], [2, 2, 2, 0], [1, 1, 1, 1]]}"#;
    for damaged in [
        item.replace('}', ""),
        item.replace("]]", "]"),
        item.replace("\"a\"", "\"a"),
        item[..40].to_owned(),
    ] {
        for place in 0..3 {
            let mut items = [item; 4];
            items[place] = &damaged;
            let mut wanted = ["win"; 4];
            wanted[place] = "error";
            assert_eq!(
                audit(format!("[\n{}\n]\n", items.join(",\n")), "").pick("status"),
                wanted,
                "{damaged}"
            );
        }
    }
}

#[test]
fn code_around_a_board_costs_it_no_row() {
    let java = |name: &str| {
        format!("String {name} = \"G...\\n\" +\n  \"GR..\\n\" +\n  \"GR..\\n\" +\n  \"GR..\\n\";\n")
    };
    for (text, winners) in [
        ("b = \"\"\"\nG...\nGR..\nGR..\nGR..\"\"\".split()\n".to_owned(), &["G"][..]),
        ("B = [2 0 0 0; ...\n 2 1 0 0; ...\n 2 1 0 0; ...\n 2 1 0 1];\n".to_owned(), &["2"]),
        (java("s") + &java("t"), &["G", "G"]),
        (r#"{"board": ["....", "....", "GGG.", "RRRR"], "board2": ["....", "....", "RRR.", "GGGG"]}"#.to_owned(), &["R", "G"]),
    ] {
        assert_eq!(audit(&text, "").exits(0).pick("winner"), winners, "{text}");
    }
}

#[test]
fn rows_on_one_line_of_code_are_not_lost() {
    for line in [
        "<b><row>....</row><row>....</row><row>RRR.</row><row>GGGG</row></b>",
        r#"b = "G...\nGR..\nGR..\nGR..""#,
        r#"b = "G... GR.. GR.. GR..".split()"#,
    ] {
        let text = format!("a = [\"....\", \"....\", \"GGG.\", \"RRRR\"]\n{line}\n");
        assert_eq!(audit(text, "").pick("line"), ["1", "2"], "{line}");
    }
}
