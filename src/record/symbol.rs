//! Parses the text of a cell into a [`Symbol`]. Different spellings give the same symbol: `r` equals `R`, and `1.0`
//! equals `1`.

use std::fmt;

/// Colours that files spell out as cells.
const COLOURS: [&str; 6] = ["RED", "YELLOW", "GREEN", "BLUE", "BLACK", "WHITE"];

/// The circle and square emoji for each of [`COLOURS`], in the same order.
const COLOUR_EMOJI: [&str; 6] = ["🔴🟥", "🟡🟨", "🟢🟩", "🔵🟦", "⚫⬛", "⚪⬜"];

/// Unicode's variation selector 16, which may follow an emoji to ask for it to be drawn in colour.
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// Words that programs write for a cell with nothing in it.
const EMPTY_WORDS: [&str; 6] = ["NULL", "NONE", "NIL", "NAN", "EMPTY", "BLANK"];

/// The content of one cell, in a normal form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symbol {
    /// A space, an empty string, or a word such as `null`.
    Blank,
    Number(i32),
    /// Never a digit, a space or a lower-case letter that has an upper case.
    Char(char),
    /// An index into [`COLOURS`].
    Colour(u32),
}

/// The symbol for each ASCII character. A table lookup avoids a branch for each cell of a row.
static ASCII: [Symbol; 128] = {
    let (mut symbols, mut byte) = ([Symbol::Blank; 128], 0u8);
    while byte < 128 {
        symbols[byte as usize] = match byte {
            b' ' => Symbol::Blank,
            b'0'..=b'9' => Symbol::Number((byte - b'0') as i32),
            _ => Symbol::Char(byte.to_ascii_uppercase() as char),
        };
        byte += 1;
    }
    symbols
};

/// How surely a symbol stands for an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Emptiness {
    /// It is taken for a disc unless the board itself shows otherwise.
    Unlikely,
    /// A letter that is a disc in most files and the empty cell in some.
    Possible,
    /// It is the empty cell by convention, as `0` is, but some files use it for a disc.
    Usual,
    /// It is never a disc.
    Certain,
}

impl Symbol {
    pub const ZERO: Self = Self::Number(0);

    #[inline]
    pub fn from_char(c: char) -> Self {
        match ASCII.get(c as usize) {
            Some(symbol) => *symbol,
            None => {
                let mut upper = c.to_uppercase();
                Self::Char(if upper.len() == 1 { upper.next().unwrap_or(c) } else { c })
            }
        }
    }

    /// Parses one cell's text, which may be padded and quoted. `None` if it is not a single symbol, as with `RG`.
    #[inline]
    pub fn parse(text: &str) -> Option<Self> {
        match *text.as_bytes() {
            [byte @ b' '..=b'~']
            | [b' ', byte @ b' '..=b'~', b' ']
            | [byte @ b'0'..=b'9', b'.', b'0'] => Some(Self::from_char(char::from(byte))),
            [b'-', digit @ b'0'..=b'9'] | [b'-', digit @ b'0'..=b'9', b'.', b'0'] => {
                Some(Self::Number(-i32::from(digit - b'0')))
            }
            _ => Self::parse_spelt_out(text),
        }
    }

    /// Parses a disc that the user names. The error says what is wrong with it.
    pub fn parse_disc(text: &str) -> Result<Self, String> {
        Some(Self::parse_named(text)?)
            .filter(|it| it.could_be_disc())
            .ok_or_else(|| "a disc must be visible".to_owned())
    }

    /// Parses the empty cell and the two discs that the user names.
    pub fn parse_three([empty, a, b]: [&str; 3]) -> Result<[Self; 3], String> {
        match [Self::parse_named(empty)?, Self::parse_disc(a)?, Self::parse_disc(b)?] {
            [empty, a, b] if empty == a || empty == b || a == b => {
                Err("the three symbols must differ, by more than letter case".to_owned())
            }
            symbols => Ok(symbols),
        }
    }

    fn parse_named(text: &str) -> Result<Self, String> {
        Self::parse(text).ok_or_else(|| {
            format!("{text:?} is not one character, a whole number or a colour's name")
        })
    }

    /// The slow path of [`Self::parse`], for anything but the commonest short spellings.
    fn parse_spelt_out(text: &str) -> Option<Self> {
        let text = unquoted(text.trim()).trim().trim_end_matches(EMOJI_SELECTOR);
        let mut chars = text.chars();
        match (chars.next(), chars.next()) {
            (None, _) => Some(Self::Blank),
            (Some(only), None) => Some(Self::from_char(only)),
            (Some(first), _) if first.is_ascii_alphabetic() => Self::word(text),
            _ => whole_number(text).map(Self::Number),
        }
    }

    /// Parses a colour, such as `red`, or a word for an empty cell, such as `None`.
    fn word(text: &str) -> Option<Self> {
        let is_text = |word: &&str| word.eq_ignore_ascii_case(text);
        if EMPTY_WORDS.iter().any(is_text) {
            return Some(Self::Blank);
        }
        COLOURS.iter().position(is_text).map(|index| Self::Colour(index as u32))
    }

    /// A number that is unique to this symbol. It is never `u64::MAX`.
    #[inline]
    pub fn key(self) -> u64 {
        let (kind, value) = match self {
            Self::Blank => (0, 0),
            Self::Number(number) => (1, number.cast_unsigned()),
            Self::Char(c) => (2, c.into()),
            Self::Colour(index) => (3, index),
        };
        u64::from(value) << 32 | kind
    }

