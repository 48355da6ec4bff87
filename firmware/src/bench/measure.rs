//! Takes the measurements. They come from the pins and from the kernel's count of processor time,
//! never from what a scanner reports about itself.

use std::time::Duration;
use std::{fs, thread};

use dot64_boards::{MICROSECOND, MeterReading, Nanos, SECOND};
use dot64_core::{Image, MAX_LEVEL, PanelSpec, grey};
use nix::time::ClockId;
use serde::Serialize;

use super::probe::Probe;

/// The levels whose duty is reported: dim, medium and full.
const LEVELS: [u8; 3] = [6, 10, MAX_LEVEL];
const WARM_UP: Duration = Duration::from_millis(100);

/// A picture with the four levels that games use, all of them in every column.
pub(super) fn game() -> Image {
    diagonals(&[0, 2, LEVELS[0], LEVELS[1], MAX_LEVEL])
}

/// A picture with every level four times, and eight different levels in every column.
pub(super) fn sixteen_levels() -> Image {
    Image::from_fn(PanelSpec::BARE, |at| grey((2 * at.row + at.col) as u8 % (MAX_LEVEL + 1)))
}

/// The share of full light that a level should have.
pub(super) fn gamma(level: u8) -> f64 {
    (f64::from(level) / f64::from(MAX_LEVEL)).powf(2.2)
}

/// A chequerboard, in which every row changes at every column.
pub(super) fn on_off() -> Image {
    diagonals(&[0, MAX_LEVEL])
}

fn diagonals(levels: &[u8]) -> Image {
    Image::from_fn(PanelSpec::BARE, |at| grey(levels[(at.row + at.col) % levels.len()]))
}

#[derive(Serialize)]
pub(super) struct Measurements {
    pub(super) refresh_hz: f64,
    /// The pulse rate of the lit LED that came on least often, or 0 if none is lit.
    pub(super) slowest_pulse_hz: f64,
    pub(super) cpu_percent: f64,
    /// The median of the unevenness in each second.
    pub(super) unevenness_percent: f64,
    pub(super) worst_second_unevenness_percent: f64,
    /// The share of the time that dim, medium and full LEDs were lit.
    pub(super) duty_percent: [f64; 3],
    /// The largest relative difference between a level's light and its [`gamma`].
    pub(super) level_error_percent: f64,
    pub(super) least_blanking_us: Option<f64>,
    /// The time that a hypervisor took from this virtual machine, summed over its cores.
    pub(super) stolen_ms: u128,
}

/// Measures for an odd number of `seconds` while another thread scans `picture` on the probe's
/// pins.
pub(super) fn watch(probe: &Probe, picture: &Image, seconds: usize) -> Measurements {
    thread::sleep(WARM_UP);
    let stolen_before = stolen_time();
    let ((start, _), cpu_before) = (probe.take(), cpu_time());
    let one_second = |_| {
        thread::sleep(Duration::from_secs(1));
        probe.take()
    };
    let (ends, readings): (Vec<Nanos>, Vec<MeterReading>) = (0..seconds).map(one_second).unzip();
    let cpu = (cpu_time() - cpu_before).as_nanos() as f64;
    let elapsed = (ends[seconds - 1] - start) as f64;

    let mut unevenness: Vec<_> =
        readings.iter().map(|reading| reading.unevenness_percent(picture)).collect();
    unevenness.sort_by(f64::total_cmp);
    let refreshes: f64 = readings.iter().map(|reading| f64::from(reading.refreshes)).sum();
    let on_time =
        |level| readings.iter().map(|reading| reading.mean_on_time(picture, level)).sum::<f64>();
    let levels: Vec<_> = picture.levels().collect();
    let lit = || (0..levels.len()).filter(|&led| levels[led] > 0);
    let pulses =
        |led: usize| readings.iter().map(|reading| reading.pulses.as_flattened()[led]).sum::<u32>();
    let fewest_pulses = lit().map(pulses).min().unwrap_or(0);
    let level_error = |level| (on_time(level) / on_time(MAX_LEVEL) / gamma(level) - 1.0).abs();
    let level_error = lit().map(|led| level_error(levels[led])).fold(0.0, f64::max);
    let blanking = readings.iter().filter_map(|reading| reading.min_blanking).min();
    Measurements {
        refresh_hz: rounded(refreshes * SECOND as f64 / elapsed),
        slowest_pulse_hz: rounded(f64::from(fewest_pulses) * SECOND as f64 / elapsed),
        cpu_percent: rounded(100.0 * cpu / elapsed),
        unevenness_percent: rounded(unevenness[seconds / 2]),
        worst_second_unevenness_percent: rounded(unevenness[seconds - 1]),
        duty_percent: LEVELS.map(|level| rounded(100.0 * on_time(level) / elapsed)),
        level_error_percent: rounded(100.0 * level_error),
        least_blanking_us: blanking.map(|time| rounded(time as f64 / MICROSECOND as f64)),
        stolen_ms: stolen_time().saturating_sub(stolen_before).as_millis(),
    }
}

/// The time for which a hypervisor has kept the cores from this machine.
fn stolen_time() -> Duration {
    const STEAL_COLUMN: usize = 8;
    let hundredths = || {
        let stat = fs::read_to_string("/proc/stat").ok()?;
        stat.split_whitespace().nth(STEAL_COLUMN)?.parse::<u64>().ok()
    };
    Duration::from_millis(10 * hundredths().unwrap_or(0))
}

fn cpu_time() -> Duration {
    ClockId::CLOCK_PROCESS_CPUTIME_ID.now().expect("Linux counts processor time").into()
}

pub(super) fn rounded(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0
}
