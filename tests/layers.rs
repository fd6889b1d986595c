//! Each module uses only those that `docs/architecture.md` lists above it.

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
