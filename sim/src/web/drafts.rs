//! Connects the editor's drafts to the settings of their games. A draft is a level file that the
//! user edits in the page.

use dot64_games::platform::{
    Config, Console, Entry, LevelFile, LevelFormat, Parameter, Setting, Settings,
};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::fights::reset_preset_values;
use super::games;
use super::levels::{chosen_file, find};

#[derive(Deserialize)]
pub(super) struct Draft {
    /// The kind of file, such as `map` or `sokoban level`.
    pub(super) kind: String,
    pub(super) path: String,
    pub(super) text: String,
}

/// Returns the warnings for a `Draft`, or throws the error that makes it unplayable.
#[wasm_bindgen(js_name = reviewDraft)]
pub fn review_draft(draft: &str) -> Result<Vec<String>, JsError> {
    let Draft { kind, path, text } = serde_json::from_str(draft)?;
    let warnings = find(&games()?, &kind)?.1.review(&path, &text)?;
    Ok(warnings.iter().map(ToString::to_string).collect())
}

impl Draft {
    /// Adds the draft to its game's choices of level, or updates its text there. No game starts.
    pub(super) fn offer(&self, console: &mut Console) -> Result<(), JsError> {
        let (entry, format) = find(console.games(), &self.kind)?;
        self.offer_in(entry, format, console.settings_mut(entry))
    }

    /// Adds the draft to its game's choices of level, before the console is started.
    pub(super) fn add_to(&self, config: &mut Config) -> Result<(), JsError> {
        let (entry, format) = find(&config.games, &self.kind)?;
        self.offer_in(entry, format, config.settings_mut(entry))
    }

    fn offer_in(
        &self,
        entry: &Entry,
        format: &'static LevelFormat,
        settings: &mut Settings,
    ) -> Result<(), JsError> {
        // The draft is checked against its own format first. In a game that reads two formats, a
        // broken file of one could otherwise be accepted as the other.
        format.review(&self.path, &self.text)?;
        let before = self.declared_parameters(entry, settings);
        if settings.offer(&self.path, &self.text).is_err() {
            // The chosen level is no longer in the file, so the file's first level is chosen
            // instead.
            let name = self.name(settings);
            self.chosen_by(settings).iter().try_for_each(|it| settings.set(it.name, &name))?;
            settings.offer(&self.path, &self.text)?;
        }
        // A default that the user has just edited overrides a value from a link or from the
        // settings screen.
        let is_edited = |now: &Parameter| {
            !before.iter().any(|old| (old.name(), old.value()) == (now.name(), now.value()))
        };
        let declared = self.declared_parameters(entry, settings);
        set_parameters(settings, declared.into_iter().filter(is_edited))
    }

    /// Starts the draft's game with the draft. If no setting uses it yet, it is assigned to a
    /// setting whose saved value names it, or else to the first setting that takes its format.
    pub(super) fn play(&self, console: &mut Console) -> Result<(), JsError> {
        let (entry, format) = find(console.games(), &self.kind)?;
        let before = console.settings_mut(entry).clone();
        self.offer(console)?;
        console.settings_mut(entry).choose_edited_level(&before);
        let name = self.name(console.settings_mut(entry));
        let saved = saved_with(console, entry, format, &name);
        let panel = console.canvas().panel();
        let settings = console.settings_mut(entry);
        // The preset for a small panel crops a terrain to its centre, but the author needs to see
        // all of it.
        if is_arena(entry, format) {
            reset_preset_values(settings, &entry.offered(panel))?;
        }
        if self.chosen_by(settings).is_empty() {
            let saved = saved.into_iter().map(|(setting, _)| setting);
            if let Some(setting) = saved.chain(settings_for(entry, format)).next() {
                settings.set(setting.name, &name)?;
            }
        }
        console.withdraw_warnings(&self.path);
        // A game that already uses this draft restarts without asking, unless that would discard
        // saved moves. The moves in a numbered level are only its author's test of it.
        let has_stored_moves = !format.is_numbered()
            && console.saved().unfinished.contains_key(entry.save_name())
            && console.board().is_some_and(|board| board.steps() > 0);
        if self.is_in_play(console) && !has_stored_moves {
            Ok(console.play(entry)?)
        } else {
            Ok(console.play_or_ask(entry)?)
        }
    }

