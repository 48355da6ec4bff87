//! These tests run the real threads, so they wait for each outcome and never time it.

use std::convert::Infallible;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{fs, thread};

use dot64_boards::{
    Activity, Bitmap, ChipLayout, Clock, Joystick, MAX_FILE_BYTES, Module, ModulePanel,
    Orientation, Panel, Platform, SenseHat, Tiling, WiredPad, Wiring,
};
use dot64_core::{Button, Image, Input, PanelSpec, Rgb888, RgbColor, SIDE, grey};

use super::error::FaultTracker;
use super::off_switch::Guarded;
use super::*;
use crate::bench::probe::Probe;

fn filled(colour: Rgb888) -> Image {
    Image::from_fn(PanelSpec::BARE, |_| colour)
}

pub(super) fn eventually(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(20), "it never happened");
        thread::sleep(Duration::from_millis(1));
    }
}

fn wait_for_every_led(probe: &Probe) {
    let mut seen = [false; SIDE * SIDE];
    eventually(|| {
        let (_, reading) = probe.take();
        assert_eq!(reading.overlaps, 0);
        seen.iter_mut()
            .zip(reading.pulses.as_flattened())
            .for_each(|(seen, &count)| *seen |= count > 0);
        !seen.contains(&false)
    });
}

fn assert_stays_dark(probe: &Probe) {
    assert!(probe.is_all_low());
    probe.take();
    thread::sleep(Duration::from_millis(10));
    assert_eq!(probe.take().1.writes, 0);
}

fn lit_matrix() -> (Probe, PanelHandle) {
    let probe = Probe::default();
    let matrix = probe.matrix(&Wiring::new([0; SIDE], [0; SIDE])).unwrap();
    matrix.show(&filled(Rgb888::WHITE));
    wait_for_every_led(&probe);
    (probe, matrix)
}

#[test]
fn a_suspension_darkens_at_once_and_the_whole_picture_returns_after_it() {
    let (probe, matrix) = lit_matrix();
    for _ in 0..10 {
        let suspension = matrix.off_switch().suspend();
        assert_stays_dark(&probe);
        drop(suspension);
        drop(matrix.off_switch().suspend());
        probe.take();
        wait_for_every_led(&probe);
    }
    drop(matrix);
    assert_stays_dark(&probe);
}

#[test]
fn the_end_of_a_suspension_does_not_undo_turning_off() {
    let (probe, matrix) = lit_matrix();
    let off_switch = matrix.off_switch();
    let suspension = off_switch.suspend();
    thread::spawn(move || off_switch.turn_off()).join().unwrap();
    drop(suspension);
    assert_stays_dark(&probe);
}

/// A driver chip that can be unplugged. It shows `None` while shut down.
#[derive(Clone, Default)]
struct FakeChip(Arc<Mutex<(bool, Option<Bitmap>)>>);

impl FakeChip {
    fn panel(&self) -> ModulePanel<Self> {
        let order = std::array::from_fn(|place| place as u8);
        ModulePanel::new(
            self.clone(),
            ChipLayout { rows: order, columns: order },
            Tiling::default(),
        )
    }

    fn unplug(&self, unplugged: bool) {
        *self.0.lock().unwrap() = (unplugged, None);
    }

    fn shown(&self) -> Option<Bitmap> {
        self.0.lock().unwrap().1
    }

    fn set(&self, bitmap: Option<Bitmap>) -> Result<(), &'static str> {
        match &mut *self.0.lock().unwrap() {
            (true, _) => return Err("no acknowledgement"),
            (false, shown) => *shown = bitmap,
        }
        Ok(())
    }
}

impl Module for FakeChip {
    type Error = &'static str;

    fn start(&mut self, bitmaps: &[Bitmap], _: u8) -> Result<(), Self::Error> {
        self.set(Some(bitmaps[0]))
    }

    fn update(&mut self, _: &[Bitmap], new: &[Bitmap]) -> Result<(), Self::Error> {
        self.set(self.shown().and(Some(new[0])))
    }

    fn shut_down(&mut self) -> Result<(), Self::Error> {
        self.set(None)
    }
}

#[test]
fn a_bus_error_is_reported_once_and_survived() {
    let chip = FakeChip::default();
    let matrix = PanelHandle::on_bus(chip.panel(), PanelSpec::BARE).unwrap();
    matrix.show(&filled(grey(9)));
    eventually(|| chip.shown().is_some_and(|bitmap| bitmap[0] == 0xFF));

    let mut faults = Vec::new();
    for (unplugged, count) in [(true, 1), (false, 2)] {
        chip.unplug(unplugged);
        eventually(|| {
            faults.extend(matrix.faults());
            faults.len() >= count
        });
    }
    let began = Fault::Began { part: "matrix", cause: "no acknowledgement".into() };
    assert_eq!(faults, [began, Fault::Ended { part: "matrix" }]);
    assert!(chip.shown().is_some());
    drop(matrix);
    assert_eq!(chip.shown(), None);
}

