//! Opens the board's panel, and starts the scan thread that keeps it lit.

use std::{
    fmt::Display,
    mem,
    sync::{Arc, PoisonError, atomic::Ordering, mpsc},
    thread::{self, JoinHandle},
};

use dot64_boards::{
    BoardFile, Driver, Ht16k33, Image, Layout, Leds, Max7219, Module, ModulePanel, Orientation,
    Panel, Picture, RefreshRate, Rgb, SIDE, Scanner, Size, Tiling, Wiring, Ws2812,
};
use embedded_hal::digital::OutputPin;

use super::{
    Error, Fault, OffSwitch,
    clock::SystemClock,
    ports::{self, Opened},
    priority,
    refresher::{Refresher, Requests, Wanted},
    sense_hat,
    shared::{Chip, Darken, Pins, SharedChip, SharedOutput, SharedPin, SharedWhole, Whole},
    single_core::LoadMonitor,
};

/// The game's handle on the scan thread, which is the same for every kind of panel. The panel
/// starts blank, and is turned off when the handle is dropped.
pub(crate) struct Matrix {
    requests: Arc<Requests>,
    off_switch: OffSwitch,
    faults: mpsc::Receiver<Fault>,
    real_time: bool,
    thread: Option<JoinHandle<()>>,
}

impl Matrix {
    /// Opens the board's panel. `refresh` overrides the rate at which a bare matrix is scanned.
    pub(crate) fn open(file: &BoardFile, refresh: Option<RefreshRate>) -> Result<Self, Error> {
        let tiling = file.tiling;
        match file.leds {
            Leds::OneColour(Driver::Gpio(ref wiring)) => {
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
            Leds::OneColour(Driver::Max7219 { chip_select, layout }) => {
                Self::on_chip(Max7219(ports::spi(chip_select)?), layout, tiling)
            }
            Leds::OneColour(Driver::Ht16k33 { address, layout }) => {
                Self::on_chip(Ht16k33::new(ports::i2c()?, address), layout, tiling)
            }
            Leds::Ws2812(options) => {
                let bus = ports::ws2812_bus(tiling.size())?;
                Self::on_whole(Ws2812::new(bus, tiling, options), tiling.size())
            }
            Leds::SenseHat => Self::on_whole(sense_hat::open(tiling.orientation)?, Size::MATRIX),
            _ => Err(unknown_leds()),
        }
    }

    /// Scans a bare matrix on these pins, which may be simulated.
    pub(crate) fn on_pins<P: OutputPin<Error: Display> + Send + 'static>(
        rows: [P; SIDE],
        columns: [P; SIDE],
        wiring: &Wiring,
        orientation: Orientation,
    ) -> Result<Self, Error> {
        let output = SharedOutput::new(Pins::new(rows, columns, wiring));
        let [rows, columns] = SharedPin::rows_and_columns(&output);
        let mut monitor = LoadMonitor::on_a_single_core();
        let adapt = move |scanner: &mut _| monitor.as_mut()?.adapt(scanner);
        Self::start(output, Scanner::new(rows, columns, wiring, orientation), Size::MATRIX, adapt)
    }

    pub(super) fn on_chip<M: Module<Error: Display> + Send + 'static>(
        module: M,
        layout: Layout,
        tiling: Tiling,
    ) -> Result<Self, Error> {
        let output = SharedOutput::new(Chip(module));
        let panel = ModulePanel::tiled(SharedChip(output.clone()), layout, tiling);
        Self::start(output, panel, tiling.size(), |_| None)
    }

    pub(super) fn on_whole<P: Panel<Error: Display> + Send + 'static>(
        panel: P,
        size: Size,
    ) -> Result<Self, Error> {
        let output = SharedOutput::new(Whole(panel));
        Self::start(output.clone(), SharedWhole(output), size, |_| None)
    }

    /// Starts the scan thread. `adapt` is called between two refreshes. It may adjust the panel,
    /// and return a fault that says why.
    pub(super) fn start<P: Panel<Error: Display> + Send + 'static>(
        output: Arc<SharedOutput<dyn Darken>>,
        panel: P,
        size: Size,
        adapt: impl FnMut(&mut P) -> Option<Fault> + Send + 'static,
    ) -> Result<Self, Error> {
        let clock =
            SystemClock::new().map_err(|error| Error::Other(format!("no timer: {error}")))?;
        let requests = Arc::new(Requests::new(size));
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
        let thread = thread.map_err(|error| Error::Other(format!("no scan thread: {error}")))?;
        let off_switch = OffSwitch::new(output, thread.thread().clone());
        let real_time = priority.recv().unwrap_or(false);
        Ok(Self { requests, off_switch, faults, real_time, thread: Some(thread) })
    }

    /// Shows `image` from the next refresh on.
    pub(crate) fn show(&self, pixels: impl IntoIterator<Item = Rgb>) {
        self.change(|wanted| {
            let pairs = wanted.image.pixels_mut().iter_mut().zip(pixels);
            pairs.fold(false, |changed, (led, new)| changed | (mem::replace(led, new) != new))
        });
    }

    /// As [`Matrix::show`], on a panel of 8x8.
    pub(crate) fn show_levels(&self, picture: Picture) {
        self.show(Image::from(&picture).pixels().iter().copied());
    }

    /// Sets the brightness, from 0 to 100.
    pub(crate) fn set_brightness(&self, percent: u8) {
        self.change(|wanted| mem::replace(&mut wanted.brightness, percent) != percent);
    }

    /// Changes the request to the scan thread. `edit` returns whether it changed anything.
    fn change(&self, edit: impl FnOnce(&mut Wanted) -> bool) {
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

impl Drop for Matrix {
    fn drop(&mut self) {
        self.off_switch.turn_off();
        self.requests.quit.store(true, Ordering::Release);
        self.off_switch.wake();
        // If the thread panicked, that has already been reported.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Turns off a panel that no process is driving, as after a kill.
pub(crate) fn off(file: &BoardFile) -> Result<(), Error> {
    let outcome = match file.leds {
        Leds::OneColour(Driver::Gpio(ref wiring)) => return ports::matrix_pins(wiring).map(drop),
        Leds::OneColour(Driver::Max7219 { chip_select, .. }) => {
            Chip(Max7219(ports::spi(chip_select)?)).darken()
        }
        Leds::OneColour(Driver::Ht16k33 { address, .. }) => {
            Chip(Ht16k33::new(ports::i2c()?, address)).darken()
        }
        Leds::Ws2812(options) => {
            Whole(Ws2812::new(ports::ws2812_bus(file.size())?, file.tiling, options)).darken()
        }
        Leds::SenseHat => Whole(sense_hat::open(file.tiling.orientation)?).darken(),
        _ => return Err(unknown_leds()),
    };
    outcome.map_err(|cause| Error::Other(Fault::Began { part: "matrix", cause }.to_string()))
}

/// A later `dot64-boards` may know more kinds.
fn unknown_leds() -> Error {
    Error::Board("this build of dot64 cannot drive the board's kind of panel".into())
}
