//! Auditing clean grids straight from their bytes, on every core.

use std::ops::Range;

use rayon::prelude::*;

use super::file::{FileAudit, PIECE_BYTES, Stop};
use super::rows::{Reporter, Rows};
use crate::detect::{Scan, Scanner, Text};
use crate::finding::Finding;
use crate::format::clean::{self, Giant, Lattice, Window};
use crate::format::{Entry, Record};
use crate::legality::{self, Legality};
use crate::limits;

use crate::source::Decoded;

/// The most text in one thread's share of a window.
const SHARE_BYTES: usize = 256 << 10;

/// A window has enough shares that the pause between two windows is short beside the work in one.
const FEWEST_SHARES: usize = 48;
const SHARES_PER_THREAD: usize = 4;

/// How much of a file the fast lane has reported. It has consumed exactly that.
pub enum Progress {
    None,
    /// This many boards.
    Part(Lattice, u64),
    Whole,
}

pub fn run(audit: &mut FileAudit<'_, '_>, decoded: &mut Decoded<'_>) -> Result<Progress, Stop> {
    let options = &audit.reporter.config.options;
    if let Some(lattice) = Lattice::guess(&mut decoded.text, options) {
        return on_lattice(audit, decoded, lattice);
    }
    let finding = match audit.source.seekable_len().filter(|_| decoded.is_verbatim) {
        Some(len) => Giant::guess(&mut decoded.text, audit.source, len, options)
            .and_then(|giant| judge_giant(audit, &giant, audit.source)),
        None => Giant::hold(&mut decoded.text, options)
            .and_then(|(giant, text)| judge_giant(audit, &giant, &text)),
    };
    let Some(finding) = finding else { return Ok(Progress::None) };
    audit.reporter.add_finding(audit.rows, 1, 1, finding);
    audit.release([]).map(|()| Progress::Whole)
}

fn judge_giant(audit: &FileAudit<'_, '_>, giant: &Giant, text: &impl Text) -> Option<Finding> {
    let (config, size) = (audit.reporter.config, giant.layout.size);
    // A search for a move order needs the board in memory, which is the tolerant reader's way.
    if config.criteria.legal && size.cells() <= limits::HELD_CELLS {
        return None;
    }
    let scan = || giant.scan(text, config.options.assumed_connect());
    let scan = audit.helpers.pool().map_or_else(scan, |pool| pool.install(scan))?;
    let finding = Finding::of_scan(size, &scan, &clean::legend(&scan));
    Some(match config.criteria.legal {
        true => finding
            .with_legality(legality::plain_reason(&scan).map_or(Legality::Unknown, Legality::No)),
        false => finding,
    })
}

fn on_lattice(
    audit: &mut FileAudit<'_, '_>,
    decoded: &mut Decoded<'_>,
    lattice: Lattice,
) -> Result<Progress, Stop> {
    let (reporter, helpers) = (audit.reporter, audit.helpers);
    let scanner = Scanner::new(lattice.layout, reporter.config.options.assumed_connect());
    let share = (PIECE_BYTES / reporter.row_bytes()).min(SHARE_BYTES / lattice.period()).max(1);
    let shares = (SHARES_PER_THREAD * helpers.threads)
        .max(FEWEST_SHARES)
        .min(64 * SHARE_BYTES / (share * lattice.period()))
        .max(2);
    let mut count = 0;
    loop {
        let window = lattice.window(&mut decoded.text, shares * share);
        let stretch =
            Stretch { reporter, scanner: &scanner, lattice, window: &window, boards_before: count };
        let mut pieces = Vec::new();
        let taken = match (window.boards() > share).then(|| helpers.pool()).flatten() {
            Some(pool) => pool.install(|| stretch.add_in_parallel(&mut pieces, share)),
            None => stretch.add(audit.rows, 0..window.boards()),
        };
        // Until a second board confirms the first one's height, a gap may yet turn out to be inside it.
        if count == 0 && taken < window.boards().min(2) {
            *audit.rows = Rows::default();
            return Ok(Progress::None);
        }
        audit.release(pieces)?;
        count += taken as u64;
        let (is_taken, is_last) = (taken == window.boards(), window.is_last);
        if is_taken && is_last {
            return Ok(Progress::Whole);
        }
        decoded.text.consume(taken * lattice.period());
        if !is_taken || taken == 0 {
            return Ok(Progress::Part(lattice, count));
        }
    }
}

/// A window of a file, ready to be reported.
struct Stretch<'a> {
    reporter: &'a Reporter<'a>,
    scanner: &'a Scanner,
    lattice: Lattice,
    window: &'a Window<'a>,
    boards_before: u64,
}

impl Stretch<'_> {
    /// Adds a piece for each `share` of boards, up to the first that is not clean. Gives how many boards.
    fn add_in_parallel(&self, pieces: &mut Vec<Rows>, share: usize) -> usize {
        let boards = self.window.boards();
        let add_share = |index: usize| {
            let mut rows = Rows::with_capacity(share * self.reporter.row_bytes());
            (self.add(&mut rows, index * share..boards.min((index + 1) * share)), rows)
        };
        let mut taken = 0;
        for (count, rows) in (0..boards.div_ceil(share))
            .into_par_iter()
            .with_max_len(1)
            .map(add_share)
            .collect::<Vec<_>>()
        {
            pieces.push(rows);
            taken += count;
            if count < share {
                break;
            }
        }
        taken
    }

    /// Adds a row for each of `boards`, up to the first that is not clean. Gives how many.
    fn add(&self, rows: &mut Rows, boards: Range<usize>) -> usize {
        if self.reporter.config.criteria.legal {
            return self.window.scan_each(self.scanner, boards, |index, scan| {
                self.add_as_entry(rows, index, scan)
            });
        }
        self.window.scan_each(
            self.scanner,
            boards,
            #[inline(always)]
            |index, scan| {
                let before = self.boards_before + index as u64;
                let finding = Finding::of_scan(self.lattice.size(), scan, &clean::legend(scan));
                self.reporter.add_finding(rows, before + 1, self.lattice.line_of(before), finding);
            },
        )
    }

    fn add_as_entry(&self, rows: &mut Rows, index: usize, scan: &Scan) {
        let before = self.boards_before + index as u64;
        let entry = clean::entry(
            self.window.text_of(index),
            self.lattice.layout,
            scan,
            self.lattice.line_of(before),
        );
        let entry = Entry { connect: self.reporter.config.options.connect, ..entry };
        self.reporter.add_record(rows, &Record { number: Some(before + 1), reading: Ok(entry) });
    }
}