    /// Changes every setting that uses the draft, and every saved value, to use the draft at
    /// `path`.
    pub(super) fn rename_in_settings(
        &self,
        path: &str,
        console: &mut Console,
    ) -> Result<(), JsError> {
        let (entry, format) = find(console.games(), &self.kind)?;
        let settings = console.settings_mut(entry);
        // The settings hold the last valid text, which stays in use while the draft has a mistake.
        let Some(text) = settings.files().get(&self.path).map(|file| file.text().into()) else {
            return Ok(());
        };
        let successor = Self { kind: self.kind.clone(), path: path.into(), text };
        settings.offer(path, &successor.text)?;
        let (old, new) = (self.name(settings), successor.name(settings));
        let renamed = |level: &str| match level.strip_prefix(&old) {
            Some(number) if LevelFile::name_in(level) == old => format!("{new}{number}"),
            _ => level.into(),
        };
        let (before, parameters) = (settings.clone(), settings.parameters());
        for (setting, level) in saved_with(console, entry, format, &old) {
            console.change_setting(entry, setting.name, &renamed(&level))?;
        }
        let settings = console.settings_mut(entry);
        for (setting, value) in before.iter().filter(|(setting, _)| takes(setting, format)) {
            let level = renamed(&value.to_string());
            if settings.iter().any(|(it, now)| it.name == setting.name && now.to_string() != level)
            {
                settings.set(setting.name, &level)?;
            }
        }
        set_parameters(settings, parameters)
    }

    /// Removes the draft from its game's choices. If the current game uses it, the game restarts
    /// without it.
    pub(super) fn remove(&self, console: &mut Console) -> Result<(), JsError> {
        let (entry, _) = find(console.games(), &self.kind)?;
        let name = self.name(console.settings_mut(entry));
        console.remove_file(entry, &name);
        console.withdraw_warnings(&self.path);
        if self.is_in_play(console) {
            console.play_or_ask(entry)?;
        }
        Ok(())
    }

    pub(super) fn parameter_notes(&self, console: &mut Console) -> Result<Vec<String>, JsError> {
        let (entry, _) = find(console.games(), &self.kind)?;
        let settings = console.settings_mut(entry);
        let pairs =
            self.declared_parameters(entry, settings).into_iter().zip(settings.parameters());
        let note = |(declared, set): (Parameter, Parameter)| {
            let (name, declared, set) = (set.name(), declared.value(), set.value());
            (declared != set).then(|| {
                format!(
                    "A link or the settings screen has set {name} to {set}, in place of {declared}. \
                     That lasts until you change its default here."
                )
            })
        };
        Ok(pairs.filter_map(note).collect())
    }

    fn is_in_play(&self, console: &Console) -> bool {
        console.files_in_play().any(|path| path == self.path)
    }

    /// Returns the name that the settings use for the draft, or would use if it had no mistake.
    fn name(&self, settings: &Settings) -> String {
        let stem = || self.path.rsplit_once('.').map_or(&*self.path, |(stem, _)| stem);
        settings.files().get(&self.path).map_or_else(stem, |file| file.name()).into()
    }

    /// Returns the settings whose value is one of the draft's levels.
    fn chosen_by(&self, settings: &Settings) -> Vec<&'static Setting> {
        let is_it =
            |setting| chosen_file(settings, setting).is_some_and(|it| it.path() == self.path);
        settings.iter().map(|(setting, _)| setting).filter(|setting| is_it(setting)).collect()
    }

    /// Returns the parameters that the draft's text in `settings` declares, with their default
    /// values. The list is empty unless a setting uses the draft, because only then can they be
    /// set.
    fn declared_parameters(&self, entry: &Entry, settings: &Settings) -> Vec<Parameter> {
        let chosen = settings.files_in_use().find(|file| file.path() == self.path);
        let read = |file: &LevelFile| {
            let mut plain = entry.settings();
            plain.load(&[(self.path.clone(), file.text().into())]).ok()?;
            Some(plain.parameters())
        };
        chosen.and_then(read).unwrap_or_default()
    }
}

fn takes(setting: &Setting, format: &LevelFormat) -> bool {
    setting.format().is_some_and(|own| own.noun() == format.noun())
}

fn settings_for(entry: &Entry, format: &LevelFormat) -> Vec<&'static Setting> {
    entry.settings().iter().map(|(setting, _)| setting).filter(|it| takes(it, format)).collect()
}

/// Whether files of this format are the arena of a game that also takes files for its fighters.
fn is_arena(entry: &Entry, format: &LevelFormat) -> bool {
    let levels = entry.settings().iter().filter(|(it, _)| it.format().is_some()).count();
    levels > 1 && settings_for(entry, format).len() == 1
}

/// Returns each setting whose saved value is a level of the file called `name`, with that value.
fn saved_with(
    console: &Console,
    entry: &Entry,
    format: &'static LevelFormat,
    name: &str,
) -> Vec<(&'static Setting, String)> {
    let saved = |setting: &'static Setting| {
        let level = console.saved().settings.get(entry.save_name())?.get(setting.name)?;
        (LevelFile::name_in(level) == name).then(|| (setting, level.clone()))
    };
    settings_for(entry, format).into_iter().filter_map(saved).collect()
}

fn set_parameters(
    settings: &mut Settings,
    parameters: impl IntoIterator<Item = Parameter>,
) -> Result<(), JsError> {
    Ok(parameters
        .into_iter()
        .try_for_each(|it| settings.set(it.name(), &it.value().to_string()))?)
}
