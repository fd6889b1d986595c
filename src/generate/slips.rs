//! The list of tests, each with the slip that it catches.
//!
//! A test with a winner has just one line, unless its name says otherwise. So a program that misses it has that
//! direction, edge or player wrong. A test with none has one kind of near miss, in as many variants as fit and for both
//! players.

use super::Recipe;
use super::draft::Filling;
use super::shapes::Anchor::{self, Anywhere, End, Start};
use super::shapes::{Bend, Edge, Neighbour, Path, Shape};
use crate::board::{Direction, Player, Size};

/// The side of the exercise's largest board.
const LARGEST_SIDE: usize = 100;

const CORNERS: [(&str, [Anchor; 2]); 4] = [
    ("top_left", [Start(0), Start(0)]),
    ("top_right", [Start(0), End(0)]),
    ("bottom_left", [End(0), Start(0)]),
    ("bottom_right", [End(0), End(0)]),
];

pub struct Slip {
    pub name: String,
    pub size: Size,
    pub winner: Option<Player>,
    /// The more important come first.
    pub shapes: Vec<Shape>,
    pub filling: Filling,
}

/// Lengths of runs, each of the player's discs, of the opponent's or of empty cells.
type Runs = Vec<(Run, usize)>;

#[derive(Clone, Copy)]
enum Run {
    Own,
    Opponent,
    Gap,
}

fn shape(path: Path, runs: &Runs, player: Player) -> Shape {
    let cell = |run| match run {
        Run::Own => Some(player),
        Run::Opponent => Some(player.other()),
        Run::Gap => None,
    };
    Shape {
        path,
        contents: runs.iter().flat_map(|(run, length)| vec![cell(*run); *length]).collect(),
    }
}

pub fn all(recipe: &Recipe) -> Vec<Slip> {
    let mut list = SlipList { recipe, slips: Vec::new() };
    for (direction, player) in Direction::ALL.into_iter().zip(Player::BOTH.into_iter().cycle()) {
        list.add_wins(direction, player);
        list.add_near_misses(direction);
    }
    list.add_whole_boards();
    list.slips
}

struct SlipList<'a> {
    recipe: &'a Recipe,
    slips: Vec<Slip>,
}

