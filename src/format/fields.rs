//! Splitting a line into fields.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Byte(u8),
    Spaces,
    /// Each character of the first word is a field, and so is each later word.
    Nothing,
}

impl Delimiter {
    /// The one that cuts `text` into at least `fields`, if any does.
    pub fn giving(text: &str, fields: usize) -> Option<Self> {
        let candidates = [b'\t', b';', b',', b'|']
            .map(Self::Byte)
            .into_iter()
            .chain([Self::Spaces, Self::Nothing]);
        let is_word_of_cells = || {
            text.trim()
                .split([' ', '\t', ',', ';'])
                .next()
                .is_some_and(|word| word.chars().count() == fields)
        };
        candidates.into_iter().find(|delimiter| match delimiter {
            Self::Nothing => is_word_of_cells(),
            _ => text.len() + 1 >= fields && delimiter.split(text).len() >= fields,
        })
    }

    pub fn split(self, text: &str) -> Vec<&str> {
        let mut fields = Vec::with_capacity(48);
        match self {
            Self::Byte(delimiter) => {
                let (mut start, mut is_quoted) = (0, false);
                for (index, byte) in text.bytes().enumerate() {
                    is_quoted ^= byte == b'"';
                    if byte == delimiter && !is_quoted {
                        fields.push(&text[start..index]);
                        start = index + 1;
                    }
                }
                fields.push(&text[start..]);
            }
            Self::Spaces => fields.extend(text.split_whitespace()),
            Self::Nothing => {
                let mut words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
                fields.extend(words.next().unwrap_or("").split_inclusive(|_| true));
                fields.extend(words);
            }
        }
        fields
    }
}
