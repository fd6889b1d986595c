//! Lines of styled text that are cut or wrapped to fit the screen.

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::input::escape;

#[derive(Clone, Default)]
pub struct Line(Vec<(Style, String)>);

impl Line {
    /// Control characters in `text`, which may come from a file or its name, are spelt out.
    pub fn styled(style: Style, text: &str) -> Self {
        Self::default().and(style, text)
    }

    pub fn and(mut self, style: Style, text: &str) -> Self {
        self.0.push((style, escape::for_terminal(text.into()).into_owned()));
        self
    }

    /// As much of the line as fits in `width`. Without colour it has no styles at all.
    pub fn render(&self, mut width: usize, is_coloured: bool) -> String {
        let mut line = String::new();
        for (style, text) in &self.0 {
            let shown = &text[..fitting(text, width)];
            let style = if is_coloured { *style } else { Style::new() };
            line += &format!("{style}{shown}{style:#}");
            width = if shown.len() < text.len() { 0 } else { width.saturating_sub(shown.width()) };
        }
        line.trim_end().to_owned()
    }
}

/// How many bytes at the start of `text` fit in `width`.
fn fitting(text: &str, width: usize) -> usize {
    let mut used = 0;
    let overflows = |c: char| {
        used += c.width().unwrap_or(0);
        used > width
    };
    text.find(overflows).unwrap_or(text.len())
}

/// `text` in lines of at most `width`, which break between words where they can.
pub fn wrapped(style: Style, text: &str, width: usize) -> Vec<Line> {
    let text = escape::for_terminal(text.into());
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let fits = fitting(rest, width).max(rest.ceil_char_boundary(1));
        let is_between_words = fits == rest.len() || rest[fits..].starts_with(' ');
        let end = if is_between_words { fits } else { rest[..fits].rfind(' ').unwrap_or(fits) };
        lines.push(Line::styled(style, &rest[..end]));
        rest = rest[end..].trim_start_matches(' ');
    }
    lines
}

/// As much of the end of `text` as fits in `width`.
pub fn end_of(text: &str, width: usize) -> String {
    let reversed = String::from_iter(text.chars().rev());
    reversed[..fitting(&reversed, width)].chars().rev().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_breaks_between_words_or_else_where_it_must() {
        let lines = |text| {
            Vec::from_iter(wrapped(Style::new(), text, 6).iter().map(|line| line.render(6, true)))
        };
        assert_eq!(lines("a b cd efg"), ["a b cd", "efg"]);
        assert_eq!(lines("a 盤盤盤盤 \x1b"), ["a", "盤盤盤", "盤", "\\u{1b}"]);
    }
}
