//! Checks that a light which is meant to be steady is steady on a module.
//!
//! A chip lights each row for a part of its own scan, which nothing outside can see or follow. An
//! LED's light is therefore what the driver has written, multiplied by the chip's pulses. These
//! tests take the spectrum of that product. With `--nocapture`, they print what they measure.

use std::cell::RefCell;
use std::convert::Infallible;
use std::f64::consts::TAU;
use std::rc::Rc;

use dot64_boards::{
    Activity, Clock, Ht16k33, MICROSECOND, MILLISECOND, Max7219, Module, ModulePanel, Nanos, Panel,
    PanelDriver, SECOND,
};
use dot64_core::{Rgb888, RgbColor};
use embedded_hal::{i2c, spi};

use crate::max7219::Chain;
use crate::support::{board, filled};

/// Long enough for the set-up to be sent again three times.
const WATCHED: Nanos = 4 * SECOND;
/// The first picture has been written by this time.
const SETTLED: Nanos = 20 * MILLISECOND;
const TICK: Nanos = SECOND / 60;
/// The largest component from 0.5 to 50 Hz that counts as steady, as a share of the mean light.
const MAX_FLICKER: f64 = 0.05;
const HERTZ_PER_BIN: f64 = 0.125;
const FIRST_BIN: usize = 4;
const LAST_BIN: usize = 400;
const SCAN_RATES: u32 = 80;

/// The scan that a chip makes by itself.
struct Scan {
    slowest_hz: f64,
    fastest_hz: f64,
    /// The share of a scan for which a row is lit, at an intensity from 0 to 15.
    duty: fn(f64) -> f64,
}

/// The MAX7219 scans eight rows at 500 to 1,300 Hz, and lights each for 1/32 to 31/32 of its time.
const MAX7219: Scan = Scan {
    slowest_hz: 500.0,
    fastest_hz: 1300.0,
    duty: |intensity| (2.0 * intensity + 1.0) / 32.0 / 8.0,
};

/// The HT16K33 scans eight rows and its keys for 1,056 µs each, give or take a fifth. It lights a
/// row for up to 1,024 µs.
const HT16K33: Scan = Scan {
    slowest_hz: 1.0 / 11.4e-3,
    fastest_hz: 1.0 / 7.6e-3,
    duty: |intensity| (intensity + 1.0) / 16.0 * 1024.0 / 1056.0 / 9.0,
};

enum Chip {
    Max7219(Chain),
    Ht16k33 { memory: [u8; 16], is_running: bool, is_on: bool, intensity: u8 },
}

impl Chip {
    /// The intensity of the nearest chip's first LED, if that is lit.
    fn first_led(&self) -> Option<u8> {
        match *self {
            Self::Max7219(ref chain) => chain.is_lit(0, 0, 0).then(|| chain.intensity(0)),
            Self::Ht16k33 { memory, is_running, is_on, intensity } => {
                (is_running && is_on && memory[0] & 0x80 != 0).then_some(intensity)
            }
        }
    }

    fn receive(&mut self, bytes: &[u8]) {
        match self {
            Self::Max7219(chain) => chain.receive(vec![bytes.into()]),
            Self::Ht16k33 { memory, is_running, is_on, intensity } => match bytes[0] >> 4 {
                0x0 => memory[usize::from(bytes[0])..].copy_from_slice(&bytes[1..]),
                0x2 => *is_running = bytes[0] & 1 == 1,
                0x8 => {
                    assert_eq!(bytes[0] & 6, 0, "the chip's own blinking is never used");
                    *is_on = bytes[0] & 1 == 1;
                }
                0xE => *intensity = bytes[0] & 15,
                _ => {}
            },
        }
    }
}

struct State {
    chip: Chip,
    now: Nanos,
    nanos_per_byte: Nanos,
    writes: usize,
    /// The times at which the first LED changed, each with its new intensity.
    changes: Vec<(Nanos, Option<u8>)>,
}

/// A chip on a bus whose writes take time, and the clock that goes with it.
#[derive(Clone)]
struct Rig(Rc<RefCell<State>>);

impl Rig {
    fn new(chip: Chip, nanos_per_byte: Nanos) -> Self {
        let changes = vec![(0, None)];
        Self(Rc::new(RefCell::new(State { chip, now: 0, nanos_per_byte, writes: 0, changes })))
    }

    fn max7219(chips: usize, hertz: Nanos) -> Self {
        Self::new(Chip::Max7219(Chain::lit(chips)), 8 * SECOND / hertz)
    }

    /// The bus runs at 100 kHz, and a byte takes nine clocks.
    fn ht16k33() -> Self {
        let chip =
            Chip::Ht16k33 { memory: [0; 16], is_running: false, is_on: false, intensity: 15 };
        Self::new(chip, 90 * MICROSECOND)
    }

