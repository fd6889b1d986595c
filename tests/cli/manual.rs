//! The manual's examples are run, so that they stay true.

use std::fs;

use regex::Regex;
use walkdir::WalkDir;

use crate::support::{Folder, audit, project};

/// The fenced blocks of a page whose first line is `opening`.
pub fn blocks(page: &str, opening: &str) -> Vec<String> {
    let text = fs::read_to_string(project().join(page)).unwrap();
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| Some(block.strip_prefix(opening)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

#[cfg(unix)]
pub fn shell_block(page: &str) -> String {
    blocks(page, "sh").remove(0)
}

fn copy_of_fixtures() -> Folder {
    let folder = Folder::new();
    let fixtures = WalkDir::new(project().join("fixtures"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    for path in fixtures.filter(|path| path.is_file()) {
        folder.write(path.strip_prefix(project()).unwrap(), fs::read(&path).unwrap());
    }
    folder
}

#[test]
fn the_readmes_sessions_print_what_they_show() {
    let sessions = [
        "README.md",
        "docs/reading.md",
        "docs/legality.md",
        "docs/games.md",
        "docs/review.md",
        "docs/solver.md",
        "docs/data-sets.md",
    ]
    .map(|page| blocks(page, "console"));
    assert!(sessions.iter().all(|sessions| !sessions.is_empty()));
    sessions.iter().for_each(|page| replay(&copy_of_fixtures(), page));
}

#[cfg(target_os = "linux")]
#[test]
fn the_teachers_page_leads_from_nothing_to_a_gradebook() {
    let (folder, sessions) = (copy_of_fixtures(), blocks("docs/class.md", "console"));
    replay(&folder, &sessions[..1]);
    folder.shell(&shell_block("docs/class.md")).exits(0);
    replay(&folder, &sessions[1..]);
}

/// Runs each command of `sessions`, and compares what it prints with what they show.
fn replay(folder: &Folder, sessions: &[String]) {
    let seconds = Regex::new(r", \d+\.\d{3} s").unwrap();
    for session in sessions {
        for exchange in format!("\n{session}").split("\n$ ").skip(1) {
            let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
            if let Some(name) = command.strip_prefix("cat ") {
                folder.write(name, format!("{shown}\n"));
                continue;
            }
            let printed = match command.split_once(' ') {
                Some(("head", name)) => folder.read(name),
                Some(("fourscan", args)) => {
                    let run = folder.typed(args);
                    run.stdout + &run.stderr
                }
                _ => panic!("a recipe needs another program: {command}"),
            };
            let untimed = |text: &str| seconds.replace(text.trim_end(), "").into_owned();
            assert_eq!(untimed(&printed), untimed(shown), "{command}");
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([^)#]*)(?:#([^)]*))?\)").unwrap();
    let pages = ["", "docs"].map(|folder| fs::read_dir(project().join(folder)).unwrap());
    let pages = pages.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut links = 0;
    for page in pages.filter(|path| path.extension() == Some("md".as_ref())) {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target =
                if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let text = fs::read(target).unwrap_or_else(|_| panic!("{page:?}: {}", &found[0]));
            let text = String::from_utf8_lossy(&text).to_lowercase().replace('\'', "");
            let has_heading = |name: regex::Match<'_>| {
                text.contains(&format!("# {}\n", name.as_str().replace('-', " ")))
            };
            assert!(found.get(2).is_none_or(has_heading), "{page:?}: {}", &found[0]);
            links += 1;
        }
    }
    assert!(links > 50);
}

#[test]
fn each_example_of_a_format_shows_a_win() {
    let examples = [blocks("docs/formats.md", "text"), blocks("docs/formats.md", "json")].concat();
    assert!(examples.len() > 4);
    for example in examples {
        assert_eq!(
            audit(&example, "--strict").exits(0).pick("status").last().unwrap(),
            "win",
            "{example}"
        );
    }
}
