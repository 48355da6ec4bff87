//! Opens the board's panel, and starts the scan thread that keeps it lit.

use std::fmt::Display;
use std::mem;
use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError, mpsc};
use std::thread::{self, JoinHandle};

use dot64_boards::{
    Board, Ht16k33, Max7219, ModulePanel, Orientation, Panel, PanelDriver, RefreshRate, Scanner,
    Wiring, Ws2812,
};
use dot64_core::{Image, PanelSpec, Rgb888, RgbColor, SIDE};
use embedded_hal::digital::OutputPin;

use super::clock::SystemClock;
use super::guarded::{AllPins, GuardedPanel, GuardedPin};
use super::off_switch::{Guarded, TurnOff};
use super::ports::{self, Opened};
use super::refresher::{PanelRequests, Refresher, WantedPicture};
use super::single_core::LoadMonitor;
use super::{Fault, HardwareError, OffSwitch, priority, sense_hat};

/// The game's handle on the scan thread, which is the same for every kind of panel. The panel
/// starts blank, and is turned off when the handle is dropped.
pub(crate) struct PanelHandle {
    requests: Arc<PanelRequests>,
    off_switch: OffSwitch,
    faults: mpsc::Receiver<Fault>,
    real_time: bool,
    thread: Option<JoinHandle<()>>,
}

impl PanelHandle {
    /// Opens the board's panel. `refresh` overrides the rate at which a bare matrix is scanned.
    pub(crate) fn open(board: &Board, refresh: Option<RefreshRate>) -> Result<Self, HardwareError> {
        let (tiling, size) = (board.tiling, board.panel());
        match board.driver {
            PanelDriver::Gpio(ref wiring) => {
                let wiring = Wiring { refresh: refresh.unwrap_or(wiring.refresh), ..*wiring };
                match ports::matrix_pins(&wiring)? {
                    Opened::Registers([rows, columns]) => {
                        Self::on_pins(rows, columns, &wiring, tiling.orientation)
                    }
                    Opened::Device([rows, columns]) => {
                        Self::on_pins(rows, columns, &wiring, tiling.orientation)
                    }
                }
            }
            PanelDriver::Max7219 { chip_select, layout } => Self::on_bus(
                ModulePanel::new(Max7219(ports::spi(chip_select)?), layout, tiling),
                size,
            ),
            PanelDriver::Ht16k33 { address, layout } => {
                let chip = Ht16k33::new(ports::i2c()?, address);
                Self::on_bus(ModulePanel::new(chip, layout, tiling), size)
            }
            PanelDriver::Ws2812(options) => {
                let bus = ports::ws2812_bus(size)?;
                Self::on_bus(Ws2812::new(bus, tiling, options), size)
            }
            PanelDriver::SenseHat => Self::on_bus(sense_hat::open(tiling.orientation)?, size),
        }
    }

