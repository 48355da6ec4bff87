//! Switches the terminal to raw mode and the alternate screen, and restores it.
//!
//! There is one terminal and a panic on any thread must restore it, so this state is global.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

use crate::printing::{Capture, Stdout, end_quiet_replay};
use crate::timeout::run_with_timeout;

/// Asks for key releases in the kitty protocol, which other terminals ignore. Letters are still
/// sent as plain text, or accents could not be typed.
const KEY_REPORTS: KeyboardEnhancementFlags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
    .union(KeyboardEnhancementFlags::REPORT_EVENT_TYPES);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_KEYBOARD: AtomicBool = AtomicBool::new(false);
/// Whether the alternate screen is on. A thread holds this lock while it writes to the terminal.
static HAS_SCREEN: Mutex<bool> = Mutex::new(false);
/// Holds what a game prints while the terminal is taken, because that would spoil the picture.
static CAPTURE: Mutex<Option<Capture>> = Mutex::new(None);
static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

pub(super) fn has_keyboard() -> bool {
    HAS_KEYBOARD.load(Ordering::SeqCst)
}

pub(crate) fn is_capturing() -> bool {
    lock(&CAPTURE).is_some()
}

/// Returns up to `count` of the lines that were printed last while the terminal was taken.
pub(super) fn printed_lines(count: usize) -> Vec<String> {
    lock(&CAPTURE).as_ref().map(|capture| capture.latest_lines(count)).unwrap_or_default()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes over the terminal unless the process is in the background, and returns whether it has it.
/// It writes nothing.
pub(super) fn enter(needs_keyboard: bool) -> io::Result<bool> {
    let is_taken = || IS_TAKEN.load(Ordering::SeqCst);
    if !is_taken() && is_in_foreground() && !HAS_PANICKED.load(Ordering::SeqCst) {
        match terminal::enable_raw_mode() {
            Ok(()) => HAS_KEYBOARD.store(true, Ordering::SeqCst),
            Err(error) if needs_keyboard => return Err(error),
            Err(_) => {}
        }
        // Printed text already goes to standard error. If that is a file, it can stay there.
        *lock(&CAPTURE) = io::stderr().is_terminal().then(Capture::start).flatten();
        IS_TAKEN.store(true, Ordering::SeqCst);
    }
    Ok(is_taken())
}

/// Writes the output of `draw` to the alternate screen, and tells `draw` whether that screen has
/// just been entered. It may block.
pub(super) fn with_screen(
    draw: impl FnOnce(&mut Vec<u8>, bool) -> io::Result<()>,
) -> io::Result<()> {
    let (mut has_screen, mut stdout) = (lock(&HAS_SCREEN), BufWriter::new(Stdout));
    if !IS_TAKEN.load(Ordering::SeqCst) {
        return Ok(());
    }
    let is_new = !std::mem::replace(&mut *has_screen, true);
    if is_new {
        execute!(stdout, EnterAlternateScreen, DisableLineWrap, cursor::Hide)?;
    }
    if is_new && has_keyboard() {
        execute!(stdout, EnableMouseCapture, EnableFocusChange)?;
        // Windows reports releases without being asked, and has no bracketed paste.
        if cfg!(unix) {
            execute!(stdout, EnableBracketedPaste, PushKeyboardEnhancementFlags(KEY_REPORTS))?;
        }
    }
    let mut bytes = Vec::new();
    draw(&mut bytes, is_new)?;
    stdout.write_all(&bytes)?;
    stdout.flush()
}

/// Restores the terminal, and then writes out what was printed while it was taken.
pub(super) fn leave() {
    if !IS_TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    let had_keyboard = HAS_KEYBOARD.swap(false, Ordering::SeqCst);
    // A terminal that has gone away cannot be restored, and need not be.
    run_with_timeout(move || drop(restore_screen(had_keyboard)));
    terminal::disable_raw_mode().ok();
    end_quiet_replay();
    let capture = lock(&CAPTURE).take();
    if let Some(capture) = capture {
        capture.finish().write_out(usize::MAX);
    }
}

/// Leaves the alternate screen that another process entered.
pub(super) fn leave_abandoned_screen() {
    *lock(&HAS_SCREEN) = true;
    run_with_timeout(|| drop(restore_screen(true)));
}

fn restore_screen(had_keyboard: bool) -> io::Result<()> {
    let (mut has_screen, mut stdout) = (lock(&HAS_SCREEN), BufWriter::new(Stdout));
    if !std::mem::take(&mut *has_screen) {
        return Ok(());
    }
    if had_keyboard {
        if cfg!(unix) {
            execute!(stdout, PopKeyboardEnhancementFlags, DisableBracketedPaste)?;
        }
        execute!(stdout, DisableFocusChange, DisableMouseCapture)?;
    }
    let plain = SetAttribute(Attribute::Reset);
    execute!(stdout, plain, cursor::Show, EnableLineWrap, LeaveAlternateScreen)
}

/// Installs a panic hook that restores the terminal first, so that the panic's message can be read.
pub(super) fn leave_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        HAS_PANICKED.store(true, Ordering::SeqCst);
        leave();
        report(info);
    }));
}

/// Using the terminal from the background would stop the process, and leave a column of the matrix
/// lit.
#[cfg(unix)]
pub(super) fn is_in_foreground() -> bool {
    rustix::termios::tcgetpgrp(Stdout).map_or(true, |group| group == rustix::process::getpgrp())
}

#[cfg(not(unix))]
fn is_in_foreground() -> bool {
    true
}
