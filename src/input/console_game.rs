//! Reads who has which disc from the transcript of a console game, so that `You won` and `The computer won` name one.
//!
//! ```text
//! Choose a disk color (red or yellow): y      the person's answer, if it was echoed
//! Computer drops a red disk at column 3       the computer's move
//! Drop a yellow disk at column (0–6): 3       a prompt, which counts only if the two above are missing
//! ```

use crate::record::{Seats, Symbol};

/// A line that announces a winner in these terms. The group is for [`Side::that_wins`].
pub const ANNOUNCEMENT: &str = r"(?i)\b((?:you|computer)(?: have| has|'ve)? (?:won|wins?|lost|loses?))(?: *[^\w :?,]| *$| the game)";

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
    /// The person has been asked for a colour, and the next line may be the answer.
    Asked,
    /// Every prompt has asked for this disc.
    Prompted(Symbol),
    /// Prompts have asked for both discs.
    Unclear,
}

impl Sides {
    /// Takes note of the next line.
    pub fn note(&mut self, line: &str) {
        // Most lines have none of these words, and need no closer look. Their first letters may be capitals.
        const WORD_ENDS: [&str; 5] = ["omputer", "ou", "rop", " or ", "olo"];
        let chosen = |typed: &str| {
            disc(&typed.trim().to_uppercase()).map(|disc| Self::Stated(Side::Person, disc))
        };
        if *self == Self::Asked {
            *self = chosen(line).unwrap_or_default();
        }
        if !WORD_ENDS.iter().any(|end| line.contains(end)) {
            return;
        }
        // A board's first row may follow a prompt whose answer was not echoed.
        let (said, typed) = line.split_once([':', '?']).unwrap_or((line, ""));
        let offers_colours = match words(said).filter_map(disc).count() {
            0 => has_word(said, &["color", "colour"]),
            count => count > 1 && has_word(said, &["or"]),
        };
        if offers_colours && has_word(said, &["choose", "pick", "select"]) {
            *self = chosen(typed).unwrap_or(Self::Asked);
        } else {
            said.split([',', '.', ';'])
                .flat_map(|part| part.split(" and "))
                .for_each(|clause| self.note_clause(clause));
        }
    }

    fn note_clause(&mut self, clause: &str) {
        let mut discs = words(clause).filter_map(disc);
        let (Some(disc), None) = (discs.next(), discs.next()) else { return };
        *self = match (has_word(clause, &["you", "your"]), has_word(clause, &["computer"]), *self) {
            (true, false, _) => Self::Stated(Side::Person, disc),
            (false, true, _) => Self::Stated(Side::Computer, disc),
            _ if !has_word(clause, &["drop"]) => return,
            (.., Self::Unknown) => Self::Prompted(disc),
            (.., Self::Prompted(earlier)) if !earlier.stands_for(disc) => Self::Unclear,
            _ => return,
        };
    }

    /// The disc of `side`, among the `seats` of the board.
    pub fn disc(self, side: Side, seats: &Seats<'_>) -> Option<Symbol> {
        let (owner, disc) = match self {
            Self::Stated(owner, disc) => (owner, disc),
            Self::Prompted(disc) => (Side::Person, disc),
            Self::Unknown | Self::Asked | Self::Unclear => return None,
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
