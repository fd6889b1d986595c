//! Chooses the colour and the label of each symbol's discs on an HTML page. A symbol has one colour on the whole
//! page, and no other symbol has that colour.

use std::fmt::Write;

use crate::record::Symbol;

/// Each colour's name, its CSS background colour, and the colour of text on that background.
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

const GOLDEN_ANGLE_DEGREES: usize = 137;

/// The CSS class of a symbol's discs.
pub fn disc_class(symbol: Symbol) -> String {
    format!("d{:x}", symbol.key())
}

/// The label on a symbol's discs, so that they can be told apart without colour. A colour's name is shortened to its
/// first and last letters, as in `Rd` for red.
pub fn disc_text(symbol: Symbol) -> String {
    match (symbol, symbol.to_string()) {
        (Symbol::Colour(_), name) => name[..1].to_owned() + &name[name.len() - 1..].to_lowercase(),
        (_, text) => text,
    }
}

/// The CSS rules that give each of `symbols` its colour.
pub fn disc_styles(symbols: impl Iterator<Item = Symbol>) -> String {
    let mut symbols: Vec<_> = symbols.collect();
    symbols.sort_unstable();
    symbols.dedup();
    let own_colour = |symbol: Symbol| {
        PALETTE.iter().position(|(name, ..)| {
            Symbol::parse(name).is_some_and(|colour| symbol.stands_for(colour))
        })
    };
    // Symbols choose in this order: colour names such as `RED`, then initials and emoji such as `R`, then the rest.
    symbols.sort_by_key(|symbol| {
        (own_colour(*symbol).is_none(), !matches!(symbol, Symbol::Colour(_)))
    });
    let (mut free, mut css): (Vec<_>, _) = ((0..PALETTE.len()).collect(), String::new());
    for (count, symbol) in symbols.into_iter().enumerate() {
        let own = own_colour(symbol).and_then(|own| free.iter().position(|index| *index == own));
        let first_free = if free.is_empty() { None } else { Some(0) };
        let colours = match own.or(first_free).map(|place| PALETTE[free.remove(place)]) {
            Some((_, background, text)) => format!("background:{background};color:{text}"),
            // The palette is used up. Steps of the golden angle keep the further hues far apart.
            None => {
                format!("background:hsl({} 60% 75%);color:#000", count * GOLDEN_ANGLE_DEGREES % 360)
            }
        };
        let _ = write!(css, ".{}{{{colours}}}", disc_class(symbol));
    }
    css
}
