//! Normalises file names for comparison. macOS stores `é` as two characters (NFD), and most systems as one (NFC).

use unicode_normalization::UnicodeNormalization;

pub fn nfc(name: String) -> String {
    if name.is_ascii() { name } else { name.nfc().collect() }
}

/// A form of `name` that is the same for all names that differ only in letter case or in normalisation.
pub fn folded(name: &str) -> String {
    nfc(name.to_lowercase())
}

/// The NFC and NFD forms of `name`, leaving out any that equals it.
pub fn other_forms(name: &str) -> impl Iterator<Item = String> {
    let forms: Option<[String; 2]> =
        (!name.is_ascii()).then(|| [name.nfc().collect(), name.nfd().collect()]);
    forms.into_iter().flatten().filter(move |form| form != name)
}
