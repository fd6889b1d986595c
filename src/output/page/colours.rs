//! How each symbol's discs look. A symbol has one colour on the whole page, and no other symbol has it.

use std::fmt::Write;

use crate::record::Symbol;

/// Each colour's name, its background and its text.
const PALETTE: [(&str, &str, &str); 12] = [
    ("red", "#c62828", "#fff"),
    ("yellow", "#fdd835", "#000"),
    ("blue", "#64b5f6", "#000"),
    ("green", "#2e7d32", "#fff"),
    ("purple", "#7b1fa2", "#fff"),
    ("orange", "#ffa040", "#000"),
    ("teal", "#00695c", "#fff"),
    ("pink", "#f8bbd0", "#000"),
    ("brown", "#5d4037", "#fff"),
    ("lime", "#c6ff00", "#000"),
    ("black", "#111", "#fff"),
    ("white", "#fff", "#000"),
];

/// The CSS class of a symbol's discs.
pub fn disc_class(symbol: Symbol) -> String {
    format!("d{:x}", symbol.key())
}

/// What is written on a symbol's discs, so that they can be told apart without colour.
pub fn disc_text(symbol: Symbol) -> String {
    match (symbol, symbol.to_string()) {
        (Symbol::Colour(_), name) => name[..1].to_owned() + &name[name.len() - 1..].to_lowercase(),
        (_, text) => text,
    }
}

pub fn disc_styles(symbols: impl Iterator<Item = Symbol>) -> String {
    let mut symbols: Vec<_> = symbols.collect();
    symbols.sort_unstable();
    symbols.dedup();
    let own_colour = |symbol: Symbol| {
        PALETTE
            .iter()
            .position(|(name, ..)| Symbol::parse(name).is_some_and(|colour| symbol.names(colour)))
    };
    // A colour's full name has the first claim to it, then its initial, and the other symbols share what is left.
    symbols.sort_by_key(|symbol| {
        (own_colour(*symbol).is_none(), !matches!(symbol, Symbol::Colour(_)))
    });
    let (mut free, mut css): (Vec<_>, _) = ((0..PALETTE.len()).collect(), String::new());
    for (count, symbol) in symbols.into_iter().enumerate() {
        let own = own_colour(symbol).and_then(|own| free.iter().position(|index| *index == own));
        let colours = match own
            .or((!free.is_empty()).then_some(0))
            .map(|place| PALETTE[free.remove(place)])
        {
            Some((_, background, text)) => format!("background:{background};color:{text}"),
            // Steps of the golden angle keep any number of hues apart.
            None => format!("background:hsl({} 60% 75%);color:#000", count * 137 % 360),
        };
        let _ = write!(css, ".{}{{{colours}}}", disc_class(symbol));
    }
    css
}
