//! Reads keys and clicks from the terminal.

use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event as TerminalEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers,
};
use dot64_games::platform::{Event, Key, TerminalKeys};

use super::mode;

/// How long the reader waits for a key before it checks that the terminal is still ours. crossterm
/// rounds its timeout down to whole milliseconds and spins for the rest, so this is just over a whole
/// number of them.
const READ_TIMEOUT: Duration = Duration::from_micros(100_100);
/// How often the reader checks whether the terminal has become ours.
const RETRY: Duration = Duration::from_millis(20);

/// Starts a thread that sends each event with its time of arrival, and wakes the calling thread. It
/// ends when the receiver is dropped.
pub(super) fn spawn() -> Receiver<(TerminalEvent, Instant)> {
    let (sender, reports) = sync_channel(256);
    let run_loop = thread::current();
    thread::spawn(move || {
        loop {
            match mode::has_keyboard().then(|| event::poll(READ_TIMEOUT)) {
                Some(Ok(true)) => {
                    let Ok(report) = event::read() else { continue };
                    if sender.send((report, Instant::now())).is_err() {
                        return;
                    }
                    run_loop.unpark();
                }
                Some(Ok(false)) => {}
                // Reading fails while the process is in the background, but it may return to the
                // foreground.
                None | Some(Err(_)) => thread::sleep(RETRY),
            }
        }
    });
    reports
}

pub(super) fn feed(
    keys: &mut TerminalKeys,
    report: KeyEvent,
    at: Duration,
    events: &mut Vec<Event>,
) {
    let held = report.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    let key = match (report.code, held) {
        (KeyCode::Char('h'), KeyModifiers::CONTROL) | (KeyCode::Backspace, _) => Key::Backspace,
        (KeyCode::Char('j'), KeyModifiers::CONTROL) | (KeyCode::Enter, _) => Key::Enter,
        (KeyCode::Char(c), KeyModifiers::CONTROL) if !report.is_release() => {
            keys.flush(events);
            return events.extend(command(c).filter(|_| report.is_press()));
        }
        (KeyCode::Char(c), _) => Key::Char(c),
        (KeyCode::Up, _) => Key::Up,
        (KeyCode::Down, _) => Key::Down,
        (KeyCode::Left, _) => Key::Left,
        (KeyCode::Right, _) => Key::Right,
        (KeyCode::Tab, _) => Key::Tab,
        (KeyCode::Esc, _) => Key::Esc,
        (KeyCode::F(number), _) => Key::Function(number),
        _ => return,
    };
    match report.kind {
        KeyEventKind::Release => keys.release(key, events),
        KeyEventKind::Repeat => keys.repeat(key, events),
        KeyEventKind::Press => {
            // Without the kitty protocol, Esc followed quickly by a key arrives as that key with
            // Alt.
            let is_plain = cfg!(unix) && !keys.has_releases();
            let can_follow_esc = matches!(key, Key::Char(_) | Key::Enter | Key::Tab);
            if is_plain && can_follow_esc && held == KeyModifiers::ALT {
                keys.key(Key::Esc, at, events);
            }
            keys.key(key, at, events);
        }
    }
}

/// Returns the event for Ctrl with this key. Ctrl-\ may arrive as Ctrl-4. On a Cyrillic or Greek
/// keyboard, the kitty protocol reports C and Z as the letters that they type there.
fn command(key: char) -> Option<Event> {
    match key.to_ascii_lowercase() {
        'c' | '\\' | '4' | '\u{441}' | 'ψ' => Some(Event::Quit),
        'z' | 'я' | 'ζ' => Some(Event::Suspend),
        _ => None,
    }
}
