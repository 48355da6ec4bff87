//! Describes one scan of a bare matrix as a list of pin states, for hardware that plays such a list
//! without the processor.
//!
//! A column goes on before its rows and off after them. So the rows alone time every pulse, and a
//! slow transistor does not change any LED's brightness.

use dot64_core::{Image, SIDE};

use super::led::{GAMMA, WHOLE};
use crate::{ActiveLevel, Nanos, Orientation, SECOND, Wiring};

/// The time that a column's transistor takes to begin to conduct.
const TURN_ON: Nanos = 400;

/// One step turns the column on, one ends each row's pulse, one fills the rest of the dwell, and
/// one is the blanking.
const STEPS_PER_COLUMN: usize = SIDE + 3;

/// The state of all pins, and how long it is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaveformStep {
    /// One bit for each pin, at the position of the pin's number.
    pub pins: u32,
    /// The number of clock cycles for which the pins are held.
    pub cycles: u32,
}

/// Turns pictures into the [`WaveformStep`]s of one scan.
///
/// Every picture gives the same number of steps and of cycles. No two columns are on together, and
/// the last step leaves all LEDs dark.
#[derive(Clone, Debug)]
pub struct Waveform {
    /// The bit mask of each row's pin. `columns` has the same for the columns.
    rows: [u32; SIDE],
    columns: [u32; SIDE],
    dark: u32,
    orientation: Orientation,
    /// The cycles of a pulse at full brightness, indexed by column and then by row.
    full_pulse: [[u32; SIDE]; SIDE],
    turn_on: u32,
    blanking: u32,
    dwell: u32,
}

impl Waveform {
    /// The number of scans in a second. IEEE 1789 expects flicker of 3,000 Hz or more to have no
    /// effect on people.
    pub const SCAN_HZ: u32 = 3_125;
    /// The number of steps in one scan.
    pub const STEPS: usize = SIDE * STEPS_PER_COLUMN;
    /// The fewest cycles that a step has.
    pub const MIN_STEP: u32 = 3;

    /// Creates the waveform for hardware that counts `clock_hz` cycles a second, which must be 10
    /// million or more. All pin numbers must be below 32.
    pub fn new(wiring: &Wiring, orientation: Orientation, clock_hz: u32) -> Self {
        let cycles =
            |time: Nanos| (time as u64 * u64::from(clock_hz)).div_ceil(SECOND as u64) as u32;
        let [rows, columns] = [wiring.rows, wiring.columns].map(|pins| pins.map(|pin| 1 << pin));
        let high_when_dark = |bits: [u32; SIDE], active| match active {
            ActiveLevel::High => 0,
            ActiveLevel::Low => bits.into_iter().sum(),
        };
        let dwell = clock_hz / Self::SCAN_HZ / SIDE as u32;
        let (turn_on, blanking) = (cycles(TURN_ON), cycles(wiring.blanking));
        // Reserve the minimum time for each step that no pulse uses, and for the rest of the dwell.
        let lit = dwell - turn_on - blanking - (SIDE as u32 + 1) * Self::MIN_STEP;
        let trimmed = |column: f32| wiring.row_trim.map(|row| (lit as f32 * row * column) as u32);
        Self {
            rows,
            columns,
            dark: high_when_dark(rows, wiring.rows_active)
                | high_when_dark(columns, wiring.columns_active),
            orientation,
            full_pulse: wiring.column_trim.map(trimmed),
            turn_on,
            blanking,
            dwell,
        }
    }

    /// The state of the pins in which every LED is dark.
    pub fn dark(&self) -> u32 {
        self.dark
    }

    /// Calls `step` with each step of one scan of `image`. `brightness` is in percent.
    pub fn scan(&self, image: &Image, brightness: u8, mut step: impl FnMut(WaveformStep)) {
        let levels = self.orientation.levels_by_column(image);
        let duties = GAMMA.map(|duty| u32::from(duty) * u32::from(brightness.min(100)) / 100);
        for (column, &column_pin) in self.columns.iter().enumerate() {
            let mut pulses = [(0, 0); SIDE];
            for (row, pulse) in pulses.iter_mut().enumerate() {
                let duty = duties[usize::from(levels[column][row])];
                if duty > 0 {
                    let cycles =
                        (self.full_pulse[column][row] * duty + WHOLE as u32 / 2) / WHOLE as u32;
                    *pulse = (cycles.max(Self::MIN_STEP), self.rows[row]);
                }
            }
            pulses.sort_unstable_by_key(|&(cycles, _)| cycles);
            self.column(column_pin, &pulses, &mut step);
        }
    }

