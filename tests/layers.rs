//! The source has the shape that `docs/architecture.md` describes.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Each module under `src` with each path that it imports from the crate, both as lists of names. A folder's `mod.rs`
/// is the folder's module.
fn imports() -> BTreeSet<(Vec<String>, Vec<String>)> {
    let source = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = BTreeSet::new();
    for path in WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let relative = path.strip_prefix(&source).unwrap().with_extension("");
        let names = relative.iter().map(|name| name.to_str().unwrap().to_owned());
        let module = Vec::from_iter(names.filter(|name| name != "mod"));
        let code = fs::read_to_string(&path).unwrap_or_default();
        for statement in code.split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next()) {
            let (root, rest) = match statement.split_once("::") {
                Some(("crate", rest)) => (&[][..], rest),
                Some(("super", rest)) => (&module[..module.len() - 1], rest),
                _ => continue,
            };
            let (shared, list) = rest.split_once('{').unwrap_or(("", rest));
            for item in list.split([',', '}']).map(str::trim).filter(|item| !item.is_empty()) {
                let names =
                    shared.split_terminator("::").chain(item.split("::")).map(str::to_owned);
                imports.insert((module.clone(), root.iter().cloned().chain(names).collect()));
            }
        }
    }
    imports
}

#[test]
fn no_module_uses_one_below_it() {
    let page =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/architecture.md"))
            .unwrap();
    let names =
        page.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once("` |")?.0));
    let layers = Vec::from_iter(names.filter(|name| !name.contains('/')));
    let layer = |path: &[String]| layers.iter().position(|name| *name == path[0]);
    let uses = Vec::from_iter(
        imports().into_iter().filter_map(|(from, to)| Some((layer(&from)?, layer(&to)?, from))),
    );
    assert!(uses.iter().any(|(from, to, _)| (layers[*from], layers[*to]) == ("cli", "output")));
    for (from, to, module) in uses {
        assert!(to <= from, "{module:?} uses {}", layers[to]);
    }
}

#[test]
fn no_files_or_folders_import_each_other_in_a_circle() {
    // An import links the two modules at which its paths part.
    let link = |(from, to): (Vec<String>, Vec<String>)| {
        let shared = from.iter().zip(&to).take_while(|(from, to)| from == to).count();
        Some((from.get(..=shared)?.join("/"), to.get(..=shared)?.join("/")))
    };
    let mut links = BTreeSet::from_iter(
        imports().into_iter().filter(|(from, _)| from[0] != "testing").filter_map(link),
    );
    assert!(links.contains(&("format/grid".into(), "format/leftover".into())));
    // Only circles are left if whatever uses nothing, or is used by nothing, is taken away again and again.
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = links.iter().cloned().unzip();
        if links.extract_if(.., |(from, to)| !users.contains(to) || !used.contains(from)).count()
            == 0
        {
            break;
        }
    }
    assert_eq!(links, BTreeSet::new());
}
