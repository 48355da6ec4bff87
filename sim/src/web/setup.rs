//! All that it takes to start the same game elsewhere: from a link, or in a worker.

use dot64_games::platform::{Catalogue, Console, Entry, PanelSpec, Run, Settings};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsError;

#[derive(Deserialize, Serialize)]
pub(super) struct Setup {
    game: String,
    /// As text, since JavaScript's numbers cannot hold every seed.
    seed: Option<String>,
    panel: Option<String>,
    /// Those that differ from their defaults, which never change, and then the level's parameters.
    settings: Vec<(String, String)>,
    files: Vec<File>,
}

#[derive(Deserialize, Serialize)]
struct File {
    kind: String,
    /// What the settings call it.
    level: String,
    /// Where it is read from. That decides what the settings will call it.
    path: String,
    text: String,
}

impl Setup {
    pub(super) fn in_play(console: &Console) -> Option<Self> {
        let (entry, settings, seed) = console.game_in_play()?;
        let (seed, panel) = (seed.to_string(), console.canvas().panel().to_string());
        Some(Self { seed: Some(seed), panel: Some(panel), ..Self::new(entry, settings) })
    }

    /// With no seed and no panel.
    pub(super) fn new(entry: &Entry, settings: &Settings) -> Self {
        let changed = settings.iter().filter(|(setting, value)| **value != setting.default);
        let changed = changed.map(|(setting, value)| (setting.name.into(), value.to_string()));
        let parameters = settings.parameters();
        let parameters = parameters.iter().map(|it| (it.name().into(), it.value().to_string()));
        let files = settings.files_in_use().map(|file| File {
            kind: file.format().noun().into(),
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

    /// Nothing changes unless the game can start. With only a game's name, it has the user's settings.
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
            settings.offer(&file.path, file.text.as_bytes())?;
        }
        for (name, value) in &self.settings {
            let is_level = settings.iter().any(|(it, _)| it.name == name && it.format().is_some());
            let renamed = self.renamed(value, &settings).filter(|_| is_level);
            settings.set(name, renamed.as_ref().unwrap_or(value))?;
        }
        Ok((entry, settings))
    }

    /// What a level of one of the files is called here, where its first name may have been taken.
    fn renamed(&self, level: &str, settings: &Settings) -> Option<String> {
        self.files.iter().find_map(|file| {
            let number = level.strip_prefix(&file.level)?;
            let name = settings.file(&file.path)?.name();
            (number.is_empty() || number.starts_with(':')).then(|| format!("{name}{number}"))
        })
    }
}
