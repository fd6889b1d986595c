//! What a file of grids has besides its boards.

use crate::board::Size;
use crate::format::sample::Sample;

#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    /// Whether it has any line that is neither a row nor a gap.
    pub has_text: bool,
    /// Whether it reads like a program's source.
    pub is_code: bool,
    /// Whether a number on a line of its own is a board's caption, rather than its size.
    pub is_numbered: bool,
    /// The number on its first line, if that is how many boards follow.
    pub count: Option<usize>,
    /// The size that most of its boards have.
    pub size: Option<Size>,
}

impl Habits {
    /// What the lines alone show. Reading the boards then settles the rest.
    pub fn of(sample: Sample<'_>) -> Self {
        let (mut numbers, mut count, mut statements) = (Vec::new(), None, 0);
        for (index, line) in sample.lines().enumerate() {
            let number = lone_number(&line.text);
            count = count.or(number.filter(|_| index == 0));
            numbers.extend(number);
            statements += usize::from(is_statement(&line.text));
        }
        let steps_of_one = numbers.windows(2).filter(|pair| pair[0] + 1 == pair[1]).count();
        let is_numbered = 2 * steps_of_one >= numbers.len().max(1);
        Self { has_text: true, is_code: statements >= 2, is_numbered, count, size: None }
    }
}

/// The number that is all of `text`. Six digits or more would be a row.
pub fn lone_number(text: &str) -> Option<usize> {
    let text = text.trim_matches([' ', '\r', '\n']);
    let is_number = matches!(text.as_bytes(), [b'0'] | [b'1'..=b'9', ..]) && text.len() < 6;
    is_number.then(|| text.parse().ok())?
}

fn is_statement(text: &str) -> bool {
    const KEYWORDS: [&str; 14] = [
        "def", "fn", "function", "return", "import", "use", "class", "static", "const", "let",
        "var", "pub", "public", "for",
    ];
    let text = text.trim();
    text.ends_with([';', '{', ':', '[', ')'])
        && text.split_once(' ').is_some_and(|(word, _)| KEYWORDS.contains(&word))
}
