//! Plays many games at full speed, in the page's web worker.

use dot64_games::platform::{Console, Entry, Run, Setting, Settings, Value};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::setup::Setup;
use super::{games, json};

/// The settings for a series of fights.
#[derive(Serialize)]
pub(super) struct FightPlan {
    setup: Setup,
    /// The label and value of each setting that differs from its default, or from the game on
    /// screen. Level files are left out, because the editor lists them.
    conditions: Vec<(String, String)>,
}

impl FightPlan {
    /// Starts from the user's settings, and resets those that come from the panel's preset or that
    /// make the game wait for a person.
    pub(super) fn new(console: &mut Console, game: &str) -> Result<Self, JsError> {
        let entry = console.games().find(game)?;
        let offered = entry.offered(console.canvas().panel());
        let mut shown = console.settings_mut(entry).clone();
        let mut settings = shown.clone();
        reset_preset_values(&mut settings, &offered)?;
        // If the preset makes no difference to the game on screen, the conditions do not mention
        // it.
        if first_board(entry, &settings) == first_board(entry, &shown) {
            shown = settings.clone();
        }
        if takes_a_step(entry, &settings) == Some(false) {
            let mut tries = shown.iter().filter_map(|(it, _)| at_default(&settings, it).ok());
            settings = (tries.find(|it| takes_a_step(entry, it) == Some(true)))
                .ok_or_else(|| JsError::new("this game waits for a person"))?;
        }
        let is_notable = |setting: &Setting, value: &Value, on_screen: &Value| {
            setting.format().is_none() && (*value != setting.default || value != on_screen)
        };
        let conditions = (settings.iter().zip(shown.iter()))
            .filter(|((setting, value), (_, on_screen))| is_notable(setting, value, on_screen))
            .map(|((setting, value), _)| (setting.label(), value.to_string()));
        Ok(Self { conditions: conditions.collect(), setup: Setup::new(entry, &settings) })
    }
}

/// Resets to its default each setting that has the value which `offered`, a panel's preset, gives
/// it. Values are compared, and not their layers, because a link stores the preset of its sender's
/// panel as if the user had chosen it.
pub(super) fn reset_preset_values(
    settings: &mut Settings,
    offered: &Settings,
) -> Result<(), JsError> {
    for (setting, for_panel) in offered.iter().filter(|(it, value)| **value != it.default) {
        if settings.iter().any(|(it, value)| it.name == setting.name && value == for_panel) {
            *settings = at_default(settings, setting)?;
        }
    }
    Ok(())
}

fn at_default(settings: &Settings, setting: &Setting) -> Result<Settings, JsError> {
    let mut settings = settings.clone();
    settings.set(setting.name, &setting.default.to_string())?;
    Ok(settings)
}

/// Returns the board on which the game starts, or `None` if it cannot start.
fn first_board(entry: &Entry, settings: &Settings) -> Option<Vec<String>> {
    Some(Run::new(entry, settings, 1).ok()?.board().symbols())
}

/// Returns whether the game advances without any input, or `None` if it cannot start.
fn takes_a_step(entry: &Entry, settings: &Settings) -> Option<bool> {
    let mut run = Run::new(entry, settings, 1).ok()?;
    run.play(None, Some(1), &mut |_, _| {});
    Some(run.board().steps() > 0)
}

/// A game and its settings, to be played with many seeds.
#[wasm_bindgen]
struct Fights {
    entry: &'static Entry,
    settings: Settings,
}

#[derive(Serialize)]
struct Outcome<'a> {
    names: Vec<String>,
    winners: &'a [usize],
}

#[wasm_bindgen]
impl Fights {
    /// Takes a `Setup` as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str) -> Result<Self, JsError> {
        let (entry, settings) = serde_json::from_str::<Setup>(setup)?.settings(&games()?)?;
        Ok(Self { entry, settings })
    }

    /// Plays one game as `dot64-sim run` does, and returns its `Outcome` as JSON.
    pub fn play(&self, seed: u32) -> Result<String, JsError> {
        let mut run = Run::new(self.entry, &self.settings, seed.into())?;
        run.play(None, None, &mut |_, _| {});
        Ok(json(&Outcome { names: run.side_names(), winners: run.board().winners() }))
    }
}
