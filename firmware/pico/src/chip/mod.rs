//! Starts the RP2040 and the parts that are wired to it.

mod board;
mod controls;
mod fault;
mod flash;
mod matrix;
mod panel;
mod piezo;
mod restart;
mod serial;
mod spi;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::time::Duration;

use board::CLOCK_HZ;
use controls::BoardControls;
use cortex_m::peripheral::syst::SystClkSource;
use dot64_boards::Board;
use embedded_alloc::LlffHeap;
use flash::FlashChip;
use panel::PanelOutput;
use piezo::Piezo;
use restart::{Handover, State};
use rp2040_hal::fugit::MicrosDurationU32;
use rp2040_hal::gpio::Pins;
use rp2040_hal::rosc::RingOscillator;
use rp2040_hal::{Sio, Timer, Watchdog, clocks, pac};
use serial::Serial;

use crate::wiring::{self, NoBoard};

const CRYSTAL_HZ: u32 = 12_000_000;

/// How often the main loop wakes up.
const WAKE_HZ: u32 = 400;
const WATCHDOG_TIMEOUT: MicrosDurationU32 = MicrosDurationU32::secs(3);
const RAM_END: usize = 0x2004_2000;

#[expect(unsafe_code, reason = "the boot ROM runs what is at the start of the flash")]
#[unsafe(link_section = ".boot2")]
#[unsafe(no_mangle)]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

#[global_allocator]
static HEAP: LlffHeap = LlffHeap::empty();

/// A running Pico with its heap, its watchdog and the parts of its board.
pub struct Chip {
    pub(crate) board: Result<Board, NoBoard>,
    /// Whether the board came from the link, and has not been stored.
    pub(crate) is_on_trial: bool,
    pub(crate) display: PanelOutput,
    pub(crate) controls: BoardControls,
    pub(crate) piezo: Option<Piezo>,
    pub(crate) serial: Serial,
    pub(crate) flash: FlashChip,
    pub(crate) seed: u64,
    /// Warnings that have not been shown to the user yet.
    pub(crate) warnings: Vec<String>,
    timer: Timer,
}

impl Chip {
    /// Starts the chip, with the LEDs dark.
    ///
    /// # Panics
    /// If it has been started before.
    pub fn start() -> Self {
        let parts = pac::Peripherals::take().zip(pac::CorePeripherals::take());
        let (mut chip, mut core) = parts.expect("a program has one App");
        #[expect(unsafe_code, reason = "only the linker knows where the heap is")]
        // SAFETY: this is reached once, and nothing else uses the RAM after the statics.
        unsafe {
            let start = cortex_m_rt::heap_start() as usize;
            HEAP.init(start, RAM_END - start);
        }
        let handover = restart::take_handover(&chip.WATCHDOG);
        let (mut watchdog, resets) = (Watchdog::new(chip.WATCHDOG), &mut chip.RESETS);
        let clocks = clocks::init_clocks_and_plls(
            CRYSTAL_HZ,
            chip.XOSC,
            chip.CLOCKS,
            chip.PLL_SYS,
            chip.PLL_USB,
            resets,
            &mut watchdog,
        );
        let clocks = clocks.expect("a Pico has a 12 MHz crystal");
        watchdog.start(WATCHDOG_TIMEOUT);

        let (mut flash, mut warnings) = (FlashChip { watchdog }, Vec::new());
        if let Some(Handover::Fault(why)) = &handover {
            warnings.push(format!("Restarted: {why}"));
        }
        let (board, is_on_trial) = match handover {
            Some(Handover::Trial(board)) => (Ok(board), true),
            _ => (wiring::load(&mut flash.wiring()), false),
        };
        warnings.extend(board.as_ref().err().map(NoBoard::to_string));
        let wired = board.as_ref().ok();
        let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, resets);
        let display = PanelOutput::new(wired, chip.PIO0, chip.SPI0, chip.DMA, resets);
        let timer = Timer::new(chip.TIMER, resets, &clocks);
        core.SYST.set_clock_source(SystClkSource::Core);
        core.SYST.set_reload(CLOCK_HZ / WAKE_HZ - 1);
        core.SYST.clear_current();
        core.SYST.enable_interrupt();
        core.SYST.enable_counter();

        // Successive readings of the ring oscillator are much alike, so the seed mixes many of
        // them.
        let noise = RingOscillator::new(chip.ROSC).initialize();
        let mix = |seed: u64, _| seed.wrapping_mul(3).wrapping_add(noise.get_random_bit().into());
        let usb = (chip.USBCTRL_REGS, chip.USBCTRL_DPRAM, clocks.usb_clock);
        Self {
            display,
            controls: BoardControls::new(wired, chip.ADC, resets),
            piezo: wired.and_then(|board| board.piezo).map(|pin| Piezo::new(pin, chip.PWM, resets)),
            serial: Serial::new(chip.UART0, (pins.gpio0, pins.gpio1), usb, resets),
            board,
            is_on_trial,
            flash,
            seed: (0..1024).fold(0, mix),
            warnings,
            timer,
        }
    }

    /// Feeds the watchdog, sleeps until an interrupt, and returns the time.
    pub(crate) fn sleep(&mut self) -> Duration {
        self.flash.watchdog.feed();
        if !self.serial.has_input() {
            cortex_m::asm::wfi();
        }
        Duration::from_micros(self.timer.get_counter().ticks())
    }

    /// Restarts with this encoded board on trial, or else with the stored one.
    pub(crate) fn restart(board: Option<&[u8]>) -> ! {
        restart::restart(State::Rewiring, board.unwrap_or_default())
    }

    /// Stops the watchdog, which would otherwise reset a program that does not run the console's
    /// loop.
    pub fn stop_watchdog(&mut self) {
        self.flash.watchdog.disable();
    }

    /// Writes a line to the serial port.
    pub fn say(&mut self, line: &str) {
        self.serial.say(line);
    }
}

/// The interrupt has nothing to do but end the sleep.
#[cortex_m_rt::exception]
fn SysTick() {}
