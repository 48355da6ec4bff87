//! What a runner can tell from its recording.

use alloc::boxed::Box;

use super::GameRunner;
use crate::engine::recording::{CAN_RECORD, Recording};
use crate::engine::script::Script;

impl GameRunner {
    /// Records all input from now on. Call it right after the start.
    pub(crate) fn start_recording(&mut self) {
        self.recording = Some(Box::new(Recording::new(self.game.status().pace)));
    }

    pub(crate) fn is_recording(&self) -> bool {
        CAN_RECORD && self.recording.is_some()
    }

    /// Whether a call of the game has never returned. Only a runner that records can tell.
    pub(crate) fn has_panicked(&self) -> bool {
        self.recording.as_ref().is_some_and(|recording| recording.is_in_game)
    }

    /// The script that leads from the start to the present state, or to the panic. It is `None`
    /// without a recording, or once that has grown too long.
    pub(crate) fn recorded_script(&self) -> Option<Script> {
        self.recording.as_ref()?.script(self.steps, self.players.are_all_human())
    }

    /// A script that passes through every step so far. Against a computer it uses the stored
    /// moves, so that the computer does not have to search again.
    pub(crate) fn script_for_going_back(&self) -> Option<Script> {
        let history =
            self.history.as_ref().filter(|_| self.is_recording() && !self.players.are_all_human());
        history.map(|history| Script::of_moves(&history.moves)).or_else(|| self.recorded_script())
    }

    /// Forgets the sounds that a replay has asked for, and keeps what it has remembered out of the
    /// saves.
    pub(crate) fn discard_effects(&mut self) {
        self.cue = None;
        self.discard_memory_changes();
    }
}
