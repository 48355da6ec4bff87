//! Measures the time from a key to its light, through the real run loop, the console's menu and the
//! scan thread.

use std::sync::mpsc::{Sender, channel};

use dot64_boards::{MICROSECOND, MILLISECOND, Nanos};
use dot64_core::{Image, MATRIX, PanelSpec, level};
use dot64_games::platform::{Event, Key, Scene};
use dot64_host::{ConsoleProgram, Failure, FrontEnd, PlayOptions, Signals};
use serde::Serialize;

use super::measure::rounded;
use super::probe::Probe;
use crate::front_end::PanelFrontEnd;
use crate::hardware::{PanelHandle, now};

const KEYS: usize = 65;
/// This is a multiple of neither a tick nor a refresh, so that keys arrive at all phases of both.
const BETWEEN_KEYS: Nanos = 53_700 * MICROSECOND;
/// A state folder that cannot exist, so that the user's settings do not affect the result.
const NO_STATE: &str = "/dev/null/dot64";

/// The time from a key to its light, in milliseconds.
#[derive(Serialize)]
pub(super) struct Latency {
    pub(super) median: f64,
    pub(super) worst: f64,
}

pub(super) fn measure(probe: &Probe, matrix: PanelHandle) -> Result<Latency, Failure> {
    let options = PlayOptions { state: Some(NO_STATE.into()), ..PlayOptions::default() };
    let program = ConsoleProgram::built_in(&options)?;
    let (delays, measured) = channel();
    let presser = KeyPresser {
        probe: probe.clone(),
        delays,
        keys_left: KEYS,
        pressed_at: now() + BETWEEN_KEYS,
        key: KeyState::Pending,
        shown: Image::new(PanelSpec::BARE),
    };
    // The presser comes first, because it must choose the LED to watch before the panel lights it.
    dot64_host::run(
        program,
        vec![Box::new(presser), Box::new(PanelFrontEnd::new(matrix, None))],
        &Signals::catch()?,
    )?;

    let mut delays: Vec<Nanos> = measured.try_iter().collect();
    if delays.len() < KEYS {
        return Err(Failure::System("stopped before the measurement was complete".into()));
    }
    delays.sort_unstable();
    let milliseconds = |index: usize| rounded(delays[index] as f64 / MILLISECOND as f64);
    Ok(Latency { median: milliseconds(KEYS / 2), worst: milliseconds(KEYS - 1) })
}

/// Presses Down in the menu, and times each press until an LED of the next icon comes on.
struct KeyPresser {
    probe: Probe,
    delays: Sender<Nanos>,
    keys_left: usize,
    pressed_at: Nanos,
    key: KeyState,
    shown: Image,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum KeyState {
    Pending,
    Sent,
    Drawn,
}

impl KeyPresser {
    fn next_key(&mut self, after: Nanos) {
        (self.pressed_at, self.key) = (after + BETWEEN_KEYS, KeyState::Pending);
    }
}

impl FrontEnd for KeyPresser {
    fn poll(&mut self, events: &mut Vec<Event>) {
        match (self.key, self.probe.lit_at()) {
            (KeyState::Pending, _) if self.keys_left == 0 => events.push(Event::Quit),
            (KeyState::Pending, _) if now() >= self.pressed_at => {
                events.push(Event::Key(Key::Down));
                self.key = KeyState::Sent;
            }
            (KeyState::Drawn, Some(lit_at)) => {
                self.delays.send(lit_at - self.pressed_at).ok();
                self.keys_left -= 1;
                self.next_key(lit_at);
            }
            _ => {}
        }
    }

    fn show(&mut self, scene: &Scene<'_>) -> Result<(), Failure> {
        let picture = scene.canvas().image();
        let is_lit = |image: &Image, at| level(image.pixel(at)) > 0;
        let new = MATRIX.positions().find(|&at| is_lit(picture, at) && !is_lit(&self.shown, at));
        match (self.key, new) {
            (KeyState::Sent, Some(at)) => {
                self.probe.await_light(at.row, at.col);
                self.key = KeyState::Drawn;
            }
            // The new icon lights no LED that the previous one did not, so there is nothing to
            // time.
            (KeyState::Sent, None) => self.next_key(now()),
            _ => {}
        }
        self.shown.clone_from(picture);
        Ok(())
    }
}
