//! Games as the console offers them.

use alloc::vec::Vec;

use crate::engine::Work;
use crate::engine::cue::Cue;
use crate::engine::runner::GameRunner;
use crate::platform::{Entry, PanelSpec, Run, Settings};

/// A game as it is offered on a panel, but for `NAME=VALUE` words, which change nothing else.
pub(crate) fn offered_on(entry: &Entry, panel: PanelSpec, changes: &str, seed: u64) -> Run {
    let mut settings = entry.offered(panel);
    for (name, value) in changes.split_whitespace().map(|word| word.split_once('=').unwrap()) {
        let setting = entry.settings.iter().find(|setting| setting.name == name).unwrap();
        settings.choose(setting, value);
    }
    Run::new(entry, &settings, seed).unwrap().on_panel(panel)
}

/// Each cue of a game that is left to itself for so many advances, with its first score then.
pub(crate) fn cues_heard(entry: &Entry, settings: &Settings, advances: usize) -> Vec<(Cue, i64)> {
    let mut runner = GameRunner::start(entry, settings, 1).unwrap();
    let advance = |_| {
        runner.advance(&mut Work::slice());
        Some((runner.take_cue()?, runner.board().scores()[0]))
    };
    (0..advances).filter_map(advance).collect()
}