    fn send(&self, bytes: &[u8]) {
        let state = &mut *self.0.borrow_mut();
        state.now += state.nanos_per_byte * bytes.len() as Nanos;
        state.writes += 1;
        state.chip.receive(bytes);
        let led = state.chip.first_led();
        if state.changes.last().unwrap().1 != led {
            state.changes.push((state.now, led));
        }
    }

    /// The flicker at each of the scan rates that the chip may have, in rising order.
    fn flickers(&self, scan: &Scan) -> Vec<f64> {
        let range = scan.fastest_hz - scan.slowest_hz;
        let rate = |step| scan.slowest_hz + range * f64::from(step) / f64::from(SCAN_RATES - 1);
        let changes = &self.0.borrow().changes;
        let mut all: Vec<_> =
            (0..SCAN_RATES).map(|step| flicker(pulses(changes, scan, rate(step)))).collect();
        all.sort_by(f64::total_cmp);
        all
    }
}

impl spi::ErrorType for Rig {
    type Error = Infallible;
}

impl spi::SpiDevice for Rig {
    fn transaction(&mut self, parts: &mut [spi::Operation<'_, u8>]) -> Result<(), Infallible> {
        let [spi::Operation::Write(bytes)] = parts else { unreachable!("one write at a time") };
        self.send(bytes);
        Ok(())
    }
}

impl i2c::ErrorType for Rig {
    type Error = Infallible;
}

impl i2c::I2c for Rig {
    fn transaction(&mut self, _: u8, parts: &mut [i2c::Operation<'_>]) -> Result<(), Infallible> {
        let [i2c::Operation::Write(bytes)] = parts else { unreachable!("one write at a time") };
        self.send(bytes);
        Ok(())
    }
}

impl Clock for Rig {
    fn now(&mut self) -> Nanos {
        self.0.borrow().now
    }

