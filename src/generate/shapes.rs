//! The shapes that tests are made of: lines, and discs that a wrong program takes for one.

use crate::board::{Coord, Direction, Line, Player, Size};
use crate::solve::Rng;

/// Cells with what each must hold.
pub type Cells = Vec<(Coord, Option<Player>)>;

/// What the cells along a path hold, such as two discs, a gap and two more.
pub struct Shape {
    pub path: Path,
    pub contents: Vec<Option<Player>>,
}

#[derive(Clone, Copy)]
pub enum Path {
    /// A line, placed by its rows and then by its columns.
    Straight(Direction, [Anchor; 2]),
    /// It leaves the board after this many cells, and comes back at the opposite edge, as a negative index does in Python.
    Wrapped(Direction, Edge, usize),
    /// This many cells end one row, column or diagonal, and the rest start its neighbour, as for a count that is not reset.
    Carried(Direction, Neighbour, usize),
    /// It leaves the board after this many cells, and goes on by the same step in a flat array.
    Flat(Direction, usize),
    Bent(Bend),
}

/// Where a shape lies between two opposite edges.
#[derive(Clone, Copy)]
pub enum Anchor {
    /// This many cells from the top or the left.
    Start(usize),
    /// This many cells from the bottom or the right.
    End(usize),
    Anywhere,
}

#[derive(Clone, Copy)]
pub enum Edge {
    Side,
    Bottom,
}

/// Which two lines a count is carried between. Programs mostly go through each half of the diagonals in its own loop.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub is_next: bool,
    pub is_in_first_half: bool,
}

#[derive(Clone, Copy)]
pub enum Bend {
    Block,
    Corner,
    Zigzag,
    /// A row and a column of one length, which start at the same cell.
    Fork,
}

impl Anchor {
    /// Where something of `length` starts, within `room`.
    fn start(self, length: usize, room: usize, rng: &mut Rng) -> Option<usize> {
        let slack = room.checked_sub(length)?;
        match self {
            Self::Start(cells) => Some(cells).filter(|cells| *cells <= slack),
            Self::End(cells) => slack.checked_sub(cells),
            Self::Anywhere => Some(rng.below(slack + 1)),
        }
    }
}

impl Shape {
    /// A random place for it on a board of this `size`. `None` if the one that was picked does not fit.
    pub fn sample(&self, size: Size, rng: &mut Rng) -> Option<Cells> {
        let path = self.path.sample(self.contents.len(), size, rng)?;
        let is_new = |(index, at): (usize, &Coord)| is_on(size, *at) && !path[..index].contains(at);
        let fits = path.len() == self.contents.len() && path.iter().enumerate().all(is_new);
        fits.then(|| path.into_iter().zip(self.contents.iter().copied()).collect())
    }
}

impl Path {
    fn sample(self, length: usize, size: Size, rng: &mut Rng) -> Option<Vec<Coord>> {
        let Size { rows, cols } = size;
        match self {
            Self::Straight(direction, [by_rows, by_cols]) => {
                let (down, right) = direction.delta();
                let (height, width) =
                    (1 + (length - 1) * down, 1 + (length - 1) * right.unsigned_abs());
                let (row, left) =
                    (by_rows.start(height, rows, rng)?, by_cols.start(width, cols, rng)?);
                let col = if right < 0 { left + width - 1 } else { left };
                Some(Line { start: Coord { row, col }, direction }.cells(length).collect())
            }
            Self::Wrapped(direction, edge, before) => {
                let line =
                    Line { start: last_before(edge, direction, before, size, rng)?, direction };
                let wrap = |at: Coord| match edge {
                    Edge::Side => Coord { col: at.col.wrapping_add(cols) % cols, ..at },
                    Edge::Bottom => Coord { row: at.row % rows, ..at },
                };
                Some(line.cells(length).map(wrap).collect())
            }
            Self::Flat(direction, before) => {
                let start = last_before(Edge::Side, direction, before, size, rng)?;
                let indices = (0..length)
                    .map(|steps| start.row * cols + start.col + steps * direction.step(cols));
                Some(indices.map(|index| Coord { row: index / cols, col: index % cols }).collect())
            }
            Self::Carried(direction, Neighbour { is_next, is_in_first_half }, before) => {
                let starts = line_starts(direction, size);
                let half = starts.len() / 2;
                let index = rng.below(half) + if is_in_first_half { 0 } else { half };
                let neighbour = if is_next { index + 1 } else { index.checked_sub(1)? };
                // A program may pass over the diagonals that are too short for a line.
                let whole = |index: usize| {
                    let cells =
                        Line { start: *starts.get(index)?, direction }.cells(rows.max(cols));
                    Some(Vec::from_iter(cells.take_while(|at| is_on(size, *at))))
                        .filter(|cells| cells.len() >= length)
                };
                let (first, second) = (whole(index)?, whole(neighbour)?);
                Some([&first[first.len() - before..], &second[..length - before]].concat())
            }
            Self::Bent(bend) => {
                let (top, left) = (rng.below(rows), rng.below(cols));
                let offset = |index: usize| match bend {
                    Bend::Block => (index % 2, index / 2),
                    Bend::Corner => {
                        (usize::from(index + 1 == length), index.min(length.saturating_sub(2)))
                    }
                    Bend::Zigzag => (index % 2, index),
                    Bend::Fork if index.is_multiple_of(2) => (index / 2, 0),
                    Bend::Fork => (0, index.div_ceil(2)),
                };
                Some(
                    (0..length)
                        .map(offset)
                        .map(|(down, right)| Coord { row: top + down, col: left + right })
                        .collect(),
                )
            }
        }
    }
}

pub fn is_on(size: Size, at: Coord) -> bool {
    at.row < size.rows && at.col < size.cols
}

/// A cell from which a line in `direction` has so many `cells` before it crosses `edge`.
fn last_before(
    edge: Edge,
    direction: Direction,
    cells: usize,
    size: Size,
    rng: &mut Rng,
) -> Option<Coord> {
    let (row, col) = (rng.below(size.rows), rng.below(size.cols));
    match (edge, direction.delta()) {
        (Edge::Bottom, (1, _)) => Some(Coord { row: size.rows.checked_sub(cells)?, col }),
        (Edge::Side, (_, 1)) => Some(Coord { row, col: size.cols.checked_sub(cells)? }),
        (Edge::Side, (_, -1)) => Some(Coord { row, col: cells.checked_sub(1)? }),
        _ => None,
    }
}

/// The first cell of each row, column or diagonal, from one side of the board to the other.
fn line_starts(direction: Direction, Size { rows, cols }: Size) -> Vec<Coord> {
    let top = (0..cols).map(|col| Coord { row: 0, col });
    let side = |col| (1..rows).map(move |row| Coord { row, col });
    match direction {
        Direction::Horizontal => top.take(1).chain(side(0)).collect(),
        Direction::Vertical => top.collect(),
        Direction::DiagonalDown => side(0).rev().chain(top).collect(),
        Direction::DiagonalUp => top.chain(side(cols - 1)).collect(),
    }
}
