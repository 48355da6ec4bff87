//! The link: one protocol that carries pictures to a console, and its buttons back.
//!
//! A *sender* draws the pictures, and a *console* has the panel. The same frames travel over a
//! local socket, a Pico's USB port and SSH. Nothing here reads or writes, so the Pi, the Pico, the
//! simulator and the web page all share this code.
//!
//! ```text
//! sender                                              console
//! LiveSender ── Request ─> frame ─> FrameDecoder ─> MessageQueue ─> Scene
//!     Event <── Reply <─ FrameDecoder <─ frame <─────────┘
//! ```
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod buttons;
mod event;
mod frame;
mod live;
mod picture;
mod protocol;
mod queue;
#[cfg(test)]
mod tests;

pub use buttons::{ButtonChange, PressedButtons, is_exit};
pub use frame::{Decoded, Frame, FrameDecoder};
pub use live::LiveSender;
pub use picture::Picture;
pub use protocol::{MessageFlags, ReadError, Reply, Request};
pub use queue::{
    ANSWER_TIMEOUT_TICKS, GAP_TICKS, IGNORE_KEYS_TICKS, MAX_MESSAGES, MAX_PRIORITY_TICKS,
    MessageQueue, SenderId,
};

/// The vendor and the product in a Pico's USB ID. This is Raspberry Pi's standard ID for a serial
/// port on an RP2040. Its list of IDs, `raspberrypi/usb-pid`, says that devices with a standard
/// driver share such an ID, and are told apart by their strings.
pub const USB_ID: [u16; 2] = [0x2e8a, 0x000a];
/// A Pico's USB product name and serial number.
pub const USB_NAME: &str = "dot64";
