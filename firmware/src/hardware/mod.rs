//! The matrix, the piezo and the board's own controls, each on a thread of its own, so that none
//! ever waits for another or for the game.
//!
//! ```text
//! let file = load_board(name_or_path)?;
//! let matrix = Matrix::open(&file, None)?;      // dark, until:
//! matrix.show(pixels);                          // never blocks
//! matrix.set_brightness(60);
//! for fault in matrix.faults() { warn(fault) }  // never blocks
//!
//! let switch = matrix.off_switch();             // Clone + Send + Sync
//! let suspension = switch.suspend();            // dark on return, until that is dropped
//! switch.turn_off();                            // before exiting; safe in a panic hook
//!
//! let _controls = Controls::open(&file, send)?; // sampled until dropped
//! off(&file)?;                                  // after a process that could not clean up
//! ```
//!
//! Dropping a [`Matrix`] leaves it dark. Nothing here stops two processes from sharing the pins.

mod clock;
mod controls;
mod error;
mod gpio_chip;
mod load;
mod matrix;
mod piezo;
mod ports;
mod priority;
mod pwm;
mod refresher;
pub(crate) mod sense_hat;
mod shared;
mod single_core;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use self::piezo::tests::FakePwm;
pub(crate) use self::{
    clock::now,
    controls::{ControlEvent, Controls},
    error::{Error, Fault},
    load::{default_board, load_board},
    matrix::{Matrix, off},
    piezo::Piezo,
    ports::{PinAccess, check_spi_buffer, model, pin_access},
    priority::{make_punctual, real_time_allowed},
    pwm::Pwm,
    shared::{OffSwitch, Suspension},
};
