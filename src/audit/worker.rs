//! Auditing one file after another.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crossbeam_channel::Sender;

use super::chunks::Helpers;
use super::config::Config;
use super::file::FileAudit;
use super::outbox::{Outbox, Stop};
use super::piece::{Reporter, RowBuffer};
use super::sink::Sink;
use crate::format::MemoryBudget;
use crate::input::ReadBuffer;
use crate::input::walk::Found;
use crate::record::{Fault, Reading};

/// One thread's means of auditing files.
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

    pub fn audit(&mut self, files: &[Found], queue: &Sender<RowBuffer>, budget: &MemoryBudget) {
        // A few moves or cells make a whole board of the size that the options give.
        budget.reserve(self.config.options.assumed_size().cells());
        let mut outbox = Outbox::new(queue, files.len() * 128);
        let audited =
            files.iter().try_for_each(|found| self.audit_file(found, &mut outbox, budget));
        let _ = audited.and_then(|()| outbox.flush());
    }

    fn audit_file(
        &mut self,
        found: &Found,
        outbox: &mut Outbox<'_>,
        budget: &MemoryBudget,
    ) -> Result<(), Stop> {
        let reporter = Reporter::new(self.config, self.helpers, self.sink, &found.path);
        outbox.commit();
        // rayon resumes a helper's panic on this thread. What a panic can leave half done is reset below.
        let result = catch_unwind(AssertUnwindSafe(|| {
            found.read(self.config.map_policy, &mut self.buffer, |source| {
                let audit = FileAudit { source, reporter: &reporter, outbox, open: None };
                audit.run(&mut self.readings, None, budget)
            })
        }));
        self.readings.clear();
        let result = result.unwrap_or_else(|panic| {
            outbox.roll_back();
            Err(Fault::Panicked(panic_message(&*panic).to_owned()).of_file())
        });
        let error = match result {
            Ok(Ok(())) => None,
            Ok(Err(Stop::RunEnded)) => return Err(Stop::RunEnded),
            Ok(Err(Stop::FileChanged)) => Some(Fault::Changed.of_file()),
            Err(error) => Some(error),
        };
        if let Some(error) = error {
            reporter.add(&mut outbox.piece, &[Reading::Error(error)], 0);
        }
        reporter.add_file(&mut outbox.piece);
        Ok(())
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("it gave no message")
}
