//! Choosing a folder's files by pattern.

use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};

/// The last pattern that matches decides. If any pattern includes, a file that none matches is left out.
#[derive(Default)]
pub struct Globs {
    patterns: Vec<Pattern>,
}

struct Pattern {
    matcher: GlobMatcher,
    includes: bool,
    /// Written with a slash at its end.
    is_for_folders: bool,
    /// Whether it is matched against a path, rather than against a name at any depth.
    has_slash: bool,
}

impl Globs {
    pub fn new(patterns: &[String]) -> Result<Self, globset::Error> {
        let parse = |pattern: &String| {
            let (includes, glob) =
                pattern.strip_prefix('!').map_or((true, &**pattern), |rest| (false, rest));
            let (is_for_folders, glob) =
                glob.strip_suffix('/').map_or((false, glob), |rest| (true, rest));
            let matcher = GlobBuilder::new(glob.trim_start_matches("./"))
                .literal_separator(true)
                .build()?
                .compile_matcher();
            Ok(Pattern { matcher, includes, is_for_folders, has_slash: glob.contains('/') })
        };
        Ok(Self { patterns: patterns.iter().map(parse).collect::<Result<_, _>>()? })
    }

    /// `within_root` is the part of `path` below the folder that was named.
    #[inline]
    pub fn admit(&self, path: &Path, within_root: &Path, is_folder: bool) -> bool {
        let matches = |pattern: &&Pattern| match () {
            () if pattern.is_for_folders && !is_folder => false,
            () if pattern.has_slash => {
                pattern.matcher.is_match(within_root) || pattern.matcher.is_match(path)
            }
            () => path.file_name().is_some_and(|name| pattern.matcher.is_match(name)),
        };
        match self.patterns.iter().rev().find(matches) {
            Some(pattern) => pattern.includes,
            None => is_folder || self.patterns.iter().all(|pattern| !pattern.includes),
        }
    }
}
