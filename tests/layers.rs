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
    let modules: Vec<_> = names.filter(|name| project.join("src").join(name).is_dir()).collect();
    assert_eq!(modules.len(), 10);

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
    assert!(imports.len() > 500);
    for (from, to) in &imports {
        assert!(!imports.contains(&(to.clone(), from.clone())), "{from:?} and {to:?}");
    }
}
