//! All that a platform needs but its input and output: events, keys, pacing and saved data.

mod event;
mod key;
mod keymap;
mod router;
mod saves;
mod scene;
mod terminal;
#[cfg(test)]
mod tests;
mod timer;

use crate::console::{Console, Saved};
pub use event::Event;
pub use key::Key;
pub use keymap::Keymap;
use router::Router;
pub use saves::{SaveWriter, Slot, Storage};
pub use scene::Scene;
pub use terminal::TerminalKeys;
pub use timer::TickTimer;

/// A [`Console`] with its keys and its saves. Every platform is a short loop around one.
///
/// ```
/// use core::time::Duration;
/// use dot64_games::{Console, Event, Key, Keymap, Runtime, Saved, TickTimer};
///
/// let mut runtime = Runtime::new(Console::new(1), Saved::default(), Keymap::default());
/// let mut timer = TickTimer::default();
/// for (ms, event) in [(0, Event::Key(Key::Enter)), (20, Event::KeyRelease(Key::Enter))] {
///     runtime.handle(event);
///     for _ in 0..timer.ticks_due(Duration::from_millis(ms), true) {
///         runtime.tick();
///     }
///     if let Some(_saved) = runtime.take_changed_saves() {
///         // A `SaveWriter` stores them.
///     }
/// }
/// assert_eq!(runtime.scene().page().unwrap().title, "Snake");
/// ```
pub struct Runtime {
    console: Console,
    router: Router,
    /// What the platform has been given to store.
    handed_over: Saved,
}

impl Runtime {
    /// Has the console take on what is `stored`, as [`Console::restore`] does.
    pub fn new(mut console: Console, stored: Saved, keymap: Keymap) -> Self {
        console.restore(stored.clone());
        Self { console, router: Router::new(keymap), handed_over: stored }
    }

    /// Takes an event. [`Event::Quit`] and [`Event::Suspend`] are the platform's own business.
    pub fn handle(&mut self, event: Event) {
        self.router.send(event, &mut self.console);
    }

    /// Moves on by one tick. A [`TickTimer`] says when.
    pub fn tick(&mut self) {
        self.console.tick();
    }

    /// What there is to show and to sound.
    pub fn scene(&self) -> Scene<'_> {
        Scene::of(&self.console, &self.router.keymap)
    }

    /// All that should be stored, if any of it has changed since the last call.
    pub fn take_changed_saves(&mut self) -> Option<&Saved> {
        let saved = self.console.saved();
        (*saved != self.handed_over).then(|| {
            self.handed_over.clone_from(saved);
            saved
        })
    }

    /// Which key is which button.
    pub fn keymap(&self) -> &Keymap {
        &self.router.keymap
    }

    /// The console, to ask it something.
    pub fn console(&self) -> &Console {
        &self.console
    }

    /// The console, for what no button does.
    pub fn console_mut(&mut self) -> &mut Console {
        &mut self.console
    }
}
