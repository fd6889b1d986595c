//! Sharing the text of one file among threads.
//!
//! Each chunk is read with no regard to the others. It then waits for the bookmark at which the chunk before
//! it ended, which gives its lines and boards their numbers, passes its own on, and only then is judged.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::OnceLock;

use crossbeam_channel::{bounded, unbounded};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::format::{Bookmark, Margins, Window};
use crate::record::Reading;

/// A chunk has about this many records, so that they and their rows stay in a core's cache.
const CHUNK_RECORDS: usize = 1024;

/// Long records make a chunk of about this many bytes, but of no fewer records than [`FEWEST_RECORDS`].
const CHUNK_BYTES: usize = 256 << 10;
const FEWEST_RECORDS: usize = 8;

/// How much of a stream is held for the threads to share: enough to hide the pause between two windows.
const WINDOW_CHUNKS_PER_THREAD: usize = 16;
const MOST_WINDOW_BYTES: usize = 64 << 20;

/// After this many chunks, the length of the records is measured afresh.
const MOST_CHUNKS: usize = 512;

thread_local! {
    static READINGS: RefCell<Vec<Reading>> = RefCell::default();
}

/// The threads that share the work within one large file.
///
/// They are a pool apart because workers block on their queues, which these must never do.
pub struct Helpers {
    threads: usize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Helpers {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    pub fn are_many(&self) -> bool {
        self.threads > 1
    }

    /// Started on first use. `None` if there is only one thread, or no more can be had.
    pub fn pool(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        self.pool.get_or_init(|| if self.are_many() { start() } else { None }).as_ref()
    }
}

/// How a file is cut up. It decides the speed, and never a row.
#[derive(Clone, Copy, Debug)]
pub struct Cutting {
    pub chunk_bytes: usize,
    pub margins: Margins,
}

impl Cutting {
    /// For records of about this many bytes.
    pub fn for_records(bytes: usize) -> Self {
        Self {
            chunk_bytes: (CHUNK_RECORDS * bytes).min(CHUNK_BYTES).max(FEWEST_RECORDS * bytes),
            margins: Margins { before: 2 * bytes + 256, after: 4 * bytes + (16 << 10) },
        }
    }

    /// `None` if the records are too long for a window to hold two chunks.
    pub fn window_bytes(self, helpers: &Helpers) -> Option<usize> {
        let bytes = WINDOW_CHUNKS_PER_THREAD * helpers.threads * self.chunk_bytes;
        (2 * self.chunk_bytes <= MOST_WINDOW_BYTES).then_some(bytes.min(MOST_WINDOW_BYTES))
    }

    /// How many chunks of `window` end a margin or more before it does.
    fn chunks_in(self, window: &Window<'_>) -> usize {
        (window.len().saturating_sub(self.margins.after) / self.chunk_bytes).min(MOST_CHUNKS)
    }
}

/// Has the helpers `work` on the readings of each chunk, given how many boards lie before it, and passes the
/// results to `take` in order. Gives how far that went, which is short of the window's end.
///
/// A helper's panic closes its chunk's channels, which ends the chunks after it, and is then resumed here.
pub fn share<T: Send, E>(
    window: &Window<'_>,
    cutting: Cutting,
    helpers: &Helpers,
    work: impl Fn(&mut Vec<Reading>, u64) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<Bookmark, E> {
    let (Cutting { chunk_bytes, margins }, chunks) = (cutting, cutting.chunks_in(window));
    let Some(pool) = (chunks > 1).then(|| helpers.pool()).flatten() else {
        return Ok(window.start);
    };
    // rayon may start tasks in any order. So each takes the earliest chunk that is left rather than one of
    // its own, and waits only for a chunk that another has begun.
    let (queue, queued) = unbounded();
    pool.in_place_scope(|scope| {
        let (first, mut turn) = bounded(1);
        let _ = first.send(window.start);
        let mut results = (0..chunks).map(|index| {
            let ((pass, next_turn), (deliver, result)) = (bounded(1), bounded(1));
            let (turn, work) = (std::mem::replace(&mut turn, next_turn), &work);
            let range = index * chunk_bytes..(index + 1) * chunk_bytes;
            let task = move |readings: &mut Vec<Reading>| {
                let guess = window.guess(range.clone(), margins, readings);
                let start = turn.recv().ok()?;
                let end = window.confirm(guess, start, range.end, margins, readings)?;
                let _ = pass.send(end);
                deliver.send((end, work(readings, start.boards))).ok()
            };
            let _ = queue.send(task);
            scope.spawn(|_| {
                let Ok(task) = queued.try_recv() else { return };
                let mut readings = READINGS.take();
                task(&mut readings);
                readings.clear();
                READINGS.set(readings);
            });
            result
        });
        let mut in_flight: VecDeque<_> = results.by_ref().take(4 * helpers.threads).collect();
        let mut reached = window.start;
        while let Some(Ok((end, result))) = in_flight.pop_front().map(|result| result.recv()) {
            in_flight.extend(results.next());
            take(result)?;
            reached = end;
        }
        Ok(reached)
    })
}
