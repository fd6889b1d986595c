//! A board as the page's script draws it: its cells, its marks, and a colour for each disc that suits its symbol.

use serde::Serialize;

use super::text::user_text;
use crate::board::{Coord, Player, Size};
use crate::output::drawing::{Highlight, View};
use crate::output::picture::Picture;
use crate::record::{Record, Symbol};

/// A board with a longer side is cut down to [`WINDOW`].
const MAX_WHOLE_SIDE: usize = 26;

const WINDOW: Size = Size { rows: 16, cols: 16 };

#[derive(Serialize)]
pub struct Figure {
    cols: usize,
    /// Row by row, `A` and `B` for the players and `.` for an empty cell.
    cells: String,
    discs: [Disc; 2],
    /// The cells of each player's winning line, as indices into `cells`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Vec<usize>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faults: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    window: Option<Window>,
}

/// Where the drawn part lies on a board that is too large to draw.
#[derive(Serialize)]
struct Window {
    top: usize,
    left: usize,
    of: String,
}

pub fn is_drawn_whole(size: Size) -> bool {
    size.rows.max(size.cols) <= MAX_WHOLE_SIDE
}

impl Figure {
    /// The board of `picture`, with its lines and its floating discs marked.
    pub fn of(picture: &Picture<'_>) -> Self {
        Self::with_faults(picture, picture.focus(), |at| {
            picture.mark(at) == Some(Highlight::Floating)
        })
    }

    /// Marks the cells that are `faulty`. A large board is cut down to the part around `focus`.
    pub fn with_faults(
        picture: &Picture<'_>,
        focus: Coord,
        is_faulty: impl Fn(Coord) -> bool,
    ) -> Self {
        let (board, size) = (picture.board, picture.board.size());
        let is_whole = is_drawn_whole(size);
        let View { rows, cols } = View::around(focus, if is_whole { size } else { WINDOW }, size);
        let shown = || rows.clone().flat_map(|row| cols.clone().map(move |col| Coord { row, col }));
        let indices = |is_marked: &dyn Fn(Coord) -> bool| {
            shown().enumerate().filter(|(_, at)| is_marked(*at)).map(|(index, _)| index).collect()
        };
        Self {
            cols: cols.len(),
            cells: shown().map(|at| board.get(at).map_or('.', |it| it.letter().into())).collect(),
            discs: discs(picture.discs),
            lines: picture.runs.iter().map(|run| indices(&|at| run.contains(at))).collect(),
            faults: indices(&is_faulty),
            window: (!is_whole).then(|| Window {
                top: rows.start,
                left: cols.start,
                of: size.to_string(),
            }),
        }
    }
}

/// The JSON for the board of one of a key's tests.
pub fn test_figure(record: &Record) -> String {
    serde_json::to_string(&Figure::of(&Picture::of(record, false))).unwrap_or_default()
}

/// A disc's colour, and the label that tells it apart without colour.
#[derive(Debug, PartialEq, Serialize)]
struct Disc(Colour, String);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
enum Colour {
    Red,
    Yellow,
    Green,
    Blue,
    Black,
    White,
    /// Like white, it shows a picture that has colours of its own.
    Cream,
}

impl Colour {
    /// The colour that `symbol` names: by a word, an initial or an emoji.
    fn named_by(symbol: Symbol) -> Option<Self> {
        let is_named =
            |colour: &Self| Symbol::parse(colour.into()).is_some_and(|it| it.stands_for(symbol));
        [Self::Red, Self::Yellow, Self::Green, Self::Blue, Self::Black, Self::White]
            .into_iter()
            .find(is_named)
    }

    /// The colours that suit a disc, with the best first.
    fn suiting(symbol: Option<Symbol>, opponent: Option<Symbol>) -> [Self; 2] {
        let [named, opponents] = [symbol, opponent].map(|symbol| Self::named_by(symbol?));
        match (symbol, named) {
            (Some(Symbol::Char('B')), _) if opponents == Some(Self::White) => [Self::Black; 2],
            (_, Some(named)) => [named, Self::Cream],
            (Some(Symbol::Char(c)), _) if is_picture(c) => [Self::White, Self::Cream],
            (Some(Symbol::Char('O') | Symbol::Number(2 | -1)), _) => [Self::Yellow, Self::Red],
            _ => [Self::Red, Self::Yellow],
        }
    }
}

fn is_picture(c: char) -> bool {
    !c.is_ascii() && !c.is_alphanumeric()
}

fn discs(symbols: [Option<Symbol>; 2]) -> [Disc; 2] {
    let named = symbols.map(|symbol| Colour::named_by(symbol?));
    // A symbol that names its colour chooses first, and a disc that is never seen last.
    let rank = |player: Player| (named[player].is_some(), symbols[player].is_some());
    let first = if rank(Player::B) > rank(Player::A) { Player::B } else { Player::A };
    let suiting = Player::BOTH.map(|it| Colour::suiting(symbols[it], symbols[it.other()]));
    let colours = Player::BOTH.map(|player| {
        suiting[player][usize::from(player != first && suiting[0][0] == suiting[1][0])]
    });
    let are_both_b = colours.iter().all(|colour| matches!(colour, Colour::Blue | Colour::Black));
    Player::BOTH.map(|player| {
        let (colour, name) = (colours[player], <&str>::from(colours[player]));
        let label = match symbols[player] {
            // A red circle on a red disc would show nothing.
            Some(_) if named[player] == Some(colour) && are_both_b => {
                format!("B{}", &name[name.len() - 1..])
            }
            Some(_) if named[player] == Some(colour) => name[..1].to_owned(),
            Some(symbol) => user_text(&symbol.to_string()),
            None => String::new(),
        };
        Disc(colour, label)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_disc_gets_a_colour_that_suits_it_and_a_label_of_its_own() {
        use Colour::*;
        for (symbols, colours, labels) in [
            (["G", "R"], [Green, Red], ["G", "R"]),
            (["X", "R"], [Yellow, Red], ["X", "R"]),
            (["O", "X"], [Yellow, Red], ["O", "X"]),
            (["2", "1"], [Yellow, Red], ["2", "1"]),
            (["Y", "O"], [Yellow, Red], ["Y", "O"]),
            (["🟡", "🔴"], [Yellow, Red], ["Y", "R"]),
            (["🔴", "🟥"], [Red, Cream], ["R", "🟥"]),
            (["❌", "⭕"], [White, Cream], ["❌", "⭕"]),
            (["B", "W"], [Black, White], ["B", "W"]),
            (["blue", "black"], [Blue, Black], ["Be", "Bk"]),
        ] {
            let expected = [0, 1].map(|player| Disc(colours[player], labels[player].to_owned()));
            assert_eq!(discs(symbols.map(Symbol::parse)), expected);
        }
    }
}
