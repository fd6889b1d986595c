//! How the page writes users' text, numbers, and links to its own views.

use crate::board::Player;
use crate::input::escape;
use crate::output::message;
use crate::record::{Claim, Legend, Seats, Symbol};

/// Longer text is cut, so that one record cannot fill the page.
const MAX_CHARS: usize = 400;

pub fn clip(text: &str) -> String {
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A name, a path or a field from the user's files. Control characters are spelt out, and each part in a right-to-left
/// script is isolated, so that it cannot reorder the text around it.
pub fn user_text(text: &str) -> String {
    let is_right_to_left =
        |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{200f}' | '\u{fb1d}'..='\u{fefc}');
    let isolate = |part: &str| {
        let (name, mark) = part.split_at(part.trim_end_matches(['/', '.']).len());
        match name.contains(is_right_to_left) {
            true => format!("\u{2068}{name}\u{2069}{mark}"),
            false => part.to_owned(),
        }
    };
    escape::for_terminal(clip(text).into()).split_inclusive(['/', '.']).map(isolate).collect()
}

/// `count` with commas between its thousands.
pub fn number(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", number(count / 1000), count % 1000),
    }
}

/// `count` with `noun` in the singular or the plural.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

/// Points as a crosstable has them, such as `2½`.
pub fn points(halves: u64) -> String {
    match halves {
        1 => "½".to_owned(),
        _ => format!("{}{}", number(halves / 2), if halves % 2 == 1 { "½" } else { "" }),
    }
}

/// The address of one of the script's views.
pub fn address(parameters: &[(&str, &str)]) -> String {
    form_urlencoded::Serializer::for_suffix("#".to_owned(), 1).extend_pairs(parameters).finish()
}

/// What to call whoever has this `disc`, if the file gives no name.
pub fn disc_owner(disc: Symbol) -> String {
    let text = user_text(&disc.to_string());
    match disc {
        Symbol::Number(_) => format!("Player {text}"),
        Symbol::Colour(_) => text[..1].to_owned() + &text[1..].to_lowercase(),
        _ => text,
    }
}

/// What the page calls the two players of one board.
pub struct Names {
    legend: Legend,
    names: [String; 2],
}

impl Names {
    pub fn new(discs: [Option<Symbol>; 2], seats: &Seats<'_>) -> Self {
        let given = Player::BOTH.map(|player| seats.name(seats.seat(player)));
        let name = |player: Player| match (given[player].filter(|it| !it.is_empty()), discs[player])
        {
            // A bot that plays itself.
            (Some(name), Some(disc)) if given[0] == given[1] => {
                user_text(&format!("{name} ({disc})"))
            }
            (Some(name), _) => user_text(name),
            (None, Some(disc)) => disc_owner(disc),
            (None, None) => "The other player".to_owned(),
        };
        Self { legend: Legend { empty: None, discs }, names: Player::BOTH.map(name) }
    }

    pub fn of(&self, player: Player) -> &str {
        &self.names[player]
    }

    /// The player with `disc`, which the board may not show yet.
    pub fn player(&self, disc: Symbol) -> Option<Player> {
        self.legend.player_or_unseen(disc)
    }

    /// Whoever `claim` says has won, as the subject of a sentence.
    pub fn winner(&self, claim: Claim) -> String {
        match claim {
            Claim::One(disc) => self.legend.player(disc),
            _ => None,
        }
        .map_or_else(|| message::winner(claim), |player| self.of(player).to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([999, 1000, 1_002_003].map(number), ["999", "1,000", "1,002,003"]);
        assert_eq!([0, 1, 2, 5].map(points), ["0", "½", "1", "2½"]);
    }

    #[test]
    fn each_right_to_left_part_of_a_path_is_isolated() {
        assert_eq!(user_text("a/שם/b\u{202e}.txt"), "a/\u{2068}שם\u{2069}/b\\u{202e}.txt");
    }
}
