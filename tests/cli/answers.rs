//! `--answer`: judging what a program has printed.

use crate::support::{Folder, GREEN_WINS, RED_WINS, Run, UNFINISHED, gzip};

const PATTERN: &str = r"--answer 'Result:\s*(\S+)'";

fn run(text: &str, flags: &str) -> Run {
    Folder::with(&[("in", text)]).typed(&format!("audit in {PATTERN} {flags}"))
}

#[test]
fn each_answer_belongs_to_the_board_before_it() {
    let text = format!(
        "Result: R\n\n{RED_WINS}Result: red\n\n{GREEN_WINS}\n{UNFINISHED}Result: tie\n\n{RED_WINS}Result:\nG\n"
    );
    assert_eq!(
        run(&text, "").exits(0).pick("board claimed problems"),
        ["1 R", "2  no-answer", "3 -", "4 G wrong-label"]
    );
    assert_eq!(run(&text, "--last").pick("board problems"), ["4 wrong-label"]);
}

#[test]
fn the_answer_for_a_lone_board_may_come_first() {
    assert_eq!(run(&format!("Result: R\n{RED_WINS}"), "").pick("claimed problems"), ["R"]);
}

#[test]
fn any_answer_but_the_true_one_is_wrong() {
    for answers in ["Result: Segfault\n", "Result: Y\n"] {
        let run =
            run(&format!("{RED_WINS}{answers}"), "--strict").exits(1).prints("names no player");
        assert_eq!(run.pick("problems"), ["no-answer"]);
    }
    for answers in ["Result: R\nResult: G\n", "Result: none\n"] {
        assert_eq!(
            run(&format!("{RED_WINS}{answers}"), "--strict").exits(1).pick("problems"),
            ["wrong-label"],
            "{answers}"
        );
    }
}

#[test]
fn answers_are_found_in_any_format_and_in_a_pipe() {
    let games = "4455667\nResult: 1\n".repeat(30_000) + "1212121\nResult: 2\n";
    let run = Folder::new().feed(r"audit - --answer Result:\s(\d) --flagged", gzip(games));
    assert_eq!(run.pick("board line problems"), ["30001 60001 wrong-label"]);
}

#[test]
fn with_a_key_the_answer_is_graded_and_needs_no_board() {
    let folder = Folder::with(&[
        ("key.csv", "path,winner\nout/*,R\n"),
        ("out/bare", "R\n"),
        ("out/empty", ""),
        ("out/misread", &format!("{GREEN_WINS}G\n")),
        ("out/wrong", "Y\n"),
    ]);
    let run = folder.typed(r"audit out --expect key.csv --answer '^(\w)$'").exits(1);
    assert_eq!(
        run.pick("status claimed problems"),
        ["no-board R", "no-board  no-answer", "win G mismatch", "no-board Y mismatch"]
    );
    run.says("passed      1 of 4").says("each printed answer with the key");
    folder.typed(r"audit out/bare out/empty --expect key.csv --answer '^(\w)$'").exits(1);
    folder.run("audit out --expect key.csv").says("not what a program printed (see --answer)");
}

#[test]
fn a_pattern_that_cannot_work_is_refused_before_anything_is_written() {
    let folder = Folder::with(&[("in", RED_WINS)]);
    folder.run("audit in -o out --answer Result").exits(2).says("has no group");
    folder.run("audit in -o out --answer (").exits(2).says("unclosed group");
    assert_eq!(folder.names(), ["in"]);
}
