//! The two ways to store a game's cells, a flat array and nested rows, between which `play --layout` chooses. The check
//! for a win is written once, over the [`Storage`] trait.

use std::iter::successors;

use super::cells::{Board, Cell};
use super::geometry::{Coord, Direction, Line, Size};

/// A way to store a board's cells and to step from one to the next.
pub trait Storage {
    /// How this layout addresses a cell.
    type Place: Copy;

    fn empty(size: Size) -> Self;
    fn place(&self, at: Coord) -> Self::Place;
    fn coord(&self, place: Self::Place) -> Coord;
    fn cell(&self, place: Self::Place) -> Cell;
    fn put(&mut self, at: Coord, cell: Cell);

    /// The next cell in `direction`, or the previous one if `sign` is -1. `None` past an edge.
    fn neighbour(
        &self,
        place: Self::Place,
        direction: Direction,
        sign: isize,
    ) -> Option<Self::Place>;
}

/// One flat array. Each row ends in a line feed, on which every step over the left or right edge lands.
impl Storage for Board {
    type Place = usize;

    fn empty(size: Size) -> Self {
        Board::empty(size)
    }

    fn place(&self, at: Coord) -> usize {
        self.index(at)
    }

    fn coord(&self, index: usize) -> Coord {
        Coord { row: index / self.stride(), col: index % self.stride() }
    }

    fn cell(&self, index: usize) -> Cell {
        self.get_at(index)
    }

    fn put(&mut self, at: Coord, cell: Cell) {
        self.set(at, cell);
    }

    fn neighbour(&self, index: usize, direction: Direction, sign: isize) -> Option<usize> {
        let next = index.checked_add_signed(sign * direction.step(self.stride()) as isize)?;
        (*self.text().get(next)? != b'\n').then_some(next)
    }
}

/// A vector of rows.
#[cfg(any(test, feature = "cli"))]
pub struct Nested(Vec<Vec<Cell>>);

#[cfg(any(test, feature = "cli"))]
impl Storage for Nested {
    type Place = Coord;

    fn empty(size: Size) -> Self {
        Self(vec![vec![None; size.cols]; size.rows])
    }

    fn place(&self, at: Coord) -> Coord {
        at
    }

    fn coord(&self, at: Coord) -> Coord {
        at
    }

    fn cell(&self, at: Coord) -> Cell {
        self.0[at.row][at.col]
    }

    fn put(&mut self, at: Coord, cell: Cell) {
        self.0[at.row][at.col] = cell;
    }

    fn neighbour(&self, at: Coord, direction: Direction, sign: isize) -> Option<Coord> {
        let (down, right) = direction.delta();
        let next = Coord {
            row: at.row.checked_add_signed(sign * down as isize)?,
            col: at.col.checked_add_signed(sign * right)?,
        };
        self.0.get(next.row)?.get(next.col).map(|_| next)
    }
}

/// The run of cells like `own` through `at` in `direction`, with `at` counted as one. Returns its first cell and its
/// length.
fn run_through<S: Storage>(
    storage: &S,
    at: Coord,
    own: Cell,
    direction: Direction,
) -> (S::Place, usize) {
    let place = storage.place(at);
    let is_alike = |other: &S::Place| storage.cell(*other) == own;
    let walk = |sign| {
        successors(Some(place), move |from| {
            storage.neighbour(*from, direction, sign).filter(is_alike)
        })
    };
    let (behind, start) = walk(-1).enumerate().last().unwrap_or((0, place));
    (start, behind + walk(1).count())
}

/// Each line of `connect` or more through the disc at `at`, with its whole length.
pub fn lines_through<S: Storage>(
    storage: &S,
    at: Coord,
    connect: usize,
) -> impl Iterator<Item = (Line, usize)> {
    let own = storage.cell(storage.place(at));
    Direction::ALL.into_iter().filter_map(move |direction| {
        let (start, length) = run_through(storage, at, own, direction);
        (length >= connect).then(|| (Line { start: storage.coord(start), direction }, length))
    })
}

/// The longest run that `player` has through `at`, counting that cell as theirs.
#[cfg(feature = "cli")]
pub fn longest_run(board: &Board, at: Coord, player: super::cells::Player) -> usize {
    Direction::ALL
        .map(|direction| run_through(board, at, Some(player), direction).1)
        .into_iter()
        .fold(1, usize::max)
}

/// Whether the disc at `at` is part of a line.
pub fn is_in_line(storage: &impl Storage, at: Coord, connect: usize) -> bool {
    lines_through(storage, at, connect).next().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_layouts_agree_on_every_neighbour() {
        for size in [
            Size::STANDARD,
            Size { rows: 1, cols: 4 },
            Size { rows: 4, cols: 1 },
            Size { rows: 2, cols: 2 },
        ] {
            let (flat, nested) = (Board::empty(size), Nested::empty(size));
            for (at, direction) in
                size.coords().flat_map(|at| Direction::ALL.map(|direction| (at, direction)))
            {
                for sign in [-1, 1] {
                    let by_stride = flat
                        .neighbour(flat.place(at), direction, sign)
                        .map(|index| flat.coord(index));
                    assert_eq!(
                        by_stride,
                        nested.neighbour(at, direction, sign),
                        "{size} {at:?} {direction:?}"
                    );
                }
            }
        }
    }
}
