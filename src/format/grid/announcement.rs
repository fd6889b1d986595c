//! Finds the result that a transcript announces after a board, such as `Player X wins!`, for `--games` to check.

use super::lexer::Lexer;
use super::token::Kind;
use crate::record::{Claim, Legend, Symbol};

/// How many lines below a board are searched. Without a limit, a summary at the end of a log would be taken for
/// the result of the last board.
const ANNOUNCEMENT_LINES: usize = 8;

/// A line that announces a draw has at most this many words, not counting "the", "is" and the like. Otherwise
/// `Press enter to draw again` would be a result.
const MAX_WORDS_OF_DRAW: usize = 3;

/// The result in the lines that come next, if it names one of the board's discs or a draw. The lines stay unread.
pub fn after_board(lexer: &mut Lexer<'_, '_>, legend: &Legend) -> Option<Claim> {
    let mut is_parted = false;
    for index in 0..ANNOUNCEMENT_LINES {
        let (token, below) = lexer.peek_pair(index, index + 1);
        match token.kind {
            Kind::Gap => is_parted |= token.line.text.trim().is_empty(),
            Kind::Ruler(_) => {}
            Kind::Row(_) if token.is_gap() => {}
            // After a blank line and right above rows, it is the next board's title.
            Kind::Text if is_parted && below.shape().is_some() => return None,
            Kind::Text => {
                if let Some(claim) =
                    parse(&token.line.text).and_then(|claim| legend.resolve_claim(claim))
                {
                    return Some(claim);
                }
            }
            _ => return None,
        }
    }
    None
}

/// Reads `Player X wins!`, `Red has won`, `Winner: O` or `It's a draw`.
pub fn parse(text: &str) -> Option<Claim> {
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
        Symbol::parse(words.get(index?)?).filter(|symbol| symbol.could_be_disc()).map(Claim::One)
    };
    words.iter().enumerate().find_map(|(index, word)| match *word {
        // `X wins: 3` counts games, and announces none.
        "wins" | "won" if disc(Some(index + 1)).is_none() => disc(index.checked_sub(1)),
        "winner" if index > 0 && words[index - 1] == "no" => Some(Claim::Nobody),
        "winner" => disc(Some(index + 1)).or_else(|| disc(index.checked_sub(1))),
        "draw" | "tie" | "drawn" | "tied"
            if words.len() <= MAX_WORDS_OF_DRAW && !text.contains(|c: char| c.is_ascii_digit()) =>
        {
            Some(Claim::Nobody)
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_told_from_talk_of_them() {
        let said = |text| parse(text).map(|claim| claim.to_string());
        for (text, result) in [
            ("Player X wins!", "X"),
            ("Game over: Red has won.", "RED"),
            ("The winner is player 2", "2"),
            ("Winner: -1", "-1"),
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
