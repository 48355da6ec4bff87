//! One tick's light and sound, as the link carries it.

use alloc::vec::Vec;

use dot64_core::{Image, Rgb888, RgbColor, grey};
use dot64_games::platform::{Canvas, Scene};
use embedded_graphics::prelude::{Dimensions, DrawTarget};

/// What a panel is to show, and its piezo to sound, until the next picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The brightness in percent, or `None` for the console's own setting.
    pub brightness: Option<u8>,
    /// The pitch in hertz.
    pub tone: Option<u16>,
    /// The LEDs in reading order: red, green and blue on a colour panel, and otherwise a level.
    pub(crate) leds: Vec<u8>,
}

impl Picture {
    /// A silent picture of this image, at the console's own brightness.
    pub fn new(image: &Image) -> Self {
        let leds = match image.panel().is_colour() {
            true => image.pixels().iter().flat_map(|led| [led.r(), led.g(), led.b()]).collect(),
            false => image.levels().collect(),
        };
        Self { brightness: None, tone: None, leds }
    }

    /// The picture, the brightness and the tone of a scene.
    pub fn of(scene: &Scene<'_>) -> Self {
        let (brightness, tone) = (Some(scene.brightness()), scene.tone());
        Self { brightness, tone, ..Self::new(scene.canvas().image()) }
    }

    /// Draws the LEDs. Returns false, and draws nothing, if they are for another panel.
    pub(crate) fn draw(&self, canvas: &mut Canvas) -> bool {
        let panel = canvas.panel();
        let bytes_per_led = if panel.is_colour() { 3 } else { 1 };
        let fits = self.leds.len() == bytes_per_led * panel.led_count();
        if fits {
            let colours = self.leds.chunks_exact(bytes_per_led).map(|led| match *led {
                [red, green, blue] => Rgb888::new(red, green, blue),
                _ => grey(led[0]),
            });
            let Ok(()) = canvas.fill_contiguous(&canvas.bounding_box(), colours);
        }
        fits
    }
}