    pub fn emptiness(self) -> Emptiness {
        match self {
            Self::Blank
            | Self::Char('.' | '-' | '_' | '~' | '·' | '∙' | '⋅' | '□' | '◻' | '▫' | '◌') => {
                Emptiness::Certain
            }
            Self::ZERO
            | Self::Char('*' | '○' | '◯' | '•' | '⚪' | '⚫' | '⬜' | '⬛' | '🔵' | '🟦' | '🔘') => {
                Emptiness::Usual
            }
            Self::Char('O' | 'E') => Emptiness::Possible,
            _ => Emptiness::Unlikely,
        }
    }

    /// Whether a board could hold this symbol. Punctuation in a row is damage, not a player.
    pub fn could_be_cell(self) -> bool {
        match self {
            Self::Blank | Self::Colour(_) => true,
            Self::Number(number) => (-9..=9).contains(&number),
            Self::Char(c) if c.is_ascii() => c.is_ascii_alphabetic() || ".-_~*@".contains(c),
            Self::Char(c) => {
                let is_picture = matches!(c, '■'..='⟿' | '⬀'..='⯿' | '🀀'..='🫿');
                c.is_uppercase() || is_picture || self.emptiness() >= Emptiness::Usual
            }
        }
    }

    /// Whether a user may name this symbol as a player's.
    pub fn could_be_disc(self) -> bool {
        self != Self::Blank && !matches!(self, Self::Char(c) if c.is_control())
    }

    /// Whether the two symbols can mean the same disc, as `red`, `R` and 🔴 do. Two different emoji never match, even
    /// if they have one colour.
    pub fn stands_for(self, other: Self) -> bool {
        let colour = |symbol| match symbol {
            Self::Colour(colour) => Some(colour as usize),
            Self::Char(c) => COLOUR_EMOJI.iter().position(|emoji| emoji.contains(c)),
            _ => None,
        };
        let is_initial_of = |letter, other| matches!((letter, colour(other)), (Self::Char(c), Some(colour)) if COLOURS[colour].starts_with(c));
        let are_both_chars = matches!((self, other), (Self::Char(_), Self::Char(_)));
        self == other
            || (!are_both_chars && colour(self).is_some() && colour(self) == colour(other))
            || is_initial_of(self, other)
            || is_initial_of(other, self)
    }

    /// One character that stands for this symbol in the report's `cells` column. `None` if there is none, or if it
    /// could start a spreadsheet formula (`=+-@`) or has its own meaning in that column (`.` and `/`).
    pub fn initial(self) -> Option<char> {
        let initial = match self {
            Self::Colour(colour) => COLOURS[colour as usize].chars().next(),
            Self::Number(number) => char::from_digit(number.cast_unsigned(), 10),
            Self::Char(c) => Some(c),
            Self::Blank => None,
        };
        initial.filter(|c| !"=+-@./".contains(*c))
    }

    /// The symbol as it is written in a message, such as `'R'` or `a blank cell`.
    pub fn quoted(self) -> String {
        match self {
            Self::Blank => "a blank cell".to_owned(),
            Self::Char(c) => format!("{c:?}"),
            _ => format!("'{self}'"),
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => f.write_str(" "),
            Self::Number(number) => number.fmt(f),
            Self::Char(c) => c.fmt(f),
            Self::Colour(index) => f.write_str(COLOURS[*index as usize]),
        }
    }
}

/// `text` without one pair of quotes around it.
pub fn unquoted(text: &str) -> &str {
    match text.as_bytes() {
        [open @ (b'"' | b'\''), .., close] if open == close => &text[1..text.len() - 1],
        _ => text,
    }
}

/// Reads `-1`, `1.`, `1,0` or `1.000e+00`, but not `01` or `.0`, which are two cells run together.
fn whole_number(text: &str) -> Option<i32> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).as_bytes();
    if !matches!(digits, [b'0'] | [b'0', b'.' | b',' | b'e' | b'E', ..] | [b'1'..=b'9', ..]) {
        return None;
    }
    // A fraction needs no parsing.
    if matches!(digits, [_, b'.', .., b'1'..=b'9']) && !text.contains(['e', 'E']) {
        return None;
    }
    let integer = text
        .strip_suffix(".0")
        .or_else(|| text.strip_suffix('.'))
        .or_else(|| text.strip_suffix(",0"));
    integer.unwrap_or(text).parse().ok().or_else(|| {
        let value: f64 = text.parse().ok()?;
        (f64::from(value as i32) == value).then_some(value as i32)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_symbol_agree() {
        for text in ["1", " 1 ", "1.", "1.0", "+1", "1,0", "1.000e+00", "\"1\""] {
            assert_eq!(Symbol::parse(text), Some(Symbol::Number(1)), "{text}");
        }
        assert_eq!(Symbol::parse("'r'"), Some(Symbol::Char('R')));
        assert_eq!(Symbol::parse("-0."), Some(Symbol::ZERO));
        assert_eq!(Symbol::parse("None"), Some(Symbol::Blank));
    }

    #[test]
    fn cells_run_together_are_not_one_symbol() {
        for text in ["01", ".0", "RG", "1.5", "1e99", "1-", "(1)", "inf"] {
            assert_eq!(Symbol::parse(text), None, "{text}");
        }
    }
}
