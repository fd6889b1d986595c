//! From paths to the report's bytes, in order.
//!
//! One thread walks and deals batches of files to a pool of workers. Each batch has a short queue of
//! its own, and the caller empties the queues in the order of dealing. Every queue is bounded, so a slow
//! reader or a slow file makes the rest wait, and memory stays flat.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use anyhow::Context;
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::chunks::Helpers;
use super::config::Config;
use super::piece::RowBuffer;
use super::sink::{Card, Sink};
use super::tally::Tally;
use super::totals::{Adder, Totals};
use super::worker::Worker;
use crate::format::MemoryBudget;
use crate::input::walk::{self, Found, Selection, Skipped};
use crate::sys;

/// How often progress is reported while no rows arrive.
const TICK: Duration = Duration::from_millis(100);

/// The most files in a batch: enough to make the hand-over free, few enough to share the work evenly.
const BATCH_FILES: usize = 256;

/// How many pieces of its report a batch may get ahead of the writer.
const QUEUED_PIECES: usize = 4;

/// What the workers may hold between them, beside the one whose rows are being written.
const SHARED_BYTES: usize = 48 << 20;

/// The unanswered rows of a key are written so many at a time.
const UNANSWERED_ROWS: usize = 512;

/// Descriptors kept for the standard streams, the report, signals and the walk itself.
const RESERVED_DESCRIPTORS: usize = 12;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Write(io::Error),
    #[error(transparent)]
    Other(#[from] anyhow::Error),
}

#[derive(Default)]
pub struct Audited {
    pub tally: Tally,
    pub skipped: Skipped,
    /// The first flagged rows, as many as were asked for.
    pub cards: Vec<Card>,
    pub totals: Option<Totals>,
}

struct FileBatch {
    files: Vec<Found>,
    queue: Sender<RowBuffer>,
    /// Its turn comes when the writer gets to it, so one that waits for that holds up none before it.
    budget: MemoryBudget,
}

/// Writes the report, calling `progress` now and then. On failure it returns at once, and its threads
/// stop when they next have something to hand over.
pub fn run(
    config: &Arc<Config>,
    sink: &Arc<impl Sink>,
    mut write: impl FnMut(&[u8]) -> io::Result<()>,
    mut progress: impl FnMut(&Tally),
) -> Result<Audited, Failure> {
    let spare_descriptors = sys::most_open_files().saturating_sub(RESERVED_DESCRIPTORS);
    let threads = config.threads.min(spare_descriptors / 4).max(1);

    let mut adder = config
        .grouping
        .as_ref()
        .map(|grouping| Adder::new(grouping, config.key.as_ref()))
        .transpose()?;
    let in_flight = 2 * threads + 4;
    let (deal, dealt) = bounded(in_flight + 2);
    let (announce, announced) = bounded(in_flight);
    let _workers = start_workers(config, sink, threads, dealt)?;
    let walker = thread::Builder::new().spawn({
        let config = Arc::clone(config);
        move || {
            deal_batches(
                &config.selection,
                threads,
                (spare_descriptors / 4).min(256),
                &deal,
                &announce,
            )
        }
    });
    let walker = walker.context("cannot start a thread")?;

    let mut audited = Audited::default();
    let mut take = |piece: RowBuffer, audited: &mut Audited| {
        audited.tally.add(&piece.tally);
        let cards = piece.cards.len().min(config.cards_wanted.load(Relaxed));
        if cards > 0 {
            config.cards_wanted.fetch_sub(cards, Relaxed);
            audited.cards.extend(piece.cards.into_iter().take(cards));
        }
        if let Some(adder) = &mut adder {
            piece.counts.into_iter().for_each(|count| adder.add(count));
        }
        write(&piece.bytes).map_err(Failure::Write)
    };
    let answers = config.key.as_ref().map_or(&[][..], |key| key.answers());
    let mut is_answered = vec![false; answers.len()];
    while let Some((pieces, budget)) = wait_for(&announced, || progress(&audited.tally)) {
        budget.grant();
        while let Some(piece) = wait_for(&pieces, || progress(&audited.tally)) {
            piece.answered.iter().for_each(|id| is_answered[*id] = true);
            take(piece, &mut audited)?;
        }
    }
    audited.skipped = walker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;

    let unanswered: Vec<_> = (0..answers.len()).filter(|id| !is_answered[*id]).collect();
    for ids in unanswered.chunks(UNANSWERED_ROWS) {
        let mut piece = RowBuffer::default();
        ids.iter().for_each(|id| piece.add_unanswered(config, &**sink, &answers[*id]));
        take(piece, &mut audited)?;
    }
    audited.totals = adder.map(|mut adder| {
        unanswered.iter().for_each(|id| adder.add_unanswered(*id));
        adder.finish()
    });
    Ok(audited)
}

/// `None` once the sender has gone. `tick` is called first, and then now and again.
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
    dealt: Receiver<FileBatch>,
) -> anyhow::Result<ThreadPool> {
    let workers = ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .context("cannot start the threads (see --threads)")?;
    let (config, sink, helpers) =
        (Arc::clone(config), Arc::clone(sink), Helpers::new(config.threads));
    workers.spawn_broadcast(move |_| {
        let mut worker = Worker::new(&config, &*sink, &helpers);
        dealt.iter().for_each(|batch| worker.audit(&batch.files, &batch.queue, &batch.budget));
    });
    Ok(workers)
}

fn deal_batches(
    selection: &Selection,
    threads: usize,
    most_open: usize,
    deal: &Sender<FileBatch>,
    announce: &Sender<(Receiver<RowBuffer>, MemoryBudget)>,
) -> anyhow::Result<Skipped> {
    let send = |files| {
        let (queue, pieces) = bounded(QUEUED_PIECES);
        let budget = MemoryBudget::new(SHARED_BYTES / threads);
        let is_sent = announce.send((pieces, budget.clone())).is_ok()
            && deal.send(FileBatch { files, queue, budget }).is_ok();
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
