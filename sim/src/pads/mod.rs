//! The computer's game pads as a front end.
//!
//! On Linux they are read by the same code as on the Pi, and elsewhere through gilrs. No keyboard is
//! opened, and no pad is grabbed, so other programs can use the same pads.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

use dot64_games::platform::Event;
use dot64_host::FrontEnd;
use dot64_host::pads::Pads;

pub(crate) struct GamePads {
    finder: system::Finder,
    pads: Pads<system::Device>,
    has_focus: bool,
    /// Whether the process has been stopped since the last poll. What was pressed meanwhile was
    /// not meant for the game.
    was_suspended: bool,
}

impl GamePads {
    /// Starts to look for pads, including those that are plugged in later.
    pub(crate) fn watch() -> Self {
        Self {
            finder: system::Finder::spawn(),
            pads: Pads::default(),
            has_focus: true,
            was_suspended: false,
        }
    }
}

impl FrontEnd for GamePads {
    fn poll(&mut self, events: &mut Vec<Event>) {
        while let Some(found) = self.finder.next_pad() {
            match found {
                Ok(pad) => _ = self.pads.add(pad),
                Err(warning) => events.push(Event::Warning(warning)),
            }
        }
        if std::mem::take(&mut self.was_suspended) || !self.has_focus {
            self.pads.ignore(events);
        } else {
            self.pads.poll(events);
        }
    }

    fn needs_polling(&self) -> bool {
        self.has_focus && self.pads.count() > 0
    }

    fn set_focus(&mut self, has_focus: bool) {
        self.has_focus = has_focus;
    }

    fn resume(&mut self) {
        self.was_suspended = true;
    }
}
