//! Holds back the changes to a game's memory, so that a game that remembers a new value at every
//! tick does not wear out an SD card or a flash chip.
//!
//! The first changes are stored within a few ticks. Each store doubles the wait before the next,
//! up to a longest interval, and each such interval that passes halves it again. Nothing waits
//! once the game is paused, over or left, or when anything else has to be stored.

use alloc::string::String;

use super::saved::Saved;
use crate::TICKS_PER_SECOND;
use crate::engine::Limits;
use crate::engine::memory::{GameMemory, Memory};

/// The longest that a change waits on a machine with a disk.
const MAX_INTERVAL: u32 = 5 * TICKS_PER_SECOND;
/// The same on a microcontroller, which writes all of its saves each time, and stands still while
/// it erases a sector. At this rate, a Pico's flash lasts for years of such play.
const MAX_INTERVAL_WHEN_SMALL: u32 = 30 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct MemoryBuffer {
    /// The game that `latest` belongs to. It is empty if there is none.
    game: &'static str,
    latest: Memory,
    has_changed: bool,
    /// Each store adds the longest interval to this, and each tick takes one away.
    recent_stores: u32,
    /// The ticks until the next store is allowed.
    wait: u32,
}

impl MemoryBuffer {
    /// A game's memory, including the changes that have not been stored yet.
    ///
    /// # Errors
    /// As for [`Memory::read`].
    pub(super) fn latest(&self, game: &str, saved: &Saved) -> Result<Memory, String> {
        match saved.memory.get(game) {
            _ if self.game == game => Ok(self.latest.clone()),
            Some(text) => Memory::read(text),
            None => Ok(Memory::default()),
        }
    }

    /// Whether the buffer has to be flushed before it can take this game's changes.
    pub(super) fn holds_other_than(&self, game: &str) -> bool {
        self.has_changed && self.game != game
    }

    /// Takes a running game's changes. A stored memory that cannot be read is left as it is.
    pub(super) fn take_changes(
        &mut self,
        game: &'static str,
        running: &mut GameMemory,
        saved: &Saved,
    ) {
        if self.game != game {
            let Ok(latest) = self.latest(game, saved) else { return running.discard_changes() };
            (self.game, self.latest) = (game, latest);
        }
        self.has_changed |= running.take_changes(&mut self.latest);
    }

    /// Counts one tick, and returns whether the changes are now due to be stored.
    pub(super) fn tick(&mut self, limits: Limits) -> bool {
        self.recent_stores = self.recent_stores.saturating_sub(1);
        self.wait = self.wait.saturating_sub(1);
        let is_due = self.has_changed && self.wait == 0;
        if is_due {
            let max = if limits.is_small() { MAX_INTERVAL_WHEN_SMALL } else { MAX_INTERVAL };
            self.recent_stores += max;
            self.wait = 2_u32.saturating_pow(self.recent_stores / max).min(max);
        }
        is_due
    }

    /// Moves the changes into `saved`, and returns whether there were any.
    pub(super) fn flush(&mut self, saved: &mut Saved) -> bool {
        if self.has_changed {
            match self.latest.stored() {
                Some(text) => saved.memory.insert(self.game.into(), text),
                None => saved.memory.remove(self.game),
            };
        }
        core::mem::take(&mut self.has_changed)
    }
}