    fn wait_until(&mut self, deadline: Nanos) {
        let now = &mut self.0.borrow_mut().now;
        *now = deadline.max(*now);
    }
}

fn seconds(nanos: Nanos) -> f64 {
    nanos as f64 / SECOND as f64
}

/// For each scan, when it starts and for how long the LED is lit in it, in seconds.
fn pulses(changes: &[(Nanos, Option<u8>)], scan: &Scan, hertz: f64) -> Vec<(f64, f64)> {
    let lit_from = |start: f64| {
        let first = changes.partition_point(|&(at, _)| seconds(at) <= start) - 1;
        let ends = changes[first + 1..].iter().map(|&(at, _)| seconds(at)).chain([f64::MAX]);
        let spans = changes[first..].iter().zip(ends);
        let in_scan = spans.take_while(|((at, _), _)| seconds(*at) < start + 1.0 / hertz);
        let lit = in_scan.filter_map(|(&(at, led), end)| {
            let pulse_end = start + (scan.duty)(led?.into()) / hertz;
            Some((end.min(pulse_end) - seconds(at).max(start)).max(0.0))
        });
        lit.sum::<f64>()
    };
    let starts = (0..(seconds(WATCHED) * hertz) as u32).map(|scan| f64::from(scan) / hertz);
    starts.map(|start| (start, lit_from(start + seconds(SETTLED)))).collect()
}

/// The largest component from 0.5 to 50 Hz, as a share of the mean light. A Hann window keeps the
/// mean and the scan itself out of that band.
fn flicker(pulses: Vec<(f64, f64)>) -> f64 {
    let mut spectrum = [(0.0, 0.0); LAST_BIN + 1];
    for (at, light) in pulses {
        let (sin, cos) = (TAU * HERTZ_PER_BIN * at).sin_cos();
        let (mut x, mut y) = (light * (1.0 - (TAU * at / seconds(WATCHED)).cos()), 0.0);
        for bin in &mut spectrum {
            *bin = (bin.0 + x, bin.1 + y);
            (x, y) = (x * cos - y * sin, x * sin + y * cos);
        }
    }
    let mean = spectrum[0].0;
    assert!(mean > 0.0, "the LED is never lit");
    // The window's own side lobe is 2.7% of the mean at 0.625 Hz, so only its zeros are used there.
    let bins = (FIRST_BIN..=LAST_BIN).filter(|bin| bin % 2 == 0 || *bin > 8 * FIRST_BIN);
    bins.map(|bin| 2.0 * f64::hypot(spectrum[bin].0, spectrum[bin].1) / mean).fold(0.0, f64::max)
}

/// Prints the figures and returns the worst.
fn report(what: &str, flickers: &[f64]) -> f64 {
    let failing = flickers.iter().filter(|&&flicker| flicker > MAX_FLICKER).count();
    let (median, worst) = (flickers[flickers.len() / 2], flickers[flickers.len() - 1]);
    let [median_percent, worst_percent] = [median, worst].map(|share| 100.0 * share);
    println!(
        "{what}: {failing} rates fail, median {median_percent:.1}%, worst {worst_percent:.1}%"
    );
    worst
}

/// Keeps a level lit as a console does, while another LED changes at every tick.
fn keep_lit(mut panel: impl Panel<Error = Infallible>, rig: &mut Rig, name: &str, light: (u8, u8)) {
    let (level, brightness) = light;
    let mut image = filled(board(name).panel(), [17 * level; 3]);
    while rig.now() < SETTLED + WATCHED {
        let tick = rig.now() / TICK;
        image.pixels_mut()[1] = if tick % 2 == 0 { Rgb888::BLACK } else { Rgb888::WHITE };
        panel.load(&image, brightness);
        if panel.refresh(rig) == Ok(Activity::Idle) {
            rig.wait_until((tick + 1) * TICK);
        }
    }
}

/// Checks the games' four levels at full brightness, and one at the lowest.
fn assert_steady<M: Module<Error = Infallible>>(
    name: &str,
    scan: &Scan,
    new_rig: impl Fn() -> Rig,
    module: fn(Rig) -> M,
) {
    let file = board(name);
    let (PanelDriver::Max7219 { layout, .. } | PanelDriver::Ht16k33 { layout, .. }) = file.driver
    else {
        panic!("{name} is not a module")
    };
    let worst = [(2, 100), (6, 100), (10, 100), (15, 100), (6, 5)].map(|light| {
        let mut rig = new_rig();
        keep_lit(ModulePanel::new(module(rig.clone()), layout, file.tiling), &mut rig, name, light);
        assert!(rig.0.borrow().writes > 240, "the driver was idle");
        report(&format!("{name:?}, level and brightness {light:?}"), &rig.flickers(scan))
    });
    assert!(worst.iter().all(|&flicker| flicker <= MAX_FLICKER), "{name}: {worst:?}");
}

#[test]
fn a_max7219_is_steady_at_the_clock_of_a_pi() {
    assert_steady("max7219", &MAX7219, || Rig::max7219(1, 1_000_000), Max7219);
}

#[test]
fn the_longest_chain_is_steady_at_the_clock_of_a_pi() {
    let longest = "driver = 'max7219'\nwidth = 32\nheight = 32";
    assert_steady(longest, &MAX7219, || Rig::max7219(16, 1_000_000), Max7219);
}

#[test]
fn four_max7219s_are_steady_at_the_clock_of_a_pico() {
    assert_steady("max7219-4", &MAX7219, || Rig::max7219(4, 4_000_000), Max7219);
}

#[test]
fn an_ht16k33_is_steady() {
    assert_steady("ht16k33", &HT16K33, Rig::ht16k33, |rig| Ht16k33::new(rig, 0x70));
}

/// The worst flicker of a grey that is made by lighting every LED in one frame of three. A frame
/// lasts at least as long as the bus takes to write all eight rows.
fn with_a_pattern<M: Module<Error = Infallible>>(
    what: &str,
    (mut rig, chips): (Rig, usize),
    module: fn(Rig) -> M,
    frame: Nanos,
    scan: &Scan,
) -> f64 {
    let (mut module, lit, dark) =
        (module(rig.clone()), vec![[0xFF; 8]; chips], vec![[0; 8]; chips]);
    let Ok(()) = module.start(&dark, 15);
    for (old, new) in [(&dark, &lit), (&lit, &dark), (&lit, &dark)].into_iter().cycle() {
        let start = rig.now();
        if start > SETTLED + WATCHED {
            break;
        }
        let Ok(()) = module.update(old, new);
        rig.wait_until(start + frame);
    }
    report(what, &rig.flickers(scan))
}

/// This is why modules have no greys, and it shows that the tests above can fail.
#[test]
fn a_grey_that_is_a_pattern_in_time_flickers_however_fast_the_bus_is() {
    let max7219 = |what, chips, hertz, frame| {
        with_a_pattern(what, (Rig::max7219(chips, hertz), chips), Max7219, frame, &MAX7219)
    };
    let ht16k33 = |what, frame| {
        with_a_pattern(what, (Rig::ht16k33(), 1), |rig| Ht16k33::new(rig, 0x70), frame, &HT16K33)
    };
    let worst = [
        max7219("a MAX7219, in frames of two typical scans", 1, 1_000_000, 2_500 * MICROSECOND),
        max7219("a MAX7219, without a pause at its top 10 MHz", 1, 10_000_000, 0),
        max7219("four, likewise", 4, 10_000_000, 0),
        ht16k33("an HT16K33, in frames of about one scan", 10 * MILLISECOND),
        ht16k33("an HT16K33, without a pause", 0),
    ];
    assert!(worst.iter().all(|&flicker| flicker > MAX_FLICKER), "{worst:?}");
}
