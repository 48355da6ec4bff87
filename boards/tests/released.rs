//! Version 0.1.0 as its users know it. If this stops compiling, so do their programs; if it fails,
//! their board files mean something else. Add to it, but change nothing in it.
#![expect(clippy::unwrap_used, reason = "all of this is a test")]

use std::{
    error::Error,
    fmt::{Debug, Display},
    str::FromStr,
};

use dot64_boards::*;
use embedded_hal::{
    digital::{InputPin, OutputPin, PinState},
    i2c::I2c,
    spi::SpiDevice,
};

const _: (usize, u8, usize) = (SIDE, FULL, MAX_FILE_BYTES);
const _: [i64; 4] = [MICROSECOND, MILLISECOND, SECOND, SAMPLE_PERIOD];
const _: &[(&str, &str)] = BUILT_IN;
const _: (Picture, Bitmap, Nanos) = ([[0_u8; 8]; 8], [0_u8; 8], 0_i64);

const _: fn(u8) -> Option<u8> = header_pin;
const _: fn(&str) -> Option<Board> = Board::built_in;
const _: fn(&str) -> Result<Board, FileError> = Board::parse;
const _: fn(&Board) -> Vec<u8> = Board::pins;
const _: fn([u8; 8], [u8; 8]) -> Wiring = Wiring::new;
const _: fn(Active, bool) -> PinState = Active::level;
const _: fn(RefreshRate) -> u16 = RefreshRate::hertz;
const _: fn(RefreshRate) -> Nanos = RefreshRate::period;
const _: fn(&str) -> Result<RefreshRate, String> = RefreshRate::from_str;
const _: fn(Button) -> &'static str = Button::name;
const _: fn(Orientation, &Picture) -> Picture = Orientation::apply;
const _: fn(&mut Meter, Line, bool, Nanos) = Meter::record;
const _: fn(&Meter, usize, usize) -> bool = Meter::is_lit;
const _: fn(&Meter) -> (usize, usize) = Meter::active_lines;
const _: fn(&mut Meter, Nanos) -> Tally = Meter::take;
const _: fn(&Tally, &Picture, u8) -> f64 = Tally::mean_on_time;
const _: fn(&Tally, &Picture) -> f64 = Tally::unevenness_percent;

/// Each variant and each field by name, so that none can be added.
#[expect(dead_code, reason = "it only has to compile")]
fn exhaustive_types(
    (board, active, rotation): (Board, Active, Rotation),
    (line, activity, button): (Line, Activity, Button),
    stick_error: StickError<()>,
) {
    let _: (Wiring, u8, Layout) = match board.driver {
        Driver::Gpio(wiring) => (wiring, 0, Layout { rows: [0_u8; 8], columns: [0_u8; 8] }),
        Driver::Max7219 { chip_select, layout } => (pi3_wiring(), chip_select, layout),
        Driver::Ht16k33 { address, layout } => (pi3_wiring(), address, layout),
    };
    let (Active::High | Active::Low) = active;
    let (Rotation::None | Rotation::Quarter | Rotation::Half | Rotation::ThreeQuarters) = rotation;
    let (Line::Row(0_usize..) | Line::Column(0_usize..)) = line;
    let (Activity::Busy | Activity::Idle) = activity;
    let (StickError::Bus(()) | StickError::NoAnswer | StickError::OffCentre) = stick_error;
    use Button::{A, B, Back, Down, Faster, Help, Left, Pause, Right, Slower, Step, Up, View};
    let (Up | Down | Left | Right | A | B | View | Pause | Back | Help | Faster | Slower | Step) =
        button;
    let _ = FileError { line: 0_usize, message: String::new() };
    let _ = Tally {
        on_time: [[0_i64; 8]; 8],
        pulses: [[0_u32; 8]; 8],
        refreshes: 0_u32,
        writes: 0_u64,
        idle_writes: 0_u64,
        overlaps: 0_u32,
        least_blanking: Some(0_i64),
    };
}

macro_rules! implement {
    ($bounds:tt: $($type:ty),+) => { $(implement!(@ $bounds $type);)+ };
    (@ [$($bound:tt)+] $type:ty) => {
        const _: () = {
            const fn check<T: Send + Sync + $($bound)+>() {}
            check::<$type>()
        };
    };
}

implement!([Copy + Debug + Eq]: Active, Activity, Button, Layout, Line, StickError<()>);
implement!([Copy + Debug + Eq + Default]: Orientation, RefreshRate, Rotation);
implement!([Copy + Debug + PartialEq + Default]: Joystick);
implement!([Clone + Debug + PartialEq]: Board, Driver, Wiring);
implement!([Clone + Debug + Default]: Meter, Tally);
implement!([Clone + Eq + Error]: FileError);
implement!([Display]: Board, RefreshRate, StickError<String>);

