//! The Pico's main loop. It reads the controls and the link, ticks the console, shows the picture,
//! plays the tone, and writes the saves twice a second if they have changed.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::time::Duration;

use dot64_games::platform::{
    Catalogue, Config, Console, Limits, PanelSource, Saved, Scene, Sketch, TickTimer,
};

use crate::chip::Chip;
use crate::link::Link;
use crate::store::FlashStore;

/// The limits of an RP2040. The work allowed in one tick takes about half a tick at 125 MHz.
pub const LIMITS: Limits = Limits::microcontroller(3_000);

const SAVE_EVERY: Duration = Duration::from_millis(500);
const GREETING: &str =
    "dot64: arrows choose, Space plays, X opens settings, H helps, Esc goes back.";

/// The return type of `main`. It has no values, because a Pico's `main` never returns.
pub enum ExitCode {}

/// A console with games of your own, as in the simulator.
#[must_use = "call `run`"]
pub struct App {
    /// The chip is started when the `App` is created, because there is no heap before that.
    chip: Chip,
    games: Catalogue,
}

impl App {
    /// Creates a console with the built-in games, which follow yours in the menu.
    pub fn new() -> Self {
        Self { chip: Chip::start(), games: Catalogue::built_in() }
    }

    /// Creates a console with only your games.
    pub fn alone() -> Self {
        Self { chip: Chip::start(), games: Catalogue::empty() }
    }

    /// Adds a game. If its name is invalid or taken, the console shows a warning and leaves it out.
    pub fn game<S: Sketch>(mut self, name: &'static str) -> Self {
        self.chip.warnings.extend(self.games.add::<S>(name).err().map(|error| error.to_string()));
        self
    }

    /// Runs the console. It never returns.
    pub fn run(self) -> ExitCode {
        let Self { mut chip, games } = self;
        let mut store = FlashStore::open(&chip.flash.saves());
        let mut console = open(games, &store, &mut chip);
        let (mut timer, mut link) = (TickTimer::default(), Link::default());
        let (mut events, mut frames) = (Vec::new(), Vec::new());
        let (mut next_save, mut has_failed) = (Duration::ZERO, false);
        loop {
            let now = chip.sleep();
            chip.controls.poll(now, &mut events);
            chip.serial.poll(now, &mut events, &mut frames);
            let (mut has_input, mut must_show) = (false, false);
            for frame in frames.drain(..) {
                must_show |= link.receive(&frame, now, &mut chip);
            }
            for event in events.drain(..) {
                if let Some(event) = link.filter(event, console.keymap(), &chip) {
                    has_input = true;
                    console.handle(event);
                }
            }
            // Make one tick even if more are due: catching up would only put a slow chip further
            // behind.
            if timer.ticks_due(now, has_input) > 0 {
                link.tick(now, &chip);
                if link.is_covering(&chip) {
                    console.stand_by()
                } else {
                    console.tick()
                }
                must_show = true;
            }
            link.send_replies(&mut chip);
            if must_show {
                show(link.over(console.scene(), &chip), &mut chip);
            }
            chip.display.refresh(now);
            if now >= next_save || link.is_restarting() {
                next_save = now + SAVE_EVERY;
                if console.take_changed_saves().is_some() || has_failed {
                    let result = store.save(console.saved(), &mut chip.flash.saves());
                    if let (Err(error), false) = (result, has_failed) {
                        console.warn(&format!("Saving has failed. {error}"));
                    }
                    has_failed = result.is_err();
                }
                if console.board().is_none() && !link.is_covering(&chip) {
                    store.erase_ahead(&mut chip.flash.saves());
                }
            }
            link.restart_if_due(now);
        }
    }
}

impl Default for App {
    fn default() -> Self {
        Self::new()
    }
}

/// Shows and sounds a scene, or else is dark and silent.
fn show(scene: Option<Scene<'_>>, chip: &mut Chip) {
    match &scene {
        Some(scene) => chip.display.show(scene.canvas().image(), scene.brightness()),
        None => chip.display.darken(),
    }
    chip.piezo.iter_mut().for_each(|piezo| piezo.sound(scene.as_ref().and_then(Scene::tone)));
}

/// Creates the console. It is boxed and built in a function of its own, so that the temporary
/// copies do not stay on the stack of the main loop.
#[inline(never)]
fn open(games: Catalogue, store: &FlashStore, chip: &mut Chip) -> Box<Console> {
    let saved = store.read(&chip.flash.saves());
    let saved = saved.unwrap_or_else(|error| {
        chip.warnings.push(error.to_string());
        Saved::default()
    });
    let panel = PanelSource::Hardware(chip.display.panel());
    let config = Config { panel, limits: LIMITS, saved, ..Config::new(games, chip.seed) };
    let mut console = Box::new(Console::new(config));
    chip.serial.set_keymap(console.keymap());
    chip.serial.say(GREETING);
    for warning in core::mem::take(&mut chip.warnings) {
        chip.serial.say(&warning);
        console.warn(&warning);
    }
    console
}
