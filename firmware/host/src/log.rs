//! Warnings on stderr.

use std::io::{self, IsTerminal, Write};

use dot64_games::platform::printable;

use crate::timeout::write_or_give_up;

const MAX_HELD: usize = 100;

/// A journal gets each warning at once. A terminal may be in use as the screen, or hung, so it gets
/// them when the log is dropped.
#[derive(Default)]
pub(crate) struct Log(Vec<String>);

impl Log {
    pub(crate) fn add(&mut self, warning: &str) {
        if !io::stderr().is_terminal() {
            print(warning);
        } else if self.0.len() < MAX_HELD && !self.0.iter().any(|held| held == warning) {
            self.0.push(warning.into());
        }
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let held = std::mem::take(&mut self.0);
        if !held.is_empty() {
            write_or_give_up(move || held.iter().for_each(|warning| print(warning)));
        }
    }
}

pub(crate) fn print(warning: &str) {
    writeln!(io::stderr(), "warning: {}", printable(warning)).ok();
}
