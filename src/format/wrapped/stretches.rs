//! What stands between the words of a log's line.

use crate::format::content::may_hold;
use crate::format::text::comments::has_word;
use crate::record::Symbol;

/// What follows a word, or starts with a bracket.
pub fn after<'a>(line: &'a str, anchor: &str) -> Option<&'a str> {
    if let Some(closer) = [("[", ']'), ("{", '}')]
        .iter()
        .find(|(opener, _)| *opener == anchor)
        .map(|(_, closer)| *closer)
    {
        // A log's own `[INFO]` has no comma.
        let has_items = |start: &usize| {
            line[*start..].split(closer).next().is_some_and(|inside| {
                inside.contains([',', ':']) == (closer == '}' || !inside.contains(':'))
                    && inside.len() > 9
            })
        };
        let start = line.match_indices(anchor).map(|(start, _)| start).find(has_items)?;
        return Some(line.get(start..=line.rfind(closer)?).unwrap_or(&line[start..]));
    }
    let (_, rest) = stretches(Some(line).filter(|line| line.contains(anchor))?)
        .find(|(word, _)| *word == anchor)?;
    Some(rest)
}

/// Each word of a line that something follows, with what follows up to the next word.
pub fn stretches(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let offset = move |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    // Cells run together have no more than three letters, and are long or lie among dots.
    let is_word = |word: &&str| {
        let is_by_dot = line[..offset(word)].ends_with('.')
            || line[offset(word) + word.len()..].starts_with('.');
        let has_vowel = word.contains(['a', 'e', 'i', 'u', 'A', 'E', 'I', 'U']);
        if word.len() < 6 {
            word.len() > 1 && has_vowel && !is_by_dot || has_word(word, 4)
        } else {
            has_word(word, 4) && !(word.len() > 11 && may_hold(word))
        }
    };
    let words: Vec<_> = line
        .split(|c: char| !c.is_alphabetic())
        .filter(is_word)
        .filter(|word| Symbol::parse(word).is_none())
        .take(64)
        .collect();
    (0..words.len()).filter_map(move |index| {
        let end = words.get(index + 1).map_or(line.len(), |next| offset(next));
        let rest = line[offset(words[index]) + words[index].len()..end]
            .trim_matches(|c: char| c.is_whitespace() || ":=>\"',;".contains(c));
        (!rest.is_empty()).then_some((words[index], rest))
    })
}
