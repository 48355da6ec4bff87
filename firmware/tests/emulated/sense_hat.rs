//! Simulates a Sense HAT with a real 8x8 framebuffer under the HAT's name, and a uinput stick.

use std::convert::Infallible;
use std::mem;
use std::time::Instant;

use dot64_boards::{Clock, Nanos, Orientation, Panel, SenseHat};
use dot64_games::Button::{self, A, Left, Pause, Right};
use dot64_games::{Canvas, TICKS_PER_SECOND};
use evdev::KeyCode;

use crate::commands::{LETTER_F, await_dark_exit, await_frame, await_suspension, fails};
use crate::games::save_settings;
use crate::guest::{Guest, TIMEOUT};
use crate::reference::Reference;

const NAME_FILE: &str = "/sys/class/graphics/fb0/name";
const PRESSED: u8 = 1;
const RELEASED: u8 = 0;
const DARK: Framebuffer = [0; 64];

/// The 64 LEDs in RGB565.
type Framebuffer = [u16; 64];

pub(crate) fn from_the_stick_alone(pi: &mut Guest) {
    pi.run(&format!("echo 'RPi-Sense FB' >/tmp/name; mount --bind /tmp/name {NAME_FILE}"));
    pi.run("stick & maker=$!");
    let stick = pi.until("grep -l 'Sense HAT' /sys/class/input/event*/device/name");
    pi.run(&format!("stick=/dev/input/{}", stick.split('/').nth(4).unwrap()));

    save_settings(pi, "");
    pi.start("start dot64 --seed 1");
    pi.await_log("stick .* is in use");
    let mut player = Player { reference: Reference::in_menu(1), pictures: Vec::new() };
    player.reference.0.set_panel("8x8-rgb".parse().unwrap());
    player.await_change(pi);
    // Open Connect-4's settings and go back, make two moves against the computer, and leave.
    player.play(pi, &[Right, Pause, Right, A], "ettings");
    player.play(pi, &[Pause, A, A, A, Left, A, A], "Connect");
    player.play(pi, &[Pause, Right, Right, A], "dot64");
    assert_eq!(pi.high_pins(), 0);

    pi.run("kill -TSTP $pid");
    await_suspension(pi);
    assert_eq!(read(pi), DARK);
    pi.run("kill -CONT $pid");
    await_leds(pi, |leds| player.pictures.contains(&leds));
    pi.run("kill -TERM $pid");
    await_dark_exit(pi, 0);
    assert_eq!(read(pi), DARK);

    after_a_kill(pi);
    on_its_side(pi);

    // The user's own file wins.
    pi.spread_the_dim_leds("");
    pi.start(&format!("start dot64 show {LETTER_F}"));
    await_frame(pi, LETTER_F);
    assert_eq!(read(pi), DARK);
    pi.run("kill $pid");
    await_dark_exit(pi, 0);
    pi.run(&format!("kill $maker; umount {NAME_FILE}"));
}

/// `dot64 off` needs no root, as the package's udev rule makes the service own the framebuffer.
fn after_a_kill(pi: &mut Guest) {
    let levels = crate::leds::levels(LETTER_F);
    let letter = levels.as_flattened().iter().map(|&level| level > 0);
    pi.start(&format!("start dot64 show {LETTER_F}"));
    await_leds(pi, |leds| letter.clone().eq(leds.map(|led| led != 0)));
    pi.try_run("kill -KILL $pid; wait $pid");
    fails(pi, "su player -c 'dot64 off'", "usermod -aG video");
    assert_ne!(read(pi), DARK);
    pi.run("chown player /dev/fb0; su player -c 'dot64 off'; chown 0 /dev/fb0");
    assert_eq!(read(pi), DARK);
}

/// The builder sees the HAT's first LED at the top right, so the picture must be turned back.
fn on_its_side(pi: &mut Guest) {
    pi.run("printf '1 8\\n2 8\\n1 7\\ny\\n' | dot64 wire");
    assert_eq!(read(pi), DARK);
    let top_right = format!("0000000f{}", "/00000000".repeat(7));
    pi.start(&format!("start dot64 show {top_right}"));
    await_leds(pi, |leds| leds[0] != 0 && leds[1..] == DARK[1..]);
    pi.run("kill $pid");
    await_dark_exit(pi, 0);
}

