//! The drivers of chains and colour panels, judged by what they put on the wire.
#![expect(clippy::unwrap_used, reason = "all of this is a test")]

mod flicker;
mod max7219;
mod mocks;
mod sense_hat;
mod sigrok;
mod support;
mod ws2812;
