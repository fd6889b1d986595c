//! Reads one large file on several threads, by cutting a window of its text into chunks.
//!
//! Each chunk is first read on its own. It then waits for the bookmark (the reader's position and state) at which the
//! chunk before it ended, which gives its lines and boards their numbers. It passes its own end bookmark to the next
//! chunk, and only then are its boards judged.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::OnceLock;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::format::{Bookmark, ChunkSource, Margins};
use crate::record::Reading;

/// A chunk has about this many records, so that they and their rows stay in a core's cache.
const CHUNK_RECORDS: usize = 1024;

/// A chunk of long records is capped at this many bytes, but has at least [`MIN_RECORDS`] records.
const CHUNK_BYTES: usize = 256 << 10;
const MIN_RECORDS: usize = 8;

/// A window, the part of a stream that is held in memory, has this many chunks for each thread. That is enough to make
/// the pause between two windows negligible.
const WINDOW_CHUNKS_PER_THREAD: usize = 16;
const MAX_WINDOW_BYTES: usize = 64 << 20;

/// A window is read for at most this many chunks, and then the length of the records is measured again.
const MAX_CHUNKS: usize = 512;

/// How many chunks for each thread may be started before their results are taken.
const CHUNKS_IN_FLIGHT_PER_THREAD: usize = 4;

thread_local! {
    // Each thread reuses one buffer for the readings of all its chunks.
    static READINGS: RefCell<Vec<Reading>> = RefCell::default();
}

/// The threads that share the work within one file: its chunks, a large grid's bands, or its boards to solve.
///
/// They are a separate pool from the workers, because a worker blocks when its queue to the writer is full, and these
/// threads must never do that.
pub struct Helpers {
    threads: usize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Helpers {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    pub fn is_parallel(&self) -> bool {
        self.threads > 1
    }

    /// The pool, which is started on first use. `None` if only one thread is wanted, or threads cannot be started.
    pub fn pool(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        self.pool.get_or_init(|| if self.is_parallel() { start() } else { None }).as_ref()
    }
}

/// How a file is cut into chunks. This affects only the speed, never the rows.
#[derive(Clone, Copy, Debug)]
pub struct Chunking {
    pub chunk_bytes: usize,
    pub margins: Margins,
}

impl Chunking {
    /// Chooses the sizes for a file whose records are about `bytes` long.
    pub fn for_records(bytes: usize) -> Self {
        Self {
            chunk_bytes: (CHUNK_RECORDS * bytes).min(CHUNK_BYTES).max(MIN_RECORDS * bytes),
            margins: Margins { before: 2 * bytes + 256, after: 4 * bytes + (16 << 10) },
        }
    }

    /// How many bytes a window should hold, or `None` if the records are too long for a window to hold two chunks.
    pub fn window_bytes(self, helpers: &Helpers) -> Option<usize> {
        let bytes = WINDOW_CHUNKS_PER_THREAD * helpers.threads * self.chunk_bytes;
        (2 * self.chunk_bytes <= MAX_WINDOW_BYTES).then_some(bytes.min(MAX_WINDOW_BYTES))
    }

    /// How many chunks to cut from `window`, leaving room for the margin after the last one.
    fn chunks_in(self, window: &ChunkSource<'_>) -> usize {
        (window.len().saturating_sub(self.margins.after) / self.chunk_bytes).min(MAX_CHUNKS)
    }
}

/// Reads the chunks of `window` on the helper threads.
///
/// A helper calls `work` with a chunk's readings and the number of boards before them in the file, and this thread
/// passes the results to `take` in file order. Returns the bookmark that was reached, from which the caller reads the
/// rest. That is the window's start if there are too few chunks or threads.
///
/// A helper's panic closes its chunk's channels, which ends the chunks after it, and is then resumed here.
pub fn read_in_parallel<T: Send, E>(
    window: &ChunkSource<'_>,
    chunking: Chunking,
    helpers: &Helpers,
    work: impl Fn(&mut Vec<Reading>, u64) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<Bookmark, E> {
    let chunks = chunking.chunks_in(window);
    let pool = if chunks > 1 { helpers.pool() } else { None };
    let Some(pool) = pool else { return Ok(window.start) };
    // rayon may start jobs in any order. So a job is not tied to a chunk, but takes the earliest one from this queue.
    // It then only ever waits for a chunk that another job has begun.
    let (queue, queued) = unbounded::<Chunk<T>>();
    pool.in_place_scope(|scope| {
        let mut results = Chunk::chain(window.start, chunks).map(|(chunk, result)| {
            let _ = queue.send(chunk);
            scope.spawn(|_| _ = queued.try_recv().map(|chunk| chunk.read(window, chunking, &work)));
            result
        });
        let mut in_flight: VecDeque<_> =
            results.by_ref().take(CHUNKS_IN_FLIGHT_PER_THREAD * helpers.threads).collect();
        let mut reached = window.start;
        while let Some(Ok((end, result))) = in_flight.pop_front().map(|result| result.recv()) {
            in_flight.extend(results.next());
            take(result)?;
            reached = end;
        }
        Ok(reached)
    })
}

/// One chunk, linked to its neighbours and to the thread that takes its result.
struct Chunk<T> {
    index: usize,
    /// Where the chunk before it ended.
    start: Receiver<Bookmark>,
    /// Tells the next chunk where this one ended.
    end: Sender<Bookmark>,
    result: Sender<(Bookmark, T)>,
}

impl<T> Chunk<T> {
    /// `count` chunks, of which the first begins at `start`. Each comes with the receiver for its result.
    fn chain(
        start: Bookmark,
        count: usize,
    ) -> impl Iterator<Item = (Self, Receiver<(Bookmark, T)>)> {
        let (before_first, mut last_end) = bounded(1);
        let _ = before_first.send(start);
        (0..count).map(move |index| {
            let ((end, next_start), (result, taken)) = (bounded(1), bounded(1));
            (
                Self { index, start: std::mem::replace(&mut last_end, next_start), end, result },
                taken,
            )
        })
    }

    /// Sends on nothing if the chunk before it did not, or if its own end lies beyond the window.
    fn read(
        self,
        window: &ChunkSource<'_>,
        Chunking { chunk_bytes, margins }: Chunking,
        work: impl Fn(&mut Vec<Reading>, u64) -> T,
    ) {
        let (range, mut readings) =
            (self.index * chunk_bytes..(self.index + 1) * chunk_bytes, READINGS.take());
        let guess = window.read_unconfirmed(range.clone(), margins, &mut readings);
        if let Ok(start) = self.start.recv()
            && let Some(end) = window.confirm(guess, start, range.end, margins, &mut readings)
        {
            let _ = self.end.send(end);
            let _ = self.result.send((end, work(&mut readings, start.boards)));
        }
        readings.clear();
        READINGS.set(readings);
    }
}
