//! Games at full speed, for the page's worker.

use dot64_games::platform::{Console, Entry, Run, Setting, Settings, Value};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::setup::Setup;
use super::{games, json};

/// What the fights are played with.
#[derive(Serialize)]
pub(super) struct FightPlan {
    setup: Setup,
    /// The label and the value of each setting that is not at its default or not as in the game on
    /// show. Levels are left out, since the editor lists them.
    conditions: Vec<(String, String)>,
}

impl FightPlan {
    /// The user's settings, without those that only suit the panel or that wait for a person.
    pub(super) fn new(console: &mut Console, game: &str) -> Result<Self, JsError> {
        let entry = console.games().find(game)?;
        let offered = entry.offered(console.canvas().panel());
        let mut shown = console.settings_mut(entry).clone();
        let mut settings = shown.clone();
        leave_preset(&mut settings, &offered)?;
        // A preset that has no effect on the fight on show is not worth naming.
        if first_board(entry, &settings) == first_board(entry, &shown) {
            shown = settings.clone();
        }
        if takes_a_step(entry, &settings) == Some(false) {
            let mut tries = shown.iter().filter_map(|(it, _)| at_default(&settings, it).ok());
            settings = (tries.find(|it| takes_a_step(entry, it) == Some(true)))
                .ok_or_else(|| JsError::new("this game waits for a person"))?;
        }
        let is_notable = |setting: &Setting, value: &Value, on_show: &Value| {
            setting.format().is_none() && (*value != setting.default || value != on_show)
        };
        let conditions = (settings.iter().zip(shown.iter()))
            .filter(|((setting, value), (_, on_show))| is_notable(setting, value, on_show))
            .map(|((setting, value), _)| (setting.label(), value.to_string()));
        Ok(Self { conditions: conditions.collect(), setup: Setup::new(entry, &settings) })
    }
}

/// Puts back the defaults of the values that are those `offered` for a panel. It goes by value, as
/// a link holds the values of its sender's panel as if they had been chosen.
pub(super) fn leave_preset(settings: &mut Settings, offered: &Settings) -> Result<(), JsError> {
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

/// `None` if the game cannot start.
fn first_board(entry: &Entry, settings: &Settings) -> Option<Vec<String>> {
    Some(Run::new(entry, settings, 1).ok()?.board().symbols())
}

/// Whether the game moves with nobody at the keys. `None` if it cannot start.
fn takes_a_step(entry: &Entry, settings: &Settings) -> Option<bool> {
    let mut run = Run::new(entry, settings, 1).ok()?;
    run.play(None, Some(1), &mut |_, _| {});
    Some(run.board().steps() > 0)
}

/// One game's settings, to be played with seed after seed.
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
    /// From a `Setup`.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str) -> Result<Self, JsError> {
        let (entry, settings) = serde_json::from_str::<Setup>(setup)?.settings(&games()?)?;
        Ok(Self { entry, settings })
    }

    /// Plays as `dot64-sim run` does, and gives the `Outcome`.
    pub fn play(&self, seed: u32) -> Result<String, JsError> {
        let mut run = Run::new(self.entry, &self.settings, seed.into())?;
        run.play(None, None, &mut |_, _| {});
        Ok(json(&Outcome { names: run.side_names(), winners: run.board().winners() }))
    }
}
