//! Matches paths against the glob patterns in an answer key. The patterns are indexed by their literal text, so that a
//! file is tested against only a few of them.

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use aho_corasick::AhoCorasick;
use globset::{Glob, GlobBuilder, GlobMatcher};

/// An index into the patterns, in the key's order.
pub type PatternId = usize;

/// An index into the literal pieces of all the patterns.
type PieceId = usize;

pub struct Patterns {
    patterns: Vec<PathPattern>,
    /// Searches a path for the pieces.
    finder: AhoCorasick,
    /// For each pattern, its [`PathPattern::needs`]. A path that fails one of them cannot match.
    needs: Vec<Vec<Vec<PieceId>>>,
    /// For each piece, the patterns whose rarest need it meets.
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

    /// Lists of literal pieces, such that every matching path contains a piece from each. For `[st]7/*.{in,out}` they
    /// are `7`, then `.`, and then `in` or `out`.
    fn needs(&self) -> Vec<Vec<&str>> {
        const SPECIAL: [char; 4] = ['*', '?', '[', '{'];
        let (mut needs, mut rest) = (Vec::new(), &*self.text);
        while !rest.is_empty() {
            let (fixed, special) = rest.split_at(rest.find(SPECIAL).unwrap_or(rest.len()));
            needs.push(vec![fixed]);
            let (token, after) = special.split_at(token_len(special));
            let choices = token.strip_prefix('{').and_then(|inner| inner.strip_suffix('}'));
            if let Some(choices) = choices.filter(|choices| !choices.contains(['[', '{'])) {
                let longest = |choice| str::split(choice, SPECIAL).max_by_key(|piece| piece.len());
                needs.push(choices.split(',').filter_map(longest).collect());
            }
            rest = after;
        }
        // `**` may stand for a slash beside it too.
        needs.iter_mut().flatten().for_each(|piece| *piece = piece.trim_matches('/'));
        needs.retain(|pieces| !pieces.contains(&""));
        needs
    }
}

/// The length of the wildcard, the class or the braces that `glob` starts with.
fn token_len(glob: &str) -> usize {
    match glob.as_bytes() {
        [b'[', class @ ..] => {
            // The first member may be `]`.
            let first = usize::from(matches!(class, [b'!' | b'^', ..]));
            let end = class.iter().skip(first + 1).position(|byte| *byte == b']');
            end.map_or(glob.len(), |end| first + end + 3)
        }
        [b'{', ..] => {
            let mut len = 1;
            while let Some(next) = glob[len..].find(['[', '{', '}']) {
                len += next;
                if glob[len..].starts_with('}') {
                    return len + 1;
                }
                len += token_len(&glob[len..]);
            }
            glob.len()
        }
        other => other.len().min(1),
    }
}

impl Patterns {
    pub fn new(patterns: Vec<PathPattern>) -> anyhow::Result<Self> {
        let (mut ids, mut pieces, mut uses) = (HashMap::new(), Vec::new(), Vec::new());
        let mut id_of = |piece| {
            let id = *ids.entry(piece).or_insert_with(|| {
                pieces.push(piece);
                uses.push(0_usize);
                pieces.len() - 1
            });
            uses[id] += 1;
            id
        };
        let mut ids_of = |need: Vec<_>| need.into_iter().map(&mut id_of).collect();
        let needs: Vec<Vec<Vec<PieceId>>> = patterns
            .iter()
            .map(|pattern| pattern.needs().into_iter().map(&mut ids_of).collect())
            .collect();
        let (mut by_piece, mut others) = (vec![Vec::new(); pieces.len()], Vec::new());
        for (id, needs) in needs.iter().enumerate() {
            match needs.iter().min_by_key(|need| need.iter().map(|id| uses[*id]).sum::<usize>()) {
                Some(rarest) => rarest.iter().for_each(|piece| by_piece[*piece].push(id)),
                None => others.push(id),
            }
        }
        let finder = AhoCorasick::builder().ascii_case_insensitive(true).build(pieces)?;
        Ok(Self { patterns, finder, needs, by_piece, others })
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
        let found: BTreeSet<PieceId> = found.map(|piece| piece.pattern().as_usize()).collect();
        let is_met = |need: &Vec<PieceId>| need.iter().any(|piece| found.contains(piece));
        let candidates: BTreeSet<_> = found
            .iter()
            .flat_map(|piece| &self.by_piece[*piece])
            .filter(|id| self.needs[**id].iter().all(is_met))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Rng;

    #[test]
    fn the_index_loses_no_match() {
        let tokens =
            "a b B é / * ** ? [ab] [!a] []a] [{] {a,b} {ab,} {a*,b/} {a,{b,ab}} {[,}],b} ,";
        let mut rng = Rng::new(4);
        let mut text = |tokens: &str| -> String {
            let tokens: Vec<_> = tokens.split(' ').collect();
            (0..=rng.below(4)).map(|_| tokens[rng.below(tokens.len())]).collect()
        };
        let globs = (0..500).filter_map(|_| PathPattern::new(&text(tokens)).ok());
        let patterns = Patterns::new(globs.collect()).unwrap();
        for _ in 0..200 {
            let path = text("a b A é / ] , {");
            let all = patterns.patterns.iter().enumerate();
            let matching: Vec<_> =
                all.filter(|(_, pattern)| pattern.matches(&path)).map(|(id, _)| id).collect();
            assert_eq!(patterns.matching(std::slice::from_ref(&path)), matching, "{path}");
        }
    }
}
