use alloc::rc::Rc;
use core::array;
use core::cell::RefCell;

use dot64_core::{Image, MAX_LEVEL, PanelSpec, SIDE, grey};
use embedded_hal::digital::{ErrorKind, ErrorType};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::{
    ActiveLevel, Activity, Clock, LightMeter, MICROSECOND, MILLISECOND, MatrixLine, MeterReading,
    Nanos, Orientation, SECOND, Scanner, Wiring,
};

/// A simulated matrix and the virtual time in which it is lit.
#[derive(Default)]
struct World {
    now: Nanos,
    meter: LightMeter,
    /// How long a write to a pin takes.
    write_time: Nanos,
    /// The next write to this line fails.
    broken: Option<MatrixLine>,
}

struct Pin(Rc<RefCell<World>>, MatrixLine, ActiveLevel);

impl Pin {
    fn write(&mut self, level: ActiveLevel) -> Result<(), ErrorKind> {
        let world = &mut *self.0.borrow_mut();
        if world.broken.take_if(|line| *line == self.1).is_some() {
            return Err(ErrorKind::Other);
        }
        world.meter.record(self.1, level == self.2, world.now);
        world.now += world.write_time;
        Ok(())
    }
}

impl ErrorType for Pin {
    type Error = ErrorKind;
}

impl OutputPin for Pin {
    fn set_low(&mut self) -> Result<(), ErrorKind> {
        self.write(ActiveLevel::Low)
    }

    fn set_high(&mut self) -> Result<(), ErrorKind> {
        self.write(ActiveLevel::High)
    }
}

struct VirtualClock {
    world: Rc<RefCell<World>>,
    random: Xoshiro256PlusPlus,
    /// How late each wake-up is.
    lateness: fn(&mut Xoshiro256PlusPlus) -> Nanos,
    wake_ups: u32,
}

impl Clock for VirtualClock {
    fn now(&mut self) -> Nanos {
        self.world.borrow().now
    }

    fn wait_until(&mut self, deadline: Nanos) {
        if deadline > self.now() {
            self.wake_ups += 1;
            let late = (self.lateness)(&mut self.random);
            self.spin_until(deadline + late);
        }
    }

    fn spin_until(&mut self, deadline: Nanos) {
        let now = &mut self.world.borrow_mut().now;
        *now = deadline.max(*now);
    }
}

struct Rig {
    scanner: Scanner<Pin>,
    clock: VirtualClock,
}

impl Rig {
    fn new(wiring: &Wiring, picture: &Image) -> Self {
        let world = Rc::<RefCell<World>>::default();
        let rows =
            array::from_fn(|row| Pin(world.clone(), MatrixLine::Row(row), wiring.rows_active));
        let columns =
            array::from_fn(|at| Pin(world.clone(), MatrixLine::Column(at), wiring.columns_active));
        let mut scanner = Scanner::new(rows, columns, wiring, Orientation::default());
        scanner.load(picture, 100);
        let random = Xoshiro256PlusPlus::seed_from_u64(1);
        Self { scanner, clock: VirtualClock { world, random, lateness: |_| 0, wake_ups: 0 } }
    }

    /// Runs the refreshes, and checks the rules that hold for any picture and any clock.
    fn run(&mut self, refreshes: usize) -> MeterReading {
        for _ in 0..refreshes {
            self.scanner.refresh(&mut self.clock).unwrap();
        }
        let now = self.clock.now();
        let reading = self.clock.world.borrow_mut().meter.take(now);
        assert_eq!((reading.overlaps, reading.idle_writes), (0, 0));
        assert!(reading.min_blanking.is_none_or(|blanking| blanking >= 5 * MICROSECOND));
        reading
    }

    fn is_dark(&self) -> bool {
        self.clock.world.borrow().meter.active_lines() == (0, 0)
    }
}

/// The refreshes of about a second. It is a multiple of 3, so that dim LEDs get whole turns.
const MANY: usize = 405;

fn usual() -> Wiring {
    Wiring::new([0; SIDE], [0; SIDE])
}

fn spread_out() -> Wiring {
    Wiring { spread: 3, ..usual() }
}

fn picture(mut level: impl FnMut(usize, usize) -> u8) -> Image {
    Image::from_fn(PanelSpec::BARE, |at| grey(level(at.row, at.col)))
}

fn three_levels() -> Image {
    picture(|row, column| [0, 5, 9, MAX_LEVEL][(row + column) % 4])
}

