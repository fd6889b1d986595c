//! Matches paths against the glob patterns in an answer key. The patterns are indexed by their literal text, so that a
//! file is tested against only a few of them.

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use aho_corasick::AhoCorasick;
use globset::{Glob, GlobBuilder, GlobMatcher};

/// An index into the patterns, in the key's order.
pub type PatternId = usize;

pub struct Patterns {
    patterns: Vec<PathPattern>,
    /// Searches a path for the rarest literal piece of each pattern. A path without that piece cannot match.
    finder: AhoCorasick,
    /// For each such piece, the patterns that need it.
    by_piece: Vec<Vec<PatternId>>,
    /// The patterns with no fixed text.
    others: Vec<PatternId>,
}

pub struct PathPattern {
    pub text: Box<str>,
    glob: Glob,
    /// Compiled on first use, since many patterns of a long key are tried on few files or none.
    matcher: OnceLock<GlobMatcher>,
}

impl PathPattern {
    pub fn new(text: &str) -> Result<Self, globset::Error> {
        let glob = GlobBuilder::new(text).literal_separator(true).case_insensitive(true).build()?;
        Ok(Self { text: text.into(), glob, matcher: OnceLock::new() })
    }

    fn matches(&self, path: &str) -> bool {
        self.matcher.get_or_init(|| self.glob.compile_matcher()).is_match(path)
    }

    /// Literal pieces that every matching path contains. For `s7/*/out?.txt` they are `s7`, `out` and `.txt`.
    fn fixed_pieces(&self) -> impl Iterator<Item = &str> {
        let before_choices = self.text.split(['[', '{']).next().unwrap_or_default();
        before_choices
            .split(['*', '?'])
            .map(|piece| piece.trim_matches('/'))
            .filter(|piece| !piece.is_empty())
    }
}

impl Patterns {
    pub fn new(patterns: Vec<PathPattern>) -> anyhow::Result<Self> {
        let mut uses = HashMap::<&str, usize>::new();
        patterns
            .iter()
            .flat_map(PathPattern::fixed_pieces)
            .for_each(|piece| *uses.entry(piece).or_default() += 1);
        let (mut by_piece, mut others) = (HashMap::<&str, Vec<_>>::new(), Vec::new());
        for (id, pattern) in patterns.iter().enumerate() {
            match pattern.fixed_pieces().min_by_key(|piece| uses[piece]) {
                Some(rarest) => by_piece.entry(rarest).or_default().push(id),
                None => others.push(id),
            }
        }
        let (pieces, by_piece): (Vec<_>, Vec<_>) = by_piece.into_iter().unzip();
        let finder = AhoCorasick::builder().ascii_case_insensitive(true).build(pieces)?;
        Ok(Self { patterns, finder, by_piece, others })
    }

    pub fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    pub fn text(&self, id: PatternId) -> &str {
        &self.patterns[id].text
    }

    /// The patterns that match any of the `spellings` of a path, in the key's order.
    pub fn matching(&self, spellings: &[String]) -> Vec<PatternId> {
        let found = spellings.iter().flat_map(|path| self.finder.find_overlapping_iter(path));
        let candidates: BTreeSet<_> = found
            .flat_map(|piece| &self.by_piece[piece.pattern()])
            .chain(&self.others)
            .copied()
            .collect();
        candidates
            .into_iter()
            .filter(|id| spellings.iter().any(|path| self.patterns[*id].matches(path)))
            .collect()
    }

    /// Returns the folder prefixes of the patterns as patterns of their own, and for each prefix the patterns that have
    /// it. For example, `s*/week1/*.txt` has the prefixes `s*` and `s*/week1`.
    pub fn folders(&self) -> anyhow::Result<(Self, Vec<Vec<PatternId>>)> {
        let mut by_folder = HashMap::<&str, Vec<_>>::new();
        for (id, PathPattern { text, .. }) in self.patterns.iter().enumerate() {
            let folders = text
                .match_indices('/')
                .map(|(end, _)| &text[..end])
                .chain(text.ends_with("**").then_some(&**text));
            folders.for_each(|folder| by_folder.entry(folder).or_default().push(id));
        }
        // Cutting at a slash inside braces gives an invalid pattern, which is dropped.
        let folders = by_folder
            .into_iter()
            .filter_map(|(folder, ids)| Some((PathPattern::new(folder).ok()?, ids)));
        let (folders, ids) = folders.unzip();
        Ok((Self::new(folders)?, ids))
    }
}
