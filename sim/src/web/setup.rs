//! Everything that is needed to start the same game elsewhere: from a link, or in a web worker.

use dot64_games::platform::{Catalogue, Console, Entry, PanelSpec, Run, Settings};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsError;

use super::levels::kind;

#[derive(Deserialize, Serialize)]
pub(super) struct Setup {
    game: String,
    /// The seed is text, because a JavaScript number cannot hold every `u64`.
    seed: Option<String>,
    panel: Option<String>,
    /// The settings that differ from their defaults, followed by the level's parameters. The others
    /// can be left out because defaults never change.
    settings: Vec<(String, String)>,
    files: Vec<SetupFile>,
}

#[derive(Deserialize, Serialize)]
struct SetupFile {
    kind: String,
    /// The name that `Setup::settings` uses for the file.
    level: String,
    /// The file's path here, from which the console derives the file's name.
    path: String,
    text: String,
}

impl Setup {
    pub(super) fn in_play(console: &Console) -> Option<Self> {
        let (entry, settings, seed) = console.game_in_play()?;
        let (seed, panel) = (seed.to_string(), console.canvas().panel().to_string());
        Some(Self { seed: Some(seed), panel: Some(panel), ..Self::new(entry, settings) })
    }

    /// Makes a setup that has no seed and no panel.
    pub(super) fn new(entry: &Entry, settings: &Settings) -> Self {
        let changed = settings.iter().filter(|(setting, value)| **value != setting.default);
        let changed = changed.map(|(setting, value)| (setting.name.into(), value.to_string()));
        let parameters = settings.parameters();
        let parameters = parameters.iter().map(|it| (it.name().into(), it.value().to_string()));
        let files = settings.files_in_use().map(|file| SetupFile {
            kind: kind(entry.name, file.format()),
            level: file.name().into(),
            path: format!("{}.{}", file.name(), file.format().extension()),
            text: file.text().into(),
        });
        Self {
            game: entry.name.into(),
            seed: None,
            panel: None,
            settings: changed.chain(parameters).collect(),
            files: files.collect(),
        }
    }

    /// Starts the game, or changes nothing if it cannot start. A setup that only names a game keeps
    /// the user's settings.
    pub(super) fn play(&self, console: &mut Console) -> Result<(), JsError> {
        let (entry, settings) = self.settings(console.games())?;
        let panel = self.panel.as_deref().map(str::parse::<PanelSpec>).transpose()?;
        let seed = self.seed.as_deref().map(str::parse).transpose();
        let seed = seed.map_err(|_| JsError::new("its seed is not a whole number"))?;
        Run::new(entry, &settings, seed.unwrap_or_default())?;

        panel.into_iter().for_each(|panel| console.set_panel_without_saving(panel));
        seed.into_iter().for_each(|seed| console.set_seed(seed));
        if seed.is_some() || !self.settings.is_empty() {
            *console.settings_mut(entry) = settings;
        }
        Ok(console.play_or_ask(entry)?)
    }

    pub(super) fn settings(
        &self,
        games: &Catalogue,
    ) -> Result<(&'static Entry, Settings), JsError> {
        let entry = games.find(&self.game)?;
        let mut settings = entry.settings();
        for file in &self.files {
            settings.offer(&file.path, &file.text)?;
        }
        for (name, value) in &self.settings {
            let is_level = settings.iter().any(|(it, _)| it.name == name && it.format().is_some());
            let renamed = self.renamed(value, &settings).filter(|_| is_level);
            settings.set(name, renamed.as_ref().unwrap_or(value))?;
        }
        Ok((entry, settings))
    }

    /// Translates the name of a level in one of the files. A file gets a new name here if its
    /// original one was taken.
    fn renamed(&self, level: &str, settings: &Settings) -> Option<String> {
        self.files.iter().find_map(|file| {
            let number = level.strip_prefix(&file.level)?;
            let name = settings.files().get(&file.path)?.name();
            (number.is_empty() || number.starts_with(':')).then(|| format!("{name}{number}"))
        })
    }
}