    /// Scans a bare matrix on these pins, which may be simulated.
    pub(crate) fn on_pins<P: OutputPin<Error: Display> + Send + 'static>(
        rows: [P; SIDE],
        columns: [P; SIDE],
        wiring: &Wiring,
        orientation: Orientation,
    ) -> Result<Self, HardwareError> {
        let output = Guarded::new(AllPins::new(rows, columns, wiring));
        let [rows, columns] = GuardedPin::rows_and_columns(&output);
        let mut monitor = LoadMonitor::on_a_single_core();
        let adapt = move |scanner: &mut _| monitor.as_mut()?.adapt(scanner);
        Self::start(
            output,
            Scanner::new(rows, columns, wiring, orientation),
            PanelSpec::BARE,
            adapt,
        )
    }

    /// Drives a panel that keeps its picture by itself, as all do but the bare matrix.
    pub(super) fn on_bus<P: Panel<Error: Display> + Send + 'static>(
        panel: P,
        size: PanelSpec,
    ) -> Result<Self, HardwareError> {
        let output = Guarded::new(panel);
        Self::start(output.clone(), GuardedPanel(output), size, |_| None)
    }

    /// Starts the scan thread. `adapt` is called between two refreshes. It may adjust the panel,
    /// and return a fault that says why.
    pub(super) fn start<P: Panel<Error: Display> + Send + 'static>(
        output: Arc<Guarded<dyn TurnOff>>,
        panel: P,
        size: PanelSpec,
        adapt: impl FnMut(&mut P) -> Option<Fault> + Send + 'static,
    ) -> Result<Self, HardwareError> {
        let clock = SystemClock::new()
            .map_err(|error| HardwareError::Other(format!("no timer: {error}")))?;
        let requests = Arc::new(PanelRequests::new(size));
        let (report, faults) = mpsc::channel();
        let (announce, priority) = mpsc::channel();
        let refresher =
            Refresher { output: output.clone(), requests: requests.clone(), faults: report };
        let scan = move || {
            if announce.send(priority::make_punctual()).is_ok() {
                refresher.run(panel, size, clock, adapt);
            }
        };
        let thread = thread::Builder::new().name("scan".into()).spawn(scan);
        let thread =
            thread.map_err(|error| HardwareError::Other(format!("no scan thread: {error}")))?;
        let off_switch = OffSwitch::new(output, thread.thread().clone());
        let real_time = priority.recv().unwrap_or(false);
        Ok(Self { requests, off_switch, faults, real_time, thread: Some(thread) })
    }

    /// Shows `image` from the next refresh on.
    pub(crate) fn show(&self, image: &Image) {
        self.change(|wanted| {
            let has_changed = wanted.image != *image;
            if has_changed {
                wanted.image.clone_from(image);
            }
            has_changed
        });
    }

    /// Shows a dark picture from the next refresh on.
    pub(crate) fn clear(&self) {
        self.change(|wanted| {
            wanted.image.pixels_mut().fill(Rgb888::BLACK);
            true
        });
    }

    /// Sets the brightness, from 0 to 100.
    pub(crate) fn set_brightness(&self, percent: u8) {
        self.change(|wanted| mem::replace(&mut wanted.brightness, percent) != percent);
    }

    /// Changes the request to the scan thread. `edit` returns whether it changed anything.
    fn change(&self, edit: impl FnOnce(&mut WantedPicture) -> bool) {
        let mut wanted = self.requests.wanted.lock().unwrap_or_else(PoisonError::into_inner);
        let changed = edit(&mut wanted);
        wanted.is_new |= changed;
        // Wake the thread for an older change too. It does not wait for the lock, so it may have
        // missed that change and gone to sleep.
        let must_wake = wanted.is_new;
        drop(wanted);
        if must_wake {
            self.off_switch.wake();
        }
    }

    /// The faults since the last call. Only [`Fault::Stopped`] ends the scan.
    pub(crate) fn faults(&self) -> impl Iterator<Item = Fault> {
        self.faults.try_iter()
    }

    pub(crate) fn off_switch(&self) -> OffSwitch {
        self.off_switch.clone()
    }

    /// Whether the scan thread got real-time priority.
    pub(crate) fn is_real_time(&self) -> bool {
        self.real_time
    }
}

impl Drop for PanelHandle {
    fn drop(&mut self) {
        self.off_switch.turn_off();
        self.requests.quit.store(true, Ordering::Release);
        self.off_switch.wake();
        // If the thread panicked, that has already been reported.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Turns off a panel that no process is driving, as after a kill.
pub(crate) fn off(board: &Board) -> Result<(), HardwareError> {
    let tiling = board.tiling;
    let outcome = match board.driver {
        // Opening the pins sets them to dark.
        PanelDriver::Gpio(ref wiring) => return ports::matrix_pins(wiring).map(drop),
        PanelDriver::Max7219 { chip_select, layout } => {
            ModulePanel::new(Max7219(ports::spi(chip_select)?), layout, tiling).turn_off()
        }
        PanelDriver::Ht16k33 { address, layout } => {
            ModulePanel::new(Ht16k33::new(ports::i2c()?, address), layout, tiling).turn_off()
        }
        PanelDriver::Ws2812(options) => {
            Ws2812::new(ports::ws2812_bus(tiling.size())?, tiling, options).turn_off()
        }
        PanelDriver::SenseHat => sense_hat::open(tiling.orientation)?.turn_off(),
    };
    outcome
        .map_err(|cause| HardwareError::Other(Fault::Began { part: "matrix", cause }.to_string()))
}
