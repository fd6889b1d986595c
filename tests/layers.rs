//! The source has the shape that `docs/architecture.md` describes.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

#[test]
fn no_module_uses_one_below_it() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(project.join("docs/architecture.md")).unwrap();
    let names =
        page.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once("` |")?.0));
    let modules: Vec<_> = names.filter(|name| !name.contains('/')).collect();
    assert_eq!(modules.len(), 11);

    for (index, module) in modules.iter().enumerate() {
        for entry in WalkDir::new(project.join("src").join(module)) {
            let path = entry.unwrap().into_path();
            let code = fs::read_to_string(&path).unwrap_or_default();
            for lower in &modules[index + 1..] {
                assert!(!code.contains(&format!("use crate::{lower}")), "{path:?} uses {lower}");
            }
        }
    }
}

#[test]
fn no_two_files_import_each_other() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = Vec::new();
    for path in WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        for line in fs::read_to_string(&path).unwrap_or_default().lines() {
            let in_sibling = line.strip_prefix("use super::").zip(path.parent());
            let in_crate = line.strip_prefix("use crate::").zip(Some(&*source));
            let Some((names, root)) = in_sibling.or(in_crate) else { continue };
            let reached = root.join(names.trim_end_matches(';').replace("::", "/"));
            let files = reached.ancestors().map(|module| module.with_extension("rs"));
            imports.extend(files.filter(|file| file.is_file()).map(|file| (path.clone(), file)));
        }
    }
    assert!(!imports.is_empty());
    for (from, to) in &imports {
        assert!(!imports.contains(&(to.clone(), from.clone())), "{from:?} and {to:?}");
    }
}

#[test]
fn the_folders_of_format_form_no_circle() {
    let format = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/format");
    // Each folder, or file outside the folders, with one that it uses.
    let mut uses = Vec::new();
    for path in
        WalkDir::new(&format).min_depth(1).into_iter().map(|entry| entry.unwrap().into_path())
    {
        let top = path.strip_prefix(&format).unwrap().iter().next().unwrap();
        let user = top.to_str().unwrap().trim_end_matches(".rs");
        for line in fs::read_to_string(&path).unwrap_or_default().lines() {
            let in_sibling =
                line.strip_prefix("use super::").filter(|_| path.parent() == Some(&format));
            let Some(names) = line.strip_prefix("use crate::format::").or(in_sibling) else {
                continue;
            };
            let used = names.split([':', ';']).next().unwrap();
            if used != user {
                uses.push((user.to_owned(), used.to_owned()));
            }
        }
    }
    assert!(uses.contains(&("grid".into(), "leftover".into())));
    // Only a circle is left if the uses of whatever uses nothing are taken away, again and again.
    while let Some(leaf) =
        uses.iter().position(|(_, used)| uses.iter().all(|(user, _)| user != used))
    {
        uses.swap_remove(leaf);
    }
    assert_eq!(uses, []);
}
