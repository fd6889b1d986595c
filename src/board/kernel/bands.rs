//! Scans a large grid in horizontal bands that fit a core's cache, one after another or in parallel. Each band also
//! reads a few rows of the next, so that lines across the boundary are found.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::long_lines;
use super::planes::Planes;
use super::scan::{Bytes, GridLayout, Scan, Side};
use crate::board::geometry::Size;

/// The usual size of a band, which fits a core's cache.
pub const BAND_BYTES: usize = 1 << 20;

/// Bands overlap by at most this many times their size, which bounds what each thread holds.
const MAX_OVERLAP_BANDS: usize = 2;

thread_local! {
    // Each thread reuses its planes, and its buffer for a band's text.
    static SCRATCH: RefCell<(Planes, Vec<u8>)> = RefCell::default();
}

/// The settings of a scan in bands. `level` is the SIMD instruction set to use.
pub struct Bands {
    pub layout: GridLayout,
    pub connect: usize,
    pub level: Level,
    pub band_bytes: usize,
}

impl Bands {
    /// Scans the bands in order. Returns `None` if the grid is not clean, or part of it cannot be read.
    pub fn scan(&self, text: &dyn Bytes) -> Option<Scan> {
        let mut scans = self.rows().map(|rows| self.scan_band(text, rows));
        let top = scans.next()??;
        self.add_long_lines(text, scans.try_fold(top, |upper, lower| merge(upper, lower?))?)
    }

    /// Like [`Self::scan`], on the current rayon pool.
    #[cfg(feature = "cli")]
    pub fn scan_in_parallel(&self, text: &dyn Bytes) -> Option<Scan> {
        use rayon::prelude::*;
        let bands: Vec<_> = self.rows().collect();
        let scans = bands.into_par_iter().map(|rows| self.scan_band(text, rows));
        self.add_long_lines(text, scans.try_reduce(Scan::default, merge)?)
    }

    /// Whether a winning line can span more rows than bands may overlap, so that bands would miss it.
    fn has_long_lines(&self) -> bool {
        (3..=self.layout.size.rows).contains(&self.connect)
            && (self.connect - 1) * self.layout.stride() > MAX_OVERLAP_BANDS * self.band_bytes
    }

    /// Adds to `scan` the lines that are too long for bands to find. Returns `None` if the text cannot be read.
    fn add_long_lines(&self, text: &dyn Bytes, mut scan: Scan) -> Option<Scan> {
        let may_have_one = |side: &&mut Side| self.has_long_lines() && side.discs >= self.connect;
        for side in scan.sides.iter_mut().filter(may_have_one) {
            let line =
                long_lines::first_line(text, self.layout, side.letter, self.connect, self.level)
                    .ok()?;
            side.line = side.line.into_iter().chain(line).min();
        }
        Some(scan)
    }

    /// The rows of each band.
    fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        let rows = self.layout.size.rows;
        let band_rows = (self.band_bytes / self.layout.stride()).max(2 * self.overlap());
        (0..rows).step_by(band_rows).map(move |top| top..rows.min(top + band_rows))
    }

    /// How many rows below a band must be read with it, to see the ends of its lines and what its discs rest on.
    fn overlap(&self) -> usize {
        if self.connect <= self.layout.size.rows && !self.has_long_lines() {
            (self.connect - 1).max(1)
        } else {
            1
        }
    }

    /// Scans the rows in `own` and the overlap below them. Only the discs in `own` are counted.
    fn scan_band(&self, text: &dyn Bytes, own: Range<usize>) -> Option<Scan> {
        let Size { rows, cols } = self.layout.size;
        let layout = GridLayout {
            size: Size { rows: rows.min(own.end + self.overlap()) - own.start, cols },
            ..self.layout
        };
        let start = own.start * layout.stride();
        let mut scan = SCRATCH.with_borrow_mut(|(planes, buffer)| {
            let text = text.part(start..start + layout.span(), buffer)?;
            dispatch!(self.level, simd => planes.scan(simd, text, layout, own.len(), self.connect))
        })?;
        text.release(start..start + (own.len() * layout.stride()).min(layout.span()));
        for line in scan.sides.iter_mut().filter_map(|side| side.line.as_mut()) {
            line.start.row += own.start;
        }
        Some(scan)
    }
}

/// Merges the scans of two bands, or returns `None` if they have more than two letters between them.
fn merge(mut upper: Scan, lower: Scan) -> Option<Scan> {
    upper.floating |= lower.floating;
    for side in lower.sides.into_iter().filter(|side| side.discs > 0) {
        let known =
            upper.sides.iter_mut().find(|known| known.discs == 0 || known.letter == side.letter)?;
        known.line = known.line.into_iter().chain(side.line).min();
        known.letter = side.letter;
        known.discs += side.discs;
    }
    Some(upper)
}
