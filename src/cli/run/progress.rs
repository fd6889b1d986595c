//! The progress bar, which appears only on a terminal and only once a run has gone on for a while.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::audit::{Config, Tally};
use crate::input::walk;

const DELAY: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);

pub struct Progress {
    config: Arc<Config>,
    /// When to draw the bar next. `None` if it is never to be shown.
    next_update: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(config: &Arc<Config>, is_wanted: bool) -> Self {
        let is_shown = is_wanted && io::stderr().is_terminal();
        Self {
            config: Arc::clone(config),
            next_update: is_shown.then(|| Instant::now() + DELAY),
            bar: None,
        }
    }

    pub fn update(&mut self, tally: &Tally) {
        if self.next_update.is_some_and(|due| Instant::now() >= due) {
            self.next_update = Some(Instant::now() + INTERVAL);
            let bar = self.bar.get_or_insert_with(|| start_bar(&self.config));
            bar.set_position(tally.files);
            bar.set_message(match &self.config.solvers {
                Some(solvers) => format!("{} positions", HumanCount(solvers.positions())),
                None => format!("{} boards", HumanCount(tally.boards)),
            });
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// The audit's own walk stays just ahead of the work, so a second walk counts the files for the bar.
fn start_bar(config: &Arc<Config>) -> ProgressBar {
    let style = |template| {
        ProgressStyle::with_template(template)
            .unwrap_or_else(|_| ProgressStyle::default_spinner())
            .progress_chars("=> ")
    };
    let bar =
        ProgressBar::no_length().with_style(style("{spinner} {human_pos} files, {msg}, {elapsed}"));
    // A list of files may be a pipe, which can be read only once.
    if config.selection.list.is_none() {
        let (config, bar) = (Arc::clone(config), bar.clone());
        let _ = thread::Builder::new().spawn(move || {
            let mut files = 0;
            let _ = walk::walk(&config.selection, 0, |_| {
                files += 1;
                ControlFlow::Continue(())
            });
            if files > 1 && !bar.is_finished() {
                bar.set_style(style("[{bar:30}] {human_pos}/{human_len} files, {msg}, {elapsed}"));
                bar.set_length(files);
            }
        });
    }
    bar
}
