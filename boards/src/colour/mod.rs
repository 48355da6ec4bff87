//! Drivers for panels of red, green and blue LEDs.
//!
//! These LEDs give light in linear steps, and a dim picture has very few of them, so plain rounding
//! would put faint LEDs out and turn orange into red. `Shade` therefore applies gamma and
//! brightness together, and rounds only once.

mod limiter;
mod sense_hat;
mod shade;
mod ws2812;

pub use self::sense_hat::SenseHat;
pub use self::ws2812::{ColourOrder, Ws2812, Ws2812Options};
