//! Implements `--glob`, which selects the files of a folder or an archive by gitignore-style patterns.

use std::path::{Component, Path};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use crate::sys::with_slashes;

/// The `--glob` patterns. The last one that matches decides, and one that starts with `!` excludes. If any pattern
/// has no `!`, a file that matches no pattern is left out.
#[derive(Clone, Default)]
pub struct Globs(Vec<String>);

/// The patterns as they apply below one named folder.
pub struct Filter {
    globs: GlobSet,
    /// What a match of each of `globs` means.
    rules: Vec<Rule>,
}

#[derive(Clone, Copy)]
struct Rule {
    excludes: bool,
    /// Whether the pattern ends in a slash.
    is_for_folders: bool,
}

impl Globs {
    pub fn new(patterns: &[String]) -> Result<Self, globset::Error> {
        let globs = Self(patterns.to_vec());
        globs.below(Path::new(".")).map(|_| globs)
    }

    /// Compiles the patterns for the walk of `root`. A pattern with a slash may be relative to `root`, or may spell
    /// the path as the report does: under `data`, both `a/*.txt` and `data/a/*.txt` match `data/a/1.txt`.
    pub fn below(&self, root: &Path) -> Result<Filter, globset::Error> {
        let (mut globs, mut rules) = (GlobSetBuilder::new(), Vec::new());
        let root =
            globset::escape(&with_slashes(relative(root).to_string_lossy()).replace('\\', "\\\\"));
        for pattern in &self.0 {
            let pattern = with_slashes(pattern.into());
            let rule =
                Rule { excludes: pattern.starts_with('!'), is_for_folders: pattern.ends_with('/') };
            let glob = pattern[usize::from(rule.excludes)..].trim_end_matches('/');
            let spellings = if glob.contains('/') {
                let glob = glob.trim_start_matches("./").trim_start_matches('/');
                let glob = glob.trim_start_matches(drive(glob)).trim_start_matches('/');
                vec![glob.to_owned(), format!("{}/{glob}", root.trim_end_matches('/'))]
            } else {
                vec![format!("**/{glob}")]
            };
            for glob in spellings {
                globs.add(
                    GlobBuilder::new(&glob)
                        .literal_separator(true)
                        .backslash_escape(true)
                        .build()?,
                );
                rules.push(rule);
            }
        }
        Ok(Filter { globs: globs.build()?, rules })
    }
}

impl Filter {
    #[inline]
    pub fn admits(&self, path: &Path, is_folder: bool) -> bool {
        if self.rules.is_empty() {
            return true;
        }
        let matching =
            self.globs.matches(relative(path)).into_iter().map(|index| self.rules[index]);
        match matching.rev().find(|rule| is_folder || !rule.is_for_folders) {
            Some(rule) => !rule.excludes,
            None => is_folder || self.rules.iter().all(|rule| rule.excludes),
        }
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
