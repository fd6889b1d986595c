//! A worker thread's loop over a batch of files. It turns a failure or a panic in one file into an error row, and goes
//! on to the next file.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crossbeam_channel::Sender;

use super::chunks::Helpers;
use super::config::Config;
use super::file::FileAudit;
use super::reporter::Reporter;
use super::rows::{RowBuffer, RowSender, Stop};
use super::sink::Sink;
use crate::format::MemoryBudget;
use crate::input::ReadBuffer;
use crate::input::walk::Found;
use crate::record::{Fault, Reading};

/// The space for rows that is allocated up front for each file of a batch.
const ROW_BYTES_PER_FILE: usize = 128;

/// The state of one worker thread, with the buffers that it reuses from file to file.
pub struct Worker<'a, S> {
    config: &'a Config,
    sink: &'a S,
    helpers: &'a Helpers,
    buffer: ReadBuffer,
    readings: Vec<Reading>,
}

impl<'a, S: Sink> Worker<'a, S> {
    pub fn new(config: &'a Config, sink: &'a S, helpers: &'a Helpers) -> Self {
        Self { config, sink, helpers, buffer: ReadBuffer::default(), readings: Vec::new() }
    }

    /// Audits `files` in order and sends their rows to `queue`. It stops early only if the writer has gone.
    pub fn audit(&mut self, files: &[Found], queue: &Sender<RowBuffer>, budget: &MemoryBudget) {
        // Even a tiny file, such as a few moves, expands to a whole board of the size that the options give.
        budget.reserve(self.config.options.assumed_size().cells());
        let mut sender = RowSender::new(queue, files.len() * ROW_BYTES_PER_FILE);
        let audited =
            files.iter().try_for_each(|found| self.audit_file(found, &mut sender, budget));
        let _ = audited.and_then(|()| sender.flush());
    }

    fn audit_file(
        &mut self,
        found: &Found,
        sender: &mut RowSender<'_>,
        budget: &MemoryBudget,
    ) -> Result<(), Stop> {
        let reporter = Reporter::new(self.config, self.helpers, self.sink, &found.path);
        sender.commit();
        // rayon resumes a helper's panic on this thread. What a panic can leave half done is reset below.
        let result = catch_unwind(AssertUnwindSafe(|| {
            found.read(self.config.map_policy, &mut self.buffer, |source| {
                let audit = FileAudit::new(source, &reporter, sender);
                audit.run(&mut self.readings, None, budget)
            })
        }));
        self.readings.clear();
        let result = result.unwrap_or_else(|panic| {
            sender.roll_back();
            Err(Fault::Panicked(panic_message(&*panic).to_owned()).of_file())
        });
        let error = match result {
            Ok(Ok(())) => None,
            Ok(Err(Stop::RunEnded)) => return Err(Stop::RunEnded),
            Ok(Err(Stop::FileChanged)) => Some(Fault::Changed.of_file()),
            Err(error) => Some(error),
        };
        if let Some(error) = error {
            reporter.add(&mut sender.rows, &[Reading::Error(error)], 0);
        }
        reporter.add_file(&mut sender.rows);
        Ok(())
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("it gave no message")
}
