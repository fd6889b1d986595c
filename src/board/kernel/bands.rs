//! Cutting a large grid into overlapping bands of rows that fit a core's cache and scan in parallel.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::bytes::Bytes;
use super::long;
use super::planes::Planes;
use super::scan::{GridLayout, Scan, Side};
use crate::board::size::Size;

/// About this much text makes a band. Tests use little, so that small boards have many bands.
const BAND_BYTES: usize = if cfg!(test) { 256 } else { 1 << 20 };

/// Bands overlap by no more than this, which bounds what each thread holds.
const MOST_OVERLAP_BYTES: usize = 2 * BAND_BYTES;

thread_local! {
    static SCRATCH: RefCell<(Planes, Vec<u8>)> = RefCell::default();
}

pub struct Bands {
    pub layout: GridLayout,
    pub connect: usize,
    pub level: Level,
}

impl Bands {
    /// `None` if the grid is not clean.
    pub fn scan(&self, text: &dyn Bytes) -> Option<Scan> {
        let mut scans = self.rows().map(|rows| self.scan_band(text, rows));
        let top = scans.next()??;
        self.add_long_lines(text, scans.try_fold(top, |upper, lower| stack(upper, lower?))?)
    }

    /// Like [`Self::scan`], on the current rayon pool.
    #[cfg(feature = "cli")]
    pub fn scan_in_parallel(&self, text: &dyn Bytes) -> Option<Scan> {
        use rayon::prelude::*;
        let bands: Vec<_> = self.rows().collect();
        let scans = bands.into_par_iter().map(|rows| self.scan_band(text, rows));
        self.add_long_lines(text, scans.try_reduce(Scan::default, stack)?)
    }

    /// Whether lines reach through more rows than bands may share.
    fn has_long_lines(&self) -> bool {
        (3..=self.layout.size.rows).contains(&self.connect)
            && (self.connect - 1) * self.layout.stride() > MOST_OVERLAP_BYTES
    }

    fn add_long_lines(&self, text: &dyn Bytes, mut scan: Scan) -> Option<Scan> {
        let may_have_one = |side: &&mut Side| self.has_long_lines() && side.discs >= self.connect;
        for side in scan.sides.iter_mut().filter(may_have_one) {
            let line =
                long::first_line(text, self.layout, side.letter, self.connect, self.level).ok()?;
            side.line = side.line.into_iter().chain(line).min();
        }
        Some(scan)
    }

    /// The rows of each band.
    fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        let rows = self.layout.size.rows;
        let band_rows = (BAND_BYTES / self.layout.stride()).max(2 * self.overlap());
        (0..rows).step_by(band_rows).map(move |top| top..rows.min(top + band_rows))
    }

    /// The rows below a band that its lines and its floating discs reach into.
    fn overlap(&self) -> usize {
        if self.connect <= self.layout.size.rows && !self.has_long_lines() {
            (self.connect - 1).max(1)
        } else {
            1
        }
    }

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

/// Joins the scans of two bands, or gives `None` if they have three letters between them.
fn stack(mut upper: Scan, lower: Scan) -> Option<Scan> {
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
