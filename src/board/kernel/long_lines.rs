//! Finds winning lines that span more rows than bands can overlap. It goes down the grid row by row, and keeps the
//! length of the current run of discs in every column and every diagonal.

use fearless_simd::{Level, dispatch};

use super::scan::{Bytes, GridLayout};
use super::vector::LOWER_CASE;
use crate::board::geometry::{Coord, Direction, Line, Size};

/// Part of the grid's text could not be read.
pub struct Unreadable;

/// The first vertical or diagonal line of `connect` discs of `letter`, if there is one.
pub fn first_line(
    text: &dyn Bytes,
    layout: GridLayout,
    letter: u8,
    connect: usize,
    level: Level,
) -> Result<Option<Line>, Unreadable> {
    let Size { rows, cols } = layout.size;
    let directions = [Direction::Vertical, Direction::DiagonalDown, Direction::DiagonalUp];
    let mut tracks = directions.map(|direction| (direction, vec![0; rows + cols]));
    let mut buffer = Vec::new();
    for row in 0..rows {
        let start = row * layout.stride();
        let cells = text.part(start..start + cols, &mut buffer).ok_or(Unreadable)?;
        let lines = tracks.iter_mut().filter_map(|(direction, runs)| {
            // A diagonal keeps one counter, so each row lines up with the counters at a different offset, `first`.
            // `reach` is the distance in columns from a line's last cell back to its first.
            let (first, reach) = match direction {
                Direction::DiagonalDown => (rows - row, 1 - connect as isize),
                Direction::DiagonalUp => (row, connect as isize - 1),
                _ => (0, 0),
            };
            let runs = &mut runs[first..first + cols];
            let longest = dispatch!(level, _ => extend(runs, cells, letter));
            if (longest as usize) < connect {
                return None;
            }
            let col = runs.iter().position(|run| *run == longest)?;
            let start = Coord { row: row + 1 - connect, col: col.wrapping_add_signed(reach) };
            Some(Line { start, direction: *direction })
        });
        if let Some(line) = lines.min() {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// Adds one to each of `runs` whose cell holds `letter`, resets the others, and returns the longest run.
#[inline(always)]
fn extend(runs: &mut [u32], cells: &[u8], letter: u8) -> u32 {
    let mut longest = 0;
    for (run, cell) in runs.iter_mut().zip(cells) {
        *run = if cell | LOWER_CASE == letter | LOWER_CASE { *run + 1 } else { 0 };
        longest = longest.max(*run);
    }
    longest
}