/// Plays on the Pi and on the reference together.
struct Player {
    reference: Reference,
    /// The pictures that the console shows while it waits for the next key.
    pictures: Vec<Framebuffer>,
}

impl Player {
    /// The stick has no Pause: that is Enter, held until the console has answered.
    #[track_caller]
    fn play(&mut self, pi: &mut Guest, buttons: &[Button], leads_to: &str) {
        for &button in buttons {
            send(pi, button, if button == Pause { &[PRESSED] } else { &[PRESSED, RELEASED] });
            self.reference.press(button);
            self.await_change(pi);
            if button == Pause {
                send(pi, button, &[RELEASED]);
            }
        }
        let title = self.reference.0.page().title;
        assert!(title.contains(leads_to), "{buttons:?} led to {title}");
    }

    /// Waits for a picture of the reference that it did not show before the last key.
    #[track_caller]
    fn await_change(&mut self, pi: &mut Guest) {
        let console = &mut self.reference.0;
        if console.board().is_some() {
            // Wait for the computer's move.
            (0..10 * TICKS_PER_SECOND).for_each(|_| console.tick());
        }
        let pictures = (0..10 * TICKS_PER_SECOND).map(|_| {
            console.tick();
            encoded(console.canvas())
        });
        let before =
            mem::replace(&mut self.pictures, pictures.filter(|&leds| leds != DARK).collect());
        // Without the cursor, the computer's disc may still be falling, and a key would be dropped.
        let is_my_turn = console.board().is_some() && console.page().banner.is_none();
        let lit = |leds: &Framebuffer| leds.iter().filter(|&&led| led != 0).count();
        let least_lit = self.pictures.iter().map(lit).max().filter(|_| is_my_turn).unwrap_or(0);
        let is_new = |leds| {
            self.pictures.contains(&leds) && !before.contains(&leds) && lit(&leds) >= least_lit
        };
        assert!(self.pictures.iter().copied().any(is_new), "the key changes nothing");
        await_leds(pi, is_new);
    }
}

fn send(pi: &mut Guest, button: Button, values: &[u8]) {
    let KeyCode(code) = match button {
        A | Pause => KeyCode::KEY_ENTER,
        Left => KeyCode::KEY_LEFT,
        Right => KeyCode::KEY_RIGHT,
        other => panic!("the test does not press {other:?}"),
    };
    // Each is a time, a type, a code and a value, and is followed by a report that it is whole.
    let event =
        |&value: &u8| [&[0; 16][..], &[1, 0, code as u8, 0, value, 0, 0, 0], &[0; 24]].concat();
    let octal: String = values.iter().flat_map(event).map(|byte| format!("\\{byte:o}")).collect();
    pi.run(&format!("printf '{octal}' >$stick"));
}

#[track_caller]
fn await_leds(pi: &mut Guest, is_wanted: impl Fn(Framebuffer) -> bool) {
    let start = Instant::now();
    loop {
        let leds = read(pi);
        if is_wanted(leds) {
            return;
        }
        assert!(start.elapsed() < TIMEOUT, "it shows {leds:04x?}\n{}", pi.run("cat /tmp/log"));
    }
}

fn read(pi: &mut Guest) -> Framebuffer {
    let words = pi.run("od -An -v -tx2 /dev/fb0");
    let leds = words.split_whitespace().map(|word| u16::from_str_radix(word, 16).unwrap());
    leds.collect::<Vec<_>>().try_into().unwrap()
}

/// Encodes a canvas as the driver would write it.
fn encoded(canvas: &Canvas) -> Framebuffer {
    struct Stopped;
    impl Clock for Stopped {
        fn now(&mut self) -> Nanos {
            0
        }

        fn wait_until(&mut self, _: Nanos) {}
    }

    let mut leds = DARK;
    let write = |bytes: &[u8; 128]| {
        leds = std::array::from_fn(|led| u16::from_le_bytes(bytes.as_chunks().0[led]));
        Ok::<_, Infallible>(())
    };
    let mut hat = SenseHat::new(write, Orientation::default());
    hat.load(canvas.image(), 100);
    hat.refresh(&mut Stopped).unwrap();
    leds
}
