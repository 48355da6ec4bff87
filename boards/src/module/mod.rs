//! Drivers for modules, whose chip scans the matrix by itself and switches each LED on or off.
//!
//! Modules show no greys. Blinking an LED quickly would beat against the chip's own scan, whose
//! rate differs from chip to chip and cannot be read. `tests/panels/flicker.rs` shows that no bus
//! is fast enough to avoid this.

mod ht16k33;
mod max7219;
#[cfg(test)]
mod tests;

use dot64_core::{Image, Rgb888, RgbColor, SIDE};

pub use self::ht16k33::Ht16k33;
pub use self::max7219::Max7219;
use crate::panel::RESEND_EVERY;
use crate::tiling::MAX_BLOCKS;
use crate::{Activity, ChipLayout, Clock, Nanos, Panel, Tiling};

/// A chip's eight row registers, with a bit for each LED.
pub type Bitmap = [u8; SIDE];

/// A bitmap for each chip of a chain, the nearest first.
type Bitmaps = [Bitmap; MAX_BLOCKS];

/// A driver chip that keeps 64 LEDs on or off until it is told otherwise, or a chain of such chips.
pub trait Module {
    /// The error of the chip's bus.
    type Error;

    /// Sets the chips up from any state and shows `bitmaps`, one for each chip with the nearest
    /// first. `intensity` is from 0 to 15.
    fn start(&mut self, bitmaps: &[Bitmap], intensity: u8) -> Result<(), Self::Error>;

    /// Changes what the chips show from `old` to `new`.
    fn update(&mut self, old: &[Bitmap], new: &[Bitmap]) -> Result<(), Self::Error>;

    /// Turns the LEDs off and stops the chips, from any state.
    fn shut_down(&mut self) -> Result<(), Self::Error>;
}

/// The [`Panel`] for a [`Module`]. It lights every LED that is not black.
pub struct ModulePanel<M> {
    module: M,
    layout: ChipLayout,
    tiling: Tiling,
    bitmaps: Bitmaps,
    intensity: u8,
    /// The bitmaps that the chips hold, and when the chips were last set up. `None` forces a new
    /// set-up.
    shown: Option<(Bitmaps, Nanos)>,
}

impl<M: Module> ModulePanel<M> {
    /// Creates a panel with a blank picture, in which each chip takes the next 64 LEDs of `tiling`.
    /// Nothing is sent before the first refresh.
    pub fn new(module: M, layout: ChipLayout, tiling: Tiling) -> Self {
        Self { module, layout, tiling, bitmaps: Bitmaps::default(), intensity: 0, shown: None }
    }
}

impl<M: Module> Panel for ModulePanel<M> {
    type Error = M::Error;

    fn load(&mut self, image: &Image, brightness: u8) {
        self.bitmaps = Bitmaps::default();
        for (index, colour) in self.tiling.leds_of(image) {
            if brightness > 0 && colour != Rgb888::BLACK {
                let (chip, row, column) =
                    (index / (SIDE * SIDE), index / SIDE % SIDE, index % SIDE);
                let (register, bit) = (self.layout.rows[row], self.layout.columns[column]);
                self.bitmaps[chip][usize::from(register)] |= 1 << bit;
            }
        }
        // Both kinds of chip have sixteen even steps of duty, and the lowest step is not dark.
        let intensity = (u16::from(brightness.clamp(1, 100)) * 16).div_ceil(100) as u8 - 1;
        if intensity != self.intensity {
            self.intensity = intensity;
            self.shown = None;
        }
    }

    fn refresh(&mut self, clock: &mut impl Clock) -> Result<Activity, M::Error> {
        let now = clock.now();
        let bitmaps = &self.bitmaps[..self.tiling.size().led_count() / (SIDE * SIDE)];
        let started = match self.shown.take() {
            Some((old, started)) if now - started < RESEND_EVERY => {
                self.module.update(&old[..bitmaps.len()], bitmaps).map(|()| started)
            }
            _ => self.module.start(bitmaps, self.intensity).map(|()| now),
        }?;
        self.shown = Some((self.bitmaps, started));
        Ok(Activity::Idle)
    }

    fn off(&mut self) -> Result<(), M::Error> {
        self.shown = None;
        self.module.shut_down()
    }
}
