//! The pipeline from paths to report rows.
//!
//! One thread walks and deals batches of files to a pool of workers. Each batch has a short queue of
//! its own, and the caller empties the queues in the order of dealing. Every queue is bounded, so a slow
//! reader or a slow file makes the rest wait, and memory stays flat.

mod fast_lane;
mod file;
#[cfg(feature = "internals")]
pub mod probe;
mod rows;
mod tally;
mod writer;

use std::io;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::thread;

use anyhow::Context;
use crossbeam_channel::{Receiver, Sender, bounded};
use rayon::{ThreadPool, ThreadPoolBuilder};
use rustix::process::{Resource, getrlimit};

use self::file::Worker;
use self::rows::Rows;
pub use self::tally::Tally;
use self::writer::Writer;
use crate::finding::Criteria;
use crate::format::Options;
use crate::key::Key;
use crate::report::{Column, Destination};
use crate::source::MapPolicy;
use crate::walk::{self, Found, Selection, Skipped};

/// The most files in a batch: enough to make the hand-over free, few enough to share the work evenly.
const BATCH_FILES: usize = 256;

/// How many pieces of its report a batch may get ahead of the writer.
const QUEUED_PIECES: usize = 4;

/// Descriptors kept for the standard streams, the report, signals and the walk itself.
const RESERVED_DESCRIPTORS: usize = 12;

pub struct Config {
    pub selection: Selection,
    pub options: Options,
    pub criteria: Criteria,
    pub key: Option<Key>,
    pub columns: Vec<Column>,
    pub has_header: bool,
    /// Whether the report goes to a terminal.
    pub is_for_terminal: bool,
    pub threads: usize,
    pub map_policy: MapPolicy,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Write(io::Error),
    #[error(transparent)]
    Other(#[from] anyhow::Error),
}

struct Batch {
    files: Vec<Found>,
    queue: Sender<Rows>,
}

/// The threads that share the work within one large file.
///
/// They are a pool apart because workers block on their queues, which these must never do.
struct Helpers {
    threads: usize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Helpers {
    /// Started on first use. `None` if there is only one thread, or no more can be had.
    fn pool(&self) -> Option<&ThreadPool> {
        self.pool
            .get_or_init(|| {
                (self.threads > 1)
                    .then(|| ThreadPoolBuilder::new().num_threads(self.threads).build().ok())?
            })
            .as_ref()
    }
}

/// Writes the report, calling `progress` now and then. On failure it returns at once, and its threads
/// stop when they next have something to hand over.
pub fn run(
    config: &Arc<Config>,
    out: &Destination,
    progress: impl FnMut(&Tally),
) -> Result<(Tally, Skipped), Failure> {
    let descriptors =
        getrlimit(Resource::Nofile).current.map_or(usize::MAX, |limit| limit as usize);
    let spare_descriptors = descriptors.saturating_sub(RESERVED_DESCRIPTORS);
    let threads = config.threads.min(spare_descriptors / 4).max(1);

    let in_flight = 2 * threads + 4;
    let (deal, dealt) = bounded(in_flight + 2);
    let (announce, announced) = bounded(in_flight);
    let _workers = start_workers(config, threads, dealt)?;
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

    let mut writer = Writer::new(config, out, progress).map_err(Failure::Write)?;
    writer.drain(&announced).map_err(Failure::Write)?;
    let skipped = walker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    Ok((writer.finish().map_err(Failure::Write)?, skipped))
}

fn start_workers(
    config: &Arc<Config>,
    threads: usize,
    dealt: Receiver<Batch>,
) -> anyhow::Result<ThreadPool> {
    let workers = ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .context("cannot start the threads (see --threads)")?;
    let (config, helpers) =
        (Arc::clone(config), Helpers { threads: config.threads, pool: OnceLock::new() });
    workers.spawn_broadcast(move |_| {
        let mut worker = Worker::new(&config, &helpers);
        dealt.iter().for_each(|batch| worker.audit(&batch.files, &batch.queue));
    });
    Ok(workers)
}

fn deal_batches(
    selection: &Selection,
    threads: usize,
    most_open: usize,
    deal: &Sender<Batch>,
    announce: &Sender<Receiver<Rows>>,
) -> anyhow::Result<Skipped> {
    let send = |files| {
        let (queue, pieces) = bounded(QUEUED_PIECES);
        let is_sent = announce.send(pieces).is_ok() && deal.send(Batch { files, queue }).is_ok();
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
