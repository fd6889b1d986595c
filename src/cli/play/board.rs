//! Draws the board for the console game, and says whose turn it is.

use std::io::{self, BufRead, Write};

use super::console::Console;
use super::seats::Colour;
use crate::board::Player;
use crate::board::storage::Storage;
use crate::game::Game;
use crate::output::{Drawing, Highlight, Spacing, View};
use crate::record::Symbol;

/// The board as text, with the last move or the winning line marked.
pub fn drawing(game: &Game<impl Storage>, spacing: Spacing) -> String {
    let (board, winning, last) = (game.board(), game.winning_cells(), game.last_disc());
    let mark = |at| {
        if winning.contains(&at) {
            Some(Highlight::Winning)
        } else {
            (last == Some(at)).then_some(Highlight::LastMove)
        }
    };
    let discs = Player::BOTH.map(|player| Some(Symbol::Char(Colour::of(player).letter())));
    let drawing = Drawing {
        board: &board,
        discs,
        mark: &mark,
        view: View::whole(board.size()),
        spacing,
        numbers_rows: false,
    };
    drawing.to_string().trim_end().to_owned()
}

pub fn say_turn(
    console: &mut Console<impl BufRead, impl Write>,
    game: &Game<impl Storage>,
) -> io::Result<()> {
    if game.is_over() {
        Ok(())
    } else {
        console.say(format_args!("It is {}'s turn.", Colour::of(game.to_move())))
    }
}