impl SlipList<'_> {
    fn size(&self, side: usize) -> Size {
        self.recipe.size.unwrap_or(Size { rows: side, cols: side })
    }

    fn win(
        &mut self,
        name: String,
        side: usize,
        winner: Player,
        path: Path,
        runs: &Runs,
    ) -> &mut Slip {
        let (size, shapes) = (self.size(side), vec![shape(path, runs, winner)]);
        self.slips.push_mut(Slip {
            name,
            size,
            winner: Some(winner),
            shapes,
            filling: Filling::Sparse,
        })
    }

    /// Each of `variants` is there for one player first, so that all are there even if the board has no room for more.
    fn no_win(&mut self, name: String, side: usize, variants: &[(Path, Runs)]) -> &mut Slip {
        let shapes = |first: Player| {
            variants
                .iter()
                .enumerate()
                .map(move |(index, (path, runs))| shape(*path, runs, first.after(index)))
        };
        let (size, shapes) = (self.size(side), Player::BOTH.into_iter().flat_map(shapes).collect());
        self.slips.push_mut(Slip { name, size, winner: None, shapes, filling: Filling::Sparse })
    }

    /// The lines in `direction`. Where a test is not there for both players, `player` has it.
    fn add_wins(&mut self, direction: Direction, player: Player) {
        let Recipe { connect, size, is_legal, .. } = *self.recipe;
        let (line, name) = (vec![(Run::Own, connect)], |what: &str| name(direction, what));
        let path = |anchors| Path::Straight(direction, anchors);
        for (corner, anchors) in CORNERS {
            self.win(name(corner), connect + 2, Player::A, path(anchors), &line);
            self.win(name(corner), connect + 3, Player::B, path(anchors), &line);
        }
        let inside: &[_] = match direction {
            Direction::DiagonalDown => &[
                ("inside_above_main", [Start(1), End(1)]),
                ("inside_below_main", [End(1), Start(1)]),
            ],
            Direction::DiagonalUp => &[
                ("inside_above_main", [Start(1), Start(1)]),
                ("inside_below_main", [End(1), End(1)]),
            ],
            Direction::Horizontal | Direction::Vertical => &[("inside", [End(1), End(1)])],
        };
        for (index, (place, anchors)) in inside.iter().enumerate() {
            self.win(name(place), connect + 3, player.after(index), path(*anchors), &line)
                .filling = Filling::Decoys;
        }
        let (anywhere, longer) = (path([Anywhere; 2]), vec![(Run::Own, connect + 1)]);
        self.win(name("one_more_than_needed"), connect + 2, player.other(), anywhere, &longer);
        // Before the line stand as many discs of both players as fit.
        let (own, opponent) = ((Run::Own, 1), (Run::Opponent, 1));
        let mut fenced = vec![opponent, own, opponent, (Run::Own, connect), opponent];
        if is_legal && direction == Direction::Vertical {
            // Nothing can land on a column's line.
            fenced = vec![(Run::Own, connect), opponent, own];
        } else {
            let fits = |spare: &usize| direction.fits(self.size(connect + 4), connect + 4 - spare);
            fenced.drain(..(0..2).find(fits).unwrap_or(2));
        }
        self.win(name("beside_other_discs"), connect + 4, player, anywhere, &fenced);
        if size.is_none() {
            self.win(name("smallest_board"), connect, player.other(), anywhere, &line);
            let far_corner = path([
                End(0),
                if direction == Direction::DiagonalDown { Start(0) } else { End(0) },
            ]);
            self.win(name("largest_board"), LARGEST_SIDE, player, far_corner, &line).filling =
                Filling::Dense;
        }
    }

    fn add_near_misses(&mut self, direction: Direction) {
        let (connect, name) = (self.recipe.connect, |what: &str| name(direction, what));
        let path = |anchors| Path::Straight(direction, anchors);
        let is_diagonal = matches!(direction, Direction::DiagonalDown | Direction::DiagonalUp);

        // A slice that the edge cuts short is all of one colour.
        let at_edges =
            [[End(0), Anywhere], [Anywhere, End(0)], [Anywhere, Start(0)], [Start(0), Anywhere]];
        let short = vec![(Run::Own, connect - 1)];
        let mut variants = vec![(
            path([Anywhere; 2]),
            vec![(Run::Gap, 1), (Run::Own, connect - 1), (Run::Gap, 1)],
        )];
        variants.extend(at_edges.map(|anchors| (path(anchors), short.clone())));
        self.no_win(name("one_short"), connect + 4, &variants);

        // A program that skips any one inner cell of a line finds a win somewhere along this shape.
        let part = (Run::Own, (connect - 2).max(connect.div_ceil(2)));
        for (what, middle) in [("gap", Run::Gap), ("blocked", Run::Opponent)] {
            let runs = vec![part, (middle, 1), part];
            self.no_win(
                name(what),
                (2 * part.1 + 2).max(connect + 2),
                &[(path([Anywhere; 2]), runs)],
            );
        }

        let (line, side) =
            (vec![(Run::Own, connect)], 2 * connect + if is_diagonal { 2 } else { 0 });
        let splits = [connect - 1, 1, connect / 2];
        let wrapped =
            |before| [Edge::Side, Edge::Bottom].map(|edge| Path::Wrapped(direction, edge, before));
        let variants: Vec<_> =
            splits.into_iter().flat_map(wrapped).map(|path| (path, line.clone())).collect();
        self.no_win(name("wraps_round_the_edge"), side, &variants);

        let carried = [(true, true), (false, false), (true, false), (false, true)].map(
            |(is_next, is_in_first_half)| {
                Path::Carried(direction, Neighbour { is_next, is_in_first_half }, connect / 2)
            },
        );
        let flat = [connect - 1, 1].map(|before| Path::Flat(direction, before));
        let variants: Vec<_> =
            flat.into_iter().chain(carried).map(|path| (path, line.clone())).collect();
        self.no_win(name("carries_over_to_the_next"), side, &variants);
    }

    fn add_whole_boards(&mut self) {
        let Recipe { connect, size, is_legal, .. } = *self.recipe;
        let line = vec![(Run::Own, connect)];
        let bent =
            [Bend::Block, Bend::Corner, Bend::Zigzag].map(|bend| (Path::Bent(bend), line.clone()));
        self.no_win("touching_but_not_in_line".to_owned(), connect + 4, &bent);
        self.no_win("empty_board".to_owned(), connect, &[]);
        self.no_win("full_board_draw".to_owned(), connect + 2, &[]).filling = Filling::Full;
        // The last move of a game is in the top row, and is the starter's only if the number of cells is odd.
        let winner = Player::B.after(self.size(connect + 2).cells());
        let path = Path::Straight(
            Direction::Horizontal,
            [if is_legal { Start(0) } else { End(0) }, End(0)],
        );
        self.win("full_board_win".to_owned(), connect + 2, winner, path, &line).filling =
            Filling::Full;
        let two_lines = vec![(Run::Own, 2 * connect - 1)];
        self.win(
            "two_lines_at_once".to_owned(),
            connect + 2,
            Player::A,
            Path::Bent(Bend::Fork),
            &two_lines,
        );
        let name =
            if size.is_none() { "largest_board_no_winner" } else { "crowded_board_no_winner" };
        self.no_win(name.to_owned(), LARGEST_SIDE, &[]).filling = Filling::Dense;
    }
}

fn name(direction: Direction, what: &str) -> String {
    format!("{}_{what}", direction.name().replace('-', "_"))
}
