//! Reads the result that a transcript announces after a board or a game, such as `Player X wins!`.

use super::lines::TextLine;
use super::window::Text;
use crate::record::{Claim, Record, Symbol, WinnerWord};

/// A line that announces a draw has at most this many words, not counting "the", "is" and the like. Otherwise
/// `Press enter to draw again` would be a result.
const MAX_WORDS_OF_DRAW: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Announcement {
    /// `Player 0 wins`, where the symbol can only be a player's.
    Player(Symbol),
    /// `Winner: 0` or `It's a draw`.
    Result(WinnerWord),
}

impl Announcement {
    /// Who has won `record`'s game by this announcement. `None` if it names neither a disc nor a draw.
    pub fn winner(self, record: &Record) -> Option<Claim> {
        record.legend.resolve_claim(match self {
            Self::Player(symbol) => Claim::One(symbol),
            Self::Result(word) => record.seats().winner(word),
        })
    }
}

/// What the next line of `text` announces. The line is consumed only if it does announce something.
pub fn on_next_line(text: &mut Text<'_>) -> Option<Announcement> {
    text.attempt(|text| {
        let mut line = TextLine::default();
        // A game with its result after it is the next record.
        let is_words = line.read(text)
            && line.text.starts_with(char::is_alphabetic)
            && line.text.matches(char::is_numeric).count() <= 2;
        parse(&line.text).filter(|_| is_words)
    })
}

/// Reads `Player X wins!`, `Red has won`, `Winner: O` or `It's a draw`.
pub fn parse(text: &str) -> Option<Announcement> {
    const IGNORED_WORDS: [&str; 8] = ["player", "has", "is", "the", "game", "over", "a", "s"];
    let text = text.to_lowercase();
    if text.contains('?') || text.trim_end().ends_with(':') {
        return None;
    }
    let words = text.split(|c: char| c.is_whitespace() || "!.,:;'\"()[]*=".contains(c));
    let words: Vec<_> =
        words.filter(|word| !word.is_empty() && !IGNORED_WORDS.contains(word)).collect();
    if words.iter().any(|word| ["false", "not"].contains(word)) || words.last() == Some(&"no") {
        return None;
    }
    let disc = |index: Option<usize>| {
        Symbol::parse(words.get(index?)?)
            .filter(|symbol| symbol.could_be_disc())
            .map(Announcement::Player)
    };
    let result = |index: usize| WinnerWord::parse(words.get(index)?).map(Announcement::Result);
    let nobody = Some(Announcement::Result(WinnerWord::Nobody));
    words.iter().enumerate().find_map(|(index, word)| match *word {
        // `X wins: 3` counts games, and announces none.
        "wins" | "won" if disc(Some(index + 1)).is_none() => disc(index.checked_sub(1)),
        "winner" if index > 0 && words[index - 1] == "no" => nobody,
        "winner" if text.contains("player") => {
            disc(Some(index + 1)).or_else(|| disc(index.checked_sub(1)))
        }
        "winner" => result(index + 1).or_else(|| disc(index.checked_sub(1))),
        "draw" | "tie" | "drawn" | "tied"
            if words.len() <= MAX_WORDS_OF_DRAW && !text.contains(|c: char| c.is_ascii_digit()) =>
        {
            nobody
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_told_from_talk_of_them() {
        let said = |text| {
            parse(text).map(|said| match said {
                Announcement::Player(symbol) => symbol.to_string(),
                Announcement::Result(word) => {
                    crate::record::Seats::UNKNOWN.winner(word).to_string()
                }
            })
        };
        for (text, result) in [
            ("Player X wins!", "X"),
            ("Game over: Red has won.", "RED"),
            ("The winner is player 2", "2"),
            ("Winner: -1", "-"),
            ("Player 0 wins", "0"),
            ("Winner: none", "-"),
            ("It's a draw", "-"),
        ] {
            assert_eq!(said(text).as_deref(), Some(result), "{text}");
        }
        for text in [
            "Who wins?",
            "X wins: 3",
            "You won",
            "Score: you 1, draws 0",
            "Drop a disk",
            "Yellow wins: false",
            "Draw: no",
        ] {
            assert_eq!(said(text), None, "{text}");
        }
    }
}