    /// Makes the steps of one column. `pulses` holds the cycles and the pin of each row, with the
    /// shortest pulse first.
    fn column(&self, pin: u32, pulses: &[(u32, u32); SIDE], step: &mut impl FnMut(WaveformStep)) {
        let mut hold = |on: u32, cycles| step(WaveformStep { pins: self.dark ^ on, cycles });
        hold(pin, self.turn_on);
        let mut lit: u32 = pulses.iter().map(|&(_, row)| row).sum();
        let (mut elapsed, mut unused) = (0, 0);
        for &(end, row) in pulses {
            // Pulses that end too close together to have a step between them are ended by the same
            // step.
            if end > elapsed + Self::MIN_STEP / 2 {
                let cycles = (end - elapsed).max(Self::MIN_STEP);
                hold(pin | lit, cycles);
                elapsed += cycles;
            } else {
                unused += 1;
            }
            lit &= !row;
        }
        (0..unused).for_each(|_| hold(pin, Self::MIN_STEP));
        let spent = self.turn_on + elapsed + unused * Self::MIN_STEP + self.blanking;
        hold(pin, self.dwell - spent);
        hold(0, self.blanking);
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;
    use core::array;

    use dot64_core::{MAX_LEVEL, PanelSpec, Pos, grey, level};
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::MICROSECOND;

    const CLOCK_HZ: u32 = 125_000_000;

    fn any_wiring(rng: &mut Xoshiro256PlusPlus) -> Wiring {
        let mut pins: Vec<u8> = (0..30).collect();
        pins.shuffle(rng);
        let mut wiring =
            Wiring::new(array::from_fn(|i| pins[i]), array::from_fn(|i| pins[SIDE + i]));
        wiring.blanking = rng.random_range(1..=30) * MICROSECOND;
        for active in [&mut wiring.rows_active, &mut wiring.columns_active] {
            *active = if rng.random() { ActiveLevel::High } else { ActiveLevel::Low };
        }
        for trim in wiring.row_trim.iter_mut().chain(&mut wiring.column_trim) {
            *trim = if rng.random() { 1.0 } else { rng.random_range(0.9..=1.0) };
        }
        wiring
    }

    #[test]
    fn any_picture_on_any_wiring_gets_its_light_one_column_at_a_time() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..500 {
            let (wiring, brightness) = (any_wiring(&mut rng), rng.random_range(5..=100));
            let picture =
                Image::from_fn(PanelSpec::BARE, |_| grey(rng.random_range(0..=MAX_LEVEL)));
            let mut steps = Vec::new();
            Waveform::new(&wiring, Orientation::default(), CLOCK_HZ).scan(
                &picture,
                brightness,
                |step| steps.push(step),
            );
            assert_eq!(steps.len(), Waveform::STEPS);
            assert_eq!(steps.iter().map(|step| step.cycles).sum::<u32>(), 40_000);

            let blanking = (wiring.blanking / 8) as u32;
            let (mut light, mut last, mut dark_for) = ([[0; SIDE]; SIDE], None, blanking);
            for WaveformStep { pins, cycles } in steps {
                let on = |all: [u8; SIDE], active| -> Vec<usize> {
                    let is_on = |&line: &usize| {
                        (pins >> all[line] & 1 == 1) == (active == ActiveLevel::High)
                    };
                    (0..SIDE).filter(is_on).collect()
                };
                let rows = on(wiring.rows, wiring.rows_active);
                assert!(cycles >= Waveform::MIN_STEP);
                match on(wiring.columns, wiring.columns_active)[..] {
                    [] => {
                        assert_eq!(rows, []);
                        dark_for += cycles;
                    }
                    [column] => {
                        assert!(last == Some(column) || dark_for >= blanking && rows.is_empty());
                        rows.into_iter().for_each(|row| light[row][column] += cycles);
                        (last, dark_for) = (Some(column), 0);
                    }
                    _ => panic!("two columns are on"),
                }
            }
            assert!(dark_for >= blanking);

            let full = (5_000 - 50 - 27 - blanking) as f32 * f32::from(brightness) / 100.0;
            for (row, column) in (0..SIDE * SIDE).map(|led| (led / SIDE, led % SIDE)) {
                let share =
                    f32::from(GAMMA[usize::from(level(picture.pixel(Pos::new(row, column))))])
                        / 60_000.0;
                let aim = full * share * wiring.row_trim[row] * wiring.column_trim[column];
                let got = light[row][column] as f32;
                assert!(
                    if aim == 0.0 { got == 0.0 } else { (got - aim.max(3.0)).abs() < 2.6 },
                    "{got} for {aim}"
                );
            }
        }
    }
}
