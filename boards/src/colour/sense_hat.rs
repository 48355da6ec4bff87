//! The driver for a Sense HAT, which Linux presents as a framebuffer.
//!
//! The kernel puts five bits of each channel through a gamma table, in which the six lowest values
//! are black. So this driver computes the light in the HAT's own steps, and then looks up which
//! value the kernel will turn into that many steps.

use dot64_core::{Image, SIDE};

use super::shade::{Shade, dimmed};
use crate::{Activity, Clock, Orientation, Panel, Tiling};

/// The steps of light that the kernel's driver, `rpisense-fb`, gives each value of a channel.
const KERNEL_STEPS: [u8; 32] = [
    0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 17, 18, 20, 21, 23,
    25, 27, 29, 31,
];
const FULL_STEPS: u8 = 31;

type Framebuffer = [u8; 2 * SIDE * SIDE];
const DARK: Framebuffer = [0; _];

/// The [`Panel`] for a Raspberry Pi Sense HAT.
///
/// ```
/// use dot64_boards::{Orientation, Panel, SenseHat};
///
/// let mut framebuffer = [0xFF; 128];
/// let write = |frame: &[u8; 128]| Ok::<(), ()>(framebuffer = *frame);
/// SenseHat::new(write, Orientation::default()).off()?;
/// assert_eq!(framebuffer, [0; 128]);
/// # Ok::<(), ()>(())
/// ```
pub struct SenseHat<W> {
    write: W,
    tiling: Tiling,
    frame: Framebuffer,
}

impl<W: FnMut(&[u8; 128]) -> Result<(), E>, E> SenseHat<W> {
    /// Creates a panel with a blank picture. `write` must replace the framebuffer with 64
    /// little-endian RGB565 pixels.
    pub fn new(write: W, orientation: Orientation) -> Self {
        Self { write, tiling: orientation.into(), frame: DARK }
    }
}

/// The lowest channel value that the kernel turns into at least `steps` of light.
fn value_for(steps: u8) -> u16 {
    KERNEL_STEPS.partition_point(|&given| given < steps) as u16
}

impl<W: FnMut(&[u8; 128]) -> Result<(), E>, E> Panel for SenseHat<W> {
    type Error = E;

    fn load(&mut self, image: &Image, brightness: u8) {
        self.frame = DARK;
        if brightness == 0 {
            return;
        }
        let peak = dimmed(FULL_STEPS, brightness);
        for (index, colour) in self.tiling.leds_of(image) {
            let [red, green, blue] = Shade::new(colour).steps(peak).map(value_for);
            // Green has six bits, of which the kernel drops the lowest.
            let pixel = red << 11 | green << 6 | blue;
            self.frame[2 * index..][..2].copy_from_slice(&pixel.to_le_bytes());
        }
    }

    /// Writes even an unchanged picture, because another program may have drawn on the framebuffer.
    fn refresh(&mut self, _: &mut impl Clock) -> Result<Activity, E> {
        (self.write)(&self.frame).map(|()| Activity::Idle)
    }

    fn off(&mut self) -> Result<(), E> {
        (self.write)(&DARK)
    }
}
