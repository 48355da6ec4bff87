//! Drives whichever kind of panel the board file describes.

use alloc::boxed::Box;
use core::time::Duration;

use dot64_boards::{
    Board, Clock, Max7219, ModulePanel, Nanos, Panel, PanelDriver, Ws2812, Ws2812Options,
};
use dot64_core::{Image, PanelSpec};
use embedded_hal::spi::{MODE_0, MODE_1};
use embedded_hal_bus::spi::{ExclusiveDevice, NoDelay};
use rp2040_hal::dma::DMAExt;
use rp2040_hal::gpio::{DynPinId, FunctionSioOutput, Pin, PullDown};
use rp2040_hal::pac::{DMA, PIO0, RESETS, SPI0};

use super::board;
use super::matrix::PioMatrix;
use super::spi::{self, DmaSpi, Spi};

/// The SPI clock is fast enough to leave the processor to the games, and well within the MAX7219's
/// 10 MHz.
const MAX7219_HZ: u32 = 4_000_000;
const SELECT_PIN: u8 = 5;

type Chain = Max7219<ExclusiveDevice<Spi, Pin<DynPinId, FunctionSioOutput, PullDown>, NoDelay>>;

pub(crate) struct PanelOutput {
    /// This is `None` if there is no board.
    output: Option<OpenPanel>,
    image: Image,
    brightness: u8,
    /// Whether the image or the brightness has changed since the driver was last given them.
    is_new: bool,
}

enum OpenPanel {
    Bare(Box<PioMatrix>),
    Modules(Box<ModulePanel<Chain>>),
    Ws2812 { panel: Box<Ws2812<DmaSpi>>, free_at: Duration, transfer: Duration },
}

impl PanelOutput {
    pub(super) fn new(
        board: Option<&Board>,
        pio: PIO0,
        spi: SPI0,
        dma: DMA,
        resets: &mut RESETS,
    ) -> Self {
        let image = Image::new(board.map(Board::panel).unwrap_or_default());
        let output = board.map(|board| Self::open(board, pio, spi, dma, resets));
        Self { output, image, brightness: 0, is_new: false }
    }

    fn open(board: &Board, pio: PIO0, spi: SPI0, dma: DMA, resets: &mut RESETS) -> OpenPanel {
        let (tiling, size) = (board.tiling, board.panel());
        // Modules and WS2812s keep their picture through a restart, so they are turned off first.
        match board.driver {
            PanelDriver::Gpio(ref wiring) => OpenPanel::Bare(Box::new(PioMatrix::new(
                wiring,
                tiling.orientation,
                pio,
                dma,
                resets,
            ))),
            PanelDriver::Max7219 { layout, .. } => {
                let bus = spi::open(spi, MAX7219_HZ, MODE_0, resets);
                let Ok(device) = ExclusiveDevice::new_no_delay(bus, board::pin(SELECT_PIN));
                let mut panel = Box::new(ModulePanel::new(Max7219(device), layout, tiling));
                let Ok(()) = panel.off();
                OpenPanel::Modules(panel)
            }
            PanelDriver::Ws2812(options) => {
                // Use mode 1, because in mode 0 the RP2040 pauses after each byte.
                let bus = spi::open(spi, Ws2812Options::SPI_HZ, MODE_1, resets);
                let length = Ws2812Options::transfer_bytes(size);
                let sender = DmaSpi::new(dma.split(resets).ch0, bus, length);
                let mut panel = Box::new(Ws2812::new(sender, tiling, options));
                let Ok(()) = panel.off();
                let transfer = Duration::from_secs(8 * length as u64) / Ws2812Options::SPI_HZ;
                OpenPanel::Ws2812 { panel, free_at: Duration::ZERO, transfer }
            }
            PanelDriver::Ht16k33 { .. } | PanelDriver::SenseHat => {
                unreachable!("a Pico's board file cannot name them")
            }
        }
    }

    pub(crate) fn panel(&self) -> PanelSpec {
        self.image.panel()
    }

    /// Sets what the next refresh shows.
    pub(crate) fn show(&mut self, image: &Image, brightness: u8) {
        if self.image != *image || self.brightness != brightness {
            self.image.clone_from(image);
            (self.brightness, self.is_new) = (brightness, true);
        }
    }

    /// Turns every LED off at the next refresh.
    pub(crate) fn darken(&mut self) {
        self.show(&Image::new(self.panel()), 0);
    }

    pub(crate) fn refresh(&mut self, now: Duration) {
        let Self { output: Some(output), image, brightness, is_new } = self else { return };
        match output {
            OpenPanel::Bare(matrix) => *is_new = *is_new && !matrix.show(image, *brightness),
            OpenPanel::Modules(panel) => {
                if core::mem::take(is_new) {
                    panel.load(image, *brightness);
                }
                let Ok(_) = panel.refresh(&mut FixedClock(now.as_nanos() as Nanos));
            }
            OpenPanel::Ws2812 { panel, free_at, transfer } if now >= *free_at => {
                if core::mem::take(is_new) {
                    panel.load(image, *brightness);
                    *free_at = now + *transfer;
                }
                let Ok(_) = panel.refresh(&mut FixedClock(now.as_nanos() as Nanos));
            }
            OpenPanel::Ws2812 { .. } => {}
        }
    }
}

/// A clock that stands still and never waits. The next refresh comes with the loop's next wake-up.
struct FixedClock(Nanos);

impl Clock for FixedClock {
    fn now(&mut self) -> Nanos {
        self.0
    }

    fn wait_until(&mut self, _: Nanos) {}
}
