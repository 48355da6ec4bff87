//! Restarts the chip, and hands the reason over to the next start.
//!
//! The watchdog resets the whole chip, which releases every pin. The reason is left in RAM.

use alloc::string::String;
use core::mem::MaybeUninit;

use dot64_boards::{Board, BoardRecord};
use rp2040_hal::pac::WATCHDOG;

pub(super) const NOTE_BYTES: usize = BoardRecord::MAX_BOARD_BYTES;

/// The values of the watchdog's first scratch register, which survives a reset but not a power cut.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(super) enum State {
    Running = 0xd064_0001,
    /// The note is a text that describes a fault.
    Faulted,
    /// The note is a board to try, or is empty for the stored board.
    Rewiring,
}

/// The note's length and its bytes. It is valid only if the scratch register says that there is
/// one.
#[expect(unsafe_code, reason = "the start-up code must not clear it")]
#[unsafe(link_section = ".uninit.dot64")]
static mut NOTE: MaybeUninit<(usize, [u8; NOTE_BYTES])> = MaybeUninit::uninit();

/// What the last run has left for this one.
pub(super) enum Handover {
    Fault(String),
    Trial(Board),
}

/// Returns `None` if the chip was just switched on.
pub(super) fn take_handover(watchdog: &WATCHDOG) -> Option<Handover> {
    let last = watchdog.scratch0().read().bits();
    set_state(watchdog, State::Running);
    if last == State::Running as u32 && watchdog.reason().read().timer().bit() {
        return Some(Handover::Fault("it had hung".into()));
    }
    if last != State::Faulted as u32 && last != State::Rewiring as u32 {
        return None;
    }
    #[expect(unsafe_code, reason = "it was written before the reset")]
    // SAFETY: `restart` wrote all of it before it set the register.
    let (length, bytes) = unsafe { (&raw const NOTE).read_volatile().assume_init() };
    let note = bytes.get(..length)?;
    if last == State::Rewiring as u32 {
        return Board::from_bytes(note).map(Handover::Trial);
    }
    Some(Handover::Fault(String::from_utf8_lossy(note).replace(char::is_control, " ")))
}

/// Resets the chip. Only the first [`NOTE_BYTES`] of the note are kept.
#[expect(unsafe_code, reason = "a panic has no owner to ask for the watchdog")]
pub(super) fn restart(state: State, note: &[u8]) -> ! {
    cortex_m::interrupt::disable();
    let (length, mut bytes) = (note.len().min(NOTE_BYTES), [0; NOTE_BYTES]);
    bytes[..length].copy_from_slice(&note[..length]);
    // SAFETY: interrupts are off, and the code that was running never continues.
    let watchdog = unsafe {
        (&raw mut NOTE).write_volatile(MaybeUninit::new((length, bytes)));
        WATCHDOG::steal()
    };
    set_state(&watchdog, state);
    loop {
        watchdog.ctrl().modify(|_, w| w.trigger().set_bit());
    }
}

#[expect(unsafe_code, reason = "the register has no named values")]
fn set_state(watchdog: &WATCHDOG, state: State) {
    // SAFETY: the register takes any value, and the boot ROM reads only the last four scratch
    // registers.
    watchdog.scratch0().write(|w| unsafe { w.bits(state as u32) });
}
