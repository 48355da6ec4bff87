//! Prints button presses and releases as lines on stdout, for `show --keys`.

use std::fmt;
use std::io::{self, Write};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use dot64_games::platform::{Button, Event, Input, Keymap};

use crate::timeout::run_with_timeout;

/// The buttons that are reported, with their printed names.
const NAMES: [(Button, &str); 6] = [
    (Button::Up, "up"),
    (Button::Down, "down"),
    (Button::Left, "left"),
    (Button::Right, "right"),
    (Button::A, "a"),
    (Button::B, "b"),
];
/// How many lines may wait behind a full pipe. Any further lines are dropped.
const MAX_UNREAD: usize = 256;

/// A button went down or came up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ButtonChange {
    name: &'static str,
    is_down: bool,
}

impl ButtonChange {
    /// Parses a line that [`fmt::Display`] wrote.
    pub(crate) fn read(line: &str) -> Option<Self> {
        let both = |(_, name)| [true, false].map(|is_down| Self { name, is_down });
        NAMES.into_iter().flat_map(both).find(|change| change.to_string() == line)
    }
}

impl fmt::Display for ButtonChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, if self.is_down { "down" } else { "up" })
    }
}

/// Tracks which buttons are down, so that presses and releases are reported strictly in turn,
/// whatever the devices send.
#[derive(Default)]
pub(crate) struct ButtonTracker(Vec<&'static str>);

impl ButtonTracker {
    pub(crate) fn follow(
        &mut self,
        event: &Event,
        keymap: &Keymap,
        mut report: impl FnMut(ButtonChange),
    ) {
        let Some((button, is_down)) = button(event, keymap) else { return };
        let Some((_, name)) = NAMES.into_iter().find(|&(known, _)| known == button) else { return };
        if let Some(index) = self.0.iter().position(|&down| down == name) {
            report(ButtonChange { name: self.0.remove(index), is_down: false });
        }
        if is_down {
            self.0.push(name);
            report(ButtonChange { name, is_down });
        }
    }

    pub(crate) fn release_all(&mut self) -> impl Iterator<Item = ButtonChange> {
        self.0.drain(..).map(|name| ButtonChange { name, is_down: false })
    }
}

/// Whether an event ends a message. Back does, and so does Pause, which a board with only one
/// button can send.
pub(crate) fn is_exit(event: &Event, keymap: &Keymap) -> bool {
    matches!(button(event, keymap), Some((Button::Back | Button::Pause, true)))
}

fn button(event: &Event, keymap: &Keymap) -> Option<(Button, bool)> {
    match *event {
        Event::Key(key) => Some((keymap.button(key, false)?, true)),
        Event::KeyRelease(key) => Some((keymap.button(key, false)?, false)),
        Event::Input { input: Input::Press(button), .. } => Some((button, true)),
        Event::Input { input: Input::Release(button), .. } => Some((button, false)),
        _ => None,
    }
}

/// Prints button changes on its own thread, because the reader may be slow.
pub(crate) struct KeyPrinter(Option<(SyncSender<ButtonChange>, JoinHandle<()>)>);

impl KeyPrinter {
    pub(crate) fn to(mut output: impl Write + Send + 'static) -> Self {
        let (sender, changes) = sync_channel::<ButtonChange>(MAX_UNREAD);
        let print = move |change| output.write_all(format!("{change}\n").as_bytes());
        let thread = thread::spawn(move || drop(changes.into_iter().try_for_each(print)));
        Self(Some((sender, thread)))
    }

    /// Prints to the current stdout. If that is a pipe, the user's terminal becomes the new stdout,
    /// so that the panel can be drawn there and its keys can be read.
    pub(crate) fn take_stdout() -> Self {
        #[cfg(unix)]
        {
            use std::fs::File;
            use std::io::IsTerminal;
            use std::os::fd::AsFd;

            if !io::stdout().is_terminal()
                && let Ok(terminal) = File::options().read(true).write(true).open("/dev/tty")
                && let Ok(pipe) = io::stdout().as_fd().try_clone_to_owned()
                && rustix::stdio::dup2_stdout(terminal).is_ok()
            {
                return Self::to(File::from(pipe));
            }
        }
        Self::to(io::stdout())
    }

    pub(crate) fn print(&self, change: ButtonChange) {
        if let Some((sender, _)) = &self.0 {
            sender.try_send(change).ok();
        }
    }

    pub(crate) fn has_reader(&self) -> bool {
        self.0.as_ref().is_some_and(|(_, thread)| !thread.is_finished())
    }
}

impl Drop for KeyPrinter {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            run_with_timeout(move || drop(thread.join()));
        }
    }
}
