//! The regular expression of `--match`, or one that was guessed for a log.
//!
//! A pattern has one of two uses. With named groups, as in `PUT (?<move>\w)`, each match is a record and the groups
//! are its fields (see `container::splitter`). Otherwise it is a filter that cuts each line down before the file is
//! read as usual: `\] (.*)` turns `[INFO] ..XO...` into `..XO...`.

use std::sync::Arc;

use regex::Regex;

use super::text::lines::{HIDDEN_LINE, TextLine};

/// Clones share one compiled regex, so that each thread keeps its matcher's cache from file to file.
#[derive(Clone, Debug)]
pub struct Pattern(Arc<Regex>);

impl Pattern {
    pub fn new(pattern: &str) -> Result<Self, regex::Error> {
        Regex::new(pattern).map(|regex| Self(Arc::new(regex)))
    }

    pub fn regex(&self) -> &Regex {
        &self.0
    }

    pub fn group_names(&self) -> impl Iterator<Item = &str> {
        self.0.capture_names().flatten()
    }

    /// The number of the group with this name, in any letter case.
    pub fn group(&self, name: &str) -> Option<usize> {
        self.0
            .capture_names()
            .position(|group| group.is_some_and(|group| group.eq_ignore_ascii_case(name)))
    }

    /// What a filter puts in place of `line`, or `None` to leave it as it is. A line with no match is hidden.
    pub fn cut(&self, line: &TextLine) -> Option<String> {
        let kept = self.matches(line.written()).or_else(|| self.matches(&line.text));
        let is_unchanged = line.text.trim().is_empty() || kept.as_deref() == Some(line.written());
        (!is_unchanged).then(|| kept.unwrap_or_else(|| HIDDEN_LINE.to_owned()))
    }

    /// The matches in `line`, with spaces between, or `None` if it has none. If the pattern has groups, a
    /// match is cut down to the first that took part in it, so `a(..)|b(..)` keeps either.
    fn matches(&self, line: &str) -> Option<String> {
        let first = usize::from(self.0.captures_len() > 1);
        let matches: Vec<_> = self
            .0
            .captures_iter(line)
            .filter_map(|groups| Some(groups.iter().skip(first).flatten().next()?.as_str()))
            .collect();
        (!matches.is_empty()).then(|| matches.join(" "))
    }
}