#[test]
fn leds_of_one_level_get_the_same_time_in_every_column_and_unlit_ones_none() {
    // The columns range from empty to full, to show that a column's load does not matter.
    let picture = picture(|row, column| if row < column { [MAX_LEVEL, 5, 9][row % 3] } else { 0 });
    for (rows_active, columns_active) in [ActiveLevel::High, ActiveLevel::Low]
        .into_iter()
        .flat_map(|rows| [(rows, ActiveLevel::High), (rows, ActiveLevel::Low)])
    {
        let reading =
            Rig::new(&Wiring { rows_active, columns_active, ..usual() }, &picture).run(MANY);
        let (refreshes, dwell) = (MANY as Nanos, SECOND / 404 / 8 - 5 * MICROSECOND);
        for (level, time) in picture.levels().zip(reading.on_time.as_flattened()) {
            let expected = match level {
                5 => refreshes * (dwell / 12),
                9 => refreshes * (dwell / 3),
                15 => refreshes * dwell,
                _ => 0,
            };
            assert_eq!(*time, expected, "level {level}");
        }
    }
}

#[test]
fn all_sixteen_levels_follow_gamma_even_side_by_side() {
    let picture = picture(|row, column| (row + column % 2 * SIDE) as u8);
    for wiring in [usual(), spread_out()] {
        let reading = Rig::new(&wiring, &picture).run(MANY);
        let duty = |level| {
            reading.mean_on_time(&picture, level) / reading.mean_on_time(&picture, MAX_LEVEL)
        };
        for level in 1..=MAX_LEVEL {
            let gamma = (f64::from(level) / 15.0).powf(2.2);
            assert!((duty(level) / gamma - 1.0).abs() < 0.07, "level {level}");
            assert!(duty(level) > duty(level - 1) * 1.1, "level {level}");
        }
        assert!(reading.unevenness_percent(&picture) < 0.1);
    }
}

#[test]
fn late_wake_ups_are_repaid_and_the_rate_holds() {
    fn jitter<const EARLIEST: Nanos>(random: &mut Xoshiro256PlusPlus) -> Nanos {
        match random.random_range(0..500) {
            0 => MILLISECOND,
            _ => random.random_range(EARLIEST..EARLIEST + 30) * MICROSECOND,
        }
    }
    // A dim LED's own pulse is 25 µs, so it needs a clock that allows for its usual lateness.
    for (wiring, lateness) in
        [(usual(), jitter::<-15> as fn(&mut _) -> _), (spread_out(), jitter::<20>)]
    {
        let (picture, mut rig) = (three_levels(), Rig::new(&wiring, &three_levels()));
        rig.clock.lateness = lateness;
        let reading = rig.run(10 * MANY);
        assert!(reading.unevenness_percent(&picture) < 1.0);
        let ratio = reading.mean_on_time(&picture, MAX_LEVEL) / reading.mean_on_time(&picture, 5);
        assert!((ratio - 12.0).abs() < 0.1, "{ratio}");
        assert_eq!(Nanos::from(reading.refreshes + 2) * SECOND / rig.clock.now(), 404);
    }
}

#[test]
fn faint_leds_are_even_although_they_go_off_one_after_the_other() {
    let picture = picture(|row, column| if row < column { 2 } else { MAX_LEVEL });
    let mut rig = Rig::new(&usual(), &picture);
    rig.clock.world.borrow_mut().write_time = 100;
    let unevenness = rig.run(MANY).unevenness_percent(&picture);
    assert!(unevenness < 0.5, "{unevenness}");
}

#[test]
fn a_stall_starts_no_burst() {
    let mut rig =
        Rig::new(&usual(), &picture(|row, column| u8::from(row + column == 0) * MAX_LEVEL));
    rig.run(3);
    rig.clock.world.borrow_mut().now += SECOND;
    for _ in 0..MANY {
        let before = rig.clock.now();
        rig.run(1);
        assert!(rig.clock.now() - before >= usual().refresh.period() * 7 / 8);
    }
}

