//! The page of `--html`, as far as it can be checked without a browser. `tests/page` drives it in one.

use regex::Regex;
use serde_json::{Value, json};

use crate::support::{Folder, RED_WINS, audit, project};

const FLOATING: &str = "....\n.R..\n....\n.G..\n";

struct Page {
    html: String,
    run: Value,
    /// Each row's number and its card.
    rows: Vec<(u64, Value)>,
}

impl Page {
    fn of(files: &[(&str, &str)], command: &str) -> Self {
        let folder = Folder::with(files);
        let run = folder.typed(&format!("{command} --html page.html"));
        assert_ne!(run.status, Some(2), "{}", run.stderr);
        let html = folder.read("page.html");
        let data = html.split("application/json\">").nth(1).unwrap().split("</script>").next();
        let (run, rows) = serde_json::from_str(data.unwrap()).unwrap();
        Self { html, run, rows }
    }

    fn of_fixture(command: &str) -> Self {
        let fixtures = project().join("fixtures").display().to_string().replace('\\', "/");
        Self::of(&[], &command.replace("FIXTURES", &fixtures))
    }

    /// The words that show without the script, with one space for each run of tags.
    fn words(&self) -> String {
        let body = self.html.split("<main>").nth(1).unwrap().split("</main>").next().unwrap();
        Regex::new("( ?<[^>]*> ?)+").unwrap().replace_all(body, " ").into_owned()
    }

    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(self.words().contains(text), "{text:?} is not in {}", self.words());
        self
    }

    fn card(&self, index: usize) -> &Value {
        &self.rows[index].1
    }
}

#[test]
fn it_opens_with_the_answer_to_the_job() {
    let files = [
        ("in/a", RED_WINS),
        ("in/b", RED_WINS),
        ("odd", FLOATING),
        ("key.csv", "path,winner\na,R\nb,G\n"),
        ("other.csv", "path,winner\nc,R\n"),
    ];
    for (flags, headline) in [
        ("in --expect key.csv", "1 of 2 tests passed"),
        ("in --expect other.csv", "Nothing was graded"),
        ("in -g *.none", "No files were found"),
        ("in", "Nothing is wrong with 2 boards"),
        ("in odd key.csv", "1 of 3 boards flagged, 1 error"),
    ] {
        Page::of(&files, &format!("audit {flags}")).says(headline);
    }
}

#[test]
fn a_class_is_marked_out_of_all_its_tests() {
    let page = Page::of_fixture(
        r"audit 'FIXTURES/class' --answer 'Winner: (\S+)' --expect 'FIXTURES/class-key.csv'",
    )
    .says("3 of 8 tests passed 4 students: 1 with full marks, 1 with every test missing.")
    .says("cy 0 / 2 1 1 gmae2.txt dee 0 / 2 0 2")
    .says("most students failed game1 2 game2 1");
    assert_eq!(page.run["students"][2]["wrong"], json!([0]));
    assert_eq!(page.run["students"][2]["missing"], json!([1]));
}

#[test]
fn a_test_has_its_board_whether_the_key_is_the_tests_or_a_report_on_them() {
    let files = [
        ("tests/a.txt", RED_WINS),
        ("class/ann/a.txt", "Winner: G"),
        ("key.csv", "path,winner\ntests/a.txt,R\n"),
    ];
    for key in ["tests", "key.csv"] {
        let page = Page::of(&files, &format!("audit class --answer 'Winner: (.)' --expect {key}"));
        assert_eq!(page.run["tests"]["0"]["figure"]["lines"], json!([[35, 36, 37, 38]]));
        assert_eq!(page.card(0)["notes"], json!([["Right answer", "R"], ["Given answer", "G"]]));
    }
}

#[test]
fn an_audit_and_a_review_agree_on_standings_and_results() {
    for command in ["audit --games", "review"] {
        let page = Page::of_fixture(&format!("{command} 'FIXTURES/tournament'"))
            .says("minimax leads with 3 points")
            .says("1 minimax 3 4 3 0 1 0 2 greedy 1 3 1 0 2 0 2 slowpoke 1 3 1 0 2 1")
            .says("minimax 1–1 2–0 greedy 1–1 0–1")
            .says("Forfeit on time 1");
        assert_eq!(page.card(1)["result"], "minimax wins by forfeit: slowpoke ran out of time");
        assert_eq!(
            page.card(3)["faults"][0],
            "the field 'winner' says that minimax won, but greedy has won"
        );
        assert_eq!(Vec::from_iter(page.rows.iter().map(|(number, _)| *number)), [1, 2, 3, 4, 5]);
    }
}

