//! The imports and helpers that the tests share.

mod computer;
mod display;
mod files;
mod rules;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::{Dir, Pos, Size};

use super::ENTRY;
use super::ghost::GhostSpeed;
use super::map::PacmanMap;
use super::reader::{self, FORMAT};
use super::rules::{PacmanMode, PacmanWorld};
use crate::PanelSpec;
use crate::engine::Work;
use crate::engine::action::Action;
use crate::engine::cue::Cue;
use crate::platform::{Error, Measure, Run};
use crate::render::look::Look;
use crate::testing::{
    assert_told_apart, cues_heard, every_panel, hues, loaded, mutated, offered_on, played, rng,
    saved_forms, settings, sketch, stepped,
};

fn read(bytes: &[u8]) -> Result<PacmanMap, Error> {
    let settings = loaded(&ENTRY, "a.map", bytes)?;
    reader::read(settings.level(&super::settings::MAP).unwrap().source)
}

/// Plays a script on a map whose rows are separated by `/`.
fn on(map: &str, mode: &str, script: &str) -> Run {
    let mut settings = loaded(&ENTRY, "a.map", map.replace('/', "\n").as_bytes()).unwrap();
    settings.set("mode", mode).unwrap();
    let mut run = Run::new(&ENTRY, &settings, 1).unwrap();
    run.play(Some(&script.parse().unwrap()), None, &mut |_, _| {});
    run
}

fn drawn(run: &Run) -> String {
    run.board().symbols().join("/")
}

fn stat(run: &Run, name: &str) -> Measure {
    run.board().stats().into_iter().find(|stat| stat.name == name).unwrap().measure
}

fn count(run: &Run, name: &str) -> u64 {
    let Measure::Count(count) = stat(run, name) else { panic!("{name} is not a count") };
    count
}