#[test]
fn every_lit_led_pulses_in_every_refresh_or_in_its_turn_however_bad_the_clock() {
    for (wiring, refreshes) in [(usual(), 1), (spread_out(), 3)] {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
        let mut rig = Rig::new(&wiring, &picture(|_, _| 0));
        rig.clock.lateness = |random| random.random_range(-60 * MICROSECOND..20 * MILLISECOND);
        for _ in 0..300 {
            let picture = picture(|_, _| random.random_range(0..32_u8).saturating_sub(14));
            rig.scanner.load(&picture, random.random_range(1..=100));
            for _ in 0..3 {
                let reading = rig.run(refreshes);
                let pulsed = reading.pulses.as_flattened().iter().map(|&pulses| pulses > 0);
                assert!(pulsed.eq(picture.levels().map(|level| level > 0)), "{picture:?}");
                assert_eq!(reading.refreshes as usize, refreshes);
            }
        }
    }
}

#[test]
fn a_change_of_spread_changes_the_pulses_and_not_the_light() {
    let mut rig = Rig::new(&usual(), &three_levels());
    let (before, steady) = (rig.scanner.slowest_pulse_hz(), rig.run(MANY));
    rig.scanner.set_spread(3);
    let (after, spread) = (rig.scanner.slowest_pulse_hz(), rig.run(MANY));
    assert_eq!([before, after], [404, 134]);
    assert_eq!(steady.pulses[0][..4], [0, 405, 405, 405]);
    assert_eq!(spread.pulses[0][..4], [0, 135, 135, 405]);
    for (one, other) in steady.on_time.as_flattened().iter().zip(spread.on_time.as_flattened()) {
        assert!((one - other).abs() < MICROSECOND);
    }
}

#[test]
fn every_led_pulses_at_100_hz_at_any_rate() {
    for hertz in [100, 199, 200, 299, 300, 1250, 2000] {
        let wiring = Wiring { refresh: crate::RefreshRate(hertz), ..spread_out() };
        let reading = Rig::new(&wiring, &picture(|_, _| 1)).run(hertz.into());
        assert!(reading.pulses.as_flattened().iter().all(|&pulses| pulses >= 100), "{hertz} Hz");
    }
}

#[test]
fn wake_ups_are_few() {
    let one_dot = picture(|row, column| u8::from(row == 2 && column == 5) * MAX_LEVEL);
    for (wiring, picture, in_three_refreshes) in [
        (usual(), three_levels(), 72),
        (spread_out(), three_levels(), 32),
        (usual(), picture(|_, _| MAX_LEVEL), 24),
        (usual(), one_dot, 6),
    ] {
        let mut rig = Rig::new(&wiring, &picture);
        rig.run(3);
        assert_eq!(rig.clock.wake_ups, in_three_refreshes);
    }
}

#[test]
fn brightness_and_trims_scale_the_light() {
    let mut wiring = usual();
    (wiring.row_trim[1], wiring.column_trim[2]) = (0.5, 0.8);
    let white = picture(|_, _| MAX_LEVEL);
    let full = Rig::new(&usual(), &white).run(MANY).on_time[0][0];
    let mut rig = Rig::new(&wiring, &white);
    rig.scanner.load(&white, 50);
    let times = rig.run(MANY).on_time;
    let percent = |time: Nanos| (time * 100 + full / 2) / full;
    assert_eq!([times[0][0], times[1][0], times[0][2], times[1][2]].map(percent), [50, 25, 40, 20]);
}

#[test]
fn a_blank_picture_releases_the_pins_and_asks_for_nothing() {
    let mut rig = Rig::new(&usual(), &picture(|_, _| MAX_LEVEL));
    rig.run(1);
    rig.scanner.load(&three_levels(), 0);
    assert_eq!(rig.scanner.refresh(&mut rig.clock), Ok(Activity::Idle));
    assert!(rig.is_dark());
    rig.run(0);
    assert_eq!(rig.run(5).writes, 0);
}

#[test]
fn a_failing_pin_leaves_the_matrix_dark() {
    let mut rig = Rig::new(&usual(), &three_levels());
    rig.clock.world.borrow_mut().broken = Some(MatrixLine::Column(4));
    assert_eq!(rig.scanner.refresh(&mut rig.clock), Err(ErrorKind::Other));
    assert!(rig.is_dark());
    assert_eq!(rig.scanner.refresh(&mut rig.clock), Ok(Activity::Busy));
}

#[test]
fn loading_and_scanning_allocate_nothing() {
    let mut rig = Rig::new(&usual(), &three_levels());
    let gradient = picture(|row, column| (row + column) as u8);
    let allocations = allocation_counter::measure(|| {
        rig.scanner.load(&gradient, 70);
        rig.run(MANY);
    });
    assert_eq!(allocations.count_total, 0);
}
