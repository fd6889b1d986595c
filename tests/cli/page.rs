//! The page of `--html`.

use crate::support::{Folder, RED_WINS, project};

fn page(files: &[(&str, &str)], flags: &str) -> String {
    let folder = Folder::with(files);
    folder.typed(&format!("audit --html page.html {flags}"));
    folder.read("page.html")
}

#[test]
fn it_opens_with_how_many_passed() {
    let files = [
        ("in/a", RED_WINS),
        ("in/b", RED_WINS),
        ("key.csv", "path,winner\na,R\nb,G\n"),
        ("other.csv", "path,winner\nc,R\n"),
    ];
    assert!(page(&files, "in --expect key.csv").contains("<h1>1 of 2 passed</h1>"));
    assert!(page(&files, "in --expect other.csv").contains("<h1>Nothing was graded"));
    assert!(page(&files, "in -g *.none").contains("<h1>No files were found"));
}

#[test]
fn its_figures_are_those_of_the_terminal() {
    let folder = Folder::new();
    let tournament = project().join("fixtures/tournament").display().to_string();
    let run =
        folder.typed(&format!("audit '{tournament}' --games --totals player --html page.html"));
    let page = folder.read("page.html").replace(" class=\"bad\"", "").replace(" class=\"\"", "");
    for name in ["passed", "wins", "unfinished", "forfeits", "problems", "labels"] {
        let figure =
            run.stderr.lines().find_map(|line| line.trim().strip_prefix(name)).unwrap().trim();
        assert!(page.contains(&format!("<dt>{name}</dt><dd>{figure}</dd>")), "{name}");
    }
    assert!(
        page.contains("Totals by <bdi>player")
            && page.contains("Before move 4.")
            && page.contains("After move 4.")
    );
}

#[test]
fn a_large_board_is_cropped_around_its_fault_and_says_so() {
    let mut rows = vec![".".repeat(600); 600];
    rows[599].replace_range(..7, "RRRRGGG");
    rows[100].replace_range(500..501, "G");
    let page = page(&[("in", &rows.join("\n"))], "in");
    assert!(
        page.contains("Only rows 94 to 105 and columns 494 to 505 of this 600x600 board")
            && page.contains("<td class=\"fault\">")
    );
}

#[test]
fn no_two_symbols_share_a_colour() {
    let floating = |[a, b]: [&str; 2]| format!("{{\"board\": [[\"{a}\", \"\"], [\"\", \"{b}\"]]}}");
    let pairs = [["blue", "black"], ["B", "R"], ["X", "O"], ["red", "1"]].map(floating);
    let page = page(&[("a", &pairs[0]), ("b", &pairs[1]), ("c", &pairs[2]), ("d", &pairs[3])], "");
    let colours: std::collections::HashSet<_> =
        page.split("{background:#").skip(1).map(|rest| &rest[..6]).collect();
    assert_eq!(colours.len(), 8);
}

#[test]
fn it_is_written_even_if_the_reports_reader_has_gone() {
    let folder = Folder::with(&[("in", &"4455667\n".repeat(100_000)), ("page.html", "")]);
    let mut child = folder.start("audit in --html page.html");
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert!(folder.read("page.html").contains("100000 of 100000 passed"));
}
