//! Drives whichever kind of panel the board file describes.

use alloc::boxed::Box;
use core::time::Duration;

use dot64_boards::{Clock, Image, Max7219, ModulePanel, Nanos, Panel, Ws2812, Ws2812Options};
use dot64_games::prelude::RgbColor;
use dot64_games::{Canvas, PanelSpec};
use embedded_hal::spi::{MODE_0, MODE_1, Mode};
use embedded_hal_bus::spi::{ExclusiveDevice, NoDelay};
use rp2040_hal::dma::DMAExt;
use rp2040_hal::fugit::HertzU32;
use rp2040_hal::gpio::bank0::{Gpio2, Gpio3};
use rp2040_hal::gpio::{DynPinId, FunctionSioOutput, FunctionSpi, Pin, PullDown};
use rp2040_hal::pac::{DMA, PIO0, RESETS, SPI0};
use rp2040_hal::spi;

use super::CLOCK_HZ;
use super::board::{self, Board, Leds};
use super::matrix::Matrix;
use super::strip::Sender;

/// The SPI clock is fast enough to leave the processor to the games, and well within the MAX7219's
/// 10 MHz.
const MAX7219_HZ: u32 = 4_000_000;
const CLOCK_PIN: u8 = 2;
const DATA_PIN: u8 = 3;
const SELECT_PIN: u8 = 5;

pub(super) type Spi = spi::Spi<
    spi::Enabled,
    SPI0,
    (Pin<Gpio3, FunctionSpi, PullDown>, Pin<Gpio2, FunctionSpi, PullDown>),
>;
type Chain = Max7219<ExclusiveDevice<Spi, Pin<DynPinId, FunctionSioOutput, PullDown>, NoDelay>>;

pub(crate) struct Display {
    output: Output,
    image: Image,
    brightness: u8,
    /// Whether the image or the brightness has changed since the driver was last given them.
    is_new: bool,
}

enum Output {
    Matrix(Box<Matrix>),
    Modules(Box<ModulePanel<Chain>>),
    Strip { panel: Box<Ws2812<Sender>>, free_at: Duration, transfer: Duration },
}

impl Display {
    pub(super) fn new(board: &Board, pio: PIO0, spi: SPI0, dma: DMA, resets: &mut RESETS) -> Self {
        let (tiling, size) = (board.tiling, board.tiling.size());
        // Modules and WS2812s keep their picture through a restart, so they are turned off first.
        let output = match board.leds {
            Leds::Matrix(ref wiring) => {
                Output::Matrix(Box::new(Matrix::new(wiring, tiling.orientation, pio, dma, resets)))
            }
            Leds::Max7219(layout) => {
                let bus = open(spi, MAX7219_HZ, MODE_0, resets);
                let Ok(device) = ExclusiveDevice::new_no_delay(bus, board::pin(SELECT_PIN));
                let mut panel = Box::new(ModulePanel::tiled(Max7219(device), layout, tiling));
                let Ok(()) = panel.off();
                Output::Modules(panel)
            }
            Leds::Ws2812 { colour_order, max_milliamps } => {
                let mut options = Ws2812Options::new(size);
                (options.colour_order, options.max_milliamps) = (colour_order, max_milliamps);
                // Use mode 1, because in mode 0 the RP2040 pauses after each byte.
                let bus = open(spi, Ws2812Options::SPI_HZ, MODE_1, resets);
                let length = Ws2812Options::transfer_bytes(size);
                let sender = Sender::new(dma.split(resets).ch0, bus, length);
                let mut panel = Box::new(Ws2812::new(sender, tiling, options));
                let Ok(()) = panel.off();
                let transfer = Duration::from_secs(8 * length as u64) / Ws2812Options::SPI_HZ;
                Output::Strip { panel, free_at: Duration::ZERO, transfer }
            }
        };
        Self { output, image: Image::new(size), brightness: 0, is_new: false }
    }

    pub(crate) fn panel(&self) -> PanelSpec {
        let (size, is_colour) = (self.image.size(), matches!(self.output, Output::Strip { .. }));
        let panel = PanelSpec::new(size.width(), size.height(), is_colour)
            .expect("the board file has been checked");
        if matches!(self.output, Output::Modules(_)) { panel.on_off() } else { panel }
    }

    /// Sets what the next refresh shows.
    pub(crate) fn show(&mut self, canvas: &Canvas, brightness: u8) {
        self.is_new |= core::mem::replace(&mut self.brightness, brightness) != brightness;
        for (led, pixel) in self.image.pixels_mut().iter_mut().zip(canvas.pixels()) {
            let colour = [pixel.r(), pixel.g(), pixel.b()];
            self.is_new |=
                core::mem::replace(led, colour).iter().zip(colour).any(|(&old, new)| old != new);
        }
    }

    pub(crate) fn refresh(&mut self, now: Duration) {
        let Self { image, brightness, is_new, .. } = self;
        match &mut self.output {
            Output::Matrix(matrix) => {
                *is_new = *is_new && !matrix.show(&image.picture(), *brightness)
            }
            Output::Modules(panel) => {
                if core::mem::take(is_new) {
                    panel.load_image(image, *brightness);
                }
                let Ok(_) = panel.refresh(&mut Moment(now.as_nanos() as Nanos));
            }
            Output::Strip { panel, free_at, transfer } if now >= *free_at => {
                if core::mem::take(is_new) {
                    panel.load_image(image, *brightness);
                    *free_at = now + *transfer;
                }
                let Ok(_) = panel.refresh(&mut Moment(now.as_nanos() as Nanos));
            }
            Output::Strip { .. } => {}
        }
    }
}

fn open(spi: SPI0, hertz: u32, mode: Mode, resets: &mut RESETS) -> Spi {
    let pins =
        board::pin(DATA_PIN).try_into_pin().ok().zip(board::pin(CLOCK_PIN).try_into_pin().ok());
    let pins = pins.expect("they are SPI0's");
    spi::Spi::new(spi, pins).init(resets, HertzU32::Hz(CLOCK_HZ), HertzU32::Hz(hertz), mode)
}

/// A clock that stands still and never waits. The next refresh comes with the loop's next wake-up.
struct Moment(Nanos);

impl Clock for Moment {
    fn now(&mut self) -> Nanos {
        self.0
    }

    fn wait_until(&mut self, _: Nanos) {}
}
