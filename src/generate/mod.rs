//! Makes test boards for programs that find a board's winner, each of which catches one slip.
//!
//! [`slips`] lists the tests, each as the [`shapes`] that it has to hold. A [`draft`] puts those on a board where they
//! make no other line, and adds discs around them. If the board has to be legal, it is filled by a [`playout`] instead.

mod draft;
mod playout;
mod shapes;
mod slips;

use self::draft::{Draft, Filling};
use self::slips::Slip;
use crate::board::{Board, Player, Size};
use crate::solve::Rng;

/// How often a test is tried before it is taken not to fit the board.
const ATTEMPTS: usize = 24;

/// What the boards have to be like.
pub struct Recipe {
    /// `None` for squares of whichever side suits each test.
    pub size: Option<Size>,
    pub connect: usize,
    /// Whether each board must be one that can be played.
    pub is_legal: bool,
    pub seed: u64,
}

pub struct TestBoard {
    /// Words with `_` between them, which say what it catches.
    pub name: String,
    pub winner: Option<Player>,
    pub board: Board,
}

/// The tests that fit `recipe`. One that cannot, such as a gap in a column where discs fall, is left out.
pub fn tests(recipe: &Recipe) -> impl Iterator<Item = TestBoard> {
    slips::all(recipe).into_iter().zip(0..).filter_map(|(slip, stream)| {
        let mut rng = Rng::with_stream(recipe.seed, stream);
        let board = (0..ATTEMPTS).find_map(|attempt| board(&slip, recipe, attempt, &mut rng))?;
        Some(TestBoard { name: slip.name, winner: slip.winner, board })
    })
}

fn board(slip: &Slip, recipe: &Recipe, attempt: usize, rng: &mut Rng) -> Option<Board> {
    let mut draft = Draft::new(slip.size, recipe.connect, recipe.is_legal);
    // The fewer the shapes, the likelier it is that a game can lead to them.
    let shapes = (slip.shapes.len() * (ATTEMPTS - attempt)).div_ceil(ATTEMPTS);
    let placed = slip.shapes[..shapes].iter().filter(|shape| draft.place(shape, slip.winner, rng));
    if placed.count() == 0 && shapes > 0 {
        return None;
    }
    if let Some(winner) =
        slip.winner.filter(|_| slip.filling == Filling::Decoys && 2 * attempt < ATTEMPTS)
    {
        draft.add_decoys(winner);
    }
    if recipe.is_legal {
        playout::play(draft, slip.filling, rng)
    } else {
        draft.fill(slip.filling, slip.winner, rng)
    }
}