#[test]
fn a_review_finds_the_problems_that_an_audit_does_and_a_blank_name_is_no_player() {
    let table = "player1,player2,winner,reason,moves\nann,bob,bob,timeout,4453\nann,bob,bob,,4455667\nann,bob,,,44x9\nbob,,,,1212121\n";
    for command in ["audit --games", "review"] {
        let page = Page::of(&[("in", table)], &format!("{command} in"));
        page.says("1 bob 2 4 2 0 1 0 2 ann 1 3 1 0 1 1 ").says("Wrong label 1 Error 1");
    }
}

#[test]
fn a_blunder_that_keeps_the_win_is_not_among_its_own_best_columns() {
    let page = Page::of(&[("in", "4455661\n")], "review in");
    assert_eq!(page.card(0)["replay"]["grades"][6], json!([1, 1, [2, 6], 1]));
}

#[test]
fn a_game_opens_at_the_move_that_decided_it_or_broke_the_rules() {
    let opens = |moves: &str, command: &str| {
        let page = Page::of(&[("in", moves)], &format!("{command} in --format moves"));
        page.card(0)["replay"]["opens"].clone()
    };
    assert_eq!(opens("4455667", "audit --games"), 7);
    // The third move is a mistake too, but the fourth gives the win back.
    assert_eq!(opens("4455667", "review"), 4);
    assert_eq!(opens("44556671", "review"), 8);
}

#[test]
fn a_faulty_move_is_drawn_and_numbered_as_the_board_is() {
    let page = Page::of(&[("in", "1111111\n")], "audit in --format moves");
    let replay = &page.card(0)["replay"];
    assert_eq!(replay["scenes"], json!([{"attempt": [0, 0]}]));
    assert_eq!(
        replay["breaches"][0]["text"],
        "Move 7 by Player 1 is in column 0, which is full. The file counts from 1, and calls it 1."
    );
}

#[test]
fn a_board_that_does_not_follow_is_shown_before_and_after() {
    let game = "....\n....\nG...\nRR..\n\n....\n....\nG...\nR.RG\n";
    let page = Page::of(&[("in", game)], "audit in --games");
    let after = &page.card(0)["replay"]["scenes"][1]["board"];
    assert_eq!((&after[0]["faults"], &after[1]), (&json!([13, 14, 15]), &json!("After move 4.")));
}

#[test]
fn a_large_board_is_cut_down_around_its_fault() {
    let mut rows = vec![".".repeat(600); 600];
    rows[599].replace_range(..7, "RRRRGGG");
    rows[100].replace_range(500..501, "G");
    let page = Page::of(&[("in", &rows.join("\n"))], "audit in");
    let figure = &page.card(0)["figure"];
    assert_eq!(figure["window"], json!({"top": 92, "left": 492, "of": "600x600"}));
    assert_eq!(figure["faults"], json!([8 * 16 + 8]));
}

#[test]
fn flagged_rows_go_before_the_others_and_the_rest_are_counted() {
    let games = "4455667\n".repeat(20_005) + &"44556671\n".repeat(3);
    let page = Page::of(&[("in", &games)], "audit in").says(
        "all 20,008 rows, but the list has 20,000. Of the 20,005 with nothing wrong, it leaves out the last 8.",
    );
    assert_eq!([19_996, 19_997].map(|index| page.rows[index].0), [19_997, 20_006]);
    let page = Page::of(&[("in", &games)], "audit in --flagged").says("it leaves out all.");
    assert_eq!(page.rows.len(), 3);
}

#[test]
fn users_text_cannot_end_the_data_or_become_markup() {
    let table = "player1,player2,moves\n</script><!--,<b>,4455667\n";
    let page = Page::of(&[("in", table)], "audit in --games").says("&lt;/script&gt;&lt;!-- leads");
    assert_eq!(page.card(0)["players"][0][0], "</script><!--");
    assert_eq!((page.html.matches("</script").count(), page.html.matches("<!--").count()), (2, 0));
}

#[test]
fn it_replaces_only_an_earlier_page() {
    let folder = Folder::with(&[("a", FLOATING), ("b", RED_WINS)]);
    for _ in 0..2 {
        folder.run("audit --html page.html").exits(0).says("2 boards in 2 files");
    }
    folder.run("audit --html b").exits(2).says("the file exists");
    folder.run("audit --html ./r -o r").exits(2).says("same file");
    audit(RED_WINS, "--html missing/page.html").exits(2).says("cannot write the page");
}

#[test]
fn it_is_written_even_if_the_reports_reader_has_gone() {
    let folder = Folder::with(&[("in", &"4455667\n".repeat(100_000)), ("page.html", "")]);
    let mut child = folder.start("audit in --html page.html");
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert!(folder.read("page.html").contains("Nothing is wrong with 100,000 boards"));
}
