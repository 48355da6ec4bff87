//! The terminal as a front end. It shows the panel, the board and the page in colour, and reads
//! keys.
//!
//! Reading and writing each have a thread, because an SSH link can hang in either direction.

mod banner;
mod board;
mod buffer;
mod cell;
mod input;
mod layout;
mod mode;
mod page;
mod page_rows;
mod panel;
mod saved;
mod text;
mod writer;

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use crossterm::event::{Event as TerminalEvent, KeyCode, MouseButton, MouseEvent, MouseEventKind};
use crossterm::style::Colored;
use dot64_games::platform::{Button, Event, Input, Scene, TerminalKeys};
use layout::ScreenLayout;
pub(crate) use mode::is_capturing;
pub use saved::SavedTerminal;
use writer::ScreenWriter;

use crate::failure::Failure;
use crate::front_end::FrontEnd;
use crate::printing::Stdout;

/// The most lines of a game's own printing that the page shows.
const MAX_PRINTED_LINES: usize = 8;

/// The user's terminal. It is restored on drop, on suspension and on a panic, and is not touched
/// while the process is in the background.
pub struct Terminal {
    reports: Receiver<(TerminalEvent, Instant)>,
    keys: TerminalKeys,
    /// The moment from which the times of keys are measured.
    opened: Instant,
    last_report: Instant,
    writer: ScreenWriter,
    layout: ScreenLayout,
    /// Where the left button was last seen down, and whether it has moved since it was pressed.
    drag: Option<([u16; 2], bool)>,
    /// A terminal that does not report its focus is taken to have it.
    has_focus: bool,
    is_optional: bool,
    /// Whether the terminal has gone away, or has turned out to be unusable.
    is_lost: bool,
}

impl Terminal {
    /// Returns `None` if standard output is not a terminal.
    pub fn open() -> Option<Self> {
        Stdout.is_terminal().then(|| {
            Stdout::reserve();
            mode::leave_on_panic();
            Self {
                reports: input::spawn(),
                keys: TerminalKeys::default(),
                opened: Instant::now(),
                last_report: Instant::now(),
                writer: ScreenWriter::spawn(),
                layout: ScreenLayout::new(Colored::ansi_color_disabled()),
                drag: None,
                has_focus: true,
                is_optional: false,
                is_lost: false,
            }
        })
    }

    /// Lets the program go on if the terminal is unusable or goes away. This is for a program that
    /// has another screen.
    #[must_use]
    pub fn optional(mut self) -> Self {
        self.is_optional = true;
        self
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Option<Input> {
        let at = [mouse.row, mouse.column];
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Right) => return Some(Input::Press(Button::B)),
            MouseEventKind::Down(MouseButton::Left) => self.drag = Some((at, false)),
            MouseEventKind::Drag(MouseButton::Left) if self.layout.board.is_zoomed() => {
                let (from, _) = self.drag.replace((at, true))?;
                self.layout.board.drag(from, at);
            }
            MouseEventKind::Up(_) => {
                return self
                    .drag
                    .take()
                    .filter(|(_, has_moved)| !has_moved)
                    .and_then(|_| self.layout.click(at));
            }
            MouseEventKind::ScrollUp => self.layout.board.zoom(1),
            MouseEventKind::ScrollDown => self.layout.board.zoom(-1),
            _ => {}
        }
        None
    }
}

impl FrontEnd for Terminal {
    fn poll(&mut self, events: &mut Vec<Event>) {
        let (now, first) = (self.opened.elapsed(), events.len());
        while let Ok((report, at)) = self.reports.try_recv() {
            self.last_report = at;
            // The report may zoom or pan the board, which is not part of the scene.
            self.layout.invalidate();
            let event = match report {
                TerminalEvent::Key(key)
                    if matches!(key.code, KeyCode::PageUp | KeyCode::PageDown) =>
                {
                    if !key.is_release() {
                        self.layout.board.zoom(if key.code == KeyCode::PageUp { 1 } else { -1 });
                    }
                    None
                }
                TerminalEvent::Key(key) => {
                    input::feed(
                        &mut self.keys,
                        key,
                        at.saturating_duration_since(self.opened),
                        events,
                    );
                    None
                }
                TerminalEvent::Mouse(mouse) => self.mouse(mouse).map(Event::from),
                TerminalEvent::Paste(text) => Some(Event::Paste(text)),
                TerminalEvent::FocusGained | TerminalEvent::FocusLost => {
                    self.has_focus = report == TerminalEvent::FocusGained;
                    None
                }
                _ => None,
            };
            if let Some(event) = event {
                self.keys.flush(events);
                if let Event::Input { input: Input::Press(button), .. } = event {
                    events.extend([event, Event::from(Input::Release(button))]);
                } else {
                    events.push(event);
                }
            }
        }
        self.keys.poll(now, first, events);
        events.extend((self.is_lost && !self.is_optional).then_some(Event::Quit));
    }

    /// For a while after a key, [`TerminalKeys`] may hold it back or have a release to report.
    fn needs_polling(&self) -> bool {
        self.last_report.elapsed() < Duration::from_secs(1)
    }

    fn has_focus(&self) -> bool {
        self.has_focus && mode::has_keyboard()
    }

    fn show(&mut self, scene: &Scene<'_>) -> Result<(), Failure> {
        // After a hang-up, stdout is no longer a terminal, even if no SIGHUP has arrived.
        if self.is_lost || !Stdout.is_terminal() {
            self.is_lost = true;
            mode::leave();
            return Ok(());
        }
        self.keys.set_keymap(scene.keymap());

        // If the terminal is the only screen and no keys are needed, the picture is shown even when
        // keys cannot be read.
        let is_ours =
            mode::enter(self.is_optional || scene.keymap().is_some()).or_else(|error| {
                self.is_lost = true;
                let failure =
                    Failure::System(format!("cannot read keys from the terminal: {error}"));
                if self.is_optional { Ok(false) } else { Err(failure) }
            })?;
        if is_ours && self.writer.is_ready() {
            // A serial console reports no size.
            let (rows, cols) =
                size().filter(|&(rows, cols)| rows > 0 && cols > 0).unwrap_or((24, 80));
            self.layout.set_printed(mode::printed_lines(MAX_PRINTED_LINES));
            if let Some(buffer) = self.layout.draw_if_changed(scene, rows.into(), cols.into()) {
                self.writer.send(buffer);
            }
        }
        Ok(())
    }

    fn suspend(&mut self) {
        // The user will need the focus to continue the process, and that is not reported.
        self.has_focus = true;
        self.layout.invalidate();
        mode::leave();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        mode::leave();
    }
}

/// The rows and columns of the terminal on stdout, which need not be the controlling terminal.
#[cfg(unix)]
fn size() -> Option<(u16, u16)> {
    rustix::termios::tcgetwinsize(Stdout).ok().map(|size| (size.ws_row, size.ws_col))
}

#[cfg(not(unix))]
fn size() -> Option<(u16, u16)> {
    crossterm::terminal::size().ok().map(|(cols, rows)| (rows, cols))
}
