//! The memory that a game starts with. It is set as `memory.NAME=VALUE`, but it is not among the
//! declared settings, so neither the settings screen nor the key of a record has it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::Error;
use dot64_core::text::quoted;

use super::{MemorySource, Settings};
use crate::engine::memory::{MAX_MEMORY_BYTES, Memory};

const PREFIX: &str = "memory.";
/// Gives a game an empty memory in place of the user's own.
const EMPTY: (&str, &str) = ("memory", "none");

impl Settings {
    /// The memory that the game starts with.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// The `NAME=VALUE` words that give other settings this memory. None has white space. An empty
    /// memory has no words.
    pub fn memory_words(&self) -> Vec<String> {
        self.memory.words().map(|word| format!("{PREFIX}{word}")).collect()
    }

    /// Whether the memory was given with [`Settings::set`], so that the console stores neither it
    /// nor the game's progress.
    pub fn is_memory_given(&self) -> bool {
        self.memory_source == MemorySource::Given
    }

    /// Whether the console may store the progress of a game with these settings: what it remembers,
    /// its journal, and the level that comes next.
    pub fn saves_progress(&self) -> bool {
        matches!(self.memory_source, MemorySource::Saves | MemorySource::EarlierSaves)
    }

    /// Declares that the memory here, even an empty one, is the user's own from an earlier time.
    /// The next game starts with it, and the console stores what that game remembers in live play.
    /// Call it after the last [`Settings::set`].
    pub fn adopt_memory(&mut self) {
        self.memory_source = MemorySource::EarlierSaves;
    }

    /// Sets a remembered value. Returns `None` if the name has nothing to do with the memory.
    pub(super) fn assign_memory(&mut self, name: &str, text: &str) -> Option<Result<(), Error>> {
        if (name, text) == EMPTY {
            self.memory = Memory::default();
        } else if !self.memory.put_typed(name.strip_prefix(PREFIX)?, text) {
            return Some(Err(Error::new(format_args!(
                "{} does not fit; a game's memory holds {MAX_MEMORY_BYTES} bytes of names and values",
                quoted(name)
            ))));
        }
        self.memory_source = MemorySource::Given;
        Some(Ok(()))
    }
}