#[test]
fn a_panic_in_the_scan_thread_darkens_the_matrix() {
    struct Faulty(FakeChip);
    impl Panel for Faulty {
        type Error = Infallible;

        fn load(&mut self, _: &Image, _: u8) {}

        fn refresh(&mut self, _: &mut impl Clock) -> Result<Activity, Infallible> {
            self.0.set(Some([0xFF; SIDE])).unwrap();
            panic!("a deliberate panic");
        }

        fn off(&mut self) -> Result<(), Infallible> {
            Ok(())
        }
    }
    let chip = FakeChip::default();
    let matrix = PanelHandle::start(
        Guarded::new(chip.panel()),
        Faulty(chip.clone()),
        PanelSpec::BARE,
        |_| None,
    )
    .unwrap();
    eventually(|| matrix.faults().any(|fault| fault == Fault::Stopped));
    assert_eq!(chip.shown(), None);
}

#[test]
fn a_colour_panel_is_dark_while_suspended_and_then_shows_the_latest_picture() {
    let framebuffer = Arc::new(Mutex::new([0xAA; 128]));
    let (written, shows) = (framebuffer.clone(), |led: [u8; 2]| {
        framebuffer.lock().unwrap().as_chunks().0.iter().all(|shown| *shown == led)
    });
    let write = move |pixels: &[u8; 128]| {
        *written.lock().unwrap() = *pixels;
        Ok::<_, Infallible>(())
    };
    let matrix = PanelHandle::on_bus(SenseHat::new(write, Orientation::default()), PanelSpec::BARE);
    let matrix = matrix.unwrap();
    matrix.show(&filled(Rgb888::RED));
    eventually(|| shows([0x00, 0xF8]));
    let suspension = matrix.off_switch().suspend();
    matrix.show(&filled(Rgb888::BLUE));
    thread::sleep(Duration::from_millis(10));
    assert!(shows([0, 0]));
    drop(suspension);
    eventually(|| shows([0x1F, 0x00]));
    drop(matrix);
    assert!(shows([0, 0]));
}

#[test]
fn a_sense_hat_is_the_default_board_even_before_its_driver_has_come() {
    let with = |path: &str, text: &str| {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        default_board(root.path()).to_str().unwrap()
    };
    assert_eq!(with("sys/class/graphics/fb1/name", "RPi-Sense FB\n"), "sense-hat");
    assert_eq!(with("sys/class/graphics/fb0/name", "vc4drmfb\n"), "pi3");
    assert_eq!(with("sys/firmware/devicetree/base/hat/product", "Sense HAT\0"), "sense-hat");
    assert_eq!(with("sys/firmware/devicetree/base/hat/product", "PoE HAT\0"), "pi3");
}

#[test]
fn a_loose_wire_is_one_fault() {
    let mut health = FaultTracker::new("joystick", 3);
    let news: String = ".x.x..x...."
        .chars()
        .map(|attempt| match health.record(&if attempt == 'x' { Err("gone") } else { Ok(()) }) {
            Some(Fault::Began { .. }) => 'B',
            Some(_) => 'E',
            None => '.',
        })
        .collect();
    assert_eq!(news, ".B.......E.");
}

#[test]
fn the_controls_thread_reports_presses_while_the_stick_fails() {
    use embedded_hal::{digital, spi};

    /// Acts as a button that is held down, and as a bus whose transfers fail.
    struct Stuck;
    impl digital::ErrorType for Stuck {
        type Error = Infallible;
    }
    impl digital::InputPin for Stuck {
        fn is_high(&mut self) -> Result<bool, Infallible> {
            Ok(false)
        }

        fn is_low(&mut self) -> Result<bool, Infallible> {
            Ok(true)
        }
    }
    impl spi::ErrorType for Stuck {
        type Error = spi::ErrorKind;
    }
    impl spi::SpiDevice for Stuck {
        fn transaction(&mut self, _: &mut [spi::Operation<u8>]) -> Result<(), spi::ErrorKind> {
            Err(spi::ErrorKind::Other)
        }
    }

    let (sender, events) = mpsc::channel();
    let pad = WiredPad::new(Some((Stuck, Joystick::default())), vec![(Button::B, Stuck)]);
    let controls = ControlSampler::start(pad, move |event| sender.send(event).unwrap()).unwrap();
    assert!(matches!(
        events.recv(),
        Ok(ControlEvent::Fault(Fault::Began { part: "joystick", .. }))
    ));
    assert_eq!(events.recv(), Ok(ControlEvent::Input(Input::Press(Button::B))));
    drop(controls);
    assert!(events.recv().is_err());
}

#[test]
fn boards_load_by_name_and_from_files_in_any_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let load = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        load_board(&path).map_err(|error| error.to_string())
    };
    let text = Platform::Pi.default_board().1;
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"# \xe9t\xe9\r", text.replace('\n', "\r").as_bytes()].concat();
    for bytes in [utf16, latin1] {
        assert_eq!(load(&bytes), Ok(load_board(Path::new("pi3")).unwrap()));
    }
    let refusal = load(b"version = 1\rpins = 3").unwrap_err();
    assert!(refusal.contains("mine.toml:2: unknown key `pins`"), "{refusal}");
    assert!(load(&[b' '; MAX_FILE_BYTES + 1]).unwrap_err().contains("at most 64 KiB"));

    let unknown = load_board(Path::new("max7129")).unwrap_err();
    assert!(unknown.is_bad_input() && unknown.to_string().contains("max7219"));
}
