//! Runs an audit on several threads, and writes the report in the order of the files.
//!
//! The walker thread lists the files and sends them in batches to a pool of workers. Each batch has a short queue for
//! its rows, and the calling thread, the writer, empties those queues in the order of the batches. Every queue is
//! bounded, so slow output or a slow file makes the other threads wait, and memory stays flat.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use anyhow::Context;
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::cards::{Card, Cards};
use super::chunks::Helpers;
use super::config::Config;
use super::marks::Score;
use super::rows::{RowBuffer, RowLine};
use super::sink::Sink;
use super::tally::Tally;
use super::totals::{Totals, TotalsBuilder};
use super::worker::Worker;
use crate::format::MemoryBudget;
use crate::input::walk::{self, Found, Selection, Skipped};
use crate::sys;

/// How often progress is reported while no rows arrive.
const TICK: Duration = Duration::from_millis(100);

/// The most files in a batch: enough that handing it over costs next to nothing, and few enough to spread the work.
const BATCH_FILES: usize = 256;

/// How many buffers of rows a batch may queue before its worker has to wait for the writer.
const QUEUED_BUFFERS: usize = 4;

/// The memory that all workers together may hold. The worker whose rows are being written is not limited.
const SHARED_BYTES: usize = 48 << 20;

/// The error rows for a key's unused answers are written this many at a time.
const UNANSWERED_ROWS: usize = 512;

/// Descriptors kept for the standard streams, the report, signals and the walk itself.
const RESERVED_DESCRIPTORS: usize = 12;

/// The most folders that the walk may keep open.
const MAX_OPEN_FOLDERS: usize = 256;

/// Why a run ended early. A file that cannot be read is an error row, and never one of these.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Write(io::Error),
    #[error(transparent)]
    Other(#[from] anyhow::Error),
}

/// What a finished run found, for the summary and the page.
#[derive(Default)]
pub struct Audited {
    pub tally: Tally,
    pub skipped: Skipped,
    /// The rows that the HTML page holds.
    pub cards: Vec<Card>,
    pub totals: Option<Totals>,
}

impl Audited {
    /// With a key, how the run did on its tests.
    pub fn score(&self) -> Option<Score> {
        self.totals.as_ref()?.score
    }

    /// How many passed, and out of how many: the key's tests, or else the rows.
    pub fn passes(&self) -> (u64, u64) {
        let rows = self.tally.rows();
        self.score().map_or((rows - self.tally.flagged, rows), |score| (score.passed, score.tests))
    }
}

/// One task for a worker: some files, and the queue for their rows.
struct FileBatch {
    files: Vec<Found>,
    queue: Sender<RowBuffer>,
    /// A worker that needs more memory than this waits until the writer reaches its batch. All earlier batches are done
    /// by then, so the wait cannot hold them up.
    budget: MemoryBudget,
}

