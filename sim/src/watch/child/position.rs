//! Where the user is in the console, in a form that another build can return to.

use std::path::PathBuf;

use dot64_games::platform::{Console, Moment, Script, Settings};
use dot64_host::{Failure, GameOptions};
use serde_json::{Value, json};

use crate::watch::protocol::decode_texts;

/// It is all text, because the next build may have other games and settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Position {
    panel: String,
    /// The result of [`Moment::arguments`]. It is empty if no game is in play.
    arguments: Vec<String>,
    /// The settings that have their default values. They follow an edit of those defaults.
    defaults: Vec<String>,
    /// Whether what the game remembers is stored.
    saves_progress: bool,
    pub(super) is_frozen: bool,
}

impl Position {
    pub(super) fn of(console: &Console) -> Self {
        let menu = Self { panel: console.canvas().panel().to_string(), ..Self::default() };
        let Some(moment) = console.moment() else { return menu };
        let Moment { settings, .. } = &moment;
        let defaults = settings.iter().filter(|(setting, value)| **value == setting.default);
        Self {
            arguments: moment.arguments(),
            defaults: defaults.map(|(setting, _)| setting.name.into()).collect(),
            saves_progress: settings.saves_progress(),
            // The pause menu would hide the result of the edit, so a paused game returns frozen.
            is_frozen: console.is_paused() || console.timeline().is_some_and(|it| it.is_frozen),
            ..menu
        }
    }

    pub(super) fn encode(&self) -> Value {
        json!([self.panel, self.arguments, self.defaults, self.saves_progress, self.is_frozen])
    }

    pub(super) fn decode(value: &Value) -> Option<Self> {
        Some(Self {
            panel: value[0].as_str()?.into(),
            arguments: decode_texts(&value[1])?,
            defaults: decode_texts(&value[2])?,
            saves_progress: value[3].as_bool()?,
            is_frozen: value[4].as_bool()?,
        })
    }

    /// The same game, frozen one step earlier, if it has taken one.
    pub(super) fn one_step_earlier(mut self) -> Option<Self> {
        let keys = self.arguments.iter_mut().skip_while(|word| *word != "--keys").nth(1)?;
        *keys = keys.parse::<Script>().ok()?.without_last_step()?.to_string();
        Some(Self { is_frozen: true, ..self })
    }

    fn values<'a>(&'a self, option: &'a str) -> impl Iterator<Item = &'a str> {
        let pairs = self.arguments.get(1..).unwrap_or_default().chunks_exact(2);
        pairs.filter(move |pair| pair[0] == option).map(|pair| pair[1].as_str())
    }

    /// Starts the replay that leads here. Returns a notice about each part that this build lacks.
    pub(super) fn restore(&self, console: &mut Console) -> Vec<String> {
        if let Ok(panel) = self.panel.parse() {
            console.set_panel_without_saving(panel);
        }
        let mut notices = Vec::new();
        if let Some(game) = self.arguments.first()
            && let Err(failure) = self.replay(game, console, &mut notices)
        {
            notices.push(format!("Cannot return to {game}: {failure}"));
        }
        notices
    }

    fn replay(
        &self,
        game: &str,
        console: &mut Console,
        notices: &mut Vec<String>,
    ) -> Result<(), Failure> {
        let entry = console.games().find(game)?;
        let script = self.values("--keys").collect::<String>().parse()?;
        self.values("--seed").flat_map(str::parse).for_each(|seed| console.set_seed(seed));
        // Only this game gets these settings. Later ones start from those of the menu, as usual.
        let menu_settings = console.settings_mut(entry).clone();
        for failure in self.apply(console.settings_mut(entry)) {
            notices.push(format!("The replay goes on without this: {failure}"));
        }
        let result = console.play_script(entry, &script);
        *console.settings_mut(entry) = menu_settings;
        result?;
        if self.is_frozen {
            console.freeze(true);
        }
        Ok(())
    }

    /// Applies each file and setting that is still accepted, and returns why the others are not.
    fn apply(&self, settings: &mut Settings) -> Vec<Failure> {
        let mut failures = Vec::new();
        // The files of the command line and of the levels folder are there already.
        let files =
            self.values("--file").filter(|it| !it.is_empty() && settings.files().get(it).is_none());
        let file: Vec<_> = files.map(PathBuf::from).collect();
        failures.extend(GameOptions { file, ..GameOptions::default() }.apply(settings).err());
        // The replay must start from the memory of that time alone.
        settings.set("memory", "none").ok();
        for (name, value) in self.values("--set").filter_map(|change| change.split_once('=')) {
            if !self.defaults.iter().any(|default| default == name) {
                failures.extend(settings.set(name, value).err().map(Failure::from));
            } else if let Some(default) = default_of(settings, name) {
                settings.set(name, &default).ok();
            }
        }
        if self.saves_progress {
            settings.adopt_memory();
        }
        failures
    }
}

fn default_of(settings: &Settings, name: &str) -> Option<String> {
    settings.iter().find(|(it, _)| it.name == name).map(|(it, _)| it.default.to_string())
}
