//! Making one string of the ways to write a name. macOS stores `é` as two characters (NFD), and most else as one (NFC).

use unicode_normalization::UnicodeNormalization;

pub fn nfc(name: String) -> String {
    if name.is_ascii() { name } else { name.nfc().collect() }
}

/// The same for all names that differ only in letter case or in normalisation.
pub fn folded(name: &str) -> String {
    nfc(name.to_lowercase())
}

/// Those of its NFC and NFD that differ from `name`.
pub fn other_forms(name: &str) -> impl Iterator<Item = String> {
    let forms: Option<[String; 2]> =
        (!name.is_ascii()).then(|| [name.nfc().collect(), name.nfd().collect()]);
    forms.into_iter().flatten().filter(move |form| form != name)
}
