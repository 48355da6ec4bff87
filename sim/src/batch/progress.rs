//! A progress bar on stderr. It appears only on a terminal, and only once the work has taken a
//! while. `indicatif` would bring a second terminal library, which lengthens the first build.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};

const SHOW_AFTER: Duration = Duration::from_millis(500);
const REDRAW_AFTER: Duration = Duration::from_millis(100);

/// Counts runs if there are several, and otherwise the steps of the single run.
pub(super) struct BatchProgress {
    counts_runs: bool,
    total: u64,
    runs_done: AtomicU64,
    /// When the work started, or `None` if the bar is never to be shown.
    start: Option<Instant>,
    /// The line on the screen and the time when it was drawn, once there is one.
    drawn: Mutex<Option<(String, Instant)>>,
}

impl BatchProgress {
    pub(super) fn new(runs: u64, steps: u64) -> Self {
        Self {
            counts_runs: runs > 1,
            total: if runs > 1 { runs } else { steps },
            runs_done: AtomicU64::new(0),
            start: io::stderr().is_terminal().then(Instant::now),
            drawn: Mutex::new(None),
        }
    }

    /// Makes a bar for work that reports only finished runs.
    pub(super) fn of_runs(runs: u64) -> Self {
        Self::new(runs, 1)
    }

    /// Keeps the bar from appearing, for when other output is going to the same terminal.
    pub(super) fn hide(&mut self) {
        self.start = None;
    }

    pub(super) fn stepped(&self, steps: impl FnOnce() -> u64) {
        if !self.counts_runs && self.start.is_some() {
            self.update(steps(), "steps");
        }
    }

    pub(super) fn finished_run(&self) {
        if self.counts_runs {
            self.update(self.runs_done.fetch_add(1, Ordering::Relaxed) + 1, "runs");
        }
    }

    /// Erases the bar while `print` runs, so that its output does not land in the middle of the bar.
    pub(super) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        let drawn = self.drawn.lock();
        let Ok(Some((line, _))) = drawn.as_deref() else { return print() };
        replace_line("");
        let printed = print();
        replace_line(line);
        printed
    }

    /// Erases the bar when the work has ended.
    pub(super) fn clear(&self) {
        if self.drawn.lock().is_ok_and(|mut drawn| drawn.take().is_some()) {
            replace_line("");
        }
    }

    fn update(&self, done: u64, unit: &str) {
        let elapsed = self.start.map(|start| start.elapsed());
        let Some(elapsed) = elapsed.filter(|&elapsed| elapsed >= SHOW_AFTER) else { return };
        // A worker does not wait while another thread draws or prints.
        let Ok(mut drawn) = self.drawn.try_lock() else { return };
        if drawn.as_ref().is_none_or(|(_, time)| time.elapsed() >= REDRAW_AFTER) {
            // A serial terminal reports a width of 0.
            let columns = match terminal::size() {
                Ok((columns @ 1.., _)) => columns.into(),
                _ => 80,
            };
            let line = line(done, self.total, unit, elapsed, columns);
            replace_line(&line);
            *drawn = Some((line, Instant::now()));
        }
    }
}

/// Makes the bar and its figures. The last column stays empty, so that the line does not wrap.
fn line(done: u64, total: u64, unit: &str, elapsed: Duration, columns: usize) -> String {
    let share = (done.max(1) as f64 / total as f64).min(1.0);
    let left = match (elapsed.as_secs_f64() * (1.0 - share) / share).ceil() as u64 {
        seconds @ ..120 => format!("{seconds}s"),
        seconds @ ..7200 => format!("{}m", seconds / 60),
        seconds => format!("{}h", seconds / 3600),
    };
    let (figures, width) =
        (format!(" {done}/{total} {unit}, {left} left"), columns.saturating_sub(1));
    let length = width.saturating_sub(figures.len());
    let filled = (share * length as f64) as usize;
    let bar = "█".repeat(filled) + &"░".repeat(length - filled);
    bar + &figures[..figures.len().min(width)]
}

fn replace_line(line: &str) {
    // The work goes on even if the terminal has gone.
    execute!(io::stderr(), Print('\r'), Print(line), Clear(ClearType::UntilNewLine)).ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_fills_the_terminal_and_estimates_the_time_left() {
        let after = |seconds, columns| line(25, 100, "runs", Duration::from_secs(seconds), columns);
        assert_eq!(after(3, 30), "██░░░░░░ 25/100 runs, 9s left");
        assert_eq!(after(60, 26), "█░░░ 25/100 runs, 3m left");
        assert_eq!([after(3, 8), after(3, 0)], [" 25/100", ""]);
    }
}
