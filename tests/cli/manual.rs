//! The manual's examples are run, so that they stay true.

use regex::Regex;
use std::fs;

use walkdir::WalkDir;

use crate::support::{Folder, audit, project};

/// The fenced blocks of a page whose first line is `opening`.
fn blocks(page: &str, opening: &str) -> Vec<String> {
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

#[test]
fn the_readmes_sessions_print_what_they_show() {
    let folder = Folder::new();
    let fixtures = WalkDir::new(project().join("fixtures"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    for path in fixtures.filter(|path| path.is_file()) {
        folder.write(path.strip_prefix(project()).unwrap(), fs::read(&path).unwrap());
    }
    let sessions = ["README.md", "docs/formats.md", "docs/review.md", "docs/solver.md"]
        .map(|page| blocks(page, "console"));
    assert!(sessions.iter().all(|sessions| !sessions.is_empty()));
    let seconds = Regex::new(r", \d+\.\d{3} s").unwrap();
    for session in sessions.concat() {
        for exchange in format!("\n{session}").split("\n$ ").skip(1) {
            let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
            if let Some(name) = command.strip_prefix("cat ") {
                folder.write(name, format!("{shown}\n"));
                continue;
            }
            let run = match command.strip_prefix("fourscan ") {
                Some(args) => folder.typed(args),
                #[cfg(unix)]
                None => folder.shell(command),
                #[cfg(not(unix))]
                None => continue,
            };
            let untimed = |text: &str| seconds.replace(text.trim_end(), "").into_owned();
            assert_eq!(untimed(&(run.stdout + &run.stderr)), untimed(shown), "{command}");
        }
    }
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
