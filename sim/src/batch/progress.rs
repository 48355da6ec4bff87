//! A progress bar on stderr. It appears only on a terminal, and only once the work has taken a
//! while.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const SHOW_AFTER: Duration = Duration::from_millis(500);

/// Counts runs if there are several, and otherwise the steps of the single run.
pub(super) struct BatchProgress {
    bar: ProgressBar,
    counts_runs: bool,
    runs_done: AtomicU64,
}

impl BatchProgress {
    pub(super) fn new(runs: u64, steps: u64) -> Self {
        let (length, unit) = if runs > 1 { (runs, "runs") } else { (steps, "steps") };
        let style = ProgressStyle::with_template(&format!(
            "{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left"
        ));
        let bar = ProgressBar::new(length)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar, counts_runs: runs > 1, runs_done: AtomicU64::new(0) }
    }

    /// Makes a bar for work that reports only finished runs.
    pub(super) fn of_runs(runs: u64) -> Self {
        Self::new(runs, 1)
    }

    /// Hides the bar, for when other output is going to the same terminal.
    pub(super) fn hide(&self) {
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
    }

    fn is_shown(&self) -> bool {
        !self.bar.is_hidden() && self.bar.elapsed() >= SHOW_AFTER
    }

    pub(super) fn stepped(&self, steps: impl FnOnce() -> u64) {
        if !self.counts_runs && self.is_shown() {
            self.bar.set_position(steps());
        }
    }

    pub(super) fn finished_run(&self) {
        let done = self.runs_done.fetch_add(1, Ordering::Relaxed) + 1;
        if self.counts_runs && self.is_shown() {
            self.bar.set_position(done);
        }
    }

    /// Hides the bar while `print` runs, so that its output does not land in the middle of the bar.
    pub(super) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.is_shown() { self.bar.suspend(print) } else { print() }
    }

    pub(super) fn clear(&self) {
        self.bar.finish_and_clear();
    }
}
