//! An X server of the test's own, on which it presses keys and reads the window's LEDs.
#![expect(clippy::unwrap_used, reason = "the helpers fail a test as the test itself would")]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use dot64_games::platform::{Entry, Run};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

use crate::simulator;
use crate::waiting::{Running, eventually};

/// The screen has the window's size, so that the window opens at its corner.
pub(crate) const WIDTH: usize = 1200;
pub(crate) const HEIGHT: usize = 620;
/// The colour of the LEDs' housing as blue, green and red, the order in which the server sends it.
const HOUSING: [u8; 3] = [12, 9, 9];
/// Above this level, an LED's centre turns white and no redder.
pub(crate) const REDDEST: u8 = 8;

pub(crate) type Levels = [[u8; 8]; 8];

pub(crate) struct Desktop {
    pub(crate) display: String,
    pub(crate) connection: RustConnection,
    _server: Running,
}

impl Desktop {
    pub(crate) fn new() -> Self {
        let geometry = format!("{WIDTH}x{HEIGHT}x24");
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &geometry])
            .stdout(Stdio::piped());
        let mut server = Running(server.spawn().unwrap());
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let (connection, _) = x11rb::connect(Some(&display)).unwrap();
        Self { display, connection, _server: server }
    }

    /// Starts the simulator, and moves the pointer over its window so that the window gets the
    /// keys.
    pub(crate) fn open(&self, folder: &Path, arguments: &str) -> Running {
        let mut command = simulator(&arguments.split_whitespace().collect::<Vec<_>>());
        command.args(["--seed", "1", "--state", "."]).env("DISPLAY", &self.display);
        let window = Running(command.current_dir(folder).spawn().unwrap());
        eventually("the matrix", || self.leds().is_some());
        self.xdotool("mousemove 5 5");
        window
    }

    pub(crate) fn set_layout(&self, layout: &str) {
        let status = Command::new("setxkbmap").arg(layout).env("DISPLAY", &self.display).status();
        assert!(status.unwrap().success());
    }

    pub(crate) fn xdotool(&self, words: &str) {
        let mut command = Command::new("xdotool");
        assert!(
            command
                .args(words.split(' '))
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
    }

    /// Reads the LEDs from a screenshot. The matrix is found by the colour of its housing, and each
    /// level follows from the red at an LED's centre.
    pub(crate) fn leds(&self) -> Option<Levels> {
        let root = self.connection.setup().roots[0].root;
        let request = self.connection.get_image(
            ImageFormat::Z_PIXMAP,
            root,
            0,
            0,
            WIDTH as u16,
            HEIGHT as u16,
            !0,
        );
        let image = request.ok()?.reply().ok()?.data;
        let pixel = |x: usize, y: usize| &image[4 * (y * WIDTH + x)..][..3];
        let left = (0..WIDTH / 4).find(|&x| pixel(x, HEIGHT / 2) == HOUSING)?;
        let mut rows = (0..HEIGHT).filter(|&y| (left..WIDTH / 4).any(|x| pixel(x, y) == HOUSING));
        let top = rows.next()?;
        let side = rows.next_back()? + 1 - top;
        let centre = |start: usize, led: usize| start + side % 9 / 2 + (led + 1) * (side / 9);
        let level = |row, col| {
            let red = f32::from(pixel(centre(left, col), centre(top, row))[2]);
            (((red - 58.0) / 15.0).round() as u8).min(REDDEST)
        };
        Some(std::array::from_fn(|row| std::array::from_fn(|col| level(row, col))))
    }

    #[track_caller]
    pub(crate) fn wait_for_connect4(&self, script: &str) {
        let expected = connect4_after(script).unwrap();
        eventually(script, || self.leds() == Some(expected));
    }
}

fn connect4_after(script: &str) -> Result<Levels, dot64_games::Error> {
    let entry = Entry::find("connect4")?;
    let mut settings = entry.settings();
    settings.set("b", "human")?;
    let mut run = Run::new(entry, &settings, 1)?;
    run.play(Some(&script.parse()?), None, &mut |_, _| {});
    Ok(run.frame().levels().map(|row| row.map(|level| level.min(REDDEST))))
}
