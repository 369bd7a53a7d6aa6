//! Says which stage a long command has come to.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Where there is no terminal, a stage gets a line if none has for this long.
const QUIET: Duration = Duration::from_secs(3);

/// A spinner, which goes when this is dropped, or else a line now and then.
pub struct Progress {
    spinner: ProgressBar,
    last_line: Cell<Instant>,
}

impl Progress {
    pub fn start() -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
        let spinner = ProgressBar::new_spinner()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            .with_finish(ProgressFinish::AndClear);
        spinner.enable_steady_tick(Duration::from_millis(120));
        Self { spinner, last_line: Cell::new(Instant::now()) }
    }

    pub fn note(&self, note: &str) {
        self.spinner.suspend(|| eprintln!("note: {note}"));
    }

    pub fn stage(&self, stage: &str) {
        self.spinner.set_message(stage.to_owned());
        if self.spinner.is_hidden() && self.last_line.get().elapsed() > QUIET {
            self.last_line.set(Instant::now());
            eprintln!("{} s: {stage}", self.spinner.elapsed().as_secs());
        }
    }
}
