//! Implements `--glob`, which selects the files of a folder or an archive by gitignore-style patterns.

use std::path::{Component, Path};

use ignore::overrides::{Override, OverrideBuilder};

use crate::sys::with_slashes;

/// The `--glob` patterns. The last one that matches decides, and one that starts with `!` excludes. If any pattern
/// has no `!`, a file that matches no pattern is left out.
#[derive(Clone, Default)]
pub struct Globs(Vec<String>);

/// The patterns as they apply below one named folder.
pub struct Filter(Override);

impl Globs {
    pub fn new(patterns: &[String]) -> Result<Self, ignore::Error> {
        let globs = Self(patterns.to_vec());
        globs.below(Path::new(".")).map(|_| globs)
    }

    /// Compiles the patterns for the walk of `root`. A pattern with a slash may be relative to `root`, or may spell
    /// the path as the report does: under `data`, both `a/*.txt` and `data/a/*.txt` match `data/a/1.txt`.
    pub fn below(&self, root: &Path) -> Result<Filter, ignore::Error> {
        let mut builder = OverrideBuilder::new(".");
        let root =
            globset::escape(&with_slashes(relative(root).to_string_lossy()).replace('\\', "\\\\"));
        for pattern in &self.0 {
            let pattern = with_slashes(pattern.into());
            let (negation, glob) = pattern.split_at(usize::from(pattern.starts_with('!')));
            if glob.trim_end_matches('/').contains('/') {
                let glob = glob.trim_start_matches("./").trim_start_matches('/');
                let glob = glob.trim_start_matches(drive(glob)).trim_start_matches('/');
                builder.add(&format!("{negation}/{glob}"))?;
                builder.add(&format!("{negation}/{}/{glob}", root.trim_end_matches('/')))?;
            } else {
                builder.add(&format!("{negation}**/{glob}"))?;
            }
        }
        builder.build().map(Filter)
    }
}

impl Filter {
    #[inline]
    pub fn admits(&self, path: &Path, is_folder: bool) -> bool {
        self.0.is_empty() || !self.0.matched(relative(path), is_folder).is_ignore()
    }
}

/// The Windows drive or network share that `path` starts with, such as `C:`. Empty if there is none.
pub fn drive(path: &str) -> &str {
    match Path::new(path).components().next() {
        Some(Component::Prefix(prefix)) => &path[..prefix.as_os_str().len()],
        _ => "",
    }
}

/// `path` without a leading `./` or `/`.
fn relative(path: &Path) -> &Path {
    let mut components = path.components();
    while matches!(
        components.clone().next(),
        Some(Component::CurDir | Component::RootDir | Component::Prefix(_))
    ) {
        components.next();
    }
    components.as_path()
}
