//! Games as the console offers them.

use alloc::vec::Vec;

use crate::engine::Work;
use crate::engine::cue::Cue;
use crate::engine::runner::GameRunner;
use crate::platform::{Entry, PanelSpec, Run, Settings};

/// Starts a game with the settings that the console offers on a panel, changed by `NAME=VALUE`
/// words.
pub(crate) fn offered_on(entry: &Entry, panel: PanelSpec, changes: &str, seed: u64) -> Run {
    let mut settings = entry.offered(panel);
    for (name, value) in changes.split_whitespace().map(|word| word.split_once('=').unwrap()) {
        let setting = entry.settings.iter().find(|setting| setting.name == name).unwrap();
        settings.choose(setting, value);
    }
    Run::new(entry, &settings, seed).unwrap().on_panel(panel)
}

/// Advances a game this many times without input, and returns each cue with the first side's score
/// at that time.
pub(crate) fn cues_heard(entry: &Entry, settings: &Settings, advances: usize) -> Vec<(Cue, i64)> {
    let mut runner = GameRunner::start(entry, settings, 1).unwrap();
    let advance = |_| {
        runner.advance(&mut Work::slice());
        Some((runner.take_cue()?, runner.board().scores()[0]))
    };
    (0..advances).filter_map(advance).collect()
}