/// The drivers ask no more of their hardware than they did.
#[expect(dead_code, reason = "it only has to compile")]
fn drivers<P: OutputPin, B: InputPin, S: SpiDevice, I: I2c, M: Module>(
    (rows, columns, button): ([P; 8], [P; 8], B),
    ([spi, converter], i2c, module): ([S; 2], I, M),
    (layout, orientation): (Layout, Orientation),
) {
    fn is_panel<E>(_: impl Panel<Error = E>) {}
    fn is_module<E>(_: impl Module<Error = E>) {}
    is_panel::<P::Error>(Scanner::<P>::new(rows, columns, &pi3_wiring(), orientation));
    is_panel::<M::Error>(ModulePanel::<M>::new(module, layout, orientation));
    is_module::<S::Error>(Max7219::<S>(spi));
    is_module::<I::Error>(Ht16k33::<I>::new(i2c, 0x70_u8));
    let mut pad =
        Pad::<S, B>::new(Some((converter, Joystick::default())), vec![(Button::A, button)]);
    let _: Result<(), StickError<S::Error>> = pad.sample(0_i64, |_: Button| {});
}

/// Somebody's own hardware, with only what the traits required.
struct Theirs;

impl Clock for Theirs {
    fn now(&mut self) -> Nanos {
        0
    }

    fn wait_until(&mut self, _: Nanos) {}
}

const _: fn(&mut Theirs, Nanos, Option<Nanos>) = Theirs::wait_and_foresee;
const _: fn(&mut Theirs, Nanos) = Theirs::spin_until;

impl Module for Theirs {
    type Error = ();

    fn start(&mut self, _: Bitmap, _: u8) -> Result<(), ()> {
        Ok(())
    }

    fn update(&mut self, _: Bitmap, _: Bitmap) -> Result<(), ()> {
        Ok(())
    }

    fn shut_down(&mut self) -> Result<(), ()> {
        Ok(())
    }
}

impl Panel for Theirs {
    type Error = ();

    fn load(&mut self, _: &Picture, _: u8) {}

    fn refresh(&mut self, _: &mut impl Clock) -> Result<Activity, ()> {
        Ok(Activity::Idle)
    }

    fn off(&mut self) -> Result<(), ()> {
        Ok(())
    }
}

fn pi3_wiring() -> Wiring {
    let (rows, columns) = ([6, 5, 4, 17, 16, 13, 26, 27], [25, 24, 23, 22, 21, 20, 19, 18]);
    Wiring {
        rows,
        columns,
        rows_active: Active::High,
        columns_active: Active::High,
        row_trim: [1.0_f32; 8],
        column_trim: [1.0_f32; 8],
        refresh: "404".parse().unwrap(),
        blanking: 5_000_i64,
        // A file that does not name it leaves it to the scanner.
        spread: Wiring::new(rows, columns).spread,
    }
}

const STICK: Joystick = Joystick {
    chip_select: 0_u8,
    x_channel: 0_u8,
    y_channel: 1_u8,
    invert_x: false,
    invert_y: false,
    dead_zone: 0.5_f32,
};

#[test]
fn the_released_boards_keep_their_names_and_their_values() {
    let orientation = Orientation { mirror: false, rotate: Rotation::None, transpose: false };
    let plain = |driver| Board { driver, orientation, joystick: None, buttons: Vec::new() };
    let pi3 = || plain(Driver::Gpio(pi3_wiring()));
    let layout = |columns| Layout { rows: [0, 1, 2, 3, 4, 5, 6, 7], columns };
    for (name, text, board) in [
        ("pi3", include_str!("released/pi3.toml"), pi3()),
        (
            "pi3-opposite",
            include_str!("released/pi3-opposite.toml"),
            Board { orientation: Orientation { transpose: true, ..orientation }, ..pi3() },
        ),
        (
            "pi3-joystick",
            include_str!("released/pi3-joystick.toml"),
            Board { joystick: Some(STICK), buttons: vec![(Button::A, 12_u8)], ..pi3() },
        ),
        (
            "max7219",
            include_str!("released/max7219.toml"),
            plain(Driver::Max7219 { chip_select: 0, layout: layout([7, 6, 5, 4, 3, 2, 1, 0]) }),
        ),
        (
            "ht16k33",
            include_str!("released/ht16k33.toml"),
            plain(Driver::Ht16k33 { address: 0x70, layout: layout([7, 0, 1, 2, 3, 4, 5, 6]) }),
        ),
    ] {
        assert_eq!(Board::parse(text).as_ref(), Ok(&board), "{name}");
        assert_eq!(Board::built_in(name), Some(board), "{name}");
    }
    assert_eq!(BUILT_IN[0].0, "pi3");
}

#[test]
fn a_file_with_every_key_is_read_and_written_as_it_was() {
    let wiring = Wiring {
        rows: [27, 26, 13, 16, 17, 4, 5, 6],
        columns_active: Active::Low,
        row_trim: [0.5, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0],
        column_trim: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.8],
        refresh: "1250".parse().unwrap(),
        blanking: 7_000,
        spread: 3_u8,
        ..pi3_wiring()
    };
    let stick = Joystick { chip_select: 1, x_channel: 2, y_channel: 7, ..STICK };
    let board = Board {
        driver: Driver::Gpio(wiring),
        orientation: Orientation { mirror: true, rotate: Rotation::ThreeQuarters, transpose: true },
        joystick: Some(Joystick { invert_x: true, dead_zone: 0.4, ..stick }),
        buttons: vec![(Button::A, 12), (Button::Pause, 2)],
    };
    let text = include_str!("released/every-key.toml");
    assert!(text.lines().skip(1).eq(board.to_string().lines()));
    assert_eq!(Board::parse(text), Ok(board));
}
