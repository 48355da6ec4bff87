//! Drives the panel, the piezo and the board's own controls. Each has a thread of its own, so that
//! none of them ever waits for another or for the game.
//!
//! ```text
//! let board = load_board(name_or_path)?;
//! let panel = PanelHandle::open(&board, None)?;   // starts dark, and is left dark when dropped
//! panel.show(&image);                             // never waits for a refresh
//! for fault in panel.faults() { warn(fault) }     // never blocks
//!
//! let switch = panel.off_switch();                // can be cloned and sent to any thread
//! let suspension = switch.suspend();              // dark until `suspension` is dropped
//! switch.turn_off();                              // dark for good; safe in a panic hook
//!
//! let _sampler = ControlSampler::open(&board, report)?;
//! off(&board)?;                                   // after a process that could not clean up
//! ```
//!
//! Nothing here keeps two processes from sharing the pins. `lock.rs` does that.

mod clock;
mod controls;
mod error;
mod gpio_chip;
mod guarded;
mod load;
mod off_switch;
mod panel;
mod piezo;
mod ports;
mod priority;
mod pwm;
mod refresher;
pub(crate) mod sense_hat;

mod single_core;
#[cfg(test)]
mod tests;

pub(crate) use self::clock::now;
pub(crate) use self::controls::{ControlEvent, ControlSampler};
pub(crate) use self::error::{Fault, HardwareError, pwm_overlay};
pub(crate) use self::load::{default_board, load_board};
pub(crate) use self::off_switch::{OffSwitch, Suspension};
pub(crate) use self::panel::{PanelHandle, off};
pub(crate) use self::piezo::Piezo;
#[cfg(test)]
pub(crate) use self::piezo::tests::FakePwm;
pub(crate) use self::ports::{PinAccess, check_spi_buffer, model, pin_access};
pub(crate) use self::priority::{make_punctual, real_time_allowed};
pub(crate) use self::pwm::Pwm;
