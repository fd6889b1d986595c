//! The end of the pipeline: pieces of the report are written in order, and counted.

use std::io;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};

use super::rows::Rows;
use super::{Config, Tally};
use crate::key::Key;
use crate::report::{self, Destination};

/// How often progress is reported while no rows arrive.
const TICK: Duration = Duration::from_millis(100);

pub struct Writer<'a, P> {
    config: &'a Config,
    out: &'a Destination,
    progress: P,
    tally: Tally,
    /// Which of the key's answers have met their board.
    is_answered: Vec<bool>,
}

impl<'a, P: FnMut(&Tally)> Writer<'a, P> {
    pub fn new(config: &'a Config, out: &'a Destination, progress: P) -> io::Result<Self> {
        if config.has_header {
            let mut header = Vec::new();
            report::write_header(&mut header, &config.columns);
            out.write_all(&header)?;
        }
        let is_answered = vec![false; config.key.as_ref().map_or(0, |key| key.answers().len())];
        Ok(Self { config, out, progress, tally: Tally::default(), is_answered })
    }

    pub fn drain(&mut self, announced: &Receiver<Receiver<Rows>>) -> io::Result<()> {
        while let Some(pieces) = self.wait_for(announced) {
            while let Some(rows) = self.wait_for(&pieces) {
                self.write(&rows)?;
            }
        }
        Ok(())
    }

    fn wait_for<T>(&mut self, receiver: &Receiver<T>) -> Option<T> {
        loop {
            (self.progress)(&self.tally);
            match receiver.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) => {}
                result => return result.ok(),
            }
        }
    }

    fn write(&mut self, rows: &Rows) -> io::Result<()> {
        self.tally.add(&rows.tally);
        rows.answered.iter().for_each(|id| self.is_answered[*id] = true);
        self.out.write_all(&rows.bytes)
    }

    /// Adds an error row for each answer in the key that met no board.
    pub fn finish(mut self) -> io::Result<Tally> {
        let mut rows = Rows::default();
        let answers = self.config.key.iter().flat_map(Key::answers).zip(&self.is_answered);
        for (answer, _) in answers.filter(|(_, is_answered)| !**is_answered) {
            rows.add_unanswered(self.config, answer);
        }
        self.write(&rows)?;
        Ok(self.tally)
    }
}