/// Runs the audit. It passes the report's bytes to `write` and any lines that are listed to `judged`, in order, and calls
/// `progress` now and then. On failure it returns at once, and its threads stop when they next try to send something.
pub fn run(
    config: &Arc<Config>,
    sink: &Arc<impl Sink>,
    mut write: impl FnMut(&[u8]) -> io::Result<()>,
    mut judged: impl FnMut(RowLine) -> anyhow::Result<()>,
    mut progress: impl FnMut(&Tally),
) -> Result<Audited, Failure> {
    let spare_descriptors = sys::most_open_files().saturating_sub(RESERVED_DESCRIPTORS);
    // Duplicates are found in the order of the files, so those are then audited one at a time.
    let threads =
        if config.seen.is_some() { 1 } else { config.threads.min(spare_descriptors / 4).max(1) };

    let mut totals = config
        .grouping
        .as_ref()
        .map(|grouping| TotalsBuilder::new(grouping, config.counted(), config.key.as_ref()));
    let in_flight = 2 * threads + 4;
    let (to_workers, batches) = bounded(in_flight + 2);
    let (to_writer, batch_queues) = bounded(in_flight);
    let _workers = start_workers(config, sink, threads, batches)?;
    let walker = thread::Builder::new().spawn({
        let config = Arc::clone(config);
        move || {
            send_batches(
                &config.selection,
                threads,
                (spare_descriptors / 4).min(MAX_OPEN_FOLDERS),
                &to_workers,
                &to_writer,
            )
        }
    });
    let walker = walker.context("cannot start a thread")?;

    let (mut audited, mut cards) = (Audited::default(), Cards::default());
    let mut take =
        |rows: RowBuffer, audited: &mut Audited, totals: Option<&mut TotalsBuilder<'_>>| {
            if let Some(room) = &config.page {
                cards.add(rows.cards, audited.tally.rows(), room);
            }
            audited.tally.add(&rows.tally);
            if let Some(totals) = totals {
                rows.counts.into_iter().for_each(|(group, count)| totals.add(group, count));
            }
            rows.lines.into_iter().try_for_each(&mut judged)?;
            write(&rows.bytes).map_err(Failure::Write)
        };
    while let Some((buffers, budget)) = wait_for(&batch_queues, || progress(&audited.tally)) {
        budget.grant();
        while let Some(rows) = wait_for(&buffers, || progress(&audited.tally)) {
            take(rows, &mut audited, totals.as_mut())?;
        }
    }
    audited.skipped = walker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;

    if let (Some(key), Some(totals)) = (&config.key, &totals) {
        for tests in totals.unanswered().chunks(UNANSWERED_ROWS) {
            let mut rows = RowBuffer::default();
            tests.iter().for_each(|test| rows.add_unanswered(config, &**sink, key, *test));
            take(rows, &mut audited, None)?;
        }
    }
    audited.cards = cards.finish();
    audited.totals = totals.map(|totals| totals.finish(config.choice.only_totals));
    Ok(audited)
}

/// Receives the next item, or returns `None` once the sender has gone. Calls `tick` first, and then every [`TICK`].
fn wait_for<T>(receiver: &Receiver<T>, mut tick: impl FnMut()) -> Option<T> {
    loop {
        tick();
        match receiver.recv_timeout(TICK) {
            Err(RecvTimeoutError::Timeout) => {}
            result => return result.ok(),
        }
    }
}

fn start_workers(
    config: &Arc<Config>,
    sink: &Arc<impl Sink>,
    threads: usize,
    batches: Receiver<FileBatch>,
) -> anyhow::Result<ThreadPool> {
    let workers = ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .context("cannot start the threads (see --threads)")?;
    let (config, sink, helpers) =
        (Arc::clone(config), Arc::clone(sink), Helpers::new(config.threads));
    workers.spawn_broadcast(move |_| {
        let mut worker = Worker::new(&config, &*sink, &helpers);
        batches.iter().for_each(|batch| worker.audit(&batch.files, &batch.queue, &batch.budget));
    });
    Ok(workers)
}

/// Walks `selection` and groups its files into batches. Each batch goes to the workers, and the receiving end of its
/// queue goes to the writer.
fn send_batches(
    selection: &Selection,
    threads: usize,
    most_open: usize,
    to_workers: &Sender<FileBatch>,
    to_writer: &Sender<(Receiver<RowBuffer>, MemoryBudget)>,
) -> anyhow::Result<Skipped> {
    let send = |files| {
        let (queue, buffers) = bounded(QUEUED_BUFFERS);
        let budget = MemoryBudget::new(SHARED_BYTES / threads);
        let is_sent = to_writer.send((buffers, budget.clone())).is_ok()
            && to_workers.send(FileBatch { files, queue, budget }).is_ok();
        if is_sent { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let (mut files, mut count) = (Vec::new(), 0);
    let skipped = walk::walk(selection, most_open, |found| {
        files.push(found);
        count += 1;
        // Batches start small, so that a few large files still go to different workers.
        let batch_files = (count / (8 * threads)).clamp(1, BATCH_FILES);
        if files.len() < batch_files {
            ControlFlow::Continue(())
        } else {
            send(std::mem::replace(&mut files, Vec::with_capacity(batch_files)))
        }
    })?;
    let _ = send(files);
    Ok(skipped)
}
