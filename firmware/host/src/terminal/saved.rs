//! Restores the terminal after another process has died while using it.

#[cfg(unix)]
use rustix::termios::{LocalModes, OptionalActions, Termios, tcgetattr, tcsetattr};

use super::mode;
use crate::printing::Stdout;

/// The terminal's mode before a child process takes the terminal. A child that overflows its stack
/// or is killed cannot restore that mode itself.
pub struct SavedTerminal {
    #[cfg(unix)]
    mode: Termios,
}

#[cfg(unix)]
impl SavedTerminal {
    /// Returns `None` if standard output is not a terminal.
    pub fn save() -> Option<Self> {
        tcgetattr(Stdout).ok().map(|mode| Self { mode })
    }

    /// Restores the mode and the screen, if the child has left the terminal in raw mode.
    pub fn restore(&self) {
        let is_raw = tcgetattr(Stdout).is_ok_and(|it| !it.local_modes.contains(LocalModes::ICANON));
        if is_raw && mode::is_in_foreground() {
            mode::leave_abandoned_screen();
            tcsetattr(Stdout, OptionalActions::Flush, &self.mode).ok();
        }
    }
}

#[cfg(not(unix))]
impl SavedTerminal {
    /// Returns `None` if standard output is not a terminal.
    pub fn save() -> Option<Self> {
        Stdout.is_terminal().then_some(Self {})
    }

    /// Restores the mode and the screen, if the child has left the terminal in raw mode.
    pub fn restore(&self) {
        if crossterm::terminal::is_raw_mode_enabled().unwrap_or(false) {
            mode::leave_abandoned_screen();
            crossterm::terminal::disable_raw_mode().ok();
        }
    }
}
