//! Reads who has which disc from the transcript of a console game, so that `You won` and `The computer won` name one.
//!
//! ```text
//! Choose a disk color (red or yellow): y      the person's answer, if it was echoed
//! Computer drops a red disk at column 3       the computer's move
//! Drop a yellow disk at column (0–6): 3       a prompt, which counts only if the two above are missing
//! ```

use crate::record::{Seats, Symbol};

/// A line that announces a winner in these terms. The group is for [`Side::that_wins`].
pub const ANNOUNCEMENT: &str =
    r"(?i)\b((?:you|computer)(?: have| has|'ve)? (?:won|wins?|lost|loses?))(?:[!.]|\s*$| the game)";

const RED: Symbol = Symbol::Char('R');
const YELLOW: Symbol = Symbol::Char('Y');

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Person,
    Computer,
}

impl Side {
    /// Whom `text`, such as `You` or `the computer lost`, calls the winner.
    pub fn that_wins(text: &str) -> Option<Self> {
        let (named, other) = match (has_word(text, &["you"]), has_word(text, &["computer"])) {
            (true, false) => (Self::Person, Self::Computer),
            (false, true) => (Self::Computer, Self::Person),
            _ => return None,
        };
        Some(if has_word(text, &["lost", "lose", "loses"]) { other } else { named })
    }
}

/// What the lines so far show about who has which disc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sides {
    #[default]
    Unknown,
    Stated(Side, Symbol),
    /// Every prompt has asked for this disc.
    Prompted(Symbol),
    /// Prompts have asked for both discs.
    Unclear,
}

impl Sides {
    /// Takes note of the next line.
    pub fn note(&mut self, line: &str) {
        const SIGNS: [&str; 4] = ["omputer", "ou", "rop", " or "];
        if !SIGNS.iter().any(|sign| line.contains(sign)) {
            return;
        }
        let is_choice = has_word(line, &["choose", "pick", "select"]);
        // A board's first row may follow a prompt whose answer was not echoed.
        let (said, typed) = line.split_once([':', '?']).unwrap_or((line, ""));
        let mut discs = words(said).filter_map(disc);
        *self = match (discs.next(), discs.next(), *self) {
            (Some(_), Some(_), _) if is_choice => disc(&typed.trim().to_uppercase())
                .map_or(Self::Unknown, |disc| Self::Stated(Side::Person, disc)),
            (None, ..) | (_, Some(_), _) => return,
            (Some(disc), ..) if has_word(said, &["computer"]) => {
                if has_word(said, &["you", "your"]) {
                    return;
                } else {
                    Self::Stated(Side::Computer, disc)
                }
            }
            (Some(disc), ..) if has_word(said, &["you", "your"]) => {
                Self::Stated(Side::Person, disc)
            }
            _ if !has_word(said, &["drop"]) => return,
            (Some(disc), _, Self::Unknown) => Self::Prompted(disc),
            (Some(disc), _, Self::Prompted(earlier)) if !earlier.stands_for(disc) => Self::Unclear,
            _ => return,
        };
    }

    /// The disc of `side`, among the `seats` of the board.
    pub fn disc(self, side: Side, seats: &Seats<'_>) -> Option<Symbol> {
        let (owner, disc) = match self {
            Self::Stated(owner, disc) => (owner, disc),
            Self::Prompted(disc) => (Side::Person, disc),
            Self::Unknown | Self::Unclear => return None,
        };
        let usual_other =
            || [(RED, YELLOW), (YELLOW, RED)].into_iter().find(|(own, _)| own.stands_for(disc));
        if owner == side {
            Some(disc)
        } else {
            seats.other_disc(disc).or_else(|| Some(usual_other()?.1))
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
}

fn has_word(text: &str, wanted: &[&str]) -> bool {
    words(text).any(|word| wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)))
}

/// The disc that `word` is: a colour, or one of the usual capitals.
fn disc(word: &str) -> Option<Symbol> {
    let is_capital = matches!(word, "R" | "Y" | "G" | "B" | "X" | "O");
    Symbol::parse(word).filter(|symbol| is_capital || matches!(symbol, Symbol::Colour(_)))
}
