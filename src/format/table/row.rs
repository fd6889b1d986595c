//! Telling a table's cells and titles.

use crate::format::text::comments::has_word;
use crate::record::Symbol;

pub fn cell(field: &str) -> Option<Symbol> {
    Symbol::parse(field).filter(|symbol| symbol.could_be_cell())
}

/// Whether a line is words or bare delimiters, rather than a board or what is left of one.
pub fn is_title(text: &str) -> bool {
    let mut fields =
        text.split([',', ';', '\t', '|']).filter(|field| !field.trim().is_empty()).peekable();
    let is_bare = fields.peek().is_none()
        || (text.trim().len() <= 3 && has_word(text, 2))
        || text.chars().all(|c| "-=+|: ".contains(c) && text.contains("---"));
    let longest_word = text.split([',', ';', '\t', '|', ' ']).map(str::len).max().unwrap_or(0);
    let lone_words = text.split(' ').filter(|word| cell(word).is_some()).count();
    is_bare
        || (has_word(text, 3)
            && longest_word < 32
            && lone_words < 8
            && fields.filter_map(cell).count() < 3)
}
